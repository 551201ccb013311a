"""Which rolls count toward a task: its own, and any that the GM counts in."""

from aplomb.app import State, close_sheets, do, next_event_id
from aplomb.features.rolling.cards import save_and_regrade, save_change
from aplomb.features.rolling.planning import as_uncounted, is_called_for
from aplomb.features.tasks.actions import task_with_id
from aplomb.features.tasks.state import (
    challenge_in_play,
    is_task_over,
    known_side,
    standing_of,
    task_on_table,
    task_title,
    task_with_roll,
    tasks_set_aside,
)
from aplomb.games.catalogue import challenge_for_task, is_contest, kind_of
from aplomb.model import Character, ContestInPlay, Roll, Rolled
from aplomb.model.immutable import replace
from aplomb.model.task import Task
from aplomb.rules.limits import AplombError
from aplomb.ui import Child, Element, button, row, user_text


def _with_roll(state: State, task: Task, roll: Roll) -> State:
    event = Rolled(next_event_id(state, task), roll.id)
    return state.with_record(replace(task, events=(*task.events, event)))


def follow_task(state: State) -> State:
    """Note the new rolls of the task on the table, and refresh the table's challenge from it."""
    task, in_play = task_on_table(state), state.table.on_table
    if task is None:  # it has been dismissed, here or in another tab
        challenge = state.table.challenge
        single_roll = replace(challenge, needs=0, id=challenge.id if challenge.secret else "")
        return state.with_table(on_table=None, challenge=single_roll)
    for roll in state.new_rolls:
        if not (isinstance(roll, Roll) and roll.attempt.challenge.id == task.challenge.id):
            continue
        if isinstance(in_play, ContestInPlay):
            standing = standing_of(task, state.records)
            first = standing.roll_with_total(roll.attempt.challenge.total_id)
            if first and first.character == roll.character != "":
                raise AplombError(
                    f"That total is {roll.character_name}’s own. Choose who answers it."
                )
            known = known_side(in_play, standing, roll.character)
            if in_play.side if known is None else known:
                state = state.with_record(replace(roll, side=1))
            state = state.with_table(on_table=replace(in_play, side=None))
        state = _with_roll(state, task, roll)
        task = state.records.need(Task, task.id)
    challenge = challenge_in_play(state, task)
    return state if challenge == state.table.challenge else state.with_table(challenge=challenge)


def _counted(roll: Roll, task: Task | None) -> Roll:
    """Give a roll as one of this task's own, or with None as a check by itself."""
    challenge = as_uncounted(roll.attempt.challenge)
    if task:
        own = task.challenge
        challenge = replace(challenge, needs=own.needs, label=own.label, id=own.id)
    return replace(
        roll, attempt=kind_of(challenge).restrict(replace(roll.attempt, challenge=challenge))
    )


def count_in(state: State, roll_id: str, task_id: str) -> State:
    """Let a roll count toward a task, although it was not the task's own."""
    roll, task = state.records.need(Roll, roll_id), state.records.need(Task, task_id)
    state = save_and_regrade(_with_roll(close_sheets(state), task, roll), _counted(roll, task))
    return state.undoable("count", f"counting roll {roll.number} toward {task_title(task)}")


def take_out_of_task(state: State, roll_id: str) -> State:
    """Make a roll a check of its own, which counts toward no task."""
    roll = _counted(state.records.need(Roll, roll_id), None)
    return save_and_regrade(close_sheets(state), replace(roll, edited=True))


def move_to_other_side(state: State, roll_id: str) -> State:
    roll = state.records.need(Roll, roll_id)
    return save_change(close_sheets(state), replace(roll, side=1 - roll.side, edited=True))


def recount(state: State, roll: Roll) -> Roll:
    """After Fix has changed what was rolled, count it only if it is now its task's own roll."""
    saved, roller = state.records.need(Roll, roll.id), state.records.get(Character, roll.character)
    task = task_with_roll(state, roll.id)
    if not (task and roller) or saved.roll_name == roll.roll_name:
        return roll
    is_own = is_called_for(roll.attempt.challenge, roller, roll.roll_name)
    return _counted(roll, task if is_own else None)


def _can_count(state: State, roll: Roll, task: Task) -> bool:
    ours, theirs = challenge_for_task(roll.attempt.challenge), task.challenge
    is_alike = (ours.game, ours.kind) == (theirs.game, theirs.kind)
    return is_alike and not (ours.needs or roll.purpose or is_task_over(state, task))


def count_button(state: State, roll: Roll) -> Element | None:
    """Draw the card's button for a roll that was made during a task, and does not count."""
    task = task_with_id(state, roll.attempt.challenge.id)
    if not (task and _can_count(state, roll, task)):
        return None
    return button(
        "", do(count_in, roll.id, task.id), "Count it", title=f"Count it toward {task_title(task)}"
    )


def fix_buttons(state: State, roll: Roll) -> Child:
    """Draw Fix's ways to take a roll out of its task, or to count it toward any that is open."""
    if not roll.attempt.challenge.needs:
        open_tasks = [*filter(None, [task_on_table(state)]), *tasks_set_aside(state)]
        return [
            button(
                "", do(count_in, roll.id, task.id), "Count it toward ", user_text(task_title(task))
            )
            for task in open_tasks
            if _can_count(state, roll, task)
        ]
    task = task_with_roll(state, roll.id)
    can_move = (
        task
        and is_contest(task.challenge)
        and roll.id in standing_of(task, state.records).chose_side
    )
    return row(
        button("", do(take_out_of_task, roll.id), "Not part of the task"),
        button("", do(move_to_other_side, roll.id), "For the other side") if can_move else None,
    )
