"""Telling a block's lines of numbers from its prose, without relying on line breaks.

Anything shaped like a field ("SOAK 3") or an attack is a candidate. One is accepted if it follows
on from the last that was, or if, after some prose, it begins a fresh run of them.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from aplomb.games.woin.blocks import skills
from aplomb.games.woin.blocks.numbers import DICE, NUMBER, POOL
from aplomb.games.woin.blocks.text import AURA, MARK, PUNCTUATION, RULE, SYMBOLS, Text

# The name of a DEFENSE field. The word alone stands for both melee and ranged.
DEFENCE = r"(?:(?:melee|ranged?|mental|vital) ?def[a-z]{0,5}+|\bdefen[cs]e)"
# The word after an attack's dice that says which DEFENSE it is rolled against.
AIM = r"(?:melee|ranged|mental|vital)(?! ?def[a-z]{0,5}:? ?[0-9])"
_NESTED = r"\((?:(?![0-9]d[0-9])[^()]){0,40}+\)"
# A bracket that was never closed must not swallow the lines below it.
_BRACKET = rf"\({{1,2}}(?:(?!skills|initiative [0-9])[^(){SYMBOLS}]|{_NESTED}){{0,300}}+\)"
_REMARKS = rf"(?: ?{_BRACKET}){{0,3}}+"
_NO_VALUE = r"-(?! ?[0-9])|none|n/a|immune|varies|special"
_COUNT = rf"(?:{NUMBER}(?!d[0-9])\+?|-|varies|special|n/a)"
_SPEED = r"speed|climb|jump|fly|swim|burrow|teleport|(?:zero|low|high)-g"
# An attack, from its dice on. In "4d6+1 melee (2d6 fire damage)", `pool` is "4d6", `extra` is "+1",
# `aims` is "melee" and `detail` is the bracket. `unknown` is any other word in place of `aims`.
_ATTACK = (
    rf"(?P<pool>{POOL})\)?(?P<extra> ?[-+/] ?[0-9]++(?:d[0-9]++)?)?"
    rf"(?:,? ?\(?(?:vs?\.? )?(?P<aims>{AIM}(?:(?: ?[/,+&] ?| or | and ){AIM}){{0,3}})"
    r"(?: attack| defen[cs]e)?\)?| (?P<unknown>[a-z/]{1,20})(?= ?\())?"
    rf"(?P<detail>(?: ?{_BRACKET}){{1,3}}+"
    r"|[ ,:]{0,2}\(? ?[0-9]{1,3}d[0-9][^().]{0,40}?damage(?:; [a-z]{1,20} [0-9]++){0,3}\)?)?"
)
_CANDIDATE = re.compile(
    rf"(?P<number>{DEFENCE}|soak) ?[:=]? ?"
    rf"(?P<amount>[-+]? ?{NUMBER}(?: ?d[0-9]++)?|{_NO_VALUE}){_REMARKS}"
    r"|(?P<roll>initi?a?ti?ve|percep[a-z]{0,5}+) ?[:=]? ?"
    rf"(?P<dice>{POOL}|\({POOL}\)|{NUMBER}(?! ?\([0-9]+d)|{_NO_VALUE}){_REMARKS}"
    rf"|(?P<actions>(?:actions|reach):? ?{_COUNT}(?:[- ]?(?:ft\.?|feet|squares?)|')?"
    rf"|natural damage:? ?(?:{POOL}(?: ?[-+] ?[0-9]++)?|-)|offen[cs]e:?){_REMARKS}"
    rf"|(?P<other>(?:health|carry|{_SPEED})\+?:? ?{_COUNT}"
    rf"|(?:vuln[a-z]{{0,9}}+(?::? ?{POOL}|:? [a-z]{{1,20}}(?= ?\())?"
    rf"|immun(?:e|ity|ities)):?){_REMARKS}"
    r"|(?P<skills>skills|skill\b):?|(?P<gear>gear|equipment)\b:?"
    r"|(?P<diceless>\( ?[0-9]{1,3}d[0-9][^()]{0,60}?damage[^()]{0,100}+\))"
    rf"|(?P<attack>{_ATTACK})"
    # The name of an attack is passed over, as it may hold a field's: "Alter perception 4d6".
    rf"|{MARK}[^{SYMBOLS}().0-9]{{0,40}}+(?={POOL})"
)
# The groups of `_CANDIDATE` that are kinds of line.
_KINDS = (
    "number",  # a DEFENSE or SOAK, with its value in the group `amount`
    "roll",  # INITIATIVE or PERCEPTION, with its value in the group `dice`
    "actions",  # any field that attacks usually follow
    "other",  # any other field, such as HEALTH or SPEED
    "skills",
    "gear",
    "diceless",  # an attack that has its damage, but has lost its pool
    "attack",
)
ATTACK_KINDS = ("attack", "diceless")
KINDS_BEFORE_ATTACKS = ("actions", *ATTACK_KINDS)
_LIST_KINDS = ("skills", "gear")
# The last circled letter, with all that follows it.
_LAST_MARK = re.compile(rf"(?:{MARK}|{AURA})[^{SYMBOLS}]*+$")
_LONGEST_GAP = 200  # between two lines of one run, in characters
_MOST_NAME_WORDS = 4


class Line(NamedTuple):
    """A field, a list or an attack. An attack starts at its dice; its name is in the gap before."""

    kind: str  # one of `_KINDS`
    match: re.Match[str]  # of `_CANDIDATE`
    start: int
    end: int
    gap_start: int = 0  # where the accepted line before it ended


def _find_candidates(text: Text) -> Iterator[Line]:
    at = 0
    while match := _CANDIDATE.search(text.plain, at):
        kind = next((kind for kind in _KINDS if match[kind]), "")
        at = match.end()
        if kind == "skills":  # the line takes in the whole list
            at = max((entry.end() for entry in skills.find_entries(text, at)), default=at)
        if kind:
            yield Line(kind, match, match.start(), at)


def attack_at(text: Text, at: int) -> Line | None:
    """Give the attack whose dice start at this position, in a text that is known to be one."""
    match = _CANDIDATE.match(text.plain, at)
    return Line("attack", match, at, match.end()) if match and match["attack"] else None


def _follows_on(text: Text, previous_end: int, start: int) -> bool:
    """Say whether `start` comes soon after `previous_end`, with no prose between them."""
    at = previous_end
    while at < start and text.plain[at] in PUNCTUATION:
        at += 1
    return start - at <= _LONGEST_GAP and not text.has_prose(at, start)


def _begins_run(text: Text, lines: list[Line]) -> bool:
    """Say whether a candidate and the next two are a fresh run of fields.

    Prose may quote a field or two, but it goes on as a sentence where a block has more fields.
    """
    first = lines[0]
    if first.kind == "skills":
        return any(entry["dice"] for entry in skills.find_entries(text, first.match.end()))
    if len(lines) < 2 or first.kind == "gear" or not re.search("[-0-9]", first.match[0]):
        return False
    if not all(_follows_on(text, earlier.end, later.start) for earlier, later in pairwise(lines)):
        return False
    second = lines[1]
    words_between = text.plain[first.end : second.start].strip(" ,;|")
    if words_between:
        return text.starts_line(first.start) and text.starts_line(second.start)
    return len(lines) > 2 or text.starts_line(first.start)


def _is_field(text: Text, lines: list[Line], previous_kind: str, numbers_ended: bool) -> bool:
    """Say whether the first of `lines` is a real field. The others are the next two candidates.

    Once `numbers_ended`, a field may only follow on from the last, and cannot begin a fresh run.
    """
    line = lines[0]
    follows = _follows_on(text, line.gap_start, line.start)
    is_mid_sentence = text.is_mid_sentence(line.start)
    if follows and not is_mid_sentence:
        is_adjacent = not text.plain[line.gap_start : line.start].strip(PUNCTUATION)
        if is_adjacent or line.kind == "gear" or previous_kind not in _LIST_KINDS:
            return True
    # An aura's prose may end on any word, but only the DEFENSEs come straight after one.
    are_defences = [each.match[0][:3] for each in lines] == ["mel", "ran", "men"]
    if is_mid_sentence and not follows and not are_defences:
        return False
    return not numbers_ended and _begins_run(text, lines)


def attack_name_end(text: Text, line: Line) -> int:
    """Give where an attack's name ends, before any full stop that would make it look like prose."""
    tail = text.plain[max(line.gap_start, line.start - 4) : line.start]
    return line.start - len(tail) + len(tail.rstrip(" .!:("))


def _stands_alone(text: Text, line: Line) -> bool:
    """Say whether an attack has a short name, and a printed line to itself."""
    start = text.line_start(max(line.gap_start, line.start - _LONGEST_GAP), line.start)
    return (
        text.starts_line(start)
        and 0 < len(text.plain[start : line.start].split()) <= _MOST_NAME_WORDS
        and not text.has_prose(start, line.start)
        and text.printed[line.end : line.end + 1] in ("", "\n")
    )


def _is_attack(text: Text, line: Line, previous_kind: str, numbers_ended: bool) -> bool:
    """Say whether a candidate is a real attack, and not dice that a sentence mentions.

    A circled letter is the best sign, and the next best is a place among the other attacks. Once
    `numbers_ended`, no other sign will do.
    """
    if text.is_mid_sentence(line.start):
        return False
    aims = line.match["aims"]
    detail = line.match["detail"] or line.match["diceless"] or ""

    mark = _LAST_MARK.search(text.plain, max(line.gap_start, line.start - _LONGEST_GAP), line.start)
    if mark:
        follows_mark = _follows_on(text, mark.start() + 1, line.start)
        if not mark[0].startswith(AURA):
            has_name = follows_mark or len(mark[0].split()) <= _MOST_NAME_WORDS
            return has_name and bool(aims or detail or line.match[0].endswith("d6"))
        if follows_mark and aims and detail:
            return True

    name_end = attack_name_end(text, line)
    if previous_kind in KINDS_BEFORE_ATTACKS and _follows_on(text, line.gap_start, name_end):
        return bool(aims or detail)

    # Elsewhere dice and a bracket are not enough, because of fields such as "VULN 1d6 (fire)".
    has_damage = "damage" in detail and DICE.search(detail)
    if numbers_ended or not detail or not (aims or has_damage):
        return False
    follows = previous_kind not in _LIST_KINDS and _follows_on(text, line.gap_start, line.start)
    return follows or _stands_alone(text, line)


def find_lines(text: Text) -> list[Line]:
    """List the real fields, lists and attacks in the part of a block after its attributes."""
    candidates = list(_find_candidates(text))
    lines: list[Line] = []
    kinds_seen: set[str] = set()
    rule_at = -1  # where the first horizontal line after an attack is, if there is one
    for index, candidate in enumerate(candidates):
        line = candidate._replace(gap_start=lines[-1].end) if lines else candidate
        previous_kind = lines[-1].kind if lines else ""
        # Below both the attacks and the skills, or the line under the attacks, is only prose.
        is_below_rule = 0 <= rule_at < line.start
        numbers_ended = "attack" in kinds_seen and ("skills" in kinds_seen or is_below_rule)
        if line.kind in ATTACK_KINDS:
            is_real = _is_attack(text, line, previous_kind, numbers_ended)
        else:
            with_next_two = [line, *candidates[index + 1 : index + 3]]
            is_real = _is_field(text, with_next_two, previous_kind, numbers_ended)
        if is_real:
            if line.kind == "attack" and "attack" not in kinds_seen:
                rule_at = text.plain.find(RULE, line.end)
            lines.append(line)
            kinds_seen.add(line.kind)
    return lines
