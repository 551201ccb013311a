"""Moving between views and sheets, and the small choices made in them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from aplomb.table.actions import action
from aplomb.table.state import LOG_PAGE, Arg, Entry, Sheet, State, World


@action
def show(state: State, view: str) -> State:
    return replace(state, view=view, sheets=()).choosing(log_shown=LOG_PAGE)


@action
def open_sheet(state: State, name: str, *args: Arg) -> State:
    return replace(state, sheets=(*state.sheets, Sheet(name, args)), entry=Entry())


@action
def back(state: State) -> State:
    """Close the top sheet, or else return to the table."""
    return replace(state, sheets=state.sheets[:-1]) if state.sheets else state.at_table()


@action
def close_sheets(state: State) -> State:
    return replace(state, sheets=())


@action
def dismiss(state: State) -> State:
    return replace(state, notice=None)


@action
def choose(state: State, name: str, value: Arg) -> State:
    return state.choosing(**{name: value})


@action
def set_setting(state: State, world: World, name: str, value: str | bool) -> State:
    changes: dict[str, Any] = {name: value}
    return state.saving(replace(state.settings, **changes, changed=world.now))


@action
def ask_page(state: State, effect: str, *args: str) -> State:
    return state.causing(effect, *args)


def deleting(state: State, keys: Sequence[str], told: str) -> State:
    undo = {key: state.shelf.text(key) for key in keys}
    return replace(state, shelf=state.shelf.change(dict.fromkeys(keys))).telling(told, undo=undo)


def undoable(before: State, after: State, key: str, told: str) -> State:
    """Offer to put one record back as it was."""
    return after.telling(told, undo={key: before.shelf.text(key)})


@action
def undo(state: State) -> State:
    if not (state.notice and state.notice.undo):
        return state
    return replace(state, shelf=state.shelf.change(state.notice.undo)).telling("Undone.")
