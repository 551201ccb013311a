"""Sheets for listing scenes, arranging one, and finding one's place in it."""

from dataclasses import replace

from aplomb.games.catalogue import describe_step
from aplomb.model import Bookmark, Scene
from aplomb.model.words import plural
from aplomb.store import records
from aplomb.table import sheets
from aplomb.table.actions import playing
from aplomb.table.actions import scenes as act
from aplomb.table.actions.challenge import leave_scene
from aplomb.table.actions.editing import edit
from aplomb.table.actions.secrets import set_scene_secret
from aplomb.table.state import State
from aplomb.table.taps import Tap, asking, do
from aplomb.views.fields import text_field
from aplomb.views.menu import fault_hint
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import El, h
from aplomb.views.widgets import button, hint, icon, item, row, toggle


def _scene_row(state: State, scene: Scene) -> El:
    playing_it = scene.id == state.seat.scene
    entry = item(
        scene.title, plural(len(scene.steps), "step"), sheet(sheets.SCENE, scene.id), playing_it
    )
    is_started = state.shelf.get(Bookmark, scene.id) and not playing.is_finished(state, scene)
    verb = "Resume" if is_started else "Play"
    go = button("narrow", do(playing.resume, scene.id), verb, aria_label=f"{verb} {scene.title}")
    return row(entry, go if scene.steps else None)


@draws(sheets.SCENES)
def _scenes(state: State) -> Panel:
    return Panel(
        "Scenes",
        [
            hint("A scene is a list of steps that goes to the players as one link."),
            h("div.stack", [_scene_row(state, each) for each in state.shelf.all(Scene)]),
            button("primary", do(act.new_scene), "New scene"),
            fault_hint(state, state.shelf.keys(records.family(Scene))),
        ],
    )


def _step_item(state: State, scene: Scene, index: int) -> El:
    current = scene.id == state.seat.scene and playing.position(state, scene) == (index, True)
    step = scene.steps[index]
    label, facts = step.challenge.label, describe_step(step, labelled=False)
    if step.challenge.secret and step.challenge.aimed:
        facts += " · secret"
    action = do(playing.go_to_step, scene.id, index)
    return item(f"{index + 1}. {label or facts}", facts if label else "", action, current)


def _step_row(state: State, scene: Scene, index: int) -> El:
    place = index + 1
    up, delete = do(act.move_step_up, scene, index), do(act.delete_step, scene, index)
    return row(
        _step_item(state, scene, index),
        button("narrow", sheet(sheets.STEP, scene.id, index), "Edit", aria_label=f"Edit {place}"),
        button("narrow", up if index else None, icon("up"), aria_label=f"Move {place} up"),
        button("narrow", delete, icon("close"), aria_label=f"Delete {place}"),
    )


def secrecy(scene: Scene) -> El:
    why = "Players get totals, and you grade them."
    return toggle(
        "Keep the targets secret",
        why,
        scene.secret,
        asking(set_scene_secret, scene),
    )


@draws(sheets.SCENE)
def _scene(state: State, id: str) -> Panel:
    scene = state.need(Scene, id)
    steps = [_step_row(state, scene, index) for index in range(len(scene.steps))]

    def rename(name: str) -> Tap:
        return do(edit, scene, replace(scene, name=name))

    return Panel(
        "Scene",
        [
            text_field("Name", scene.name, "The sunken crypt", rename),
            h("div.stack", steps),
            hint("Tap a step to play it." if steps else ""),
            button("", sheet(sheets.STEP, id, len(steps)), "Add a step"),
            secrecy(scene),
            row(
                button("danger", do(act.delete_scene, scene), "Delete scene"),
                button("primary", sheet(sheets.SHARE_SCENE, id) if steps else None, "Share scene"),
            ),
        ],
    )


@draws(sheets.STEPS)
def _steps(state: State) -> Panel:
    scene = state.shelf.need(Scene, state.seat.scene)
    index, _ = playing.position(state, scene)
    previous = do(playing.go_to_step, scene.id, index - 1) if index else None
    return Panel(
        scene.title,
        [
            row(
                button("", previous, "Previous"),
                button("", sheet(sheets.SCENE, scene.id), "Edit or share"),
                button("", do(leave_scene), "Leave"),
            ),
            h("div.stack", [_step_item(state, scene, each) for each in range(len(scene.steps))]),
        ],
    )
