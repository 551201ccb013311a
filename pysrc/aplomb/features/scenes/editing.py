"""Preparing a scene: making and deleting it, changing its steps, and keeping its targets secret."""

from aplomb.app import State, delete_records, edit_record, go_back, replace_item
from aplomb.features.scenes.sheets import SCENE_SHEET, STEP_SHEET
from aplomb.features.secrets.marking import make_secrecy_undoable, mark_rolls_secret
from aplomb.games.secrets import step_as_played
from aplomb.model import Bookmark, Scene, Step, challenge_of, sid_from_id
from aplomb.model.immutable import replace
from aplomb.rules import AplombError
from aplomb.store import encoding


def new_scene(state: State) -> State:
    """Open the editor on a blank scene, which its first edit will save."""
    scene_id = state.new_id(Scene)
    blank = Scene(scene_id, "", sid_from_id(scene_id))
    return replace(state, unsaved=blank).with_sheet(SCENE_SHEET, scene_id)


def scene_to_edit(state: State, scene_id: str) -> Scene:
    """Give a scene for an editor to show. Refuse on a player's phone, unless it is a blank one."""
    scene = state.need(Scene, scene_id)
    if not (state.is_gm or scene is state.unsaved):
        raise AplombError("Only the GM edits a scene. If that is you, say so in the menu.")
    return scene


def delete_scene(state: State, scene: Scene) -> State:
    """Close a scene's sheet, and delete the scene if it was ever saved."""
    state = replace(go_back(state), unsaved=None)
    return remove_scene(state, scene) if state.records.get(Scene, scene.id) else state


def remove_scene(state: State, scene: Scene) -> State:
    """Delete a saved scene and its bookmark."""
    keys = [*encoding.keys_in_every_format(scene), encoding.key_prefix(Bookmark) + scene.id]
    return delete_records(state, keys, scene.title)


def set_step(state: State, scene: Scene, index: int, step: Step) -> State:
    """Replace the step at `index`. An index past the last adds a step."""
    return edit_record(state, scene, replace(scene, steps=replace_item(scene.steps, index, step)))


def finish_step(state: State, scene: Scene, index: int, step: Step) -> State:
    """Save a step, even a new one that has not been touched, and close its sheet."""
    if scene.steps[index : index + 1] == (step,):
        return go_back(state)
    return set_step(go_back(state), scene, index, step)


def edit_another_step(state: State, scene_id: str, index: int) -> State:
    """Swap the open step's sheet for that of the step at `index`."""
    return go_back(state).with_sheet(STEP_SHEET, scene_id, index)


def move_step_up(state: State, scene: Scene, index: int) -> State:
    steps = list(scene.steps)
    steps.insert(index - 1, steps.pop(index))
    return edit_record(state, scene, replace(scene, steps=tuple(steps)))


def delete_step(state: State, scene: Scene, index: int) -> State:
    name = f"step {index + 1}"
    edited = replace(scene, steps=replace_item(scene.steps, index))
    state = edit_record(state, scene, edited).with_notice(f"Deleted: {name}.")
    return state.undoable("delete", f"deleting {name}")


def set_step_secret(state: State, scene: Scene, step_id: int, secret: bool) -> State:
    """Switch secrecy for one step's target, and for the rolls that have been made against it."""
    steps = []
    for step in scene.steps:
        if step.id == step_id:
            state = mark_rolls_secret(state, [challenge_of(step)], secret)
            step = replace(step, challenge=replace(step.challenge, secret=secret))
        steps.append(step)
    state = edit_record(state, scene, replace(scene, steps=tuple(steps)))
    return make_secrecy_undoable(state, secret)


def set_scene_secret(state: State, scene: Scene, secret: bool) -> State:
    """Switch secrecy for a whole scene. A step that is secret by itself stays so."""
    edited = replace(scene, secret=secret)
    affected = [
        challenge_of(step)
        for step in scene.steps
        if step_as_played(scene, step) != step_as_played(edited, step)
    ]
    state = mark_rolls_secret(state, affected, secret)
    return make_secrecy_undoable(edit_record(state, scene, edited), secret)
