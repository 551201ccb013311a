"""Reading the lines of a typed sheet that are in no printed form, or in no printed place.

A player gives each attack, skill or grade a line of its own, anywhere on the sheet. So here, unlike
in a printed block, line breaks are trusted.
"""

import re
from dataclasses import dataclass, field

from aplomb.games.woin.blocks.attributes import is_attribute
from aplomb.games.woin.blocks.creature import Attack, Skill
from aplomb.games.woin.blocks.lines import AIM, Line, find_lines
from aplomb.games.woin.blocks.numbers import DICE, Notes
from aplomb.games.woin.blocks.skills import NO_SKILL_NAME, read_skills
from aplomb.games.woin.blocks.text import SENTENCE_END, Text, tidy
from aplomb.games.woin.blocks.typed import EXAMPLE, read_typed_attack
from aplomb.rules import AplombError, limits

# A line, whose group leaves out any bullet, any heading over weapons, and a last full stop.
_LINE = re.compile(r"^(?:- ?)?(?:(?:weapons?|attacks?)(?:: ?|$))?(.*?)\.?(?:\n|\Z)", re.I | re.M)
# A short name and then a number, or a longer one and then two lots of dice.
_NAMED_NUMBER = re.compile(
    r"(?:[^\W\d][\w'/()-]{0,30}+[ :,=-]{1,3}+){1,4}\(?\+?[0-9]" r"|\w.{0,50}?[0-9]d6.{1,40}?[0-9]d6"
)
_SKILL = re.compile(r"[^0-9:]++:? ?[0-9]++ ?\([0-9]++d6\)")
_GRADE = re.compile(r"grade[ :=]{1,3}(\S+)")
_KEPT = "It is kept as text."


@dataclass
class LooseLines:
    """What was taken out of a sheet's text."""

    attacks: list[Attack] = field(default_factory=list)
    skills: list[Skill] = field(default_factory=list)
    grades: list[int] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)


def _is_as_printed(line: Line, end: int) -> bool:
    """Say whether a line that was found needs no second look. Its printed line ends at `end`."""
    if line.kind != "attack" or line.end > end:
        return True
    detail = (line.match["detail"] or "").strip()
    return detail.startswith("(") and ("damage" in detail or not DICE.search(detail))


def _read_attack(words: str) -> Attack:
    attack = read_typed_attack(words)
    if not (attack.damage or re.search(f"{AIM}|no damage", words.lower())):
        raise AplombError(
            f"It could be an attack or a skill. Write it like “{EXAMPLE}” or “stealth 3 (2d6)”."
        )
    return attack


def _take(words: str, loose: LooseLines, notes: Notes, *, is_below_list: bool) -> bool:
    """Read or refuse a line that has a name and a number. Give False to leave it where it is."""
    plain = words.lower()
    if grade := _GRADE.fullmatch(plain):
        value = notes.read_number(grade[1], limits.GRADE, words, "No grade was used.")
        loose.grades += [value] if value else []
    elif is_attribute(plain):
        return False  # it gets its note with the other attributes
    elif _SKILL.fullmatch(plain) and not plain.startswith("init"):
        loose.skills += read_skills(tidy(words), 0, notes)
    elif DICE.search(plain) and not NO_SKILL_NAME.match(plain):
        try:
            loose.attacks.append(_read_attack(words))
        except AplombError as error:
            notes.add(words, f"{error} {_KEPT}")
            loose.refused.append(words)
    elif is_below_list and (words[0].isupper() or words[-1].isdigit()):  # not a wrapped sentence
        advice = "Write a skill like “stealth 3 (2d6)”, and put “SOAK 4” and the like above Skills."
        notes.add(words, f"This line was not understood. {advice} {_KEPT}")
        loose.refused.append(words)
    else:
        return False
    return True


def _take_lines(body: Text, loose: LooseLines, notes: Notes, *, is_last_look: bool) -> Text:
    lines = find_lines(body)
    first_list = next((each.start for each in lines if each.kind in ("skills", "gear")), None)
    kept = [body.cut(0, body.printed.find("\n") + 1)]  # the end of the attributes' own line
    index = 0
    for match in _LINE.finditer(body.printed, len(kept[0].plain)):
        (start, end), words = match.span(), match[1]
        while index < len(lines) and lines[index].end <= start:
            index += 1
        found = lines[index] if index < len(lines) and lines[index].start < end else None
        if found and found.kind == "other" and _SKILL.fullmatch(words):
            found = None  # "Climb 3 (2d6)" is a skill, though CLIMB is also a field
        is_read = found is not None and (found.start < start or _is_as_printed(found, end))
        is_sentence = body.is_mid_sentence(start) or re.search(SENTENCE_END, words.lower())
        is_below_list = is_last_look and first_list is not None and first_list < start
        is_taken = not (is_read or is_sentence) and (
            not words
            or (
                _NAMED_NUMBER.match(words)
                and _take(words, loose, notes, is_below_list=is_below_list)
            )
        )
        if not is_taken:
            kept.append(body.cut(start, end))
    return Text("".join(each.printed for each in kept), "".join(each.plain for each in kept))


def take_loose_lines(body: Text, notes: Notes) -> tuple[Text, LooseLines]:
    """Give a sheet's text without its loose lines, and what they say."""
    loose = LooseLines()
    # Whether a line is recognised depends on those above it, so look again once some have gone.
    rest = _take_lines(body, loose, notes, is_last_look=False)
    return _take_lines(rest, loose, notes, is_last_look=True), loose
