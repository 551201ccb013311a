"""Merging the events of two copies of a task, a countdown or a fight."""

from typing import Any, TypeVar

from aplomb.model.countdown import Countdown
from aplomb.model.fight import Fight
from aplomb.model.immutable import replace
from aplomb.model.task import Task
from aplomb.store import stamps

T = TypeVar("T", Task, Countdown, Fight)


def merge(ours: T, theirs: T) -> T:
    """Keep the events of both copies.

    An event's id is its time, so two phones may give different events one id. One of them then
    moves to the next id that is free, and both phones choose the same one.
    """
    sides: list[dict[int, Any]] = [
        {event.id: event for event in each.events} for each in (ours, theirs)
    ]
    for event_id in sorted(sides[0].keys() & sides[1].keys()):
        if sides[0][event_id] != sides[1][event_id]:
            moving = max(sides, key=lambda side: repr(side[event_id]))
            event = moving.pop(event_id)
            while any(side.get(event.id, event) != event for side in sides):
                event = replace(event, id=event.id + 1)
            moving[event.id] = event
    one, other = (tuple(side[key] for key in sorted(side)) for side in sides)
    return stamps.merge(replace(ours, events=one), replace(theirs, events=other))
