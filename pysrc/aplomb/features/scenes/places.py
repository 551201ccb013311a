"""The places where other features add to a scene's editor."""

from aplomb.app import Place
from aplomb.features.creatures.sheets import Destination
from aplomb.model import FightStep, Scene, Step
from aplomb.ui import Child

# What goes beside a step on a wide screen, in place of its chances, such as a fight's forecast.
STEP_OUTLOOK: Place[[Scene, Step], Child] = Place()
FIGHT_STEP_BUTTONS: Place[[FightStep, Destination], Child] = Place()  # under the step's foes
