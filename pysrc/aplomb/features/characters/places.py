"""The places where other features add to the list of characters, and to the editor."""

from aplomb.app import Place
from aplomb.model import Character
from aplomb.ui import Child

LIST_BUTTONS: Place[[], Child] = Place()


EDITOR_FIELDS: Place[[Character], Child] = Place()


# The buttons at the foot of the editor, in place of the usual ones.
CLOSING_BUTTONS: Place[[Character], Child] = Place()
