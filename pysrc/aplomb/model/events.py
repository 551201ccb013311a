"""What can happen to a task, a countdown or a fight.

Each of those keeps a list of events, and its state is worked out from the list. An event's `id` is
the time at which it happened, and `TAG` is what it is called in storage.
"""

from typing import ClassVar

from aplomb.model.fields import Id, Time
from aplomb.model.immutable import immutable


@immutable()
class Rolled:
    """A roll was made. Only its id is kept here, so the event follows Fix and Delete."""

    TAG: ClassVar = "rolled"
    id: Time
    roll: Id  # the id of the roll in the log


@immutable()
class StartedAgain:
    """A task or a countdown went back to its start."""

    TAG: ClassVar = "started-again"
    id: Time
