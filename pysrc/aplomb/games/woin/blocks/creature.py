"""What a stat block says. Pools are counted in dice, and None is a value that was not read."""

from typing import NamedTuple

from aplomb.model.attempts import DamageFormula


class Attack(NamedTuple):
    """`aim` is melee, ranged, mental or vital. `harm` is the first type of damage, if any."""

    name: str
    dice: int
    aim: str
    damage: DamageFormula | None
    harm: str


class Skill(NamedTuple):
    name: str
    score: int | None
    dice: int


class Attribute(NamedTuple):
    name: str
    score: int
    dice: int | None


class UnusedText(NamedTuple):
    """Printed words that were not used in full, and why. `text` is empty for what is missing."""

    text: str
    why: str


class Creature(NamedTuple):
    """`cap` is the printed maximum pool. `defences` are melee, ranged, mental and vital."""

    name: str
    hero: bool
    attributes: tuple[Attribute, ...]
    cap: int | None
    grade: int | None
    defences: tuple[int | None, int | None, int | None, int | None]
    soak: int | None
    initiative: int | None
    perception: int | None
    skills: tuple[Skill, ...]
    attacks: tuple[Attack, ...]
    unused: tuple[UnusedText, ...]
