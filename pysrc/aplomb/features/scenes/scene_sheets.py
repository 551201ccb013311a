"""Sheets for listing scenes, and for arranging and moving through one."""

from aplomb.app import State, Tap, do, do_with, edit_record
from aplomb.features.scenes import chances
from aplomb.features.scenes.editing import (
    delete_scene,
    delete_step,
    edit_another_step,
    move_step_up,
    new_scene,
    remove_scene,
    scene_to_edit,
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
    SEND_SCENE_SHEET,
    SHARE_SCENE_SHEET,
    STEP_SHEET,
    STEPS_SHEET,
)
from aplomb.games.catalogue import describe_step
from aplomb.model import Bookmark, Scene, plural
from aplomb.model.immutable import replace
from aplomb.store import encoding, spoilers
from aplomb.ui import (
    Child,
    Element,
    SheetContent,
    button,
    draws,
    h,
    hint,
    icon,
    list_button,
    opens,
    row,
    text_field,
    toggle,
    user_text,
)
from aplomb.ui.tips import unreadable_tip


def _scene_row(state: State, scene: Scene) -> Element:
    """Draw a scene's line in the list, with a button that plays it if it has any steps."""
    title, size = scene.title, plural(len(scene.steps), "step")
    is_under_way = state.records.get(Bookmark, scene.id) and not is_finished(state, scene)
    verb = "Resume" if is_under_way else "Play"
    play = button("narrow", do(resume_scene, scene.id), verb, aria_label=f"{verb} {scene.title}")
    if state.is_gm:
        entry = list_button(
            title, size, opens(SCENE_SHEET, scene.id), scene.id == state.table.scene
        )
        return row(entry, play if scene.steps else None)
    return row(
        h("p.scene-name", h("b", user_text(title)), " ", h("small", size)),
        button("narrow.quiet", do(remove_scene, scene), "Remove", aria_label=f"Remove {title}"),
        play if scene.steps else None,
    )


@draws(SCENES_SHEET)
def _scenes_sheet(state: State) -> SheetContent:
    return SheetContent(
        "Scenes",
        hint("A scene is a list of steps that goes to the players as one link."),
        h("div.stack", [_scene_row(state, scene) for scene in state.records.all(Scene)]),
        button("primary" if state.is_gm else "", do(new_scene), "New scene"),
        None if state.is_gm else hint("Making a scene makes this the GM’s phone."),
        unreadable_tip(state, state.records.keys(encoding.kind_prefix(Scene))),
    )


def _step_words(state: State, scene: Scene, index: int) -> tuple[str, str]:
    """Give a step's title and its detail. A player gets only its number until they reach it."""
    step = scene.steps[index]
    if spoilers.is_spoiler(state.records, scene, step.id):
        return f"Step {index + 1}", ""
    label = step.challenge.label
    description = describe_step(step, labelled=False)
    if step.challenge.secret and step.challenge.has_target:
        description += " · secret"
    if step.note and state.is_gm:
        description += " · note"
    return f"{index + 1}. {label or description}", description if label else ""


def _step_button(state: State, scene: Scene, index: int) -> Element:
    """Draw the button that plays a step."""
    place, in_play = scene_position(state, scene)
    return list_button(
        *_step_words(state, scene, index),
        do(go_to_step, scene.id, index),
        current=scene.id == state.table.scene and in_play and place == index,
    )


def _step_row(state: State, scene: Scene, index: int) -> Element:
    """Draw a step with the buttons that edit, move and delete it."""
    number = index + 1
    move_up = do(move_step_up, scene, index) if index else None
    delete = do(delete_step, scene, index)
    return row(
        _step_button(state, scene, index),
        chances.step_outlook(state, scene, scene.steps[index]) if state.device.wide else None,
        button("narrow", opens(STEP_SHEET, scene.id, index), "Edit", aria_label=f"Edit {number}"),
        button("narrow", move_up, icon("up"), aria_label=f"Move {number} up"),
        button("narrow", delete, icon("close"), aria_label=f"Delete {number}"),
    )


def side_by_side(steps: Child, fields: Child) -> Element:
    """Lay out a wide screen's editor, with a scene's steps beside the fields that are in use."""
    return h("div.preparing", h("div.scene-steps", steps), h("div.scene-fields", fields))


def steps_to_edit(state: State, scene: Scene, open_index: int) -> Child:
    """List the steps beside one's editor. A tap on another puts it in the editor instead."""
    rows = [
        row(
            list_button(
                *_step_words(state, scene, index),
                do(edit_another_step, scene.id, index),
                current=index == open_index,
            ),
            chances.step_outlook(state, scene, step),
        )
        for index, step in enumerate(scene.steps)
    ]
    count = len(scene.steps)
    add = do(edit_another_step, scene.id, count) if open_index < count else None
    return [h("h3", user_text(scene.title)), h("div.stack", rows), button("", add, "Add a step")]


def scene_secrecy_switch(scene: Scene) -> Element:
    return toggle(
        "Keep the targets secret",
        "Players get totals, and you grade them.",
        scene.secret,
        do_with(set_scene_secret, scene),
    )


@draws(SCENE_SHEET)
def _scene_sheet(state: State, scene_id: str) -> SheetContent:
    """Draw the editor for a scene's name and the order of its steps."""
    scene = scene_to_edit(state, scene_id)
    step_rows = [_step_row(state, scene, index) for index in range(len(scene.steps))]
    share = opens(SHARE_SCENE_SHEET, scene_id) if scene.steps else None
    send = list_button(
        "Send to my other phone",
        "With its foes, secret targets and notes. Not for players.",
        opens(SEND_SCENE_SHEET, scene_id),
    )

    def rename(name: str) -> Tap:
        return do(edit_record, scene, replace(scene, name=name))

    name = text_field("Name", scene.name, "The sunken crypt", rename)
    steps = [
        h("div.stack", step_rows),
        hint("Tap a step to play it.") if scene.steps else None,
        button("", opens(STEP_SHEET, scene_id, len(scene.steps)), "Add a step"),
    ]
    closing = [
        scene_secrecy_switch(scene),
        row(
            button("danger", do(delete_scene, scene), "Delete scene"),
            button("primary", share, "Share scene"),
        ),
        h("div.stack.for-the-gm", send) if scene.steps else None,
    ]
    if state.device.wide:
        return SheetContent("Scene", side_by_side([name, steps], closing))
    return SheetContent("Scene", name, steps, closing)


@draws(STEPS_SHEET)
def _steps_sheet(state: State) -> SheetContent:
    """List the steps of the scene in play, so that any of them can be played next."""
    scene = state.records.need(Scene, state.table.scene)
    place = scene_position(state, scene).step_index
    buttons = row(
        button("", do(go_to_step, scene.id, place - 1) if place else None, "Previous"),
        button("", opens(SCENE_SHEET, scene.id), "Edit or share") if state.is_gm else None,
        button("", do(leave_scene), "Leave"),
    )
    steps = [_step_button(state, scene, index) for index in range(len(scene.steps))]
    return SheetContent(scene.title, buttons, h("div.stack", steps))
