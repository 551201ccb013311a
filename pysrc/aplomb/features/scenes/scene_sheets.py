"""Sheets for listing scenes, arranging one, and finding one's place in it."""

from dataclasses import replace

from aplomb.app.editing import edit_record
from aplomb.app.state import State
from aplomb.app.taps import Tap, do, do_with
from aplomb.features.scenes.editing import (
    delete_scene,
    delete_step,
    move_step_up,
    new_scene,
    set_scene_secret,
)
from aplomb.features.scenes.playing import (
    go_to_step,
    is_finished,
    leave_scene,
    resume_scene,
    scene_position,
)
from aplomb.features.scenes.sheets import (
    SCENE_SHEET,
    SCENES_SHEET,
    SHARE_SCENE_SHEET,
    STEP_SHEET,
    STEPS_SHEET,
)
from aplomb.games.catalogue import describe_step
from aplomb.model.scenes import Bookmark, Scene
from aplomb.model.words import plural
from aplomb.sharing import outgoing
from aplomb.store import encoding
from aplomb.ui.fields import text_field
from aplomb.ui.sending import link_sender, settings_switch
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tips import unreadable_tip
from aplomb.ui.tree import Element, h
from aplomb.ui.widgets import button, hint, icon, list_button, row, toggle


def _scene_row(state: State, scene: Scene) -> Element:
    playing_it = scene.id == state.table.scene
    entry = list_button(
        scene.title, plural(len(scene.steps), "step"), opens(SCENE_SHEET, scene.id), playing_it
    )
    is_started = state.records.get(Bookmark, scene.id) and not is_finished(state, scene)
    verb = "Resume" if is_started else "Play"
    go = button("narrow", do(resume_scene, scene.id), verb, aria_label=f"{verb} {scene.title}")
    return row(entry, go if scene.steps else None)


@draws(SCENES_SHEET)
def _scenes(state: State) -> SheetContent:
    return SheetContent(
        "Scenes",
        [
            hint("A scene is a list of steps that goes to the players as one link."),
            h("div.stack", [_scene_row(state, each) for each in state.records.all(Scene)]),
            button("primary", do(new_scene), "New scene"),
            unreadable_tip(state, state.records.keys(encoding.kind_prefix(Scene))),
        ],
    )


def _step_item(state: State, scene: Scene, index: int) -> Element:
    current = scene.id == state.table.scene and scene_position(state, scene) == (index, True)
    step = scene.steps[index]
    label, facts = step.challenge.label, describe_step(step, labelled=False)
    if step.challenge.secret and step.challenge.has_target:
        facts += " · secret"
    action = do(go_to_step, scene.id, index)
    return list_button(f"{index + 1}. {label or facts}", facts if label else "", action, current)


def _step_row(state: State, scene: Scene, index: int) -> Element:
    place = index + 1
    up, delete = do(move_step_up, scene, index), do(delete_step, scene, index)
    return row(
        _step_item(state, scene, index),
        button("narrow", opens(STEP_SHEET, scene.id, index), "Edit", aria_label=f"Edit {place}"),
        button("narrow", up if index else None, icon("up"), aria_label=f"Move {place} up"),
        button("narrow", delete, icon("close"), aria_label=f"Delete {place}"),
    )


def scene_secrecy_switch(scene: Scene) -> Element:
    why = "Players get totals, and you grade them."
    return toggle(
        "Keep the targets secret",
        why,
        scene.secret,
        do_with(set_scene_secret, scene),
    )


@draws(SCENE_SHEET)
def _scene(state: State, record_id: str) -> SheetContent:
    scene = state.need(Scene, record_id)
    steps = [_step_row(state, scene, index) for index in range(len(scene.steps))]

    def rename(name: str) -> Tap:
        return do(edit_record, scene, replace(scene, name=name))

    return SheetContent(
        "Scene",
        [
            text_field("Name", scene.name, "The sunken crypt", rename),
            h("div.stack", steps),
            hint("Tap a step to play it." if steps else ""),
            button("", opens(STEP_SHEET, record_id, len(steps)), "Add a step"),
            scene_secrecy_switch(scene),
            row(
                button("danger", do(delete_scene, scene), "Delete scene"),
                button(
                    "primary", opens(SHARE_SCENE_SHEET, record_id) if steps else None, "Share scene"
                ),
            ),
        ],
    )


@draws(STEPS_SHEET)
def _steps(state: State) -> SheetContent:
    scene = state.records.need(Scene, state.table.scene)
    index, _ = scene_position(state, scene)
    previous = do(go_to_step, scene.id, index - 1) if index else None
    return SheetContent(
        scene.title,
        [
            row(
                button("", previous, "Previous"),
                button("", opens(SCENE_SHEET, scene.id), "Edit or share"),
                button("", do(leave_scene), "Leave"),
            ),
            h("div.stack", [_step_item(state, scene, each) for each in range(len(scene.steps))]),
        ],
    )


@draws(SHARE_SCENE_SHEET)
def _share_scene(state: State, record_id: str) -> SheetContent:
    scene = state.records.need(Scene, record_id)
    link = outgoing.for_scene(scene, state.settings)
    line = f"{scene.title}: {plural(len(scene.steps), 'step')}"
    body = [
        link_sender(state, link, line),
        scene_secrecy_switch(scene),
        settings_switch(state, link),
    ]
    return SheetContent("Share the scene", body)
