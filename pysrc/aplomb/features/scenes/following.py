from dataclasses import replace

from aplomb.app.state import State
from aplomb.features.check.state import with_secrecy
from aplomb.features.countdowns.actions import (
    add_countdown_event,
    countdown_from_source,
    edit_countdown,
)
from aplomb.features.scenes.playing import move_bookmark, play_step, scene_position
from aplomb.features.scenes.sheets import STEP_SHEET
from aplomb.features.tasks.actions import change_task, remove_tasks
from aplomb.features.tasks.state import task_on_table
from aplomb.model.events import StartedAgain
from aplomb.model.scenes import Bookmark, CountdownStep, Scene, step_source
from aplomb.model.task import Task
from aplomb.store import scenes


def _update_tasks(state: State, old: Scene, new: Scene) -> State:
    """Carry an edit of a scene's step over to the task that the step has started."""
    earlier = {step.id: scenes.step_as_played(old, step).challenge for step in old.steps}
    by_source = {task.source: task for task in state.records.all(Task)}
    for step in new.steps:
        task, challenge = (
            by_source.get(step_source(new, step)),
            scenes.step_as_played(new, step).challenge,
        )
        if task and challenge != earlier.get(step.id):
            state = (
                change_task(state, task, challenge)
                if challenge.needs
                else remove_tasks(state, [task])
            )
    return state


def follow_to_step(state: State) -> State:
    """When a task of the scene in play comes back to the table, so does its step."""
    scene, task = state.records.get(Scene, state.table.scene), task_on_table(state)
    if scene is None or task is None:
        return state
    for place, step in enumerate(scene.steps):
        if step_source(scene, step) == task.source and state.table.step != scenes.step_as_played(
            scene, step
        ):
            state = move_bookmark(state, scene, place)
            return state.with_table(step=scenes.step_as_played(scene, step))
    return state


def _update_countdowns(state: State, old: Scene, new: Scene) -> State:
    """Carry an edit of a scene's step over to its countdown. New dice start it again."""
    earlier = {step.id: step for step in old.steps}
    for step in new.steps:
        countdown, was = countdown_from_source(state, step_source(new, step)), earlier.get(step.id)
        if not (countdown and isinstance(step, CountdownStep) and was != step):
            continue
        state = edit_countdown(state, countdown, step.challenge.label, step.spec)
        if step.spec.dice != countdown.spec.dice:
            state = add_countdown_event(state, countdown.id, StartedAgain(0))
    return state


def follow_bookmark(state: State) -> State:
    """Keep the table on the scene's step, after any edit or any move in another tab."""
    scene, table = state.records.get(Scene, state.table.scene), state.table
    if scene is None:
        return state
    if scene.secret and table.challenge.has_target and not table.challenge.secret:
        state = with_secrecy(
            state.with_table(challenge=replace(table.challenge, secret=True)), keeps_secrets=True
        )
    bookmark = state.records.get(Bookmark, scene.id)
    if bookmark and not bookmark.step:
        return state.with_table(scene="")
    place, in_play = scene_position(state, scene)
    is_being_edited = any(opened.sheet is STEP_SHEET for opened in state.sheets)
    if not in_play or table.check.suspended or is_being_edited:
        return state
    earlier = [step.id for step in scene.steps[:place]]
    if bookmark and any(step.id in bookmark.passed for step in scene.steps[place:]):
        # A step that has been moved to after this one is to be played again.
        passed = tuple(step_id for step_id in bookmark.passed if step_id in earlier)
        state = state.with_record(replace(bookmark, passed=passed))
    step, was = scenes.step_as_played(scene, scene.steps[place]), table.step
    if was is None or was == step:
        return state.with_table(step=step)
    if replace(was, challenge=replace(was.challenge, secret=step.challenge.secret)) == step:
        secret = step.challenge.secret  # only that has changed, so the card still stands
        challenge = replace(state.table.challenge, secret=secret)
        return with_secrecy(state.with_table(step=step, challenge=challenge), keeps_secrets=secret)
    return replace(play_step(state, scene, place), view=state.view, sheets=state.sheets)


def follow_edit(state: State, old: Scene, new: Scene) -> State:
    """Carry an edit of a scene over to the countdowns and tasks that its steps have started."""
    return _update_tasks(_update_countdowns(state, old, new), old, new)
