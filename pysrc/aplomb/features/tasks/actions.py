"""Starting, setting aside and ending extended tasks and contests."""

from dataclasses import replace

from aplomb.app.editing import next_event_id
from aplomb.app.state import State
from aplomb.features.check.challenge import edit_challenge, mark_card_earlier, show_challenge
from aplomb.features.tasks.state import current_score, task_on_table, tasks_set_aside
from aplomb.games.progress import is_contest, lasting_part
from aplomb.model.attempts import Challenge
from aplomb.model.events import Rolled, StartedAgain
from aplomb.model.rolls import Roll
from aplomb.model.scenes import Scene, step_source
from aplomb.model.task import TASKS, Task
from aplomb.rules import AplombError
from aplomb.store import encoding, stamps

# Finished tasks are kept for a while, since Fix can reopen one, and a scene can come back to it.
_FINISHED_KEPT = 10


def task_title(task: Task) -> str:
    return task.challenge.label or ("Contest" if is_contest(task.challenge) else "Task")


def _need_task(state: State) -> Task:
    task = task_on_table(state)
    if task is None:
        raise AplombError("There is no task on the table.")
    return task


def remove_tasks(state: State, tasks: list[Task]) -> State:
    return replace(
        state, records=state.records.with_changes(dict.fromkeys(map(encoding.key_of, tasks)))
    )


def _start(state: State, source: str = "") -> State:
    """Make a task of the challenge on the table."""
    in_view = tasks_set_aside(state)
    TASKS.check(len(in_view) + 1)
    out_of_view = [task for task in state.records.all(Task) if task not in in_view]
    task = Task(state.new_id(Task), lasting_part(state.table.challenge), source)
    return (
        remove_tasks(state, out_of_view[:-_FINISHED_KEPT])
        .with_record(task)
        .with_table(task=task.id)
    )


def change_task(state: State, task: Task, challenge: Challenge) -> State:
    edited = replace(task, challenge=lasting_part(challenge))
    if (edited.challenge.game, edited.challenge.kind) != (task.challenge.game, task.challenge.kind):
        edited = replace(edited, events=(*task.events, StartedAgain(next_event_id(state, task))))
    return state.with_record(stamps.edit(task, task, edited, state.environment.now))


def set_needs(state: State, needs: int) -> State:
    """Make the challenge a task, or change how many successes its task needs."""
    if needs <= 1:
        return dismiss_task(state) if state.table.task else state.back_at_table()
    state = edit_challenge(state, replace(state.table.challenge, needs=needs)).back_at_table()
    if task := task_on_table(state):
        return change_task(state, task, state.table.challenge).undoable(
            "change", f"changing {task_title(task)}"
        )
    return _start(state).undoable("new task", "starting the task")


def change_task_target(state: State, target: int | None) -> State:
    """Change the task's difficulty from here on. Its rolls so far stand."""
    task = _need_task(state)
    state = edit_challenge(state, state.table.challenge.with_target(target)).back_at_table()
    return change_task(state, task, state.table.challenge).undoable(
        "change", f"changing {task_title(task)}"
    )


def start_task_again(state: State) -> State:
    task = _need_task(state)
    events = (*task.events, StartedAgain(next_event_id(state, task)))
    state = mark_card_earlier(state.with_record(replace(task, events=events))).back_at_table()
    return state.undoable("restart", f"starting {task_title(task)} again")


def set_task_aside(state: State) -> State:
    challenge = state.table.challenge
    return show_challenge(state, Challenge(challenge.game))


def dismiss_task(state: State) -> State:
    """Forget the task, and leave its challenge on the table as a single roll."""
    task = _need_task(state)
    state = remove_tasks(state, [task]).with_table(
        task="", challenge=replace(state.table.challenge, needs=0)
    )
    state = state.back_at_table().with_notice(f"Dismissed: {task_title(task)}.")
    return state.undoable("dismiss", f"dismissing {task_title(task)}", local=True)


def resume_task(state: State, task_id: str) -> State:
    task = state.records.need(Task, task_id)
    return mark_card_earlier(show_challenge(state, task.challenge)).with_table(task=task.id)


def _is_the_same(task: Task, challenge: Challenge) -> bool:
    """Say whether a challenge that has come by link is this task, or the next round of it."""
    ours, theirs = task.challenge, lasting_part(challenge)
    if is_contest(ours):  # each side may roll the other's dice, or be passed their total
        theirs = replace(theirs, rival=ours.rival, rival_adjustment=ours.rival_adjustment)
    return replace(theirs, secret=ours.secret, plain_outcomes=ours.plain_outcomes) == ours


def _bring_to_table(state: State) -> State:
    """Find the task for a challenge that a link or a scene has put on the table, or start it."""
    challenge, played = state.table.challenge, state.table.step
    scene = state.records.get(Scene, state.table.scene)
    source = step_source(scene, played) if scene and played and state.is_on_step else ""
    if source:
        known = [task for task in state.records.all(Task) if task.source == source]
    else:
        known = [task for task in tasks_set_aside(state) if _is_the_same(task, challenge)]
    if not known:
        return _start(state, source)
    return change_task(state, known[-1], challenge).with_table(task=known[-1].id)


def follow_task(before: State, state: State) -> State:
    """Keep the challenge on the table and its task in step, and count new rolls toward it."""
    challenge, task = state.table.challenge, task_on_table(state)
    if not challenge.needs:
        return state.with_table(task="")
    if not state.table.task:
        return _bring_to_table(state)
    if task is None:  # another tab has dismissed it
        return state.with_table(task="", challenge=replace(challenge, needs=0))
    if lasting_part(challenge) != task.challenge:
        return _follow_change(before, state, task)
    for roll in state.new_rolls:
        if isinstance(roll, Roll) and roll.attempt.challenge.needs:
            task = replace(task, events=(*task.events, Rolled(next_event_id(state, task), roll.id)))
            state = state.with_record(task)
    return state


def _follow_change(before: State, state: State, task: Task) -> State:
    challenge = state.table.challenge
    if challenge == before.table.challenge:  # another tab or a backup has changed the task
        target = challenge.target if is_contest(task.challenge) else task.challenge.target
        if task.challenge.rival is not None:
            target = None
        return follow_task(
            state, state.with_table(challenge=replace(task.challenge, target=target))
        )
    is_new_target = lasting_part(challenge).target != task.challenge.target
    was_prepared = before.is_on_step and task.challenge.has_target
    if is_new_target and (was_prepared or current_score(state, task).rolls):
        # Once a task is under way, or if a link set it, a new difficulty is for some other check.
        other = Challenge(challenge.game, challenge.kind, challenge.target, secret=challenge.secret)
        return state.with_table(challenge=other, task="")
    return change_task(state, task, challenge)


def forget_tasks(state: State, sources: set[str]) -> State:
    """Clear away the tasks that these steps started, before their scene is played again."""
    started = [task for task in state.records.all(Task) if task.source in sources]
    return remove_tasks(state, started).with_table(task="")
