"""The places where other features add to the Roll tab and to the Challenge sheet."""

from aplomb.app import Place, Tap
from aplomb.model import Roll
from aplomb.ui import Child, Element

# What a tap on the challenge's title does, in place of opening the Challenge sheet.
TITLE_TAP: Place[[], Tap | None] = Place()
BESIDE_CHALLENGE: Place[[], Child] = Place()
# Before anything is rolled: what a step asks for, if it is more than one roll, and any buttons.
INSTRUCTIONS: Place[[], Child] = Place()
WELCOME_BUTTONS: Place[[], Child] = Place()
# A card for these rolls, in place of the first one's own.
CARD: Place[[list[Roll]], Element | None] = Place()
# A roll button that gets the top row to itself.
LEAD_BUTTON: Place[[], Element | None] = Place()
# In the Challenge sheet: at its top, among the kinds of attempt, and in the row at its foot.
CHALLENGE_TOP: Place[[], Child] = Place()
CHALLENGE_TILES: Place[[], Child] = Place()
CHALLENGE_FOOT: Place[[], Child] = Place()
