"""A fight, as the list of what has happened in it. Who takes part is saved with each character."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from aplomb.model.attempts import AttackAdjustments
from aplomb.model.events import Rolled
from aplomb.model.fields import Id, Stamp, Time
from aplomb.rules.dice import Die
from aplomb.rules.limits import Limit

FIGHTERS = Limit("The number of fighters in a fight", 0, 40)


@dataclass(frozen=True)
class OrderPlace:
    """One fighter's action points or initiative, which give their place in the order."""

    id: Id
    score: Annotated[int, Limit("A score for the order", -9999, 9999)]
    dice: tuple[Die, ...] = ()  # empty if the score was given and not rolled
    tie_break: int = 0  # the stat that settles a tie
    rolloff: tuple[int, ...] = ()  # the throws that settle a tie between equal stats
    surprised: bool = False
    stunned: bool = False

    @property
    def is_blank(self) -> bool:
        """Whether the fighter had no dice to roll, and has not been given a score."""
        return not (self.dice or self.score or self.stunned)


@dataclass(frozen=True)
class TurnStarted:
    """A new turn began, with these places."""

    TAG: ClassVar = "turn"
    id: Time
    turn: Annotated[int, Limit("A turn", 1, 10**6)]
    places: tuple[OrderPlace, ...] = ()


@dataclass(frozen=True)
class Placed:
    """Some fighters got new places within a turn: they joined late, or called out a score."""

    TAG: ClassVar = "placed"
    id: Time
    places: tuple[OrderPlace, ...]


@dataclass(frozen=True)
class Surprised:
    """A fighter was marked as surprised for the next turn, or the mark was taken off."""

    TAG: ClassVar = "surprised"
    id: Time
    fighter: Id
    on: bool = True


@dataclass(frozen=True)
class Stunned:
    """A fighter was stunned, or recovered."""

    TAG: ClassVar = "stunned"
    id: Time
    fighter: Id
    on: bool = True


@dataclass(frozen=True)
class AdjustmentsKept:
    """These adjustments apply to all of a fighter's rolls from now on."""

    STORED_AS: ClassVar = {"adjustments": "stance"}

    TAG: ClassVar = "kept"
    id: Time
    fighter: Id = ""  # empty for rolls that are made with no character
    adjustments: AttackAdjustments = AttackAdjustments()


FightEvent = Rolled | TurnStarted | Placed | Surprised | Stunned | AdjustmentsKept


@dataclass(frozen=True)
class Fight:
    """One game's fight on this phone. Its id starts with the game's key."""

    KIND: ClassVar = "fight"

    id: Id
    events: tuple[FightEvent, ...] = ()
    began: Time = 0  # tells this fight from others; 0 until something happens in it
    ended: tuple[Time, ...] = ()  # when each of the last few fights that are over began
    source: Id = ""  # the scene's step that started it, if one did
    stamps: tuple[Stamp, ...] = ()
