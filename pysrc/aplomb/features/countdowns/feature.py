"""What countdowns add to the app."""

from aplomb.app import Feature, State
from aplomb.features.check.places import CHALLENGE_TILES, INSTRUCTIONS
from aplomb.features.countdowns import sheets, views
from aplomb.games.catalogue import check_countdown_spec
from aplomb.games.mechanics import Countdowns
from aplomb.model import CountdownStep, countdown
from aplomb.store.kinds import RecordKind
from aplomb.ui import (
    MENU_ENTRIES,
    ONGOING,
    ONGOING_TOOLS,
    Child,
    button,
    h,
    icon,
    list_button,
    opens,
)


def _has_countdowns(state: State) -> bool:
    return bool(state.game.mechanic(Countdowns) and state.records.keys("countdown:"))


def _list_button(state: State) -> Child:
    if not state.game.mechanic(Countdowns):
        return None
    return list_button("Countdowns", "A pool that runs out.", opens(sheets.COUNTDOWNS_SHEET))


def _manage_button(state: State) -> Child:
    if not _has_countdowns(state):
        return None
    return button("tool", opens(sheets.COUNTDOWNS_SHEET), icon("dots"), aria_label="Countdowns")


def _instructions(state: State) -> Child:
    return (
        h("p", "Tap the countdown once a turn.") if isinstance(state.step, CountdownStep) else None
    )


FEATURE = Feature(
    records=[
        RecordKind(
            "countdown", lambda: countdown.Countdown, lambda each: check_countdown_spec(each.spec)
        )
    ],
    adds=[
        ONGOING.add(lambda state: views.countdown_buttons(state) if _has_countdowns(state) else []),
        ONGOING_TOOLS.add(_manage_button),
        MENU_ENTRIES.add(_list_button),
        CHALLENGE_TILES.add(_list_button),
        INSTRUCTIONS.add(_instructions),
    ],
)
