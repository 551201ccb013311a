"""From a block's lines to its creature, with a slip for whatever was left between them."""

import re

from aplomb.games.woin.blocks.attacks import marks_start, name_start, read_attack
from aplomb.games.woin.blocks.attributes import read_attributes
from aplomb.games.woin.blocks.creature import Attack, Creature, Skill
from aplomb.games.woin.blocks.descriptors import read_rank
from aplomb.games.woin.blocks.fields import DEFENCES, read_fields
from aplomb.games.woin.blocks.lines import ATTACKS, BEFORE_ATTACKS, Line, find_lines
from aplomb.games.woin.blocks.names import read_name
from aplomb.games.woin.blocks.numbers import DICE, Notes
from aplomb.games.woin.blocks.pages import Block, blocks
from aplomb.games.woin.blocks.skills import read_skills
from aplomb.games.woin.blocks.text import MARK, PUNCTUATION, SIGNS, Text, tidy

_HEADING = re.compile(r"(?:defen[cs]es?|speed|movement|attacks|combat):? ?$")
_SIGN = re.compile(f"[{SIGNS}]")
_LOST_ATTACK = re.compile(rf"{MARK}(?:[ /]?{MARK})*+ ?([^{SIGNS}\n]*)")
_LOST_SCORE = re.compile(r"[a-z]+ ?[0-9]+ ?\([0-9]+d6\) ?$")
_UNREAD = "This could not be read, and was left out."


def _remark_end(text: Text, start: int, end: int) -> int:
    """Where the words that trail a line give way to a heading, an ability or the next line."""
    if sign := _SIGN.search(text.plain, start, end):
        end = sign.start()
    if (prose := text.prose(start, end)) is not None:
        title = text.printed.rfind("\n", start, prose)
        return prose if title < 0 else title
    heading = _HEADING.search(text.plain, max(start, end - 10), end)
    return heading.start() if heading else end


def _note_unread(text: Text, last: Line | None, start: int, end: int, notes: Notes) -> None:
    """Unless it is prose, whatever has dice or stands among the attacks was not understood."""
    remark = _remark_end(text, start, end)
    words = text.words(start, remark).lstrip(PUNCTUATION)
    after = last.kind if last else ""
    own_line = after in BEFORE_ATTACKS and text.starts_line(start + 1) and end < len(text.plain)
    rolled = DICE.search(words.lower()) and "sentient" not in words.lower()
    if words and (own_line or (rolled and after in ("", "skills", *BEFORE_ATTACKS))):
        notes.add(words, _UNREAD)
    elif score := _LOST_SCORE.search(text.plain, max(remark, end - 40), end):
        notes.add(text.words(*score.span()), _UNREAD)
    for lost in _LOST_ATTACK.finditer(text.printed, start, end):
        if lost[1].strip():
            notes.add(lost[1], "This looks like an attack, but could not be read. It was left out.")


def _creature(page: Text, block: Block) -> Creature:
    notes, text = Notes(), block.body
    one_case = text.in_one_case()
    name = read_name(page, block.name, one_case, notes)
    cap, grade = read_rank(page, block.descriptor, notes)
    attributes = read_attributes(page, block.attributes, notes)

    lines = find_lines(text)
    fields: list[tuple[Line, int]] = []
    attacks: list[Attack] = []
    skills: list[Skill] = []
    for last, line in zip([None, *lines], [*lines, None], strict=True):
        start, end = last.end if last else 0, line.start if line else len(text.plain)
        if line and line.kind in ATTACKS:
            named = name_start(text, line, last.kind if last else "")
            end = marks_start(text, line, named)
            if attack := read_attack(text, line, named, one_case, notes):
                attacks.append(attack)
        elif line and line.kind == "skills":
            skills += read_skills(text, line.found.end(), notes)
        if last and last.kind in ("number", "roll"):
            fields.append((last, _remark_end(text, start, end)))
        _note_unread(text, last, start, end, notes)
    values = read_fields(text, fields, notes)
    kinds = {line.kind for line in lines}
    if "skills" not in kinds:
        notes.missing("list of skills")
    if kinds.isdisjoint(ATTACKS):
        notes.missing("attack")

    graded = block.descriptor and re.search("grade|max", block.descriptor.bracket)
    headed = any(line.found[0].startswith("offen") for line in lines)
    melee, ranged, mental, vital = (values[each] for each in DEFENCES)
    return Creature(
        name=name,
        hero=bool(graded or headed),
        attributes=attributes,
        cap=cap,
        grade=grade,
        defences=(melee, ranged, mental, vital),
        soak=values["SOAK"],
        initiative=values["INITIATIVE"],
        perception=values["PERCEPTION"],
        skills=tuple(skills),
        attacks=tuple(attacks),
        unused=notes.slips(),
    )


def read(text: str) -> list[Creature]:
    """One creature for each block in the text, in order."""
    page = tidy(text)
    return [_creature(page, block) for block in blocks(page)]
