"""Finding and reading the descriptor, a line such as "Small sentient goblinoid (4d6)"."""

import re
from typing import NamedTuple

from aplomb.games.woin.blocks.numbers import NUMBER, POOL, Notes
from aplomb.games.woin.blocks.text import PUNCTUATION, RULE, Text
from aplomb.rules import limits

# How far above the attributes a descriptor may be, since a description may come between them.
_LONGEST_GAP = 1500
# The bracket with the maximum pool or the grade. One after a score is a skill's or an attribute's.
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
# Words that may come before the size.
_QUALITIES = re.compile(r"(?:(?:good|evil|unique|very)[ ,/])+")
# How a hero is described: "A bold elf musketeer who loves to gamble". It may follow their name.
_SENTENCE = re.compile(
    r"(?:^|, | - |: )(an? (?:[^\s.]{1,30}+ ){1,6}who .{1,200}+|^grade [0-9][\w ]{0,60}+)$",
    re.I | re.M,
)
# Lines that a player may put on either side of it, such as "Player: Sam" and "Grade 5".
_DETAIL = r"(?!(?:name|character)\b)(?:[a-z ]{1,20}: ?[^\n]{1,40}|(?:grade|age) [0-9]{1,3})\n"
_DETAILS_BELOW = re.compile(rf"\n?(?:{_DETAIL}){{0,8}}(?:attributes:?\s?)?", re.I)
_DETAILS_ABOVE = re.compile(rf"(?<=\n)(?:{_DETAIL}){{1,8}}\Z", re.I)
_GRADE = re.compile(r"\bgrade:? ?[0-9]++")


class Descriptor(NamedTuple):
    """Where the line under a creature's name is."""

    start: int
    end: int
    bracket: str  # such as "(4d6)" or "(grade 6; max dice pool 6d6)"; empty if it has none
    is_sentence: bool = False  # whether it is only a sentence, such as a player writes of a hero


def _find_start(text: Text, earliest: int, end: int) -> int | None:
    """Find where a descriptor that reaches `end` begins, by its size or the word "sentient"."""
    earliest = max(earliest, end - 100)
    while (prose := text.find_prose(earliest, end)) is not None:
        earliest = prose + 1
    sentients = list(_SENTIENT.finditer(text.plain, earliest, end))
    sizes = list(_SIZE.finditer(text.plain, earliest, sentients[-1].end() if sentients else end))
    if not sizes and not sentients:
        return None
    # The creature's name may hold a size too, so the last one counts.
    start = (sizes or sentients)[-1].start()
    line_start = text.printed.rfind("\n", earliest, start) + 1
    size_is_mistyped = not sizes and text.plain.count(" ", line_start, start) <= 2
    if line_start and (size_is_mistyped or _QUALITIES.fullmatch(text.plain, line_start, start)):
        return line_start
    return start


def _is_description(between: Text) -> bool:
    """Say whether the text after a descriptor is about the creature, and not the next one's name.

    It is if it ends as a sentence does, or is only a short remark on the descriptor's own line.
    """
    words = between.plain.removesuffix("attributes ").rstrip(' "”')
    is_remark = between.printed.find("\n") == len(words) and len(words) < 60
    return words.endswith((".", "!")) or is_remark


def _find_as_printed(text: Text, earliest: int, end: int) -> Descriptor | None:
    """Find a descriptor by its bracket, its size or the word "sentient"."""
    is_first_block = not earliest
    earliest = max(earliest, end - _LONGEST_GAP)
    brackets = list(_BRACKET.finditer(text.plain, earliest, end))
    for bracket in reversed(brackets[-3:]):
        between = text.cut(bracket.end(), end)
        is_adjacent = between.plain.strip(PUNCTUATION + RULE) in ("", "attributes")
        start = _find_start(text, earliest, bracket.start())
        if start is None and is_adjacent:
            line_start = text.line_start(earliest, bracket.start())
            start = line_start if line_start > earliest else bracket.start()
        if start is not None and (is_adjacent or is_first_block or _is_description(between)):
            return Descriptor(start, bracket.end(), bracket[0])
    # With no bracket, only the word "sentient" is a sure enough sign.
    start = _find_start(text, earliest, end)
    if start is not None and "sentient" in text.plain[start:end]:
        return Descriptor(start, end, "")
    return None


def find_descriptor(text: Text, earliest: int, end: int) -> Descriptor | None:
    """Find the descriptor of the block whose numbers begin at `end`, no sooner than `earliest`.

    A hero's may be a sentence, or have one above it.
    """
    printed = _find_as_printed(text, earliest, end)
    for sentence in _SENTENCE.finditer(text.printed, max(earliest, end - _LONGEST_GAP), end):
        start, sentence_end = sentence.span(1)
        if printed and printed.end <= start:
            return printed
        stands_above = printed is not None and printed.start >= sentence_end
        below_end = printed.start if printed and stands_above else end
        if _DETAILS_BELOW.fullmatch(text.printed, sentence_end, below_end):
            break
    else:
        return printed
    if above := _DETAILS_ABOVE.search(text.printed, max(earliest, start - _LONGEST_GAP), start):
        start = above.start()
    if printed and stands_above:
        return printed._replace(start=start)
    bracket = printed.bracket if printed else ""
    if "grade" not in bracket and (grade := _GRADE.search(text.plain, start, end)):
        bracket = f"{grade[0]}; {bracket}"
    return Descriptor(start, end, bracket, is_sentence=True)


def is_from_bestiary(text: Text, descriptor: Descriptor | None) -> bool:
    """Say whether a descriptor gives a size or a sentience, as a printed creature's does."""
    if not descriptor or descriptor.is_sentence:
        return False
    words = text.plain[descriptor.start : descriptor.end]
    return bool(_SIZE.search(words) or _SENTIENT.search(words))


def read_cap_and_grade(
    text: Text, descriptor: Descriptor | None, notes: Notes
) -> tuple[int | None, int | None]:
    """Read the maximum pool and the grade."""
    if not descriptor or not descriptor.bracket:
        return None, None
    printed = text.words(descriptor.start, descriptor.end)
    cap = grade = None
    if grade_match := re.search(rf"grade:? ?({NUMBER}(?: [0-9]+)?)", descriptor.bracket):
        grade = notes.read_number(grade_match[1], limits.GRADE, printed, "No grade was used.")
    pools = re.findall(POOL, descriptor.bracket)
    if pools or not grade_match:
        # "1 2d6" may be 12d6 with a stray space.
        is_certain = len(pools) == 1 and not re.search("[0-9] [0-9]", descriptor.bracket)
        cap = notes.read_pool(pools[0] if is_certain else "", printed, "No maximum pool was used.")
    return cap, grade
