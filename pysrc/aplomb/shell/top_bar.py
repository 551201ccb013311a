"""The bar at the top of the screen: what the features put there, Update, Undo and the menu."""

from aplomb.app import State, StorageUse, do
from aplomb.app.drafts import all_drafts
from aplomb.app.undo import redo, undo
from aplomb.features.rolling.state import card_is_current
from aplomb.shell.sheets import MENU_SHEET, UPDATE_SHEET
from aplomb.store.undo import history
from aplomb.ui import TOP_BAR, Child, Element, button, h, icon, opens

_STATUS = {"ready": "Ready offline", "unavailable": "Online only", "failed": "Not yet offline"}


def ask_to_update(state: State) -> State:
    """Update the app; but ask first if the reload would lose unsaved records or typed text."""
    has_typed_text = any(draft.text.strip() for draft in all_drafts(state).values())
    if state.records.pending or has_typed_text:
        return state.with_sheet(UPDATE_SHEET)
    return state.with_effect("update")


def undo_buttons(state: State, since: int = -1) -> Child:
    """Draw Undo, if what it would take back was done after the time `since`.

    Straight after an Undo or a Redo, draw Redo too. Both then keep their places even if they have
    nothing to do, so that one tap too many lands on nothing else.
    """
    redo_button = undo_button = None
    if state.reversed_label and state.redos:
        text = [h("b", "Redo"), " ", h("small", state.redos[-1].label.short)]
        redo_button = button("quiet.undo", do(redo), text)
    elif state.reversed_label:
        redo_button = button("quiet.undo", None, h("b", "Redo"))
    entry = history.next_to_undo(state.history, state.tab)
    if entry and entry.at > since:
        text = [h("b", "Undo"), " ", h("small", entry.label.short)]
        undo_button = button("quiet.undo", do(undo), text, title=f"Undo {entry.label.long}")
    elif state.reversed_label:
        undo_button = button("quiet.undo", None, h("b", "Undo"))
    return [h("span.slot", redo_button), h("span.slot", undo_button)]


def _menu_button(state: State) -> Element:
    """Draw the menu's button, which warns if the app is not saving or cannot work offline.

    Until this phone's first roll, it also says when the app is ready offline.
    """
    if state.records.pending:
        status = h("small.warn", "Not saving")
    elif state.selection(StorageUse).is_high and not state.device.update:
        status = h("small.warn", "Filling up")
    else:
        offline = state.device.offline
        is_old_news = offline == "ready" and state.table.last_roll_number
        # The Update button takes the room that the status would have.
        selector = "small.unseen" if state.device.update else "small"
        status = h(selector, "" if is_old_news else _STATUS.get(offline, ""))
    return button("menu", opens(MENU_SHEET), h("span.unseen", "Menu "), status, icon("bars"))


def top_bar(state: State) -> Element:
    update = button("update", do(ask_to_update), "Update") if state.device.update else None
    latest = history.next_to_undo(state.history, state.tab)
    # A player who has only opened a link has nothing to take back, unless a notice says so.
    is_fresh = state.is_folded and not (state.notice or card_is_current(state))
    is_only_link = is_fresh and latest and latest.label.short in ("link", "roll")
    return h(
        "header.top",
        h("h1.unseen", "Aplomb"),
        TOP_BAR.ask(state),
        h("span.slot", update),
        undo_buttons(state, since=latest.at if latest and is_only_link else -1),
        _menu_button(state),
    )
