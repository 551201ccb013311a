"""Sheets for preparing scenes and stepping through them."""

from dataclasses import replace

from aplomb.games.catalogue import GAMES, describe, kind_of
from aplomb.model import Challenge, Scene
from aplomb.model.words import plural
from aplomb.store import records
from aplomb.table import sheets
from aplomb.table.actions import scenes as act
from aplomb.table.actions.challenge import go_to_step, leave_scene
from aplomb.table.actions.editing import edit
from aplomb.table.state import State
from aplomb.table.taps import Tap, do
from aplomb.views.challenge import label_field, target_chooser
from aplomb.views.fields import text_field
from aplomb.views.menu import fault_hint
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import El, h
from aplomb.views.widgets import button, hint, icon, item, options, row


@draws(sheets.SCENES)
def _scenes(state: State) -> Panel:
    kept = state.shelf.all(Scene)
    playing = any(each.id == state.seat.scene for each in kept)
    items = [
        item(
            each.title,
            plural(len(each.challenges), "challenge"),
            sheet(sheets.SCENE, each.id),
            each.id == state.seat.scene,
        )
        for each in kept
    ]
    return Panel(
        "Scenes",
        [
            hint("A scene is a list of challenges that goes to the players as one link."),
            h("div.stack", items),
            row(
                button("primary", do(act.new_scene), "New scene"),
                button("", do(leave_scene), "Leave the scene") if playing else None,
            ),
            fault_hint(state, state.shelf.keys(records.family(Scene))),
        ],
    )


def _step_row(state: State, scene: Scene, step: int) -> El:
    place, current = step + 1, (scene.id, step) == (state.seat.scene, state.seat.step)
    title = f"{place}. {describe(scene.challenges[step])}"
    up, delete = do(act.move_step_up, scene, step), do(act.delete_step, scene, step)
    return row(
        item(title, "Tap to play", do(go_to_step, scene.id, step), current),
        button("narrow", sheet(sheets.STEP, scene.id, step), "Edit", aria_label=f"Edit {place}"),
        button("narrow", up if step else None, icon("up"), aria_label=f"Move {place} up"),
        button("narrow", delete, icon("close"), aria_label=f"Delete {place}"),
    )


@draws(sheets.SCENE)
def _scene(state: State, id: str) -> Panel:
    scene = state.need(Scene, id)
    steps = [_step_row(state, scene, step) for step in range(len(scene.challenges))]

    def rename(name: str) -> Tap:
        return do(edit, scene, replace(scene, name=name))

    return Panel(
        "Scene",
        [
            text_field("Name", scene.name, "The sunken crypt", rename),
            h("div.stack", steps),
            button("", sheet(sheets.STEP, id, len(steps)), "Add a challenge"),
            row(
                button("danger", do(act.delete_scene, scene), "Delete scene"),
                button("primary", sheet(sheets.SHARE_SCENE, id) if steps else None, "Share scene"),
            ),
        ],
    )


@draws(sheets.STEP)
def _step(state: State, id: str, step: int) -> Panel:
    scene = state.need(Scene, id)
    steps = scene.challenges
    challenge = (
        steps[step] if step < len(steps) else Challenge(steps[-1].game if steps else state.game.key)
    )
    kinds = {kind.key: kind.name for kind in GAMES[challenge.game].offered()}

    def set(edited: Challenge) -> Tap:
        return do(act.set_step, scene, step, edited)

    def aim(target: int | None) -> Tap:
        return do(act.aim_step, scene, step, challenge.aimed_at(target))

    return Panel(
        f"Challenge {step + 1}",
        [
            label_field(challenge, set),
            options("Kind", kinds, challenge.kind, lambda kind: set(challenge.of_kind(kind))),
            None
            if kind_of(challenge).aim == "none"
            else target_chooser(challenge, aim, lambda n: set(challenge.aimed_at(n))),
        ],
    )
