"""What follows from any action while there are scenes.

The table keeps up with the bookmark of the scene in play, and tasks and countdowns keep up with
the steps that started them.
"""

from aplomb.app import State
from aplomb.features.countdowns.actions import (
    add_countdown_event,
    countdown_from_source,
    edit_countdown,
)
from aplomb.features.scenes.playing import move_bookmark, play_step, scene_position
from aplomb.features.scenes.sheets import STEP_SHEET
from aplomb.features.secrets.following import set_table_secret
from aplomb.features.tasks.actions import apply_linked_challenge
from aplomb.features.tasks.state import task_on_table
from aplomb.games.secrets import step_as_played
from aplomb.model import Bookmark, CountdownStep, Scene, StartedAgain, challenge_of, step_source
from aplomb.model.immutable import replace
from aplomb.model.task import Task


def follow_edit(state: State, old: Scene, new: Scene) -> State:
    """Carry an edit of a scene over to the countdowns and tasks that its steps have started."""
    state = _update_countdowns(state, old, new)
    return _update_tasks(state, old, new)


def _update_countdowns(state: State, old: Scene, new: Scene) -> State:
    """Carry each edited step over to its countdown. Another number of dice starts it again."""
    old_steps = {step.id: step_as_played(old, step) for step in old.steps}
    for step in (step_as_played(new, each) for each in new.steps):
        countdown = countdown_from_source(state, step_source(new, step))
        if countdown and isinstance(step, CountdownStep) and step != old_steps.get(step.id):
            state = edit_countdown(state, countdown, step.challenge.label, step.spec)
            if step.spec.dice != countdown.spec.dice:
                state = add_countdown_event(state, countdown.id, StartedAgain(0))
    return state


def _update_tasks(state: State, old: Scene, new: Scene) -> State:
    """Carry each edited step over to its task. A step that has become a single roll loses it."""
    old_challenges = {step.id: challenge_of(step_as_played(old, step)) for step in old.steps}
    tasks_by_source = {task.source: task for task in state.records.all(Task)}
    for step in new.steps:
        task = tasks_by_source.get(step_source(new, step))
        challenge = challenge_of(step_as_played(new, step))
        old_challenge = old_challenges.get(step.id)
        if task and challenge != old_challenge:
            if old_challenge == replace(challenge, secret=not challenge.secret):
                # Only its secrecy has changed, so the task keeps any difficulty of its own.
                state = apply_linked_challenge(
                    state, task, replace(task.challenge, secret=challenge.secret)
                )
            elif challenge.needs:
                state = apply_linked_challenge(state, task, challenge)
            else:
                state = state.without_records([task])
    return state


def go_to_step_of_task(state: State, scene: Scene) -> State:
    """If the task on the table was started by a step of the scene in play, go to that step."""
    task = task_on_table(state)
    for index, step in enumerate(scene.steps):
        played = step_as_played(scene, step)
        if task and step_source(scene, step) == task.source:
            if state.table.step != played:
                state = move_bookmark(state, scene, index)
            return state.with_table(step=played, is_on_step=True)
    return state


def follow_bookmark(state: State, scene: Scene) -> State:
    """Keep the table on the scene's step, after any edit or any move in another tab."""
    table = state.table
    if scene.secret and table.challenge.has_target and not table.challenge.secret:
        state = set_table_secret(state, True)
    bookmark = state.records.get(Bookmark, scene.id)
    if bookmark and not bookmark.step:  # the scene is finished
        return state.with_table(scene="")
    index, in_play = scene_position(state, scene)
    is_being_edited = any(opened.sheet is STEP_SHEET for opened in state.sheets)
    if not in_play or table.helping or is_being_edited:
        return state
    if bookmark and any(step.id in bookmark.passed for step in scene.steps[index:]):
        # A step that has been moved to after this one is to be played again.
        earlier_ids = [step.id for step in scene.steps[:index]]
        passed = tuple(step_id for step_id in bookmark.passed if step_id in earlier_ids)
        state = state.with_record(replace(bookmark, passed=passed))
    step = step_as_played(scene, scene.steps[index])
    if table.step is None or table.step == step:
        return state.with_table(step=step)
    secret = step.challenge.secret
    with_new_secrecy = replace(table.step.challenge, secret=secret)
    if replace(table.step, challenge=with_new_secrecy) == step:
        # Only the secrecy has changed, so the card on show still stands.
        return set_table_secret(state.with_table(step=step), secret)
    # Playing a step would close whatever is open, which nobody in this tab has asked for.
    return replace(play_step(state, scene, index), view=state.view, sheets=state.sheets)
