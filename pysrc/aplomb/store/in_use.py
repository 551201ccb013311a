"""Finding the rolls that something unfinished still depends on."""

from aplomb.model.countdown import Countdown
from aplomb.model.events import Rolled
from aplomb.model.fight import Fight
from aplomb.model.table import TableState
from aplomb.model.task import Task
from aplomb.store.records import Records


def roll_ids(records: Records, table: TableState) -> set[str]:
    """Give the ids of the rolls in any task, countdown or fight, and of help that is waiting."""
    ongoing: list[Task | Countdown | Fight] = [
        *records.all(Task),
        *records.all(Countdown),
        *records.all(Fight),
    ]
    ids = {event.roll for each in ongoing for event in each.events if isinstance(event, Rolled)}
    setups = [held.setup for held in table.check.setups]
    if table.check.suspended:
        setups.append(table.check.suspended.setup)
    return ids | {help.roll for setup in setups for help in setup.help}
