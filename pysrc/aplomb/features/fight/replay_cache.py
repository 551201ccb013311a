"""Working out a long fight quickly, by going on from a recent result that still holds."""

from collections import deque
from functools import partial
from typing import NamedTuple

from aplomb.features.fight.replay import FightState, apply_event
from aplomb.model import ClearedRoll, Roll, Rolled
from aplomb.model.fight import FightEvent
from aplomb.store import encoding, rolls
from aplomb.store.records import Records

_RESULTS_KEPT = 60  # as far back as Undo goes


class _Result(NamedTuple):
    """How a fight stood after some events, and the saved rolls that this was worked out from."""

    events: tuple[FightEvent, ...]
    keys: list[str]
    texts: list[str | None]
    state: FightState


_results: deque[_Result] = deque(maxlen=_RESULTS_KEPT)


def _longest_that_holds(records: Records, events: tuple[FightEvent, ...]) -> _Result:
    for result in sorted(_results, key=lambda each: len(each.events), reverse=True):
        is_start = events[: len(result.events)] == result.events
        if is_start and records.texts(result.keys) == result.texts:
            return result
    return _Result((), [], [], FightState())


def state_after(records: Records, events: tuple[FightEvent, ...]) -> FightState:
    """Give how a fight stands after these events. The result is shared, so copy it to change it."""
    start = _longest_that_holds(records, events)
    if len(start.events) == len(events):
        return start.state
    state, keys = start.state.copy(), []
    for event in events[len(start.events) :]:
        apply_event(state, event, partial(rolls.find, records))
        if isinstance(event, Rolled):
            keys.append(encoding.key_prefix(Roll) + event.roll)
            if records.text(keys[-1]) is None:
                keys.append(encoding.key_prefix(ClearedRoll) + event.roll)
    _results.appendleft(
        _Result(events, start.keys + keys, start.texts + records.texts(keys), state)
    )
    return state
