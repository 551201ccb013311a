"""Reading each stat block in a text into a creature, with a note of what was not understood."""

import re
from typing import NamedTuple

from aplomb.games.woin.blocks.attacks import attack_name_start, marks_start, read_attack
from aplomb.games.woin.blocks.attributes import note_stray_attributes, read_attributes, remarks_in
from aplomb.games.woin.blocks.creature import Attack, Skill, StatBlock
from aplomb.games.woin.blocks.descriptors import is_from_bestiary, read_cap_and_grade
from aplomb.games.woin.blocks.fields import DEFENCES, read_fields
from aplomb.games.woin.blocks.lines import ATTACK_KINDS, KINDS_BEFORE_ATTACKS, Line, find_lines
from aplomb.games.woin.blocks.loose import LooseLines, take_loose_lines
from aplomb.games.woin.blocks.names import read_name
from aplomb.games.woin.blocks.numbers import DICE, Notes
from aplomb.games.woin.blocks.pages import Block, find_blocks
from aplomb.games.woin.blocks.prose import join_prose, without_spans
from aplomb.games.woin.blocks.skills import read_skills
from aplomb.games.woin.blocks.text import MARK, PUNCTUATION, SYMBOL, SYMBOLS, Text, tidy
from aplomb.games.woin.blocks.toughness import is_immune_to_mental, read_toughness

_HEADING = re.compile(r"(?:defen[cs]es?|speed|movement|attacks|combat):? ?$")
# Circled letters, and the rest of their line.
_MARKED_TEXT = re.compile(rf"{MARK}(?:[ /]?{MARK})*+ ?([^{SYMBOLS}\n]*)")
# Something like an attribute or a skill, such as "stealth 3 (2d6)", at the end of the text.
_TRAILING_SCORE = re.compile(r"[a-z]+ ?[0-9]+ ?\([0-9]+d6\) ?$")
_MINDLESS = re.compile(r"\bnon[- ]{0,2}sentient|mechanoid")
# A line break before a capital, which starts something new where a wrapped remark would go on.
_FRESH_LINE = re.compile(r"(?<![,;(/])\n(?=[A-Z][a-z]|[A-Z]{2,3}:? [0-9])")
_UNREAD = "This could not be read, and was left out."


class _Body(NamedTuple):
    """What follows a block's attributes."""

    values: dict[str, int | None]  # the DEFENSEs, SOAK, INITIATIVE and PERCEPTION, by name
    fields: list[str]  # each field whole, as printed
    prose: list[Text]  # all that lies between the fields, the attacks and the lists
    attacks: list[Attack]
    skills: list[Skill]
    read_spans: list[tuple[int, int]]  # of the text that need not be kept, since it was read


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


def _value_end(text: Text, line: Line, gap_end: int) -> int:
    """Find where the remark on a field's number ends. It leaves any fresh line below it alone."""
    end = _remark_end(text, line.end, gap_end)
    fresh = _FRESH_LINE.search(text.printed, max(line.start, line.end - 1), end)
    return fresh.start() if fresh else end


def _note_lines_below(text: Text, line: Line, gap_end: int, notes: Notes) -> None:
    """Note each line below a field's number that is neither a remark on it, nor a sentence."""
    below = text.printed[_value_end(text, line, gap_end) : _remark_end(text, line.end, gap_end)]
    for words in filter(str.strip, below.split("\n")):
        notes.add(words, "This line was not understood. It is kept as text.")


def _has_one_number(line: Line) -> bool:
    return line.kind in ("number", "roll") or line.match[0].startswith("health")


def _read_span(text: Text, line: Line, gap_end: int) -> tuple[int, int]:
    """Give the part of a field that the sheet shows elsewhere, which is none of SPEED or REACH.

    A number stays with any remark on it, as in "SOAK 4 (padded vest)".
    """
    if line.kind in ("number", "roll"):
        value_end = line.match.end("amount" if line.kind == "number" else "dice")
        has_remark = text.plain[value_end : _value_end(text, line, gap_end)].strip(PUNCTUATION)
        return line.start, line.start if has_remark else line.end
    is_read = re.match("health|actions|vuln|immun", line.match[0])
    return line.start, _field_end(text, line, gap_end) if is_read else line.start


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
    if _has_one_number(line):
        return _value_end(text, line, gap_end)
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
    read_spans: list[tuple[int, int]] = []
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
                read_spans.append((gap_end, line.end))
        elif line and line.kind == "skills":
            skills += read_skills(text, line.match.end(), notes)
            read_spans.append((line.start, line.end))
        if previous and previous_kind in ("number", "roll"):
            fields.append((previous, _value_end(text, previous, gap_end)))
        if previous and _has_one_number(previous):
            _note_lines_below(text, previous, gap_end, notes)
        if previous and previous_kind in ("number", "roll", "other", "actions"):
            read_spans.append(_read_span(text, previous, gap_end))
        prose_start = gap_start
        if previous and previous_kind in ("number", "other", "actions"):
            field_end = _field_end(text, previous, gap_end)
            field = text.words(previous.start, field_end).rstrip(" ,;|")
            printed_fields.append(field)
            if re.match("health|soak|vuln|immun", field.lower()):  # these keep their own remarks
                prose_start = field_end
        prose.append(text.cut(prose_start, gap_end))
        _note_unread(text, previous_kind, start=gap_start, end=gap_end, notes=notes)
    values = read_fields(text, fields, notes)
    return _Body(values, printed_fields, prose, attacks, skills, sorted(read_spans))


def _is_hero(block: Block, lines: list[Line]) -> bool:
    """Say whether a block has a player character's layout: a grade, or an "Offense" heading."""
    if block.descriptor and re.search("grade|max", block.descriptor.bracket):
        return True
    return any(line.match[0].startswith("offen") for line in lines)


def _choose_grade(grades: list[int], notes: Notes) -> int | None:
    if len(set(grades)) > 1:
        printed = "; ".join(f"grade {each}" for each in grades)
        notes.add(printed, "The grade is given more than once. No grade was used.")
    return grades[0] if len(set(grades)) == 1 else None


def _read_prose(
    page: Text, block: Block, body: _Body, refused: list[str], first_line: int, notes: Notes
) -> str:
    """Give all of a block's text but its name and the numbers that were read."""
    numbers_start = block.attributes[0].start() if block.attributes else block.body_start
    pieces = [page.printed[block.name.end : numbers_start], *remarks_in(page, block.attributes)]
    prose = join_prose([*pieces, *without_spans(block.body, body.read_spans), *refused], notes)
    note_stray_attributes(block.body.words(0, first_line), prose, notes)
    return prose


def _read_block(page: Text, block: Block) -> StatBlock:
    notes = Notes()
    one_case = block.body.is_one_case()
    name = read_name(page, block.name, notes, one_case=one_case)
    cap, grade = read_cap_and_grade(page, block.descriptor, notes)
    attributes = read_attributes(page, block.attributes, notes)

    is_printed = is_from_bestiary(page, block.descriptor) or re.search(MARK, block.body.plain)
    loose = LooseLines()
    if not is_printed or _is_hero(block, []):
        rest, loose = take_loose_lines(block.body, notes)
        block = block._replace(body=rest)
    if not (loose.grades or (block.descriptor and block.descriptor.bracket)):
        notes.add_missing("maximum dice pool or grade")
    grade = _choose_grade([grade, *loose.grades] if grade else loose.grades, notes)

    lines = find_lines(block.body)
    body = _read_lines(block.body, lines, notes, one_case=one_case)
    kinds = {line.kind for line in lines}
    if "skills" not in kinds and not loose.skills:
        notes.add_missing("list of skills")
    if kinds.isdisjoint(ATTACK_KINDS) and not loose.attacks:
        notes.add_missing("attack")

    descriptor = (
        page.plain[block.descriptor.start : block.descriptor.end] if block.descriptor else ""
    )
    is_mindless = bool(_MINDLESS.search(descriptor)) or is_immune_to_mental(body.fields)
    toughness = read_toughness(body.fields, body.prose, notes, mindless=is_mindless)
    melee, ranged, mental, vital = (body.values[defence] for defence in DEFENCES)
    prose = _read_prose(page, block, body, loose.refused, lines[0].start if lines else 0, notes)
    is_hero = _is_hero(block, lines) or bool(loose.grades)
    is_described = bool(block.descriptor and block.descriptor.is_sentence)
    return StatBlock(
        name=name,
        is_hero=is_hero or is_described,
        attributes=attributes,
        cap=cap,
        grade=grade,
        defences=(melee, ranged, mental, vital),
        soak=body.values["SOAK"],
        toughness=toughness,
        is_mindless=is_mindless,
        initiative=body.values["INITIATIVE"],
        perception=body.values["PERCEPTION"],
        skills=(*body.skills, *loose.skills),
        attacks=(*body.attacks, *loose.attacks),
        unused=notes.collect(),
        prose=prose,
        is_side_open=not is_hero and (is_described or not is_printed),
    )


def read(text: str) -> list[StatBlock]:
    """Give a creature for each stat block in the text, in order."""
    page = tidy(text)
    return [_read_block(page, block) for block in find_blocks(page)]
