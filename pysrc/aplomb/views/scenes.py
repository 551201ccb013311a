"""Sheets for preparing scenes and stepping through them."""

from aplomb.table import records
from aplomb.table.actions import do
from aplomb.table.actions import scenes as act
from aplomb.table.actions.challenge import go_to_step, leave_scene
from aplomb.table.games import GAMES, describe
from aplomb.table.model import Scene
from aplomb.table.state import Arg, State
from aplomb.table.words import plural
from aplomb.views.challenge import target_chooser
from aplomb.views.menu import fault_hint
from aplomb.views.tree import h
from aplomb.views.widgets import Panel, button, hint, icon, item, options, row, sheet, text_field


def scenes(state: State) -> Panel:
    kept = state.shelf.all(Scene)
    playing = any(each.id == state.seat.scene for each in kept)
    items = [
        item(
            act.name_of(each),
            plural(len(each.challenges), "challenge"),
            sheet("scene", each.id),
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
            fault_hint(state, state.shelf.keys(records.prefix(Scene))),
        ],
    )


def scene(state: State, id: str) -> Panel:
    shown = state.shelf.need(Scene, id)
    steps = [
        row(
            item(
                f"{index + 1}. {describe(challenge)}",
                "Tap to play",
                do(go_to_step, id, index),
                (id, index) == (state.seat.scene, state.seat.step),
            ),
            button("narrow", sheet("step", id, index), "Edit", aria_label=f"Edit {index + 1}"),
            button(
                "narrow",
                do(act.move_step_up, id, index) if index else None,
                icon("up"),
                aria_label=f"Move {index + 1} up",
            ),
            button(
                "narrow",
                do(act.delete_step, id, index),
                icon("close"),
                aria_label=f"Delete {index + 1}",
            ),
        )
        for index, challenge in enumerate(shown.challenges)
    ]
    return Panel(
        "Scene",
        [
            text_field("Name", shown.name, "The sunken crypt", act.rename_scene, id),
            h("div.stack", steps),
            button("", do(act.add_step, id), "Add a challenge"),
            row(
                button("danger", do(act.delete_scene, id), "Delete scene"),
                button("primary", sheet("share-scene", id) if steps else None, "Share scene"),
            ),
        ],
    )


def step(state: State, id: str, index: int) -> Panel:
    challenge, edit = act.step_of(state.shelf.need(Scene, id), index), act.edit_step
    kinds: dict[Arg, str] = {key: kind.name for key, kind in GAMES[challenge.game].kinds.items()}
    return Panel(
        f"Challenge {index + 1}",
        [
            text_field("Label", challenge.label, "Lift the gate", edit, id, index, "label"),
            options("Kind", kinds, challenge.kind, edit, id, index, "kind"),
            None
            if challenge.kind == "defend"
            else target_chooser(challenge, edit, id, index, "target"),
        ],
    )
