"""A fight in progress. Who takes part is saved with each character."""

from dataclasses import dataclass
from typing import Annotated

from aplomb.model.characters import NamedRoll
from aplomb.model.fields import Adjustment, Id, Luck, Power, Target
from aplomb.model.rolls import Part
from aplomb.rules.dice import Die
from aplomb.rules.limits import Limit

FIGHTERS = Limit("The number of fighters in a fight", 0, 40)
# In place of a target's id.
SPOKEN, DEFENDING = "#number", "#defending"


@dataclass(frozen=True)
class Stance:
    """What is added to an attack, and how many of its dice are spent on power."""

    adjustment: Adjustment = 0
    parts: tuple[Part, ...] = ()
    power: Power = 0

    @property
    def added(self) -> int:
        return self.adjustment + sum(part.value for part in self.parts)

    def plus(self, other: "Stance") -> "Stance":
        adjustment, power = self.adjustment + other.adjustment, self.power + other.power
        return Stance(adjustment, self.parts + other.parts, power)


@dataclass(frozen=True)
class Fighter:
    """What is set up for one character, or for nobody. `once` and LUC last for one attack."""

    id: Id = ""
    target: Id = ""
    number: Target | None = None
    weapon: Id = ""
    once: Stance = Stance()
    kept: Stance = Stance()
    luck: Luck = 0
    damage_luck: Luck = 0
    stunned: bool = False
    surprised: bool = False
    fumble: Id = ""  # a roll of this turn that made them stumble


@dataclass(frozen=True)
class Place:
    """A place in the order. With no `dice`, the score was given and not rolled."""

    id: Id
    score: Annotated[int, Limit("A score for the order", -9999, 9999)]
    dice: tuple[Die, ...] = ()
    rolloff: tuple[int, ...] = ()
    surprised: bool = False


@dataclass(frozen=True)
class Fight:
    """`numbers` are the latest spoken targets. `weapon` goes with a plain roll button."""

    id: Id
    turn: Annotated[int, Limit("A turn", 0, 10**6)] = 0
    order: tuple[Place, ...] = ()
    fighters: tuple[Fighter, ...] = ()
    numbers: tuple[Target, ...] = ()
    weapon: NamedRoll | None = None
    staged: Id = ""  # the step of a scene that it came from

    def fighter(self, id: str) -> Fighter:
        return next((each for each in self.fighters if each.id == id), None) or Fighter(id)
