"""Working out the state of a task or a countdown from its events."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from aplomb.games import cards
from aplomb.games.catalogue import kind_of
from aplomb.model.attempts import Challenge
from aplomb.model.countdown import Countdown, DiceAdded, Stopped
from aplomb.model.events import Rolled, StartedAgain
from aplomb.model.rolls import CountdownRoll, LoggedRoll, Roll
from aplomb.model.task import Task
from aplomb.rules import limits, tasks
from aplomb.rules.tasks import Score

# Gives the roll with an id, or None if it has been deleted.
FindRoll = Callable[[str], LoggedRoll | None]


def is_contest(challenge: Challenge) -> bool:
    """Say whether several rolls of this challenge's kind make a contest, and not a task."""
    return kind_of(challenge).series == "contest"


def challenge_for_task(challenge: Challenge) -> Challenge:
    """Give what a task keeps of a challenge. In a contest, a total is good for one round."""
    return replace(challenge, target=None) if is_contest(challenge) else challenge


def task_score(task: Task, find_roll: FindRoll) -> Score:
    """Add up the rolls that have been made for a task or a contest since it last started."""
    margins: list[int] = []
    for event in task.events:
        if isinstance(event, StartedAgain):
            margins.clear()
        elif isinstance(roll := find_roll(event.roll), Roll) and roll.attempt.challenge.needs:
            card = cards.read(roll)
            if card.target is not None:
                margins.append(card.total - card.target)
    return tasks.score(margins, task.challenge.needs, contest=is_contest(task.challenge))


class CountdownState(NamedTuple):
    """Where a countdown stands."""

    dice: int  # how many are left
    stopped_at: int = 0  # when it was stopped; 0 while it runs
    last_roll: CountdownRoll | None = None


def countdown_state(countdown: Countdown, find_roll: FindRoll) -> CountdownState:
    """Go through a countdown's events in order, and give where it stands after the last."""
    state = CountdownState(countdown.spec.dice)
    for event in countdown.events:
        match event:
            case Rolled():
                roll = find_roll(event.roll)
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
