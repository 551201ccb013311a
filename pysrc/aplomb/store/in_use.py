"""Finding the rolls that something unfinished still depends on."""

from aplomb.model import Rolled, TableState
from aplomb.model.countdown import Countdown
from aplomb.model.fight import Fight
from aplomb.model.task import Task
from aplomb.store.records import Records


def roll_ids(records: Records, table: TableState) -> set[str]:
    """Give the ids of the rolls in any task, countdown or fight, and of help that is waiting."""
    ongoing: list[Task | Countdown | Fight] = [
        *records.all(Task),
        *records.all(Countdown),
        *records.all(Fight),
    ]
    events = [event for record in ongoing for event in record.events]
    event_roll_ids = {event.roll for event in events if isinstance(event, Rolled)}
    setups = (pending.setup for pending in table.check.setups)
    return event_roll_ids | {assistant.roll for setup in setups for assistant in setup.help}
