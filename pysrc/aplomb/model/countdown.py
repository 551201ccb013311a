"""A countdown is a pool of dice that is rolled once a turn, and shrinks until no die is left."""

from typing import Annotated, ClassVar

from aplomb.model.events import Rolled, StartedAgain
from aplomb.model.fields import Id, Label, Stamp, Time, short_id
from aplomb.model.immutable import immutable
from aplomb.model.scenes import CountdownSpec
from aplomb.rules.limits import POOL, Limit

COUNTDOWNS = Limit("The number of countdowns", 0, 20)


@immutable()
class DiceAdded:
    """Dice were added to the pool by hand. A negative number takes dice away."""

    TAG: ClassVar = "dice-added"
    id: Time
    dice: Annotated[int, Limit("The dice added to a countdown", -POOL.high, POOL.high)]


@immutable()
class Stopped:
    """The countdown was stopped, or set running again."""

    TAG: ClassVar = "stopped"
    id: Time
    on: bool = True  # false if it was set running again


CountdownEvent = Rolled | DiceAdded | Stopped | StartedAgain


@immutable()
class Countdown:
    """How a countdown started, and all that has happened to it since."""

    KIND: ClassVar = "countdown"
    STORED_AS: ClassVar = {"spec": "fuse"}

    id: Id
    name: Label = ""
    spec: CountdownSpec = CountdownSpec()  # its speed, and the dice that it started with
    source: Id = ""  # the step, link or dying character that started it, if one did
    events: tuple[CountdownEvent, ...] = ()  # the oldest first
    stamps: tuple[Stamp, ...] = ()  # when each field was last changed

    @property
    def title(self) -> str:
        return self.name or "Countdown"

    @property
    def shared_id(self) -> str:
        """What it is known by on every phone. A link's source ends with the id that it brought."""
        _, _, from_link = self.source.partition(".")
        return from_link or short_id(self.source or self.id)
