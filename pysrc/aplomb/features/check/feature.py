"""What the Roll tab adds to the app."""

from aplomb.app import Feature, State, do
from aplomb.features.check.controls import roll_controls
from aplomb.features.check.sheets import GAME_SHEET
from aplomb.features.check.stage import challenge_line, roll_stage
from aplomb.features.rolling.challenge import show_table
from aplomb.ui import (
    ABOVE_CARD,
    TABLE,
    TABS,
    TOP_BAR,
    Element,
    Tab,
    TableView,
    button,
    h,
    icon,
    opens,
)

_TAB = Tab("roll", do(show_table, False))


def _game_button(state: State) -> Element | None:
    if state.is_folded or state.is_running_a_fight:
        return None
    return button("drop.game", opens(GAME_SHEET), h("span", state.game.short_name), icon("down"))


FEATURE = Feature(
    adds=[
        TABS.add(lambda _: _TAB, position=-2),
        TOP_BAR.add(_game_button),
        ABOVE_CARD.add(challenge_line),
        # It comes last, as the table to show if no other is in use.
        TABLE.add(
            lambda state: TableView("roll", roll_stage(state), roll_controls(state)), position=1
        ),
    ]
)
