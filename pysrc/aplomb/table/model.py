"""Everything that is saved. Field names and defaults are the stored format: see docs/data.md."""

from dataclasses import dataclass
from typing import Annotated

from aplomb.rules import limits
from aplomb.rules.dice import Die
from aplomb.rules.limits import Limit
from aplomb.table.schema import Length

LABEL = Length("A label", 120)
SCENE = Length("A scene", 30, "challenges")
POINTS = Limit("Character points", -9999, 9999)

Label = Annotated[str, LABEL]
Name = Annotated[str, Length("A name", 120)]
Id = Annotated[str, Length("An id", 60)]
Adjustment = Annotated[int, limits.ADJUSTMENT]
Modifier = Annotated[int, limits.MODIFIER]
Luck = Annotated[int, limits.LUCK]
Score = Annotated[int, limits.SCORE]
Grade = Annotated[int, limits.GRADE]
Moment = Annotated[int, Limit("A time", 0, 10**13 - 1)]  # milliseconds since 1970


@dataclass(frozen=True)
class Challenge:
    """What the GM asks for: a fixed target, a rival whose dice are rolled here, or neither."""

    game: str
    kind: str = "check"
    target: Annotated[int, limits.TARGET] | None = None
    label: Label = ""
    rival: int | None = None
    rival_adjustment: Adjustment = 0


@dataclass(frozen=True)
class Damage:
    """Plain dice: NdS+k."""

    count: Annotated[int, limits.PLAIN_DICE] = 1
    sides: Annotated[int, limits.SIDES] = 6
    bonus: Adjustment = 0


@dataclass(frozen=True)
class Part:
    """An adjustment with a name, such as a skill's rank or an assistant's help."""

    name: Name
    value: Annotated[int, Limit("A named adjustment", -9999, 9999)]


@dataclass(frozen=True)
class Attempt:
    """All that is settled before the dice fall. An entered total may have no `size`."""

    challenge: Challenge
    size: Annotated[int, Limit("A stat or pool", -2, 100)] | None = None
    modifier: Modifier = 0
    parts: tuple[Part, ...] = ()
    adjustment: Adjustment = 0
    luck: Luck = 0
    explode: bool = False
    fail_forward: bool = False
    exceptional: bool = True

    @property
    def added(self) -> int:
        return self.adjustment + sum(part.value for part in self.parts)


@dataclass(frozen=True)
class Roll:
    """One entry of the log. `given` is what real dice came to, where their faces are unknown."""

    id: Id
    number: Annotated[int, Limit("A roll’s number", 1, 10**9)]
    at: Moment
    attempt: Attempt
    dice: tuple[Die, ...] = ()
    theirs: tuple[Die, ...] = ()
    given: Annotated[int, Limit("The sum of real dice", 0, 9999)] | None = None
    sixes: bool = False
    character: Id = ""
    who: Name = ""
    what: Name = ""
    damage: Damage | None = None
    entered: bool = False
    edited: bool = False
    claimed: Annotated[int, Limit("A claim", 0, 2)] = 0
    changed: Moment = 0


@dataclass(frozen=True)
class Stat:
    """A character's stat or attribute."""

    name: str
    value: int
    modifier: Modifier = 0


@dataclass(frozen=True)
class NamedRoll:
    """A usual roll. By its game, `skill` is a rank or a score, and `bonus` is points or gear."""

    name: Name
    stat: str
    skill: int = 0
    bonus: int = 0
    defends: bool = False
    damage: Damage | None = None


@dataclass(frozen=True)
class Character:
    """What a roller needs to remember of someone."""

    id: Id
    game: str
    name: Name
    stats: tuple[Stat, ...]
    rolls: Annotated[tuple[NamedRoll, ...], Length("A character", 24, "named rolls")] = ()
    grade: Grade = 5
    foe: bool = False
    luck_spent: Luck = 0
    points: Annotated[int, POINTS] = 0
    changed: Moment = 0


@dataclass(frozen=True)
class Scene:
    """Challenges that a GM has prepared, in order."""

    id: Id
    name: Label
    challenges: Annotated[tuple[Challenge, ...], SCENE] = ()
    changed: Moment = 0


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


@dataclass(frozen=True)
class Setup:
    """What applies to the next roll only. `help` lists the rolls of assistants."""

    adjustment: Adjustment = 0
    skill: Adjustment | None = None
    luck: Luck = 0
    explode: bool = False
    help: Annotated[tuple[Id, ...], Length("A roll", limits.ASSISTANTS.high, "assistants")] = ()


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
    """Where a player was, so that a reload brings it back. `cards` are the rolls on show."""

    id: Id
    challenge: Challenge = Challenge("olde")
    tried: bool = False
    setup: Setup = Setup()
    modifier: Modifier = 0
    character: Id = ""
    aside: Aside | None = None
    cards: tuple[Id, ...] = ()
    damage: Id = ""
    scene: Id = ""
    step: Annotated[int, Limit("A step", 0, SCENE.most)] = 0
    recipe: Recipe = Recipe()
    plain: Damage = Damage()
