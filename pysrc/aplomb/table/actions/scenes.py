"""Preparing a scene."""

from dataclasses import replace

from aplomb.model import Bookmark, Scene, Step
from aplomb.model.scenes import sid_from_id
from aplomb.store import records
from aplomb.table import sheets
from aplomb.table.actions.editing import deleting, edit, swapped
from aplomb.table.actions.screen import back
from aplomb.table.state import State


def new_scene(state: State) -> State:
    scene_id = state.new_id(Scene)
    blank = Scene(scene_id, "", sid_from_id(scene_id))
    return replace(state, blank=blank).opening(sheets.SCENE, blank.id)


def delete_scene(state: State, scene: Scene) -> State:
    state = replace(back(state), blank=None)
    if not state.shelf.get(Scene, scene.id):
        return state
    return deleting(
        state,
        [*records.keys_in_every_format(scene), records.prefix(Bookmark) + scene.id],
        scene.title,
    )


def set_step(state: State, scene: Scene, index: int, step: Step) -> State:
    """An index past the last adds a step."""
    return edit(state, scene, replace(scene, steps=swapped(scene.steps, index, step)))


def finish_step(state: State, scene: Scene, index: int, step: Step) -> State:
    """Choosing a step's target finishes it."""
    return set_step(back(state), scene, index, step)


def move_step_up(state: State, scene: Scene, index: int) -> State:
    steps = list(scene.steps)
    steps.insert(index - 1, steps.pop(index))
    return edit(state, scene, replace(scene, steps=tuple(steps)))


def delete_step(state: State, scene: Scene, index: int) -> State:
    edited, name = replace(scene, steps=swapped(scene.steps, index)), f"step {index + 1}"
    state = edit(state, scene, edited).telling(f"Deleted: {name}.")
    return state.undoable("delete", f"deleting {name}")
