"""How far each extended task or contest has got, and what is still to be expected of it."""

from functools import partial

from aplomb.app.state import State
from aplomb.games import progress
from aplomb.games.catalogue import GAMES
from aplomb.model.attempts import Attempt
from aplomb.model.task import Task
from aplomb.model.words import percent
from aplomb.rules import tasks
from aplomb.rules.tasks import Score
from aplomb.store import rolls


def task_on_table(state: State) -> Task | None:
    return state.records.get(Task, state.table.task)


def current_score(state: State, task: Task | None) -> Score:
    return progress.task_score(task, partial(rolls.find, state.records)) if task else Score()


def is_task_over(state: State, task: Task) -> bool:
    return current_score(state, task).is_over(task.challenge.needs)


def tasks_set_aside(state: State) -> list[Task]:
    """List the unfinished tasks that are not on the table, but for steps that nobody has tried."""
    helped = state.table.check.suspended.task if state.table.check.suspended else ""
    return [
        task
        for task in state.records.all(Task)
        if task.id not in (state.table.task, helped)
        and (current_score(state, task).rolls or not task.source)
        and not is_task_over(state, task)
    ]


def describe_outlook(attempt: Attempt, now: Score) -> str:
    """The rolls to expect, or the chance to win, if every roll from here on were this one."""
    challenge, game = attempt.challenge, GAMES[attempt.challenge.game]
    if not (challenge.needs and game.has_odds(attempt)) or now.is_over(challenge.needs):
        return ""
    if not progress.is_contest(challenge):
        chance = game.chance(attempt)
        if not chance:
            return "out of reach"
        mean = (challenge.needs - now.ours) / chance
        if mean >= 10**6:
            return "millions of rolls"
        return f"about {float(mean):,.1f} {'more rolls' if now.ours else 'rolls'}"
    if challenge.rival is None:
        return ""
    won, lost = game.round_odds(attempt)
    still_needed = challenge.needs - now.ours, challenge.needs - now.theirs
    return f"{percent(tasks.contest_chance(won, lost, *still_needed))} to win"
