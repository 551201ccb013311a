"""What the challenge on the table is for, when it is more than a plain check.

It is stated when the challenge is put there, and nothing works it out from the challenge itself.
"""

from typing import ClassVar

from aplomb.model.attempts import Challenge
from aplomb.model.fields import Id, Modifier, Name, Side, Target
from aplomb.model.immutable import immutable


@immutable()
class PartyCheck:
    """Everyone makes the challenge's called roll."""

    TAG: ClassVar = "party"


@immutable()
class TaskInPlay:
    """The challenge is a task's, and follows it."""

    TAG: ClassVar = "task"

    task: Id
    for_party: bool = False


@immutable()
class ContestInPlay(TaskInPlay):
    """The challenge is the next round of a contest."""

    TAG: ClassVar = "contest"

    total: Target | None = None  # the other side's, which is good for one round
    total_id: Id = ""
    side: Side | None = None  # whom the next roll is for, if that has been chosen by hand


@immutable()
class WaitingTotal:
    """The other side's total, which had not been answered when its contest left the table."""

    task: Id
    total: Target
    total_id: Id


InPlay = PartyCheck | TaskInPlay | ContestInPlay


@immutable()
class Helping:
    """Assistants are rolling. What they help with waits here, and then returns to the table."""

    TAG: ClassVar = "help"

    challenge: Challenge
    was: InPlay | None = None
    character: Id = ""  # the id of the one who is being helped, if they have a character
    modifier: Modifier = 0  # what `CheckState.modifier` was
    stat: Name = ""  # the stat that is being helped, if it was chosen by name


OnTable = InPlay | Helping
