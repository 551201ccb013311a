"""Starting, setting aside and ending extended tasks and contests."""

from dataclasses import replace

from aplomb.games.progress import is_contest, lasting_part
from aplomb.model import Challenge, Roll, Scene
from aplomb.model.events import Rolled, StartedAgain
from aplomb.model.scenes import step_source
from aplomb.model.task import TASKS, Task
from aplomb.rules import AplombError
from aplomb.store import records, scenes, stamps
from aplomb.table import progress
from aplomb.table.actions import playing
from aplomb.table.actions.challenge import ask_afresh, edit_challenge, take_on
from aplomb.table.actions.editing import next_event_id
from aplomb.table.state import State

# Finished tasks are kept for a while, since Fix can reopen one, and a scene can come back to it.
_FINISHED_KEPT = 10


def title(task: Task) -> str:
    return task.challenge.label or ("Contest" if is_contest(task.challenge) else "Task")


def _need_task(state: State) -> Task:
    task = progress.on_table(state)
    if task is None:
        raise AplombError("There is no task on the table.")
    return task


def _remove(state: State, tasks: list[Task]) -> State:
    return replace(state, shelf=state.shelf.change(dict.fromkeys(map(records.key_of, tasks))))


def _start(state: State, source: str = "") -> State:
    """Make a task of the challenge on the table."""
    in_view = progress.set_aside(state)
    TASKS.check(len(in_view) + 1)
    out_of_view = [task for task in state.shelf.all(Task) if task not in in_view]
    task = Task(state.new_id(Task), lasting_part(state.seat.challenge), source)
    return _remove(state, out_of_view[:-_FINISHED_KEPT]).saving(task).seated(task=task.id)


def _change(state: State, task: Task, challenge: Challenge) -> State:
    edited = replace(task, challenge=lasting_part(challenge))
    if (edited.challenge.game, edited.challenge.kind) != (task.challenge.game, task.challenge.kind):
        edited = replace(edited, events=(*task.events, StartedAgain(next_event_id(state, task))))
    return state.saving(stamps.edit(task, task, edited, state.world.now))


def set_needs(state: State, needs: int) -> State:
    """Make the challenge a task, or change how many successes its task needs."""
    if needs <= 1:
        return dismiss(state) if state.seat.task else state.at_table()
    state = edit_challenge(state, replace(state.seat.challenge, needs=needs)).at_table()
    if task := progress.on_table(state):
        return _change(state, task, state.seat.challenge).undoable(
            "change", f"changing {title(task)}"
        )
    return _start(state).undoable("new task", "starting the task")


def change_target(state: State, target: int | None) -> State:
    """Change the task's difficulty from here on. Its rolls so far stand."""
    task = _need_task(state)
    state = edit_challenge(state, state.seat.challenge.aimed_at(target)).at_table()
    return _change(state, task, state.seat.challenge).undoable("change", f"changing {title(task)}")


def start_again(state: State) -> State:
    task = _need_task(state)
    events = (*task.events, StartedAgain(next_event_id(state, task)))
    state = ask_afresh(state.saving(replace(task, events=events))).at_table()
    return state.undoable("restart", f"starting {title(task)} again")


def set_aside(state: State) -> State:
    challenge = state.seat.challenge
    return take_on(state, Challenge(challenge.game))


def dismiss(state: State) -> State:
    """Forget the task, and leave its challenge on the table as a single roll."""
    task = _need_task(state)
    state = _remove(state, [task]).seated(task="", challenge=replace(state.seat.challenge, needs=0))
    state = state.at_table().telling(f"Dismissed: {title(task)}.")
    return state.undoable("dismiss", f"dismissing {title(task)}", local=True)


def go_back_to(state: State, task_id: str) -> State:
    task = state.shelf.need(Task, task_id)
    return ask_afresh(take_on(state, task.challenge)).seated(task=task.id)


def _is_the_same(task: Task, challenge: Challenge) -> bool:
    """Say whether a challenge that has come by link is this task, or the next round of it."""
    ours, theirs = task.challenge, lasting_part(challenge)
    if is_contest(ours):  # each side may roll the other's dice, or be passed their total
        theirs = replace(theirs, rival=ours.rival, rival_adjustment=ours.rival_adjustment)
    return replace(theirs, secret=ours.secret, plain=ours.plain) == ours


def _bring_to_table(state: State) -> State:
    """Find the task for a challenge that a link or a scene has put on the table, or start it."""
    challenge, played = state.seat.challenge, state.seat.played
    scene = state.shelf.get(Scene, state.seat.scene)
    source = step_source(scene, played) if scene and played and state.is_on_step else ""
    if source:
        known = [task for task in state.shelf.all(Task) if task.source == source]
    else:
        known = [task for task in progress.set_aside(state) if _is_the_same(task, challenge)]
    if not known:
        return _start(state, source)
    return _change(state, known[-1], challenge).seated(task=known[-1].id)


def follow(before: State, state: State) -> State:
    """Keep the challenge on the table and its task in step, and count new rolls toward it."""
    challenge, task = state.seat.challenge, progress.on_table(state)
    if not challenge.needs:
        return state.seated(task="")
    if not state.seat.task:
        return _bring_to_table(state)
    if task is None:  # another tab has dismissed it
        return state.seated(task="", challenge=replace(challenge, needs=0))
    if lasting_part(challenge) != task.challenge:
        return _follow_change(before, state, task)
    for roll in state.new_rolls:
        if isinstance(roll, Roll) and roll.attempt.challenge.needs:
            task = replace(task, events=(*task.events, Rolled(next_event_id(state, task), roll.id)))
            state = state.saving(task)
    return state


def _follow_change(before: State, state: State, task: Task) -> State:
    challenge = state.seat.challenge
    if challenge == before.seat.challenge:  # another tab or a backup has changed the task
        target = challenge.target if is_contest(task.challenge) else task.challenge.target
        if task.challenge.rival is not None:
            target = None
        return follow(state, state.seated(challenge=replace(task.challenge, target=target)))
    is_new_target = lasting_part(challenge).target != task.challenge.target
    was_prepared = before.is_on_step and task.challenge.aimed
    if is_new_target and (was_prepared or progress.score(state, task).rolls):
        # Once a task is under way, or if a link set it, a new difficulty is for some other check.
        other = Challenge(challenge.game, challenge.kind, challenge.target, secret=challenge.secret)
        return state.seated(challenge=other, task="")
    return _change(state, task, challenge)


def follow_scene(state: State, old: Scene, new: Scene) -> State:
    """Carry an edit of a scene's step over to the task that the step has started."""
    earlier = {step.id: scenes.as_played(old, step).challenge for step in old.steps}
    by_source = {task.source: task for task in state.shelf.all(Task)}
    for step in new.steps:
        task, challenge = (
            by_source.get(step_source(new, step)),
            scenes.as_played(new, step).challenge,
        )
        if task and challenge != earlier.get(step.id):
            state = _change(state, task, challenge) if challenge.needs else _remove(state, [task])
    return state


def forget_scene(state: State, scene: Scene) -> State:
    """Clear away a scene's tasks, before it is played again."""
    sources = {step_source(scene, step) for step in scene.steps}
    return _remove(
        state, [task for task in state.shelf.all(Task) if task.source in sources]
    ).seated(task="", played=None)


def follow_to_step(state: State) -> State:
    """When a task of the scene in play comes back to the table, so does its step."""
    scene, task = state.shelf.get(Scene, state.seat.scene), progress.on_table(state)
    if scene is None or task is None:
        return state
    for place, step in enumerate(scene.steps):
        if step_source(scene, step) == task.source and state.seat.played != scenes.as_played(
            scene, step
        ):
            state = playing.move_bookmark(state, scene, place)
            return state.seated(played=scenes.as_played(scene, step))
    return state
