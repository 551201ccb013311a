"""Moving between views and sheets, and the small choices made in them."""

from dataclasses import replace

from aplomb.games.catalogue import kind_of
from aplomb.table import sheets
from aplomb.table.effects import Effect
from aplomb.table.sheets import Opened
from aplomb.table.state import LOG_PAGE, Choices, State, View


def show(state: State, view: View) -> State:
    return replace(state, view=view, sheets=()).choosing(log_shown=LOG_PAGE)


def show_table(state: State, fighting: bool) -> State:
    if fighting != state.seat.fighting:
        state = state.seated(fighting=fighting, damage="").choosing(
            odds_pick=None, odds_of_attack=None
        )
    if fighting and kind_of(state.seat.challenge).fights:
        from aplomb.table.actions.fighting import carry_over  # not needed at start-up

        state = carry_over(state)
    return show(state, "roll")


def open_sheet(state: State, opened: Opened) -> State:
    return state.opening(opened.sheet, *opened.args)


def back(state: State) -> State:
    """Close the top sheet, or else return to the table."""
    return replace(state, sheets=state.sheets[:-1]) if state.sheets else state.at_table()


def close_sheets(state: State) -> State:
    return replace(state, sheets=())


def dismiss(state: State) -> State:
    return replace(state, notice=None)


def choose(state: State, choices: Choices) -> State:
    return replace(state, choices=choices)


def ask_page(state: State, effect: Effect) -> State:
    return state.causing(effect)


def ask_to_update(state: State) -> State:
    """Updating reloads the page, which loses whatever is only in this tab."""
    unsaved = state.shelf.pending or any(draft.text.strip() for draft in state.drafts.values())
    return state.opening(sheets.UPDATE) if unsaved else state.causing("update")
