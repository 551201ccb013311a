"""Where a player is, what the GM has prepared, and the table's choices."""

from dataclasses import dataclass
from typing import Annotated

from aplomb.model.fields import (
    SCENE,
    Adjustment,
    Grade,
    Id,
    Label,
    Length,
    Luck,
    Modifier,
    Moment,
    Score,
    Stamp,
)
from aplomb.model.rolls import Challenge, Damage
from aplomb.rules import limits
from aplomb.rules.limits import Limit

THEMES = ("auto", "dark", "light")


@dataclass(frozen=True)
class Scene:
    """Challenges that a GM has prepared, in order."""

    id: Id
    name: Label
    challenges: Annotated[tuple[Challenge, ...], SCENE] = ()
    changed: Moment = 0
    stamps: tuple[Stamp, ...] = ()

    @property
    def title(self) -> str:
        return self.name or "Unnamed scene"


@dataclass(frozen=True)
class Settings:
    """The table's choices and this phone's, shared by every tab."""

    id: Id
    fail_forward: bool = False
    exceptional: bool = True
    theme: str = "auto"
    awake: bool = False
    vibrate: bool = False
    changed: Moment = 0
    stamps: tuple[Stamp, ...] = ()


@dataclass(frozen=True)
class Setup:
    """What applies to the next roll only. `help` lists the rolls of assistants."""

    adjustment: Adjustment = 0
    skill: Adjustment | None = None
    luck: Luck = 0
    explode: bool = False
    help: Annotated[tuple[Id, ...], Length("A roll", limits.ASSISTANTS.high, "assistants")] = ()


@dataclass(frozen=True)
class Held:
    """A setup that waits for its character, or for whoever rolls in this game without one."""

    game: str
    setup: Setup
    character: Id = ""


@dataclass(frozen=True)
class Aside:
    """The instigator's attempt, put aside while assistants roll."""

    challenge: Challenge
    setup: Setup
    character: Id = ""
    modifier: Modifier = 0


@dataclass(frozen=True)
class Recipe:
    """What the pool builder was last given."""

    attribute: Score = 6
    skill: Score = 1
    gear: Annotated[int, limits.GEAR] = 0
    grade: Grade = 5
    foe: bool = False


@dataclass(frozen=True)
class Seat:
    """Where a player was, so that a reload brings it back. `cards` are the rolls on show.

    `tried` is whether they were rolled for this challenge, and `counted` the last number given.
    While `fighting`, the screen is the Fight view, whose card is `blow`.
    """

    id: Id = ""
    challenge: Challenge = Challenge("olde")
    tried: bool = False
    setups: tuple[Held, ...] = ()
    modifier: Modifier = 0
    character: Id = ""
    aside: Aside | None = None
    cards: tuple[Id, ...] = ()
    damage: Id = ""
    scene: Id = ""
    step: Annotated[int, Limit("A step", 0, SCENE.most)] = 0
    recipe: Recipe = Recipe()
    plain: Damage = Damage()
    counted: Annotated[int, Limit("A roll’s number", 0, 10**9)] = 0
    fighting: bool = False
    blow: Id = ""
