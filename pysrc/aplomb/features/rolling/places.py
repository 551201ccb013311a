"""The places where other features add to the making and fixing of a roll."""

from aplomb.app import Place
from aplomb.games.mechanics import RollChoice
from aplomb.model import Character, LoggedRoll, Roll
from aplomb.ui import Child

# The button that goes on to a scene's next step.
STEP_BUTTON: Place[[], Child] = Place()
# A character's roll choices from other features: before their own, and only under Other rolls.
LEADING_CHOICES: Place[[Character], list[RollChoice]] = Place()
FURTHER_CHOICES: Place[[Character], list[RollChoice]] = Place()
DETAIL_BUTTONS: Place[[LoggedRoll], Child] = Place()
FIX_BUTTONS: Place[[Roll], Child] = Place()
# What a player should know before they correct a roll.
FIX_HINTS: Place[[LoggedRoll], Child] = Place()
