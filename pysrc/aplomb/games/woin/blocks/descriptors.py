"""The line under a name, such as "Small sentient goblinoid (4d6)", which holds the maximum pool."""

import re
from typing import NamedTuple

from aplomb.games.woin.blocks.numbers import NUMBER, POOL, Notes
from aplomb.games.woin.blocks.text import PUNCTUATION, RULE, Text
from aplomb.rules import limits

_REACH = 1500  # how far above the attributes it may be, as a description may come between
# A score before the bracket makes it a skill's or an attribute's.
_BRACKET = re.compile(
    r"\((?<![0-9]\()(?<![0-9] \()"
    r"(?:(?: ?[0-9]++ ?|[^()]{0,30}?(?:grade|pool|mdp|[0-9]d6)[^()]{0,40}+)\)"
    rf"| ?{POOL} ?\)?)"
)
_SIZE = re.compile(
    r"(?<! of )(?<! or )(?<! to )(?<![-/(])(?:tiny|small|medium|large|huge|enormous|gigantic"
    r"|colossal|titanic|gargantuan|diminutive|min[iu]scule)(?=[-/, ]|semi|non|super|sentient)"
)
_SENTIENT = re.compile(r"(?:(?:semi|non|super)[- ]?)?sentient")
_QUALITIES = re.compile(r"(?:(?:good|evil|unique|very)[ ,/])+")


class Descriptor(NamedTuple):
    start: int
    end: int
    bracket: str


def _opening(text: Text, floor: int, end: int) -> int | None:
    """Where a descriptor begins. A name may hold a size too, so it is at the last size."""
    floor = max(floor, end - 100)
    while (stop := text.prose(floor, end)) is not None:
        floor = stop + 1
    sentient = [*_SENTIENT.finditer(text.plain, floor, end)]
    sizes = [*_SIZE.finditer(text.plain, floor, sentient[-1].end() if sentient else end)]
    if not sizes and not sentient:
        return None
    start = (sizes or sentient)[-1].start()
    line = text.printed.rfind("\n", floor, start) + 1
    mistyped_size = not sizes and text.plain.count(" ", line, start) <= 2
    if line and (mistyped_size or _QUALITIES.fullmatch(text.plain, line, start)):
        return line
    return start


def _describes(between: Text) -> bool:
    """A remark or a description may follow a descriptor, but the next creature's name may not."""
    rest = between.plain.removesuffix("attributes ").rstrip(' "”')
    return rest.endswith((".", "!")) or between.printed.find("\n") == len(rest) < 60


def find_descriptor(text: Text, floor: int, end: int) -> Descriptor | None:
    """The descriptor of the block whose numbers begin at `end`."""
    first_on_page, floor = not floor, max(floor, end - _REACH)
    for bracket in reversed([*_BRACKET.finditer(text.plain, floor, end)][-3:]):
        between = text.cut(bracket.end(), end)
        adjacent = between.plain.strip(PUNCTUATION + RULE) in ("", "attributes")
        start = _opening(text, floor, bracket.start())
        if start is None and adjacent:
            line = text.line_start(floor, bracket.start())
            start = line if line > floor else bracket.start()
        if start is not None and (adjacent or first_on_page or _describes(between)):
            return Descriptor(start, bracket.end(), bracket[0])
    start = _opening(text, floor, end)
    if start is not None and "sentient" in text.plain[start:end]:
        return Descriptor(start, end, "")
    return None


def read_rank(text: Text, found: Descriptor | None, notes: Notes) -> tuple[int | None, int | None]:
    """The maximum pool and the grade. One is enough, so the other is not missed."""
    if not found or not found.bracket:
        notes.missing("maximum dice pool or grade")
        return None, None
    printed = text.words(found.start, found.end)
    cap = grade = None
    if graded := re.search(rf"grade:? ?({NUMBER}(?: [0-9]+)?)", found.bracket):
        grade = notes.number(graded[1], limits.GRADE, printed, "No grade was used.")
    pools = re.findall(POOL, found.bracket)
    if pools or not graded:
        sure = len(pools) == 1 and not re.search("[0-9] [0-9]", found.bracket)
        cap = notes.pool(pools[0] if sure else "", printed, "No maximum pool was used.")
    return cap, grade
