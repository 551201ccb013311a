"""Showing the GM their note for the step that is in play."""

from aplomb.app import State
from aplomb.features.scenes.playing import scene_position
from aplomb.features.scenes.sheets import NOTE_SHEET
from aplomb.model import Scene
from aplomb.ui import Element, SheetContent, button, draws, h, opens


def _note_in_play(state: State) -> str:
    """Give the note of the step in play. A player's phone shows none, even if it has one."""
    scene = state.records.get(Scene, state.table.scene)
    if not (scene and state.is_gm):
        return ""
    index, in_play = scene_position(state, scene)
    return scene.steps[index].note if in_play else ""


def note_buttons(state: State) -> list[Element]:
    """Draw the start of the note, if there is one, as a button that opens the whole of it."""
    note = _note_in_play(state)
    if not note:
        return []
    text = h("span", h("b", "Note"), " ", note, dir="auto", data_cut=True)
    return [button("gm-note", opens(NOTE_SHEET), text)]


@draws(NOTE_SHEET)
def _note_sheet(state: State) -> SheetContent:
    text = _note_in_play(state) or "This step has no note."
    return SheetContent("Your note", h("p.whole-note", text, dir="auto"))
