"""Preparing a scene."""

from dataclasses import replace

from aplomb.app.editing import delete_records, edit_record, replace_item
from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.features.check.secrets import mark_rolls_secret, name_secrecy_change
from aplomb.features.scenes.sheets import SCENE_SHEET
from aplomb.model.scenes import Bookmark, Scene, Step, sid_from_id
from aplomb.store import encoding, scenes


def set_step_secret(state: State, scene: Scene, step_id: int, secret: bool) -> State:
    steps = []
    for step in scene.steps:
        if step.id == step_id:
            state = mark_rolls_secret(state, [step.challenge], secret)
            step = replace(step, challenge=replace(step.challenge, secret=secret))
        steps.append(step)
    return name_secrecy_change(
        edit_record(state, scene, replace(scene, steps=tuple(steps))), secret
    )


def set_scene_secret(state: State, scene: Scene, secret: bool) -> State:
    """Switch secrecy for a whole scene. A step that is secret by itself stays so."""
    edited = replace(scene, secret=secret)
    changing = [
        step.challenge
        for step in scene.steps
        if scenes.step_as_played(scene, step) != scenes.step_as_played(edited, step)
    ]
    return name_secrecy_change(
        edit_record(mark_rolls_secret(state, changing, secret), scene, edited), secret
    )


def new_scene(state: State) -> State:
    scene_id = state.new_id(Scene)
    blank = Scene(scene_id, "", sid_from_id(scene_id))
    return replace(state, unsaved=blank).with_sheet(SCENE_SHEET, blank.id)


def delete_scene(state: State, scene: Scene) -> State:
    state = replace(go_back(state), unsaved=None)
    if not state.records.get(Scene, scene.id):
        return state
    return delete_records(
        state,
        [*encoding.keys_in_every_format(scene), encoding.key_prefix(Bookmark) + scene.id],
        scene.title,
    )


def set_step(state: State, scene: Scene, index: int, step: Step) -> State:
    """An index past the last adds a step."""
    return edit_record(state, scene, replace(scene, steps=replace_item(scene.steps, index, step)))


def finish_step(state: State, scene: Scene, index: int, step: Step) -> State:
    """Choosing a step's target finishes it."""
    return set_step(go_back(state), scene, index, step)


def move_step_up(state: State, scene: Scene, index: int) -> State:
    steps = list(scene.steps)
    steps.insert(index - 1, steps.pop(index))
    return edit_record(state, scene, replace(scene, steps=tuple(steps)))


def delete_step(state: State, scene: Scene, index: int) -> State:
    edited, name = replace(scene, steps=replace_item(scene.steps, index)), f"step {index + 1}"
    state = edit_record(state, scene, edited).with_notice(f"Deleted: {name}.")
    return state.undoable("delete", f"deleting {name}")
