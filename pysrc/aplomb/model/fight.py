"""A fight, as the list of what has happened in it. Who takes part is saved with each character."""

from typing import Annotated, ClassVar

from aplomb.model.attempts import AttackAdjustments
from aplomb.model.events import Rolled
from aplomb.model.fields import Id, Name, Stamp, Target, Time
from aplomb.model.immutable import immutable
from aplomb.rules.dice import Die
from aplomb.rules.limits import Limit

FIGHTERS = Limit("The number of fighters in a fight", 0, 40)


@immutable()
class OrderPlace:
    """One fighter's action points or initiative, which give their place in the order."""

    id: Id  # the id of the fighter's character
    score: Annotated[int, Limit("A score for the order", -9999, 9999)]  # the highest acts first
    dice: tuple[Die, ...] = ()  # empty if the score was given and not rolled
    tie_break: int = 0  # the stat that settles a tie
    rolloff: tuple[int, ...] = ()  # the throws that settle a tie between equal stats
    surprised: bool = False  # whether they were surprised, and so got a fixed score
    stunned: bool = False  # whether they were stunned, and so got no score and come last

    @property
    def is_blank(self) -> bool:
        """Whether the fighter had no dice to roll, and has not been given a score."""
        return not (self.dice or self.score or self.stunned)


@immutable()
class TurnStarted:
    """A new turn began, with these places."""

    TAG: ClassVar = "turn"
    id: Time
    turn: Annotated[int, Limit("A turn", 1, 10**6)]  # its number
    places: tuple[OrderPlace, ...] = ()


@immutable()
class Placed:
    """Some fighters got new places within a turn: they joined late, or called out a score."""

    TAG: ClassVar = "placed"
    id: Time
    places: tuple[OrderPlace, ...]


@immutable()
class Surprised:
    """A fighter was marked as surprised for the next turn, or the mark was taken off."""

    TAG: ClassVar = "surprised"
    id: Time
    fighter: Id  # the id of their character
    on: bool = True  # false if the mark was taken off


@immutable()
class Stunned:
    """A fighter was stunned, or recovered."""

    TAG: ClassVar = "stunned"
    id: Time
    fighter: Id  # the id of their character
    on: bool = True  # false if they recovered


@immutable()
class AdjustmentsKept:
    """These adjustments apply to all of a fighter's attacks from now on."""

    STORED_AS: ClassVar = {"adjustments": "stance"}

    TAG: ClassVar = "kept"
    id: Time
    fighter: Id = ""  # the id of their character; empty for rolls that are made with none
    adjustments: AttackAdjustments = AttackAdjustments()  # they replace any that were kept before


@immutable()
class Joined:
    """Fighters were made from a creature. Their letters are not used again in this fight."""

    TAG: ClassVar = "joined"
    id: Time
    creature: Id
    letters: tuple[Name, ...]


@immutable()
class GoStarted:
    """It became a fighter's go."""

    TAG: ClassVar = "go"
    id: Time
    fighter: Id
    go: int = 0  # which of their goes in the round it is, from 0; large creatures have several


@immutable()
class RoundStarted:
    """Within a turn of Dungeons of Olde, a new round began, in the order of the AP that remain."""

    TAG: ClassVar = "round"
    id: Time


@immutable()
class Moved:
    """A fighter moved one space, took their free steps, or rose."""

    TAG: ClassVar = "moved"
    id: Time
    fighter: Id
    cost: Annotated[int, Limit("The AP for a move", 0, 9)] = 1


@immutable()
class Ambushed:
    """These fighters won an ambush, and take an action each before initiative."""

    TAG: ClassVar = "ambush"
    id: Time
    fighters: tuple[Id, ...]


@immutable()
class Camped:
    """The party made camp."""

    TAG: ClassVar = "camp"
    id: Time
    rests: tuple[Id, ...] = ()  # the ids of the rolls for their rests, and for a caregiver's help
    target: Target | None = None  # what a check to rest had to meet


@immutable()
class Tagged:
    """A condition was put on a fighter by hand, or changed, or removed."""

    TAG: ClassVar = "tagged"
    id: Time
    fighter: Id
    condition: Name
    level: Annotated[int, Limit("A condition’s level", 0, 3)]  # 0 removes it


FightEvent = (
    Rolled
    | TurnStarted
    | Placed
    | Surprised
    | Stunned
    | AdjustmentsKept
    | Joined
    | GoStarted
    | RoundStarted
    | Moved
    | Ambushed
    | Camped
    | Tagged
)


@immutable()
class Fight:
    """One game's fight on this phone."""

    KIND: ClassVar = "fight"
    LONG_LIST: ClassVar = "events"

    id: Id  # it starts with the game's key
    events: tuple[FightEvent, ...] = ()  # the oldest first
    began: Time = 0  # when its first event happened, which tells it from other fights; 0 if none
    # `began` of the last few finished fights, so that no merge revives one, and when their fighting
    # started, if that was later.
    ended: tuple[Time, ...] = ()
    source: Id = ""  # the scene's step that started it, if one did
    ended_sources: tuple[Id, ...] = ()  # the same for the last few fights that have ended
    stamps: tuple[Stamp, ...] = ()  # when each field was last changed

    @property
    def game(self) -> str:
        """The key of its game."""
        return self.id.partition("-")[0]

    @property
    def fighting_started(self) -> int:
        """When it first had foes or an order; 0 if it has had neither, as after a lone Hurt."""
        kinds = Joined | TurnStarted | Placed | Ambushed
        starts = (each.id for each in self.events if isinstance(each, kinds))
        return next(starts, 0)
