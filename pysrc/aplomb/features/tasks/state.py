"""How far each task has got, and what is still to be expected of it.

A task is a challenge that needs several successes. A contest is a task in which two sides race to
a number of wins.
"""

from typing import NamedTuple

from aplomb.app import State
from aplomb.features.rolling.planning import as_uncounted
from aplomb.games import cards
from aplomb.games.catalogue import GAMES, is_contest
from aplomb.model import (
    Attempt,
    Challenge,
    ContestInPlay,
    Roll,
    Rolled,
    Scene,
    StartedAgain,
    TaskInPlay,
    percent,
    short_id,
    step_source,
)
from aplomb.model.immutable import replace
from aplomb.model.task import Task
from aplomb.rules import tasks
from aplomb.rules.tasks import Score
from aplomb.store import rolls
from aplomb.store.records import Records


def task_on_table(state: State) -> Task | None:
    return state.records.get(Task, state.table.task)


def task_title(task: Task) -> str:
    return task.challenge.label or ("Contest" if is_contest(task.challenge) else "Task")


def _is_for(roll: Roll, task: Task) -> bool:
    """Say whether a roll names this task and no other. One from before format 4 names none."""
    return roll.attempt.challenge.id in ("", task.challenge.id, *task.former_ids)


def task_with_roll(state: State, roll_id: str) -> Task | None:
    """Find the task that was on the table when a roll was made, or that it was last counted in."""
    roll = state.records.get(Roll, roll_id)
    for task in reversed(state.records.all(Task)):
        has_it = any(isinstance(event, Rolled) and event.roll == roll_id for event in task.events)
        if has_it and roll and _is_for(roll, task):
            return task
    return None


class Standing(NamedTuple):
    """How a task or a contest stands. The score is from the first side's point of view."""

    score: Score
    rolls: list[Roll]  # those that are its own, since it last started
    answered: set[str]  # the id of each total that has had its round
    sides: dict[str, int]  # of each character who has had a round, by their id
    chose_side: set[str]  # the ids of the rolls whose own `side` decided whom they count for

    def roll_with_total(self, total_id: str) -> Roll | None:
        """Find the roll on this phone that went first, and made the total with this id."""
        return next((roll for roll in self.rolls if short_id(roll.id) == total_id), None)


def _own_rolls(task: Task, records: Records) -> list[Roll]:
    own: dict[str, Roll] = {}
    for event in task.events:
        roll = rolls.find(records, event.roll) if isinstance(event, Rolled) else None
        if isinstance(event, StartedAgain):
            own.clear()
        elif isinstance(roll, Roll) and roll.attempt.challenge.needs and _is_for(roll, task):
            own[roll.id] = roll
    return list(own.values())


def standing_of(task: Task, records: Records) -> Standing:
    """Add up a task's rolls. A character stays on the side that their first round was for."""
    own = _own_rolls(task, records)
    answered = {roll.attempt.challenge.total_id for roll in own} - {""}
    completed = {short_id(roll.id) for roll in own if cards.read(roll).target is not None}
    standing, margins = Standing(Score(), own, answered | completed, {}, set()), []
    for roll in own:
        card, total_id = cards.read(roll), roll.attempt.challenge.total_id
        # If both sides rolled on this phone, the second roll settles the round.
        if card.target is None or short_id(roll.id) in answered:
            continue
        first = standing.roll_with_total(total_id) if total_id else None
        if roll.character in standing.sides and not (first and first.character == roll.character):
            side = standing.sides[roll.character]
        else:
            side = roll.side
            standing.chose_side.add(roll.id)
        for each, their_side in ((first, 1 - side), (roll, side)):
            if each and each.character:
                standing.sides.setdefault(each.character, their_side)
        margins.append(card.target - card.total if side else card.total - card.target)
    needs, contest = task.challenge.needs, is_contest(task.challenge)
    return standing._replace(score=tasks.score(margins, needs, contest=contest))


def current_score(state: State, task: Task | None) -> Score:
    """Count a task's successes and rolls so far. With no task, the score is all zeros."""
    return standing_of(task, state.records).score if task else Score()


def is_task_over(state: State, task: Task) -> bool:
    return current_score(state, task).is_over(task.challenge.needs)


def side_names(task: Task, standing: Standing) -> tuple[str, str]:
    """Name each side of a contest: as it was typed, or by who has rolled for it; or else not."""
    rollers = {roll.character: roll.character_name for roll in standing.rolls}

    def name(side: int) -> str:
        names = [rollers[each] for each, theirs in standing.sides.items() if theirs == side]
        typed = task.sides[side] if task.sides else ""
        return typed or (" and ".join(names) if len(names) <= 2 else f"{names[0]}’s side")

    return name(0), name(1)


def known_side(contest: ContestInPlay, standing: Standing, character_id: str) -> int | None:
    """Give the side that a character's next roll must be for, or None if that is to be chosen."""
    is_waiting = contest.total_id and contest.total_id not in standing.answered
    first = standing.roll_with_total(contest.total_id) if is_waiting else None
    if first and character_id not in standing.sides:
        return 1 - standing.sides.get(first.character, first.side)
    return standing.sides.get(character_id)


def challenge_in_play(state: State, task: Task) -> Challenge:
    """Give the table's challenge for a task. Once that is over, it is a plain check."""
    challenge, standing = task.challenge, standing_of(task, state.records)
    if isinstance(contest := state.table.on_table, ContestInPlay):
        chosen = state.table.challenge  # the other side's dice are set round by round
        challenge = replace(challenge, rival=chosen.rival, rival_adjustment=chosen.rival_adjustment)
        if contest.total is not None and contest.total_id not in standing.answered:
            challenge = replace(challenge.with_target(contest.total), total_id=contest.total_id)
    if standing.score.is_over(challenge.needs):
        return replace(as_uncounted(challenge), id=challenge.id if challenge.secret else "")
    return challenge


def tasks_set_aside(state: State) -> list[Task]:
    """List the unfinished tasks that are not on the table.

    One that a scene's step started is listed only while that step is in play, or on the GM's phone
    once it has been rolled for. A player's phone cannot know whether others have finished it.
    """
    helping = state.table.helping
    in_play = helping.was if helping else state.table.on_table
    in_use = in_play.task if isinstance(in_play, TaskInPlay) else ""
    scene, step = state.records.get(Scene, state.table.scene), state.table.step
    source_in_play = step_source(scene, step) if scene and step else ""
    return [
        task
        for task in state.records.all(Task)
        if task.id != in_use
        and (
            (state.is_gm and current_score(state, task).rolls)
            or task.source == source_in_play
            or not task.source.startswith("step-")
        )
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
