"""The places where other features add to a scene's editor."""

from aplomb.app import Place
from aplomb.model import Scene, Step
from aplomb.ui import Child

# What goes beside a step on a wide screen, in place of its chances, such as a fight's forecast.
STEP_OUTLOOK: Place[[Scene, Step], Child] = Place()
