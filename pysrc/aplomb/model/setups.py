"""What is set up for the next check or attack, and which cards are on show."""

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
from aplomb.model.immutable import immutable
from aplomb.rules import limits

# An attack can be set up with one of these in place of a target's id.
NUMBER_TARGET = "#number"  # the target is a number that someone has called out
DEFENDING = "#defending"  # the next roll is a Defense roll, and not an attack


# Whoever assists with no character has a setup under this, in place of a character's id.
ASSISTANT = "#assistant"
# The stored names of the table's lists that hold what is set up for each character's next roll.
SETUP_LISTS = ("setups", "attacks")


@immutable()
class Setup:
    """What applies to the next roll only."""

    STORED_AS: ClassVar = {"aid_score": "aid"}

    adjustment: Adjustment = 0  # points or dice, by the game
    call: Name = ""  # a stat or skill to roll in place of the one that the challenge calls for
    skill: Adjustment | None = None  # a skill rank to use; None for the roll button's own
    luck: Luck = 0  # how many LUC dice to add
    explode: bool = False  # whether the whole pool explodes
    # In Dungeons of Olde, the rolls that assistants have made for it.
    help: Annotated[
        tuple[AssistantRoll, ...], LengthLimit("A roll", limits.ASSISTANTS.high, "assistants")
    ] = ()
    # In O.L.D./N.E.W., the ids of the characters who add their attribute scores to the roller's.
    helpers: Annotated[
        tuple[Id, ...], LengthLimit("A roll", limits.ASSISTANTS.high, "helpers")
    ] = ()
    aid_score: Score = 0  # the score that is added by helpers who have no character here


@immutable()
class PendingSetup:
    """A setup that waits for its character, or for whoever rolls in this game without one."""

    game: str  # the game's key
    setup: Setup
    character: Id = ""  # the character's id, or empty


@immutable()
class PoolInputs:
    """The numbers that a pool in O.L.D./N.E.W. is built from."""

    attribute: Score = 6  # a score, not a number of dice
    skill: Score = 1  # a score, not a number of dice
    gear: Annotated[int, limits.GEAR] = 0  # the dice for the gear's quality
    grade: Grade = 5  # the roller's level, which caps the pool
    foe: bool = False  # whether the roller is a foe, whose cap can be lower than any hero's


@immutable()
class AttackSetup:
    """What is set up for the next attack of one fighter, or of whoever has no character."""

    game: str  # the game's key
    character: Id = ""  # the attacker's id, or empty
    target: Id = ""  # a character's id, NUMBER_TARGET or DEFENDING; empty for the same as last time
    number: Target | None = None  # the number to beat, if the target is NUMBER_TARGET
    once: AttackAdjustments = AttackAdjustments()  # for this attack only, on top of any kept ones
    luck: Luck = 0  # LUC dice to add to the attack
    damage_luck: Luck = 0  # LUC dice to add to the damage
    area: tuple[Id, ...] = ()  # the ids of those whom an area attack is aimed at


@immutable()
class FightSetup:
    """What the Fight tab remembers for one game."""

    game: str  # the game's key
    numbers: tuple[Target, ...] = ()  # the latest targets that were called out as numbers
    weapon: NamedRoll | None = None  # what the plain roll buttons attack with


@immutable()
class ShownRolls:
    """The rolls on one card of the Roll tab: a single roll, or a party's."""

    STORED_AS: ClassVar = {"challenge_number": "asked"}

    rolls: tuple[Id, ...]  # their ids in the log
    challenge_number: int = 0  # what `TableState.challenge_number` was when they were rolled
    party: bool = False  # whether it is the card of a party check
    # For a party, what they all rolled against and what was called. A line may differ after a fix.
    challenge: Challenge | None = None
    call: Name = ""


@immutable()
class CheckState:
    """The Roll tab's part of what is on the table."""

    STORED_AS: ClassVar = {
        "plain_roll": "damage",
        "pool_inputs": "recipe",
        "plain_dice": "plain",
    }

    setups: tuple[PendingSetup, ...] = ()  # one for each roller who has something set up
    modifier: Modifier = 0  # it changes the size of the dice, for rolls with no character
    shown: tuple[ShownRolls, ...] = ()  # the latest few cards, so that Delete uncovers the last
    plain_roll: Id = ""  # the roll of plain dice that is shown beneath the card
    pool_inputs: PoolInputs = PoolInputs()  # what the pool builder was last given
    plain_dice: DamageFormula = DamageFormula()  # the plain dice that were last chosen


@immutable()
class FightTabState:
    """The Fight tab's part of what is on the table."""

    attacks: tuple[AttackSetup, ...] = ()  # at most one for each fighter
    fights: tuple[FightSetup, ...] = ()  # at most one for each game
