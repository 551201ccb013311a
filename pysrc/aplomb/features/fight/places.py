"""The places where other features add to the fight's sheets."""

from aplomb.app import Place
from aplomb.ui import Child

FIGHTERS_BUTTONS: Place[[], Child] = Place()  # above the roster
