"""Finding and reading the list after "Skills", such as "stealth 3 (2d6), tactics 1 (1d6)"."""

import re
from collections.abc import Iterator

from aplomb.games.woin.blocks.creature import Skill
from aplomb.games.woin.blocks.numbers import DICE, NUMBER, POOL, SCORE, Notes
from aplomb.games.woin.blocks.text import SYMBOLS, Text
from aplomb.rules import AplombError, woin

# A character of a skill's name. The heading "Gear" ends the list, unless it has a score.
_NAME_LETTER = rf"(?!gear(?! ?[0-9]))[^0-9,;:.!(){SYMBOLS}]"
_ENTRY = re.compile(
    r"(?P<comma> ?[,;.][ ,;]{0,4}+)? ?(?:and )?"
    rf"(?P<name>(?:{_NAME_LETTER}|\([^0-9()]{{1,30}}\)){{1,160}}+):? ?"
    rf"(?P<score>{NUMBER}(?! ?d[0-9])(?: [0-9]++(?! ?d))?)? ?"
    rf"(?P<dice>\([^()]{{0,30}}+\)|\(?{POOL}\)?)?"
)
# An unreadable entry: anything at all, so long as a well-formed one follows it.
_GARBLED_ENTRY = re.compile(
    rf"[ ,;]*+(?P<name>(?:(?!gear)[^,.{SYMBOLS}]){{1,60}}+)(?P<score>)(?P<dice>)"
    r"(?=, ?[a-z][-a-z/ ]{1,30}+[0-9]++ ?\([0-9]++d6\))"
)
# Words that are no skill's name. What comes after the list may run straight on from it.
_NOT_A_SKILL = re.compile(
    r"^\W*(?:equipment|exploits|none|it|they)\b|^\W*$|sentient|\b(?:has|have|gains?)\b"
)
_FIELD_NAME = re.compile(r"\b(?:defen[cs]e|soak|health|actions) ?$")
# Names that a sheet gives a number on a line of its own, and that are no skills.
NO_SKILL_NAME = re.compile(
    r"^[- ]*(?:grade|age|xp|gc|speed|climb|jump|carry|reach|initiative|perception|natural damage"
    r"|vuln\w*|soak|health|actions|(?:\w+ )?def(?:en[cs]e)?)\b"
)
_ENTRY_END = re.compile(rf" ?(?:[,;]|gear|[{SYMBOLS}]|$)")


def _is_skill(text: Text, entry: re.Match[str], start: int) -> bool:
    """Say whether a match is in the list at `start`. With fewer numbers, it needs other signs."""
    if _NOT_A_SKILL.search(entry["name"]):
        return False
    is_field = NO_SKILL_NAME.match(entry["name"]) and text.starts_line(entry.start("name"))
    if is_field and entry["dice"] and not DICE.search(entry["dice"]):  # as in "SOAK 4 (leather)"
        return False
    is_listed = entry.start() == start or (entry["comma"] or "").strip().startswith((",", ";"))
    # Under a heading that stands alone, each skill may have a line to itself.
    if entry["score"] and text.starts_line(start + 1) and text.starts_line(entry.start("name")):
        name = entry["name"]
        is_listed |= name.startswith("-") or not (
            NO_SKILL_NAME.match(name) or "\n" in text.printed[slice(*entry.span("name"))]
        )
    if entry["score"] and entry["dice"]:
        return is_listed or len(entry["name"].split()) <= 3
    if entry["dice"]:
        return is_listed and entry["dice"].startswith("(")
    ends_line = bool(entry["score"]) and text.starts_line(entry.end())
    ends_cleanly = ends_line or bool(_ENTRY_END.match(text.plain, entry.end()))
    return is_listed and ends_cleanly and not _FIELD_NAME.search(entry["name"])


def find_entries(text: Text, start: int) -> Iterator[re.Match[str]]:
    """Match each entry of the list at `start`. Its groups are its name, its score and its dice."""
    at = start
    while True:
        entry = _ENTRY.match(text.plain, at)
        if not entry or not _is_skill(text, entry, start):
            entry = _GARBLED_ENTRY.match(text.plain, at)
        if not entry:
            return
        at = entry.end()
        yield entry


def _dice_for_score(score: int | None) -> int | None:
    try:
        return None if score is None else woin.score_dice(score)
    except AplombError:
        return None


def read_skills(text: Text, start: int, notes: Notes) -> list[Skill]:
    """Read the list at `start`. A skill with unreadable dice has those that its score gives."""
    skills = []
    seen = set()
    for entry in find_entries(text, start):
        name = text.words(*entry.span("name")).lower().strip(" -")
        printed = text.words(entry.start("name"), entry.end())
        if not entry["score"] and not entry["dice"]:
            notes.add(printed, "A skill is written like “stealth 3 (2d6)”. It was left out.")
            continue
        score = notes.read_number(entry["score"] or "", SCORE, printed, "No score was used.")
        score_dice = _dice_for_score(score)
        if score_dice is None:
            consequence = "It was left out."
        else:
            consequence = f"The score's {score_dice}d6 was used."
        dice = None
        if entry["dice"] or score_dice is None:
            dice = notes.read_pool((entry["dice"] or "").strip("()"), printed, consequence)
        if dice is None:
            dice = score_dice
        if dice is not None:
            if name in seen:
                notes.add(printed, "This skill is printed more than once. Each was kept.")
            seen.add(name)
            skills.append(Skill(notes.shorten_name(name), score, dice))
    return skills
