"""The tabs at the foot of the screen, and the actions that switch between them."""

from functools import lru_cache
from typing import get_args

from aplomb.app.navigation import show_view
from aplomb.app.state import State, View
from aplomb.app.taps import do
from aplomb.features.check.state import ChosenRoll, with_check
from aplomb.features.fight.attack import setup as fight_setup
from aplomb.features.log.state import LOG_PAGE, LogFilter
from aplomb.features.odds.state import OddsSubject
from aplomb.games.catalogue import kind_of
from aplomb.ui.tree import Element, h
from aplomb.ui.widgets import button, icon

VIEWS: tuple[View, ...] = get_args(View)


def show_tab(state: State, view: View) -> State:
    """Show a view. The log always opens at its first page."""
    first_page = state.selection(LogFilter)._replace(rolls_shown=LOG_PAGE)
    return show_view(state.with_selection(first_page), view)


def show_table(state: State, fighting: bool) -> State:
    """Show the Fight tab or the Roll tab."""
    if fighting != state.table.fighting:
        state = with_check(state.with_table(fighting=fighting), plain_roll="")
        state = state.with_selection(ChosenRoll()).with_selection(OddsSubject())
    if fighting and kind_of(state.table.challenge).is_for_fights:
        state = fight_setup.aim_at_link_number(state)
    return show_tab(state, "roll")


@lru_cache(maxsize=16)
def tab_bar(current: str, has_fights: bool) -> Element:
    """Draw the tabs. Roll and Fight are both the "roll" view; every other view has its own."""
    taps = {"roll": do(show_table, False)}
    if has_fights:
        taps["fight"] = do(show_table, True)
    taps |= {view: do(show_tab, view) for view in VIEWS if view != "roll"}
    tabs = []
    for name, tap in taps.items():
        label = [icon(name), name.title()]
        tabs.append(button("", tap, label, aria_current=name == current or None, data_tab=name))
    return h("nav.tabs", tabs, aria_label="Views")
