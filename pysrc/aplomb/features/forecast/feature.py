"""What the forecast adds to the app."""

from aplomb.app import Feature, State
from aplomb.features.creatures.sheets import THE_FIGHT, Destination
from aplomb.features.fight.places import FIGHTERS_BUTTONS
from aplomb.features.forecast.sheets import FORECAST_SHEET
from aplomb.features.scenes.places import FIGHT_STEP_BUTTONS
from aplomb.ui import Child, button, opens


def _forecast_button(state: State, destination: Destination, *, has_foes: bool) -> Child:
    is_shown = state.is_gm and has_foes
    return button("", opens(FORECAST_SHEET, destination), "Forecast") if is_shown else None


FEATURE = Feature(
    adds=[
        FIGHTERS_BUTTONS.add(
            lambda state: _forecast_button(
                state, THE_FIGHT, has_foes=any(each.foe for each in state.fighters)
            )
        ),
        FIGHT_STEP_BUTTONS.add(
            lambda state, step, where: _forecast_button(state, where, has_foes=bool(step.foes))
        ),
    ]
)
