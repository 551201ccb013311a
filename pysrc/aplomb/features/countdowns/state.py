"""Working out where a countdown stands from its events, and what the next one will start with."""

from typing import NamedTuple

from aplomb.model import CountdownRoll, CountdownSpec, Rolled, StartedAgain
from aplomb.model.countdown import Countdown, DiceAdded, Stopped
from aplomb.rules import limits
from aplomb.store import rolls
from aplomb.store.records import Records


class NewCountdown(NamedTuple):
    """The name and the speed that the next countdown will start with."""

    name: str = ""
    spec: CountdownSpec = CountdownSpec()


class CountdownState(NamedTuple):
    """Where a countdown stands."""

    dice: int  # how many are left
    stopped_at: int = 0  # when it was stopped; 0 while it runs
    last_roll: CountdownRoll | None = None


def countdown_state(countdown: Countdown, records: Records) -> CountdownState:
    """Go through a countdown's events in order, and give where it stands after the last."""
    state = CountdownState(countdown.spec.dice)
    for event in countdown.events:
        match event:
            case Rolled():
                roll = rolls.find(records, event.roll)
                if isinstance(roll, CountdownRoll):
                    leaving = len(roll.dice) - roll.dice_left
                    state = state._replace(dice=max(0, state.dice - leaving), last_roll=roll)
            case DiceAdded():
                state = state._replace(dice=min(max(0, state.dice + event.dice), limits.POOL.high))
            case Stopped():
                state = state._replace(stopped_at=event.id if event.on else 0)
            case StartedAgain():
                state = CountdownState(countdown.spec.dice)
    return state
