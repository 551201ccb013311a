"""What the forecast adds to the app."""

from aplomb.app import Feature, State
from aplomb.features.creatures.sheets import THE_FIGHT, Destination
from aplomb.features.fight.places import FIGHTERS_BUTTONS
from aplomb.features.forecast.sheets import FORECAST_SHEET
from aplomb.features.scenes.places import FIGHT_STEP_BUTTONS, STEP_OUTLOOK
from aplomb.model import FightStep, Scene, Step
from aplomb.ui import Child, button, opens


def _forecast_button(state: State, destination: Destination, label: str | None = None) -> Child:
    tap = opens(FORECAST_SHEET, destination)
    return button("", tap, "Forecast", aria_label=label) if state.is_gm else None


def _for_the_fight(state: State) -> Child:
    return _forecast_button(state, THE_FIGHT) if any(each.foe for each in state.fighters) else None


def _in_a_step(state: State, step: FightStep, destination: Destination) -> Child:
    return _forecast_button(state, destination) if step.foes else None


def _beside_a_step(state: State, scene: Scene, step: Step) -> Child:
    if not (isinstance(step, FightStep) and step.foes):
        return None
    index = scene.steps.index(step)
    return _forecast_button(state, Destination(scene.id, index), f"Forecast step {index + 1}")


FEATURE = Feature(
    adds=[
        FIGHTERS_BUTTONS.add(_for_the_fight),
        FIGHT_STEP_BUTTONS.add(_in_a_step),
        STEP_OUTLOOK.add(_beside_a_step),
    ]
)
