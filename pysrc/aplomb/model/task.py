"""An extended task or a contest, which takes several rolls."""

from typing import ClassVar

from aplomb.model.attempts import Challenge
from aplomb.model.events import Rolled, StartedAgain
from aplomb.model.fields import Id, Stamp
from aplomb.model.immutable import immutable
from aplomb.rules.limits import Limit

TASKS = Limit("The number of unfinished tasks", 0, 20)


@immutable()
class Task:
    """A challenge that needs several successes, and the rolls that have been made for it."""

    KIND: ClassVar = "task"

    id: Id
    challenge: Challenge
    source: Id = ""  # the scene's step that started it, if one did
    events: tuple[Rolled | StartedAgain, ...] = ()  # the oldest first
    stamps: tuple[Stamp, ...] = ()  # when each field was last changed
