"""Moving between views and sheets, and the small choices made in them."""

from aplomb.app.effects import Effect
from aplomb.app.sheets import OpenSheet
from aplomb.app.state import State, Unfolded
from aplomb.model.immutable import replace


def show_view(state: State, view: str) -> State:
    return replace(state, view=view, sheets=())


def open_sheet(state: State, opened: OpenSheet) -> State:
    return state.with_sheet(opened.sheet, *opened.args)


def go_back(state: State) -> State:
    """Close the top sheet, or else return to the table."""
    return replace(state, sheets=state.sheets[:-1]) if state.sheets else state.back_at_table()


def close_sheets(state: State) -> State:
    return replace(state, sheets=())


def dismiss_notice(state: State) -> State:
    return replace(state, notice=None)


def select(state: State, selection: object) -> State:
    """Keep a choice for as long as the tab is open."""
    return state.with_selection(selection)


def set_sheet_input(state: State, sheet_input: object) -> State:
    """Keep what has been entered in the open sheet, until another sheet is opened."""
    return state.with_sheet_input(sheet_input)


def request_effect(state: State, effect: Effect) -> State:
    return state.with_effect(effect)


def unfold(state: State) -> State:
    """Show every control, until the next link or step."""
    return state.with_selection(Unfolded(state.table.step))
