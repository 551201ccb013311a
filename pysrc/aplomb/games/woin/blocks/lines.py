"""A block's lines of numbers, told apart from its prose without relying on line breaks.

Anything shaped like a field or an attack is a candidate. One counts if it follows on from the
last that did, or if, after some prose, it begins a fresh run of them.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from aplomb.games.woin.blocks import skills
from aplomb.games.woin.blocks.numbers import DICE, NUMBER, POOL
from aplomb.games.woin.blocks.text import AURA, MARK, PUNCTUATION, RULE, SIGNS, Text

DEFENCE = r"(?:melee|ranged?|mental|vital) ?def[a-z]{0,5}+"
AIM = r"(?:melee|ranged|mental|vital)(?! ?def[a-z]{0,5}:? ?[0-9])"
# A bracket that was never closed must not swallow the lines below it.
_INNER = r"\((?:(?![0-9]d[0-9])[^()]){0,40}+\)"
_BRACKET = rf"\({{1,2}}(?:(?!skills|initiative [0-9])[^(){SIGNS}]|{_INNER}){{0,300}}+\)"
_REMARKS = rf"(?: ?{_BRACKET}){{0,3}}+"
_NOTHING = r"-(?! ?[0-9])|none|n/a|immune|varies|special"
_COUNT = rf"(?:{NUMBER}(?!d[0-9])\+?|-|varies|special|n/a)"
_SPEED = r"speed|climb|jump|fly|swim|burrow|teleport|(?:zero|low|high)-g"
_ATTACK = (
    rf"(?P<pool>{POOL})\)?(?P<more> ?[-+/] ?[0-9]++(?:d[0-9]++)?)?"
    rf"(?:,? ?\(?(?:vs?\.? )?(?P<aims>{AIM}(?:(?: ?[/,+&] ?| or | and ){AIM}){{0,3}})"
    r"(?: attack| defen[cs]e)?\)?| (?P<odd>[a-z/]{1,20})(?= ?\())?"
    rf"(?P<detail>(?: ?{_BRACKET}){{1,3}}+"
    r"|[ ,:]{0,2}\(? ?[0-9]{1,3}d[0-9][^().]{0,40}?damage(?:; [a-z]{1,20} [0-9]++){0,3}\)?)?"
)
_CANDIDATE = re.compile(
    rf"(?P<number>{DEFENCE}|soak) ?[:=]? ?"
    rf"(?P<amount>[-+]? ?{NUMBER}(?: ?d[0-9]++)?|{_NOTHING}){_REMARKS}"
    r"|(?P<roll>initi?a?ti?ve|percep[a-z]{0,5}+) ?[:=]? ?"
    rf"(?P<dice>{POOL}|\({POOL}\)|{NUMBER}(?! ?\([0-9]+d)|{_NOTHING}){_REMARKS}"
    rf"|(?P<actions>(?:actions|reach):? ?{_COUNT}(?:[- ]?(?:ft\.?|feet|squares?)|')?"
    rf"|natural damage:? ?(?:{POOL}(?: ?[-+] ?[0-9]++)?|-)|offen[cs]e:?){_REMARKS}"
    rf"|(?P<other>(?:health|carry|{_SPEED})\+?:? ?{_COUNT}"
    rf"|(?:vuln[a-z]{{0,9}}+(?::? ?{POOL})?|immune):?){_REMARKS}"
    r"|(?P<skills>skills|skill\b):?|(?P<gear>gear|equipment)\b:?"
    r"|(?P<diceless>\( ?[0-9]{1,3}d[0-9][^()]{0,60}?damage[^()]{0,100}+\))"
    rf"|(?P<attack>{_ATTACK})"
    # The name of an attack is passed over, as it may hold a field's: "Alter perception 4d6".
    rf"|{MARK}[^{SIGNS}().0-9]{{0,40}}+(?={POOL})"
)
_KINDS = ("number", "roll", "actions", "other", "skills", "gear", "diceless", "attack")
ATTACKS = ("attack", "diceless")
BEFORE_ATTACKS = ("actions", *ATTACKS)
_MARKED = re.compile(rf"(?:{MARK}|{AURA})[^{SIGNS}]*+$")
_LONGEST_GAP = 200
_MOST_WORDS = 4


class Line(NamedTuple):
    """A field or an attack. `gap` is where the line before it ended.

    `kind` is a group of `_CANDIDATE`. "actions" is any field that attacks usually follow, "other"
    is any other that Aplomb has no use for, and "diceless" is an attack that has lost its pool.
    """

    kind: str
    found: re.Match[str]
    start: int
    end: int
    gap: int = 0


def _candidates(text: Text) -> Iterator[Line]:
    at = 0
    while found := _CANDIDATE.search(text.plain, at):
        kind = next((kind for kind in _KINDS if found[kind]), "")
        at = found.end()
        if kind == "skills":
            at = max((entry.end() for entry in skills.entries(text, at)), default=at)
        if kind:
            yield Line(kind, found, found.start(), at)


def _follows(text: Text, end: int, start: int) -> bool:
    """Whether what starts here goes on from what ended there, with no prose between them."""
    while end < start and text.plain[end] in PUNCTUATION:
        end += 1
    return start - end <= _LONGEST_GAP and text.prose(end, start) is None


def _begins_run(text: Text, lines: list[Line]) -> bool:
    """Prose may quote a field or two, but goes on as a sentence where a block has more fields."""
    first = lines[0]
    if first.kind == "skills":
        return any(entry["dice"] for entry in skills.entries(text, first.found.end()))
    if len(lines) < 2 or first.kind == "gear" or not re.search("[-0-9]", first.found[0]):
        return False
    if not all(_follows(text, one.end, two.start) for one, two in pairwise(lines)):
        return False
    if text.plain[first.end : lines[1].start].strip(" ,;|"):
        return text.starts_line(first.start) and text.starts_line(lines[1].start)
    return len(lines) > 2 or text.starts_line(first.start)


def _is_field(text: Text, lines: list[Line], after: str, closed: bool) -> bool:
    """`lines` are the candidate and the next two."""
    line = lines[0]
    follows, led = _follows(text, line.gap, line.start), text.leads_into(line.start)
    if follows and not led:
        adjacent = not text.plain[line.gap : line.start].strip(PUNCTUATION)
        if adjacent or line.kind == "gear" or after not in ("skills", "gear"):
            return True
    # An aura may end on any word, but only the DEFENSEs come straight after one.
    starts = [each.found[0][:3] for each in lines]
    if led and not follows and starts != ["mel", "ran", "men"]:
        return False
    return not closed and _begins_run(text, lines)


def name_end(text: Text, line: Line) -> int:
    """Where an attack's name ends. A full stop just before the dice does not make it prose."""
    last = text.plain[max(line.gap, line.start - 4) : line.start]
    return line.start - len(last) + len(last.rstrip(" .!:("))


def _stands_alone(text: Text, line: Line) -> bool:
    """Whether an attack is all that is on its line, with a short name."""
    start = text.line_start(max(line.gap, line.start - _LONGEST_GAP), line.start)
    return (
        text.starts_line(start)
        and 0 < len(text.plain[start : line.start].split()) <= _MOST_WORDS
        and text.prose(start, line.start) is None
        and text.printed[line.end : line.end + 1] in ("", "\n")
    )


def _is_attack(text: Text, line: Line, after: str, closed: bool) -> bool:
    aims, detail = line.found["aims"], line.found["detail"] or line.found["diceless"] or ""
    if text.leads_into(line.start):
        return False
    mark = _MARKED.search(text.plain, max(line.gap, line.start - _LONGEST_GAP), line.start)
    named = bool(mark and _follows(text, mark.start() + 1, line.start))
    if mark and mark[0].startswith(AURA):
        if named and aims and detail:
            return True
    elif mark:
        named = named or len(mark[0].split()) <= _MOST_WORDS
        return named and bool(aims or detail or line.found[0].endswith("d6"))
    if after in BEFORE_ATTACKS and _follows(text, line.gap, name_end(text, line)):
        return bool(aims or detail)
    # Elsewhere dice and a bracket are not enough, because of such as "VULN 1d6 (fire)".
    if closed or not (detail and (aims or ("damage" in detail and DICE.search(detail)))):
        return False
    follows = after not in ("skills", "gear") and _follows(text, line.gap, line.start)
    return follows or _stands_alone(text, line)


def find_lines(text: Text) -> list[Line]:
    candidates = list(_candidates(text))
    lines: list[Line] = []
    kinds: set[str] = set()
    rule = -1
    for index, candidate in enumerate(candidates):
        line = candidate._replace(gap=lines[-1].end) if lines else candidate
        after = lines[-1].kind if lines else ""
        # Below both the attacks and the skills, or the rule under the attacks, is only prose.
        closed = "attack" in kinds and ("skills" in kinds or 0 <= rule < line.start)
        if line.kind in ATTACKS:
            counts = _is_attack(text, line, after, closed)
        else:
            counts = _is_field(text, [line, *candidates[index + 1 : index + 3]], after, closed)
        if counts:
            if line.kind == "attack" and "attack" not in kinds:
                rule = text.plain.find(RULE, line.end)
            lines.append(line)
            kinds.add(line.kind)
    return lines
