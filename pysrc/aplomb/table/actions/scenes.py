"""Preparing a scene."""

from dataclasses import replace

from aplomb.model import Challenge, Scene
from aplomb.store import records
from aplomb.table import log, sheets
from aplomb.table.actions.editing import deleting, edit, swapped, undoably
from aplomb.table.actions.screen import back
from aplomb.table.state import State


def new_scene(state: State) -> State:
    world = state.world
    scene = Scene(log.new_id(world.now, world.token), "", changed=world.now)
    return state.saving(scene).opening(sheets.SCENE, scene.id)


def delete_scene(state: State, scene: Scene) -> State:
    return deleting(back(state), [records.key_of(scene)], f"{scene.title} is deleted.")


def add_step(state: State, scene: Scene) -> State:
    steps = scene.challenges
    blank = Challenge(steps[-1].game if steps else state.game.key)
    state = edit(state, scene, replace(scene, challenges=(*steps, blank)))
    return state.opening(sheets.STEP, scene.id, len(steps))


def set_step(state: State, scene: Scene, step: int, challenge: Challenge) -> State:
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
    return undoably(state, scene, edited, "The challenge is deleted.")
