"""Starting, setting aside and ending extended tasks and contests."""

from dataclasses import replace

from aplomb.app import State, next_event_id
from aplomb.features.rolling.cards import save_and_regrade
from aplomb.features.rolling.challenge import edit_challenge, mark_card_earlier, show_challenge
from aplomb.features.tasks.state import current_score, task_on_table, tasks_set_aside
from aplomb.games.catalogue import challenge_for_task, is_contest
from aplomb.model import Challenge, Roll, Rolled, Scene, StartedAgain, step_source
from aplomb.model.task import TASKS, Task
from aplomb.rules import AplombError
from aplomb.store import stamps

# Finished tasks are kept for a while, since Fix can reopen one, and a scene can come back to it.
_FINISHED_KEPT = 10


def task_title(task: Task) -> str:
    return task.challenge.label or ("Contest" if is_contest(task.challenge) else "Task")


def _need_task(state: State) -> Task:
    """Give the task on the table, or refuse the action if there is none."""
    task = task_on_table(state)
    if task is None:
        raise AplombError("There is no task on the table.")
    return task


def forget_tasks(state: State, sources: set[str]) -> State:
    """Remove the tasks that these steps started, before their scene is played again."""
    started = [task for task in state.records.all(Task) if task.source in sources]
    return state.without_records(started).with_table(task="")


def _start_task(state: State, source: str = "") -> State:
    """Make a task of the challenge on the table, and drop the oldest tasks that are not shown."""
    shown = tasks_set_aside(state)
    TASKS.check(len(shown) + 1)
    not_shown = [task for task in state.records.all(Task) if task not in shown]
    task = Task(state.new_id(Task), challenge_for_task(state.table.challenge), source)
    state = state.without_records(not_shown[:-_FINISHED_KEPT])
    return state.with_record(task).with_table(task=task.id)


def change_task(state: State, task: Task, challenge: Challenge) -> State:
    """Give a task another challenge. One of another game or kind starts the count again."""
    edited = replace(task, challenge=challenge_for_task(challenge))
    if (challenge.game, challenge.kind) != (task.challenge.game, task.challenge.kind):
        edited = replace(edited, events=(*task.events, StartedAgain(next_event_id(state, task))))
    return state.with_record(stamps.edit(task, task, edited, state.environment.now))


def _change_to_match_table(state: State, task: Task) -> State:
    """Give a task the challenge that is on the table, as an action that can be undone."""
    state = change_task(state, task, state.table.challenge)
    return state.undoable("change", f"changing {task_title(task)}")


def set_needs(state: State, needs: int) -> State:
    """Make the challenge a task, or change how many successes its task needs."""
    if needs <= 1:  # that is a single roll, and no task
        return dismiss_task(state) if state.table.task else state.back_at_table()
    state = edit_challenge(state, replace(state.table.challenge, needs=needs)).back_at_table()
    if task := task_on_table(state):
        return _change_to_match_table(state, task)
    return _start_task(state).undoable("new task", "starting the task")


def change_task_target(state: State, target: int | None) -> State:
    """Change the task's difficulty from here on. Its rolls so far stand."""
    task = _need_task(state)
    state = edit_challenge(state, state.table.challenge.with_target(target)).back_at_table()
    return _change_to_match_table(state, task)


def start_task_again(state: State) -> State:
    task = _need_task(state)
    events = (*task.events, StartedAgain(next_event_id(state, task)))
    state = state.with_record(replace(task, events=events))
    state = mark_card_earlier(state).back_at_table()
    return state.undoable("restart", f"starting {task_title(task)} again")


def set_task_aside(state: State) -> State:
    """Put a blank challenge on the table. The task is kept, and can be resumed."""
    return show_challenge(state, Challenge(state.table.challenge.game))


def resume_task(state: State, task_id: str) -> State:
    """Put a task that was set aside back on the table."""
    task = state.records.need(Task, task_id)
    return mark_card_earlier(show_challenge(state, task.challenge)).with_table(task=task.id)


def dismiss_task(state: State) -> State:
    """Forget the task, and leave its challenge on the table as a single roll."""
    task = _need_task(state)
    single_roll = replace(state.table.challenge, needs=0)
    state = state.without_records([task]).with_table(task="", challenge=single_roll)
    state = state.back_at_table().with_notice(f"Dismissed: {task_title(task)}.")
    return state.undoable("dismiss", f"dismissing {task_title(task)}", local=True)


def sync_task(state: State, before: State) -> State:
    """After any action, make the challenge and its task agree, and count new rolls toward it."""
    challenge = state.table.challenge
    if not challenge.needs:
        return state.with_table(task="")
    if not state.table.task:
        return _find_or_start_task(state)
    task = task_on_table(state)
    if task is None:  # another tab has dismissed it
        return state.with_table(task="", challenge=replace(challenge, needs=0))
    if challenge_for_task(challenge) != task.challenge:
        return _follow_change(before, state, task)
    for roll in state.new_rolls:
        if isinstance(roll, Roll) and roll.attempt.challenge.needs:
            task = replace(task, events=(*task.events, Rolled(next_event_id(state, task), roll.id)))
            state = state.with_record(task)
    return state


def _find_or_start_task(state: State) -> State:
    """Find the task for a challenge that a link or a scene has put on the table, or start it."""
    table = state.table
    scene = state.records.get(Scene, table.scene)
    if scene and table.step and state.is_on_step:
        source = step_source(scene, table.step)
        matches = [task for task in state.records.all(Task) if task.source == source]
    else:
        source = ""
        matches = [task for task in tasks_set_aside(state) if _is_same_task(task, table.challenge)]
    if not matches:
        return _start_task(state, source)
    task = matches[-1]
    if source and not is_contest(task.challenge) and task.challenge.has_target:
        # Coming back to a scene's step keeps the difficulty that its task was given in play.
        state = state.with_table(challenge=table.challenge.with_target(task.challenge.target))
    return change_task(state, task, state.table.challenge).with_table(task=task.id)


def _is_same_task(task: Task, challenge: Challenge) -> bool:
    """Say whether a challenge that has come by link is this task, or the next round of it."""
    saved = task.challenge
    arrived = replace(
        challenge_for_task(challenge), secret=saved.secret, plain_outcomes=saved.plain_outcomes
    )
    if is_contest(saved):  # each side may roll the other's dice, or be passed their total
        arrived = replace(arrived, rival=saved.rival, rival_adjustment=saved.rival_adjustment)
    return arrived == saved


def _follow_change(before: State, state: State, task: Task) -> State:
    """Settle a difference between the table's challenge and its task's, whichever has changed."""
    challenge = state.table.challenge
    if challenge == before.table.challenge:  # another tab or a backup has changed the task
        if task.challenge.rival is not None:
            target = None
        elif is_contest(task.challenge):
            target = challenge.target  # the other side's total for this round is only on the table
        else:
            target = task.challenge.target
        updated = state.with_table(challenge=replace(task.challenge, target=target))
        return sync_task(updated, state)
    is_new_target = challenge_for_task(challenge).target != task.challenge.target
    was_prepared = before.is_on_step and task.challenge.has_target
    if is_new_target and (was_prepared or current_score(state, task).rolls):
        # Once a task is under way, or if a link set it, a new difficulty is for some other check.
        other = Challenge(challenge.game, challenge.kind, challenge.target, secret=challenge.secret)
        return state.with_table(challenge=other, task="")
    return change_task(state, task, challenge)


def take_out_of_task(state: State, roll_id: str) -> State:
    """Make a roll a check of its own, which counts toward no task."""
    roll = state.records.need(Roll, roll_id)
    challenge = replace(roll.attempt.challenge, needs=0, label="")
    roll = replace(roll, attempt=replace(roll.attempt, challenge=challenge), edited=True)
    return save_and_regrade(replace(state, sheets=()), roll)
