"""What is set up for the next check or attack, and which cards are on show."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from aplomb.model.attempts import AssistantRoll, AttackAdjustments, Challenge, DamageFormula
from aplomb.model.characters import NamedRoll
from aplomb.model.fields import (
    Adjustment,
    Grade,
    Id,
    LengthLimit,
    Luck,
    Modifier,
    Name,
    Score,
    Target,
)
from aplomb.rules import limits

# An attack can be set up with one of these in place of a target's id.
SPOKEN, DEFENDING = "#number", "#defending"


@dataclass(frozen=True)
class Setup:
    """What applies to the next roll only. `help` lists the rolls of assistants.

    `helpers` are characters who add their attribute scores, and `aid` is anyone else's.
    """

    STORED_AS: ClassVar = {"aid_score": "aid"}

    adjustment: Adjustment = 0
    skill: Adjustment | None = None
    luck: Luck = 0
    explode: bool = False
    help: Annotated[
        tuple[AssistantRoll, ...], LengthLimit("A roll", limits.ASSISTANTS.high, "assistants")
    ] = ()
    helpers: Annotated[
        tuple[Id, ...], LengthLimit("A roll", limits.ASSISTANTS.high, "helpers")
    ] = ()
    aid_score: Score = 0


@dataclass(frozen=True)
class PendingSetup:
    """A setup that waits for its character, or for whoever rolls in this game without one."""

    game: str
    setup: Setup
    character: Id = ""


@dataclass(frozen=True)
class SuspendedAttempt:
    """The instigator's attempt, put aside while assistants roll."""

    challenge: Challenge
    setup: Setup
    character: Id = ""
    modifier: Modifier = 0
    stat: Name = ""  # the stat that is being helped, if it was chosen by name
    task: Id = ""  # the task that the attempt is for, if any


@dataclass(frozen=True)
class PoolInputs:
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
    once: AttackAdjustments = AttackAdjustments()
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

    STORED_AS: ClassVar = {"challenge_number": "asked"}

    rolls: tuple[Id, ...]
    challenge_number: int = 0  # the seat's `asked` when they were rolled
    party: bool = False


@dataclass(frozen=True)
class CheckState:
    """The Roll tab's part of what is on the table."""

    STORED_AS: ClassVar = {
        "suspended": "aside",
        "plain_roll": "damage",
        "pool_inputs": "recipe",
        "plain_dice": "plain",
    }

    setups: tuple[PendingSetup, ...] = ()
    modifier: Modifier = 0  # it changes the size of the dice, for rolls with no character
    suspended: SuspendedAttempt | None = None
    shown: tuple[ShownRolls, ...] = ()  # the latest few cards, so that Delete uncovers the last
    plain_roll: Id = ""  # the roll of plain dice that is shown beneath the card
    pool_inputs: PoolInputs = PoolInputs()
    plain_dice: DamageFormula = DamageFormula()  # the plain dice that were last chosen


@dataclass(frozen=True)
class FightTabState:
    """The Fight tab's part of what is on the table."""

    attacks: tuple[AttackSetup, ...] = ()
    fights: tuple[FightSetup, ...] = ()
