"""The places where other features add to the making and fixing of a roll."""

from aplomb.app import Place, State
from aplomb.games.mechanics import RollChoice
from aplomb.model import Challenge, Character, LoggedRoll, Roll
from aplomb.ui import Child, Element

# The button that goes on to a scene's next step.
STEP_BUTTON: Place[[], Child] = Place()
# A character's roll choices from other features: before their own, and only under Other rolls.
LEADING_CHOICES: Place[[Character], list[RollChoice]] = Place()
FURTHER_CHOICES: Place[[Character], list[RollChoice]] = Place()
DETAIL_BUTTONS: Place[[LoggedRoll], Child] = Place()
FIX_BUTTONS: Place[[Roll], Child] = Place()
# What a player should know before they correct a roll.
FIX_HINTS: Place[[LoggedRoll], Child] = Place()


# Takes the total of this roll as the next round of its contest, if it has one.
ANSWER_HERE: Place[[Roll, Challenge], State | None] = Place()
CARD_BUTTONS: Place[[Roll], Element | None] = Place()
# What else follows when Fix gives a roll another owner or button. It gives the roll as it then is.
AFTER_NEW_CHOICE: Place[[LoggedRoll], LoggedRoll] = Place()
# Why a character cannot spend LUC just now, if they cannot.
LUCK_BARS: Place[[Character], str | None] = Place()
