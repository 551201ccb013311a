"""A fight, as the list of what has happened in it. Who takes part is saved with each character."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from aplomb.model.events import Rolled
from aplomb.model.fields import Id, Moment, Stamp
from aplomb.model.rolls import Stance
from aplomb.rules.dice import Die
from aplomb.rules.limits import Limit

FIGHTERS = Limit("The number of fighters in a fight", 0, 40)


@dataclass(frozen=True)
class Place:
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
    id: Moment
    turn: Annotated[int, Limit("A turn", 1, 10**6)]
    places: tuple[Place, ...] = ()


@dataclass(frozen=True)
class Placed:
    """Some fighters got new places within a turn: they joined late, or called out a score."""

    TAG: ClassVar = "placed"
    id: Moment
    places: tuple[Place, ...]


@dataclass(frozen=True)
class Surprised:
    """A fighter was marked as surprised for the next turn, or the mark was taken off."""

    TAG: ClassVar = "surprised"
    id: Moment
    fighter: Id
    on: bool = True


@dataclass(frozen=True)
class Stunned:
    """A fighter was stunned, or recovered."""

    TAG: ClassVar = "stunned"
    id: Moment
    fighter: Id
    on: bool = True


@dataclass(frozen=True)
class StanceKept:
    """These adjustments apply to all of a fighter's rolls from now on."""

    TAG: ClassVar = "kept"
    id: Moment
    fighter: Id = ""  # empty for rolls that are made with no character
    stance: Stance = Stance()


FightEvent = Rolled | TurnStarted | Placed | Surprised | Stunned | StanceKept


@dataclass(frozen=True)
class Fight:
    """One game's fight on this phone. Its id starts with the game's key."""

    id: Id
    events: tuple[FightEvent, ...] = ()
    began: Moment = 0  # tells this fight from others; 0 until something happens in it
    ended: tuple[Moment, ...] = ()  # when each of the last few fights that are over began
    source: Id = ""  # the scene's step that started it, if one did
    stamps: tuple[Stamp, ...] = ()
