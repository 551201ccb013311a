"""Finding the rolls that something unfinished still depends on."""

from aplomb.model import Seat
from aplomb.model.countdown import Countdown
from aplomb.model.events import Rolled
from aplomb.model.fight import Fight
from aplomb.model.task import Task
from aplomb.store.shelf import Shelf


def roll_ids(shelf: Shelf, seat: Seat) -> set[str]:
    """Give the ids of the rolls in any task, countdown or fight, and of help that is waiting."""
    ongoing: list[Task | Countdown | Fight] = [
        *shelf.all(Task),
        *shelf.all(Countdown),
        *shelf.all(Fight),
    ]
    ids = {event.roll for each in ongoing for event in each.events if isinstance(event, Rolled)}
    setups = [held.setup for held in seat.setups]
    if seat.aside:
        setups.append(seat.aside.setup)
    return ids | {help.roll for setup in setups for help in setup.help}
