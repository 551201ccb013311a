"""Undoing the layouts that stat blocks are posted in: forum markup, tables and shorthand."""

import re

from aplomb.rules import woin

_TAGS = "b|i|u|s|color|colour|size|font|center|left|right|url|quote|spoiler|code|indent|h[1-6]"
_TAG_END = r"(?:[= ][^\]\n]{0,200}+)?\]"
_STYLE_TAG = re.compile(rf"\[/?(?:{_TAGS}){_TAG_END}", re.I)
_CELL_TAG = re.compile(rf"\[/?t[dh]{_TAG_END}", re.I)
_LINE_TAG = re.compile(rf"\[/?(?:table|tr|list|li|hr|br|\*){_TAG_END}", re.I)
# The line under a Markdown table's headings.
_TABLE_RULE = re.compile(r"^[-: ]*+\|[-:| ]*+$", re.M)

_NAMES = "|".join((*woin.ATTRIBUTES, "MAG", "PSI", "SUP", "CHI", "HEALTH", "SOAK"))
_HEADING = rf"\b(?:{_NAMES}|(?:(?:MELEE|RANGED|MENTAL|VITAL) )?DEFEN[CS]E)\b"
_DICE = r"\(?[0-9]{1,2}[dD]6\)?"
_VALUE = r"(?:[0-9]{1,4}(?![0-9dD])|-)(?:\s?\([0-9]{1,2}[dD]6\))?"
_GAP = r"[\s|]{1,8}+"
_TABLE = re.compile(
    rf"(?P<headings>(?:{_HEADING}:?{_GAP}){{3,20}}+)(?P<values>(?:{_VALUE}[\s|]{{0,8}}+){{3,20}}+)"
    rf"(?P<dice>(?:{_DICE}[\s|]{{0,8}}+){{3,20}}+)?",
    re.I,
)
# A spreadsheet puts a copied cell in quotation marks, and doubles any that are in it.
_QUOTED_CELL = re.compile(r'(?<![^\n\t]) *+"((?:[^"]|"")*+)"(?= *+(?:[\n\t]|$))')
# How players shorten the names of fields, with what a stat block prints for each.
_SHORTHAND = {
    r"^(?:hp|hit points)(?=[ :=]{0,3}[0-9][0-9/ ]{0,12}$)": "Health",
    r"^init\.?(?=[ :=]{0,3}[0-9]{1,2}d6$)": "Initiative",
    r"(?<=[edl] def)\.(?=:? ?[0-9])": "",
    r"(?<=^health) ?=": ":",
    r"^(?:- )?armou?r: ?([a-z ]{1,40}?)(?: armou?r)?,? \(?soak:? ([0-9]{1,3})\)?$": (
        r"SOAK \2 (\1 armour)"
    ),
}
_FULL_NAME = "strength|agility|endurance|intuition|logic|willpower|charisma|reputation|power"
# Three or more attributes in a row. A sentence may mention one, and must stay as it is.
_ATTRIBUTES = re.compile(
    rf"(?:\b(?:{_FULL_NAME}|luck|magic|will|{_NAMES}):? ?{_VALUE}[\s,;|-]{{0,4}}+){{3,20}}+", re.I
)


def _unquote(cell: re.Match[str]) -> str:
    is_block = re.search(_HEADING, cell[1], re.I)  # and not something that the creature says
    return "\n" + cell[1].replace('""', '"') + "\n" if is_block else cell[0]


def without_cell_quotes(text: str) -> str:
    """Take away the quotation marks that a spreadsheet has put round a stat block."""
    return _QUOTED_CELL.sub(_unquote, text)


def _abbreviate(run: re.Match[str]) -> str:
    return re.sub(_FULL_NAME, lambda name: name[0][:3].upper(), run[0], flags=re.I)


def without_shorthand(text: str) -> str:
    """Give fields the names that a stat block prints, in place of "HP 24" or "Strength 4"."""
    text = _ATTRIBUTES.sub(_abbreviate, text)
    for pattern, name in _SHORTHAND.items():
        text = re.sub(pattern, name, text, flags=re.I | re.M)
    return text


def without_markup(text: str) -> str:
    """Take out a forum's tags, such as [B], and the rule inside a Markdown table."""
    text = _LINE_TAG.sub("\n", _CELL_TAG.sub(" ", _STYLE_TAG.sub("", text)))
    return _TABLE_RULE.sub("", text)


def _pair_up(table: re.Match[str]) -> str:
    headings = re.findall(_HEADING, table["headings"], re.I)
    values = re.findall(_VALUE, table["values"])
    dice = re.findall(_DICE, table["dice"] or "")
    if dice and "(" in values[-1]:  # the first of a row of dice was taken for the last score's
        values[-1], bracket, rest = values[-1].partition("(")
        dice.insert(0, bracket + rest)
    if len(values) != len(headings) or len(dice) not in (0, len(values)):
        return table[0]  # it would be a guess which value is whose
    if dice:
        values = [f"{value.strip()} {pool}" for value, pool in zip(values, dice, strict=True)]
    pairs = (f"{heading} {value}" for heading, value in zip(headings, values, strict=True))
    return " ".join(pairs) + "\n"


def without_tables(text: str) -> str:
    """Where a row of names has their values in the next row, put each value after its name."""
    return _TABLE.sub(_pair_up, text)
