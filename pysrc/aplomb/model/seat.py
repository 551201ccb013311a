"""Where a player is, and the table's settings."""

from dataclasses import dataclass
from typing import Annotated

from aplomb.model.characters import NamedRoll
from aplomb.model.fields import (
    Adjustment,
    Grade,
    Id,
    Length,
    Luck,
    Modifier,
    Name,
    Score,
    Stamp,
    Target,
)
from aplomb.model.rolls import Challenge, Damage, Help, Stance
from aplomb.model.scenes import Step
from aplomb.rules import limits
from aplomb.rules.limits import Limit

THEMES = ("auto", "dark", "light")
# The settings that a link can carry, with their names on the screen.
TABLE_SETTINGS = {"fail_forward": "failing forward", "exceptional": "exceptional outcomes"}
# An attack can be set up with one of these in place of a target's id.
SPOKEN, DEFENDING = "#number", "#defending"


@dataclass(frozen=True)
class Settings:
    """The table's choices and this phone's, shared by every tab."""

    id: Id
    fail_forward: bool = False
    exceptional: bool = True
    theme: str = "auto"
    awake: bool = False
    vibrate: bool = False
    set_here: tuple[Id, ...] = ()  # the table settings that this phone's owner chose, and sends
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
    help: Annotated[tuple[Help, ...], Length("A roll", limits.ASSISTANTS.high, "assistants")] = ()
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
    stat: Name = ""  # the stat that is being helped, if it was chosen by name
    task: Id = ""  # the task that the attempt is for, if any


@dataclass(frozen=True)
class Recipe:
    """What the pool builder was last given."""

    attribute: Score = 6
    skill: Score = 1
    gear: Annotated[int, limits.GEAR] = 0
    grade: Grade = 5
    foe: bool = False


@dataclass(frozen=True)
class AttackSetup:
    """What is set up for the next attack of one fighter, or of whoever has no character."""

    game: str
    character: Id = ""
    target: Id = ""  # empty to attack the same target as last time
    number: Target | None = None  # the number to beat, if the target is SPOKEN
    once: Stance = Stance()
    luck: Luck = 0
    damage_luck: Luck = 0


@dataclass(frozen=True)
class FightSetup:
    """What the Fight tab remembers for one game."""

    game: str
    numbers: tuple[Target, ...] = ()  # the latest spoken targets
    weapon: NamedRoll | None = None  # what the plain roll buttons attack with


@dataclass(frozen=True)
class ShownRolls:
    """The rolls on one card of the Roll tab: a single roll, or a party's."""

    rolls: tuple[Id, ...]
    asked: int = 0  # the seat's `asked` when they were rolled
    party: bool = False


@dataclass(frozen=True)
class Seat:
    """Where a player was, so that a reload brings it back."""

    id: Id = ""
    challenge: Challenge = Challenge("olde")
    asked: int = 0  # goes up with each new challenge, which tells its card from earlier ones
    keeps_secrets: bool = False  # whether a target that is picked by hand is secret
    secrets: tuple[Challenge, ...] = ()  # the latest labelled ones that have left the table
    setups: tuple[Held, ...] = ()
    modifier: Modifier = 0
    character: Id = ""
    aside: Aside | None = None
    shown: tuple[ShownRolls, ...] = ()  # the latest few cards, so that Delete uncovers the last
    damage: Id = ""  # the plain dice that are shown beneath the card
    scene: Id = ""
    played: Step | None = None  # the step that last came to the table
    task: Id = ""  # the task that the challenge belongs to, if any
    left_out: tuple[Id, ...] = ()
    recipe: Recipe = Recipe()
    plain: Damage = Damage()
    counted: Annotated[int, Limit("A roll’s number", 0, 10**9)] = 0  # the last number given
    fighting: bool = False  # whether the Fight tab is in use, and not the Roll tab
    attacks: tuple[AttackSetup, ...] = ()
    fights: tuple[FightSetup, ...] = ()
