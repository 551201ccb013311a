"""What the log adds to the app."""

from aplomb.app import Feature, State, do
from aplomb.features.log import actions, sheets, view
from aplomb.games.mechanics import CharacterPoints
from aplomb.ui import MENU_ENTRIES, SIDE_PANEL, TABS, Child, Tab, list_button, opens

_TAB = Tab("log", do(lambda state: actions.show_log(state)), lambda state: view.log_view(state))


def _evening_button(state: State) -> Child:
    detail = "How it went"
    if state.game.mechanic(CharacterPoints):
        detail = "A CP for each hero" if state.is_gm else "A CP for your hero"
    return list_button("End the evening", detail, opens(sheets.EVENING_SHEET))


FEATURE = Feature(
    adds=[
        TABS.add(lambda _: _TAB, position=1),
        SIDE_PANEL.add(lambda state: view.latest_rolls(state), position=1),
        MENU_ENTRIES.add(_evening_button),
    ]
)
