"""What a stat block says. Pools are counted in dice, and None is a value that was not read."""

from typing import NamedTuple

from aplomb.model import DamageFormula


class Attack(NamedTuple):
    name: str
    dice: int  # the pool that is rolled to hit
    defence_name: str  # the DEFENSE that it is rolled against: melee, ranged, mental or vital
    damage: DamageFormula | None
    damage_type: str  # such as "piercing" or "piercing/poison"; empty if none is printed
    remark: str = ""  # the rest of its brackets, such as "range 10"


class Skill(NamedTuple):
    """A skill, printed with its score and then its dice: "stealth 3 (2d6)"."""

    name: str
    score: int | None
    dice: int


class Attribute(NamedTuple):
    """An attribute, printed with its score and then its dice: "STR 6 (3d6)"."""

    name: str
    score: int
    dice: int | None


class UnusedText(NamedTuple):
    """A note for the user on printed words that were not used in full, or on a missing part."""

    text: str  # empty if the note is about something missing
    reason: str


class Toughness(NamedTuple):
    """How much a creature can take, and of what."""

    health: int | None = None
    actions: int | None = None
    soak_is_natural: bool | None = None  # None if the block does not say
    soak_types: str = ""  # the only types that the SOAK stops, if it names any
    vuln: str = ""
    immune: str = ""
    notes: str = ""  # what only the GM can judge, such as "SOAK 3 (incorporeal)"


class StatBlock(NamedTuple):
    """All that was read from one stat block."""

    name: str
    is_hero: bool  # whether the block is laid out as a player character's
    attributes: tuple[Attribute, ...]
    cap: int | None  # the printed maximum pool
    grade: int | None  # its level, from which a maximum pool follows
    defences: tuple[int | None, int | None, int | None, int | None]  # melee, ranged, mental, vital
    soak: int | None
    toughness: Toughness
    is_mindless: bool  # whether mental attacks do nothing, as to a mechanoid
    initiative: int | None
    perception: int | None
    skills: tuple[Skill, ...]
    attacks: tuple[Attack, ...]
    unused: tuple[UnusedText, ...]
    prose: str = ""  # the rest of its text, such as SPEED, gear and exploits
    is_side_open: bool = False  # whether nothing in it settles `is_hero`
