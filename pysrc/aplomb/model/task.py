"""An extended task or a contest, which takes several rolls."""

from typing import Annotated, ClassVar

from aplomb.model.attempts import Challenge
from aplomb.model.events import Rolled, StartedAgain
from aplomb.model.fields import Id, LengthLimit, Name, Stamp
from aplomb.model.immutable import immutable
from aplomb.rules.limits import Limit

TASKS = Limit("The number of unfinished tasks", 0, 20)


@immutable()
class Task:
    """A challenge that needs several successes, and the rolls that have been made for it."""

    KIND: ClassVar = "task"

    id: Id
    challenge: Challenge
    source: Id = ""  # the scene's step, or the typed link, that started it, if one did
    for_party: bool = False  # whether everyone makes its roll
    sides: Annotated[tuple[Name, ...], LengthLimit("A contest", 2, "sides")] = ()  # as typed
    events: tuple[Rolled | StartedAgain, ...] = ()  # the oldest first
    former_ids: tuple[Id, ...] = ()  # those of its challenge, before it took another phone's
    stamps: tuple[Stamp, ...] = ()  # when each field was last changed
