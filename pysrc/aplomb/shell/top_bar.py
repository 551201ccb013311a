from aplomb.app.drafts import all_drafts
from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.app.undo import redo, undo
from aplomb.features.characters.sheets import CHARACTERS_SHEET
from aplomb.shell.sheets import GAME_SHEET, MENU_SHEET, UPDATE_SHEET
from aplomb.store import history
from aplomb.ui.sheets import opens
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button, icon

_STATUS = {"ready": "Ready offline", "unavailable": "Online only", "failed": "Not yet offline"}


def undo_buttons(state: State, since: int = -1) -> Child:
    """Draw Undo, if what it would take back was done after `since`; and Redo, just after it."""
    entry = history.next_to_undo(state.history, state.tab)
    redo_button = None
    if state.offers_redo and state.redos:
        words = h("b", "Redo"), " ", h("small", state.redos[-1].label.short)
        redo_button = button("quiet.undo", do(redo), words)
    elif state.offers_redo:  # both keep their places, so that one tap too many does nothing
        redo_button = button("quiet.undo", None, h("b", "Redo"))
    if entry and entry.at > since:
        words = h("b", "Undo"), " ", h("small", entry.label.short)
        undo_button: Element | None = button(
            "quiet.undo", do(undo), words, title=f"Undo {entry.label.long}"
        )
    else:
        undo_button = button("quiet.undo", None, h("b", "Undo")) if redo_button else None
    return [h("span.slot", redo_button), h("span.slot", undo_button)]


def top_bar(state: State, turns: Child) -> Element:
    character, device = state.character, state.device
    who = character.title if character else "No character"
    status = "Not saving" if state.records.pending else _STATUS.get(device.offline, "")
    status_look = "small.unseen" if device.update else "small"  # Update takes its room
    update = button("update", do(ask_to_update), "Update") if device.update else None
    return h(
        "header.top",
        h("h1.unseen", "Aplomb"),
        button("drop.game", opens(GAME_SHEET), h("span", state.game.short_name), icon("down")),
        turns
        or button("drop.who", opens(CHARACTERS_SHEET), h("bdi", who, data_cut=True), icon("down")),
        h("span.slot", update),
        undo_buttons(state),
        button(
            "menu",
            opens(MENU_SHEET),
            h("span.unseen", "Menu "),
            h("small.warn" if state.records.pending else status_look, status),
            icon("bars"),
        ),
    )


def ask_to_update(state: State) -> State:
    """Updating reloads the page, which loses whatever is only in this tab."""
    unsaved = state.records.pending or any(
        draft.text.strip() for draft in all_drafts(state).values()
    )
    return state.with_sheet(UPDATE_SHEET) if unsaved else state.with_effect("update")
