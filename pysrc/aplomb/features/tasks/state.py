"""How far each task has got, and what is still to be expected of it.

A task is a challenge that needs several successes. A contest is a task in which two sides race to
a number of wins.
"""

from aplomb.app import State
from aplomb.games import cards
from aplomb.games.catalogue import GAMES, is_contest
from aplomb.model import Attempt, Roll, Scene, StartedAgain, percent, step_source
from aplomb.model.task import Task
from aplomb.rules import tasks
from aplomb.rules.tasks import Score
from aplomb.store import rolls
from aplomb.store.records import Records


def task_on_table(state: State) -> Task | None:
    return state.records.get(Task, state.table.task)


def task_score(task: Task, records: Records) -> Score:
    """Add up the rolls that have been made for a task or a contest since it last started."""
    margins: list[int] = []
    for event in task.events:
        if isinstance(event, StartedAgain):
            margins.clear()
            continue
        roll = rolls.find(records, event.roll)
        if isinstance(roll, Roll) and roll.attempt.challenge.needs:
            card = cards.read(roll)
            if card.target is not None:
                margins.append(card.total - card.target)
    return tasks.score(margins, task.challenge.needs, contest=is_contest(task.challenge))


def current_score(state: State, task: Task | None) -> Score:
    """Count a task's successes and rolls so far. With no task, the score is all zeros."""
    return task_score(task, state.records) if task else Score()


def is_task_over(state: State, task: Task) -> bool:
    return current_score(state, task).is_over(task.challenge.needs)


def tasks_set_aside(state: State) -> list[Task]:
    """List the unfinished tasks that are not on the table.

    One that a scene's step started is listed only while that step is in play, or once it has been
    rolled for.
    """
    # A task that has left the table only while assistants roll for it is still in use.
    suspended = state.table.check.suspended
    in_use = (state.table.task, suspended.task if suspended else "")
    scene, step = state.records.get(Scene, state.table.scene), state.table.step
    source_in_play = step_source(scene, step) if scene and step else ""
    return [
        task
        for task in state.records.all(Task)
        if task.id not in in_use
        and (current_score(state, task).rolls or task.source in ("", source_in_play))
        and not is_task_over(state, task)
    ]


def describe_outlook(attempt: Attempt, score: Score) -> str:
    """Say how many rolls a task should take, or the chance of winning a contest.

    It supposes that every roll from here on is like `attempt`. It is empty if nothing can be said.
    """
    challenge = attempt.challenge
    game = GAMES[challenge.game]
    if not (challenge.needs and game.has_odds(attempt)) or score.is_over(challenge.needs):
        return ""
    we_need = challenge.needs - score.ours
    if not is_contest(challenge):
        chance = game.chance(attempt)
        if not chance:
            return "out of reach"
        mean_rolls = we_need / chance
        if mean_rolls >= 10**6:
            return "millions of rolls"
        return f"about {float(mean_rolls):,.1f} {'more rolls' if score.ours else 'rolls'}"
    if challenge.rival is None:  # the other side's dice are unknown
        return ""
    they_need = challenge.needs - score.theirs
    win_round, lose_round = game.round_odds(attempt)
    return f"{percent(tasks.contest_chance(win_round, lose_round, we_need, they_need))} to win"
