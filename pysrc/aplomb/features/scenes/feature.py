"""What scenes add to the app."""

from aplomb.app import AFTER_ACTION, Feature, State, Tap, do
from aplomb.features.check.places import CHALLENGE_FOOT, CHALLENGE_TOP, TITLE_TAP
from aplomb.features.rolling.places import STEP_BUTTON
from aplomb.features.scenes import following, notes, playing
from aplomb.features.scenes.sheets import SCENES_SHEET, STEPS_SHEET
from aplomb.games.catalogue import check_step
from aplomb.model import Bookmark, Scene
from aplomb.rules.limits import AplombError
from aplomb.store.kinds import RecordKind
from aplomb.store.merge import scenes as merge_scenes
from aplomb.ui import MENU_ENTRIES, ONGOING, Child, button, list_button, opens


def _check_scene(scene: Scene) -> None:
    step_ids = {step.id for step in scene.steps}
    if 0 in step_ids or len(step_ids) != len(scene.steps):
        raise AplombError("The ids of its steps are missing or repeated.")
    for step in scene.steps:
        check_step(step)


def _follow(state: State, before: State) -> State:
    for old, new in state.changed_since(before, Scene):
        if new:
            state = following.follow_edit(state, old, new)
    scene = state.records.get(Scene, state.table.scene)
    if scene and state.table.task != before.table.task:
        state = following.go_to_step_of_task(state, scene)
    return following.follow_bookmark(state, scene) if scene else state


def _open_steps(state: State) -> Tap | None:
    return opens(STEPS_SHEET) if state.records.get(Scene, state.table.scene) else None


def _resume_button(state: State) -> Child:
    scene = playing.scene_to_resume(state)
    if scene is None:
        return None
    return list_button(f"Resume {scene.title}", "", do(playing.resume_scene, scene.id))


def _menu_entry(state: State) -> Child:
    detail = "Prepare an evening" if state.is_gm else "Resume or make one"
    return list_button("Scenes", detail, opens(SCENES_SHEET))


FEATURE = Feature(
    records=[
        RecordKind("scene", lambda: Scene, _check_scene, lambda *both: merge_scenes.take_in(*both)),
        RecordKind("bookmark", lambda: Bookmark, is_backed_up=False),
    ],
    adds=[
        AFTER_ACTION.add(_follow),
        MENU_ENTRIES.add(_menu_entry),
        ONGOING.add(lambda state: notes.note_buttons(state) if state.table.scene else [], 1),
        STEP_BUTTON.add(lambda state: playing.scene_button(state) if state.table.scene else None),
        TITLE_TAP.add(_open_steps),
        CHALLENGE_TOP.add(_resume_button),
        CHALLENGE_FOOT.add(
            lambda state: button("", opens(SCENES_SHEET), "Scenes") if state.is_gm else None
        ),
    ],
)
