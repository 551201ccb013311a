"""Preparing a scene."""

from collections.abc import Sequence
from dataclasses import replace

from aplomb.rules import AplombError
from aplomb.table import log, records
from aplomb.table.actions import action
from aplomb.table.actions.challenge import changed
from aplomb.table.actions.screen import back, deleting, open_sheet, undoable
from aplomb.table.model import Challenge, Scene
from aplomb.table.state import Arg, State, World


def name_of(scene: Scene) -> str:
    return scene.name or "Unnamed scene"


def step_of(scene: Scene, step: int) -> Challenge:
    if step >= len(scene.challenges):
        raise AplombError("That challenge is no longer in this scene.")
    return scene.challenges[step]


def _with(state: State, world: World, scene: Scene, steps: Sequence[Challenge]) -> State:
    return state.saving(replace(scene, challenges=tuple(steps), changed=world.now))


@action
def new_scene(state: State, world: World) -> State:
    scene = Scene(log.new_id(world.now, world.token), "", changed=world.now)
    return open_sheet(state.saving(scene), "scene", scene.id)


@action
def rename_scene(state: State, world: World, id: str, name: str) -> State:
    return state.saving(replace(state.shelf.need(Scene, id), name=name.strip(), changed=world.now))


@action
def delete_scene(state: State, id: str) -> State:
    scene = state.shelf.need(Scene, id)
    return deleting(back(state), [records.key_of(scene)], f"{name_of(scene)} is deleted.")


@action
def add_step(state: State, world: World, id: str) -> State:
    scene = state.shelf.need(Scene, id)
    game = scene.challenges[-1].game if scene.challenges else state.game.key
    state = _with(state, world, scene, [*scene.challenges, Challenge(game)])
    return open_sheet(state, "step", id, len(scene.challenges))


@action
def edit_step(state: State, world: World, id: str, step: int, field: str, value: Arg) -> State:
    scene = state.shelf.need(Scene, id)
    steps = list(scene.challenges)
    steps[step] = changed(step_of(scene, step), field, value)
    return _with(back(state) if field == "target" else state, world, scene, steps)


@action
def move_step_up(state: State, world: World, id: str, step: int) -> State:
    scene = state.shelf.need(Scene, id)
    steps = list(scene.challenges)
    steps[step - 1 : step + 1] = step_of(scene, step), steps[step - 1]
    return _with(state, world, scene, steps)


@action
def delete_step(state: State, world: World, id: str, step: int) -> State:
    scene = state.shelf.need(Scene, id)
    after = _with(state, world, scene, scene.challenges[:step] + scene.challenges[step + 1 :])
    return undoable(state, after, records.key_of(scene), "The challenge is deleted.")
