"""Reading each stat block in a text into a creature, with a note of what was not understood."""

import re
from typing import NamedTuple

from aplomb.games.woin.blocks.attacks import attack_name_start, marks_start, read_attack
from aplomb.games.woin.blocks.attributes import read_attributes
from aplomb.games.woin.blocks.creature import Attack, Skill, StatBlock
from aplomb.games.woin.blocks.descriptors import read_cap_and_grade
from aplomb.games.woin.blocks.fields import DEFENCES, read_fields
from aplomb.games.woin.blocks.lines import ATTACK_KINDS, KINDS_BEFORE_ATTACKS, Line, find_lines
from aplomb.games.woin.blocks.names import read_name
from aplomb.games.woin.blocks.numbers import DICE, Notes
from aplomb.games.woin.blocks.pages import Block, find_blocks
from aplomb.games.woin.blocks.skills import read_skills
from aplomb.games.woin.blocks.text import MARK, PUNCTUATION, SYMBOL, SYMBOLS, Text, tidy
from aplomb.games.woin.blocks.toughness import is_immune_to_mental, read_toughness

_HEADING = re.compile(r"(?:defen[cs]es?|speed|movement|attacks|combat):? ?$")
# Circled letters, and the rest of their line.
_MARKED_TEXT = re.compile(rf"{MARK}(?:[ /]?{MARK})*+ ?([^{SYMBOLS}\n]*)")
# Something like an attribute or a skill, such as "stealth 3 (2d6)", at the end of the text.
_TRAILING_SCORE = re.compile(r"[a-z]+ ?[0-9]+ ?\([0-9]+d6\) ?$")
_MINDLESS = re.compile(r"\bnon[- ]{0,2}sentient|mechanoid")
_UNREAD = "This could not be read, and was left out."


class _Body(NamedTuple):
    """What follows a block's attributes."""

    values: dict[str, int | None]  # the DEFENSEs, SOAK, INITIATIVE and PERCEPTION, by name
    fields: list[str]  # each field whole, as printed
    prose: list[Text]  # all that lies between the fields, the attacks and the lists
    attacks: list[Attack]
    skills: list[Skill]


def _remark_end(text: Text, start: int, end: int) -> int:
    """Find where a line's remark ends, in the gap from its end at `start` to the next line.

    A remark is any words that trail a line. It gives way to a symbol, an ability or a heading.
    """
    if symbol := SYMBOL.search(text.plain, start, end):
        end = symbol.start()
    if (prose := text.find_prose(start, end)) is not None:
        line_break = text.printed.rfind("\n", start, prose)  # the one before the ability's title
        return prose if line_break < 0 else line_break
    heading = _HEADING.search(text.plain, max(start, end - 10), end)
    return heading.start() if heading else end


def _note_unread(text: Text, previous_kind: str, start: int, end: int, notes: Notes) -> None:
    """Note what looks like an attack or a skill in a gap between two lines that were read.

    That is anything but prose which has dice, has a circled letter or stands among the attacks.
    """
    remark_end = _remark_end(text, start, end)
    remark = text.words(start, remark_end).lstrip(PUNCTUATION)
    is_among_attacks = (
        previous_kind in KINDS_BEFORE_ATTACKS
        and text.starts_line(start + 1)
        and end < len(text.plain)
    )
    has_stray_dice = (
        previous_kind in ("", "skills", *KINDS_BEFORE_ATTACKS)
        and DICE.search(remark.lower())
        and "sentient" not in remark.lower()  # which would make it a descriptor
    )
    if remark and (is_among_attacks or has_stray_dice):
        notes.add(remark, _UNREAD)
    elif score := _TRAILING_SCORE.search(text.plain, max(remark_end, end - 40), end):
        notes.add(text.words(*score.span()), _UNREAD)
    for words in _MARKED_TEXT.findall(text.printed, start, end):
        if words.strip():
            notes.add(words, "This looks like an attack, but could not be read. It was left out.")


def _field_end(text: Text, line: Line, gap_end: int) -> int:
    """Find where a field ends, with the words that trail it."""
    if line.kind == "actions":
        return line.end  # what follows is the name of an attack
    end = _remark_end(text, line.end, gap_end)
    if line.match[0].startswith("immun") and text.plain[end:gap_end].strip() == "attacks":
        return gap_end  # the last word is no heading, as in "IMMUNE blunt attacks"
    runs_on = text.plain.startswith(". ", end) and not SYMBOL.search(text.plain, end, gap_end)
    if runs_on and line.match[0].startswith(("immun", "vuln")) and gap_end < len(text.plain):
        return gap_end  # more is said before the next field, as in "IMMUNE fire. Cold heals it."
    return end


def _read_lines(text: Text, lines: list[Line], notes: Notes, *, one_case: bool) -> _Body:
    """Read a block's fields, attacks and skills, and note what lies unread between them."""
    fields: list[tuple[Line, int]] = []
    printed_fields: list[str] = []
    prose: list[Text] = []
    attacks: list[Attack] = []
    skills: list[Skill] = []
    # Visit each gap, with the line on either side of it. The first and the last have only one.
    for previous, line in zip([None, *lines], [*lines, None], strict=True):
        previous_kind = previous.kind if previous else ""
        gap_start = previous.end if previous else 0
        gap_end = line.start if line else len(text.plain)
        if line and line.kind in ATTACK_KINDS:
            name_start = attack_name_start(text, line, previous_kind)
            gap_end = marks_start(text, line, name_start)
            if attack := read_attack(text, line, name_start, notes, one_case=one_case):
                attacks.append(attack)
        elif line and line.kind == "skills":
            skills += read_skills(text, line.match.end(), notes)
        if previous and previous_kind in ("number", "roll"):
            fields.append((previous, _remark_end(text, gap_start, gap_end)))
        prose_start = gap_start
        if previous and previous_kind in ("number", "other", "actions"):
            field_end = _field_end(text, previous, gap_end)
            field = text.words(previous.start, field_end).rstrip(" ,;|")
            printed_fields.append(field)
            if re.match("health|soak|vuln|immun", field.lower()):  # these keep their own remarks
                prose_start = field_end
        prose.append(text.cut(prose_start, gap_end))
        _note_unread(text, previous_kind, start=gap_start, end=gap_end, notes=notes)
    return _Body(read_fields(text, fields, notes), printed_fields, prose, attacks, skills)


def _is_hero(block: Block, lines: list[Line]) -> bool:
    """Say whether a block has a player character's layout: a grade, or an "Offense" heading."""
    if block.descriptor and re.search("grade|max", block.descriptor.bracket):
        return True
    return any(line.match[0].startswith("offen") for line in lines)


def _read_block(page: Text, block: Block) -> StatBlock:
    notes = Notes()
    one_case = block.body.is_one_case()
    name = read_name(page, block.name, notes, one_case=one_case)
    cap, grade = read_cap_and_grade(page, block.descriptor, notes)
    attributes = read_attributes(page, block.attributes, notes)

    lines = find_lines(block.body)
    body = _read_lines(block.body, lines, notes, one_case=one_case)
    kinds = {line.kind for line in lines}
    if "skills" not in kinds:
        notes.add_missing("list of skills")
    if kinds.isdisjoint(ATTACK_KINDS):
        notes.add_missing("attack")

    descriptor = (
        page.plain[block.descriptor.start : block.descriptor.end] if block.descriptor else ""
    )
    is_mindless = bool(_MINDLESS.search(descriptor)) or is_immune_to_mental(body.fields)
    toughness = read_toughness(body.fields, body.prose, notes, mindless=is_mindless)
    melee, ranged, mental, vital = (body.values[defence] for defence in DEFENCES)
    return StatBlock(
        name=name,
        is_hero=_is_hero(block, lines),
        attributes=attributes,
        cap=cap,
        grade=grade,
        defences=(melee, ranged, mental, vital),
        soak=body.values["SOAK"],
        toughness=toughness,
        is_mindless=is_mindless,
        initiative=body.values["INITIATIVE"],
        perception=body.values["PERCEPTION"],
        skills=tuple(body.skills),
        attacks=tuple(body.attacks),
        unused=notes.collect(),
    )


def read(text: str) -> list[StatBlock]:
    """Give a creature for each stat block in the text, in order."""
    page = tidy(text)
    return [_read_block(page, block) for block in find_blocks(page)]
