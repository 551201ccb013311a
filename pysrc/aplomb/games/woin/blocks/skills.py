"""The list that follows "Skills", such as "stealth 3 (2d6), tactics 1 (1d6)"."""

import re
from collections.abc import Iterator

from aplomb.games.woin.blocks.creature import Skill
from aplomb.games.woin.blocks.numbers import NUMBER, POOL, SCORE, Notes
from aplomb.games.woin.blocks.text import SIGNS, Text
from aplomb.rules import AplombError, woin

_LETTER = rf"(?!gear(?! ?[0-9]))[^0-9,;:.!(){SIGNS}]"
_ENTRY = re.compile(
    r"(?P<comma> ?[,;.][ ,;]{0,4}+)? ?(?:and )?"
    rf"(?P<name>(?:{_LETTER}|\([^0-9()]{{1,30}}\)){{1,160}}+):? ?"
    rf"(?P<score>{NUMBER}(?! ?d[0-9])(?: [0-9]++(?! ?d))?)? ?"
    rf"(?P<dice>\([^()]{{0,30}}+\)|\(?{POOL}\)?)?"
)
# Anything at all, so long as the list goes on after it.
_SPOILT = re.compile(
    rf"[ ,;]*+(?P<name>(?:(?!gear)[^,.{SIGNS}]){{1,60}}+)(?P<score>)(?P<dice>)"
    r"(?=, ?[a-z][-a-z/ ]{1,30}+[0-9]++ ?\([0-9]++d6\))"
)
# What comes after the list may run straight on from it.
_NO_SKILL = re.compile(
    r"^\W*(?:equipment|exploits|none|it|they)\b|^\W*$|sentient|\b(?:has|have|gains?)\b"
)
_FIELD = re.compile(r"\b(?:defen[cs]e|soak|health|actions) ?$")
_ENDED = re.compile(rf" ?(?:[,;]|gear|[{SIGNS}]|$)")


def _fits(text: Text, entry: re.Match[str], first: bool) -> bool:
    if _NO_SKILL.search(entry["name"]):
        return False
    listed = first or (entry["comma"] or "").strip().startswith((",", ";"))
    if entry["score"] and entry["dice"]:
        return listed or len(entry["name"].split()) <= 3
    if entry["dice"]:
        return listed and entry["dice"].startswith("(")
    ends_line = bool(entry["score"]) and text.starts_line(entry.end())
    ended = ends_line or bool(_ENDED.match(text.plain, entry.end()))
    return listed and ended and not _FIELD.search(entry["name"])


def entries(text: Text, start: int) -> Iterator[re.Match[str]]:
    at = start
    while True:
        entry = _ENTRY.match(text.plain, at)
        if not entry or not _fits(text, entry, at == start):
            entry = _SPOILT.match(text.plain, at)
        if not entry:
            return
        at = entry.end()
        yield entry


def _from_score(score: int | None) -> int | None:
    try:
        return None if score is None else woin.score_dice(score)
    except AplombError:
        return None


def read_skills(text: Text, at: int, notes: Notes) -> list[Skill]:
    skills = []
    seen = set()
    for entry in entries(text, at):
        name = text.words(*entry.span("name")).lower().strip(" -")
        printed = text.words(entry.start("name"), entry.end())
        if not entry["score"] and not entry["dice"]:
            notes.add(printed, "A skill is written like “stealth 3 (2d6)”. It was left out.")
            continue
        score = notes.number(entry["score"] or "", SCORE, printed, "No score was used.")
        usual = _from_score(score)
        instead = "It was left out." if usual is None else f"The score's {usual}d6 was used."
        dice = notes.pool((entry["dice"] or "").strip("()"), printed, instead)
        dice = usual if dice is None else dice
        if dice is not None:
            if name in seen:
                notes.add(printed, "This skill is printed more than once. Each was kept.")
            seen.add(name)
            skills.append(Skill(notes.name(name), score, dice))
    return skills
