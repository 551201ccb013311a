"""Preparing a scene."""

from dataclasses import replace

from aplomb.model import Challenge, Scene
from aplomb.store import records
from aplomb.table import sheets
from aplomb.table.actions.editing import deleting, edit, swapped, undoably
from aplomb.table.actions.screen import back
from aplomb.table.state import State


def new_scene(state: State) -> State:
    blank = Scene(state.new_id(Scene), "")
    return replace(state, blank=blank).opening(sheets.SCENE, blank.id)


def delete_scene(state: State, scene: Scene) -> State:
    state = replace(back(state), blank=None)
    if not state.shelf.get(Scene, scene.id):
        return state
    return deleting(state, [records.key_of(scene), records.family(Scene) + scene.id], scene.title)


def set_step(state: State, scene: Scene, step: int, challenge: Challenge) -> State:
    """A step past the last adds a challenge."""
    return edit(state, scene, replace(scene, challenges=swapped(scene.challenges, step, challenge)))


def aim_step(state: State, scene: Scene, step: int, challenge: Challenge) -> State:
    """Choosing a challenge's target finishes it."""
    return set_step(back(state), scene, step, challenge)


def move_step_up(state: State, scene: Scene, step: int) -> State:
    steps = list(scene.challenges)
    steps.insert(step - 1, steps.pop(step))
    return edit(state, scene, replace(scene, challenges=tuple(steps)))


def delete_step(state: State, scene: Scene, step: int) -> State:
    edited = replace(scene, challenges=swapped(scene.challenges, step))
    return undoably(
        state, scene, edited, "The challenge is deleted.", f"deleting challenge {step + 1}"
    )
