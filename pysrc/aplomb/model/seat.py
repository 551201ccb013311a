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
    Name,
    Score,
    Stamp,
)
from aplomb.model.rolls import Challenge, Damage
from aplomb.rules import limits
from aplomb.rules.limits import Limit

THEMES = ("auto", "dark", "light")


@dataclass(frozen=True)
class Fuse:
    """How a countdown starts."""

    dice: Annotated[int, Limit("The number of dice in a countdown", 1, limits.POOL.high)] = 3
    speed: str = "slow"


@dataclass(frozen=True)
class Step:
    """A challenge, which may be for the whole `party` to roll; or a countdown; or a fight."""

    challenge: Challenge
    id: Moment = 0  # 0 until it is saved
    party: Name = ""
    fuse: Fuse | None = None
    fight: bool = False
    foes: Annotated[tuple[Id, ...], Length("A fight", 40, "fighters")] = ()


@dataclass(frozen=True)
class Bookmark:
    """The step of a scene that was last played, and then those that followed it."""

    scene: Id
    steps: tuple[Moment, ...]


@dataclass(frozen=True)
class Stowed:
    """The rolls made so far for a task in a scene, kept for when its step is played again."""

    step: Id
    rolls: tuple[Id, ...]


@dataclass(frozen=True)
class Scene:
    """Steps that a GM has prepared, in order. `issued` is the highest id that any has had.

    One that came by link has the mark of its `source`, and that link's `revision`.
    """

    id: Id
    name: Label
    steps: Annotated[tuple[Step, ...], SCENE] = ()
    secret: bool = False
    issued: Moment = 0
    source: Id = ""
    revision: Moment = 0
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
    """What applies to the next roll only. `help` lists the rolls of assistants.

    `helpers` are characters who add their attribute scores, and `aid` is anyone else's.
    """

    adjustment: Adjustment = 0
    skill: Adjustment | None = None
    luck: Luck = 0
    explode: bool = False
    help: Annotated[tuple[Id, ...], Length("A roll", limits.ASSISTANTS.high, "assistants")] = ()
    helpers: Annotated[tuple[Id, ...], Length("A roll", limits.ASSISTANTS.high, "helpers")] = ()
    aid: Score = 0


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
    While `fighting`, the screen is the Fight view, whose card is `blow`. `played` is the step that
    last came to the table, `tally` the rolls of a task, and `party` whether a party rolled.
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
    played: Step | None = None
    bookmarks: tuple[Bookmark, ...] = ()
    tally: Annotated[tuple[Id, ...], Length("A task", 500, "rolls")] = ()
    stowed: tuple[Stowed, ...] = ()
    as_gm: bool | None = None
    party: bool = False
    left_out: tuple[Id, ...] = ()
    recipe: Recipe = Recipe()
    plain: Damage = Damage()
    counted: Annotated[int, Limit("A roll’s number", 0, 10**9)] = 0
    fighting: bool = False
    blow: Id = ""
