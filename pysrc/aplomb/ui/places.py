"""The places on the screen that features add to. The shell draws each."""

from collections.abc import Callable
from typing import NamedTuple

from aplomb.app import Place, State, Tap
from aplomb.model.immutable import immutable
from aplomb.ui.tree import Child, Element


class Tab(NamedTuple):
    """A tab at the foot of the screen."""

    name: str  # in small letters; it is also the name of its icon
    open: Tap
    draw: Callable[[State], Child] | None = None  # for a view that opens over the table


@immutable()
class TableView:
    """The card and the controls of a tab that rolls."""

    tab: str  # the name of that tab
    stage: Element
    controls: Element


TABS: Place[[], Tab | None] = Place()
TOP_BAR: Place[[], Child] = Place()
ABOVE_CARD: Place[[], Child] = Place()
# The buttons of what is under way, such as tasks, and then any button that manages them.
ONGOING: Place[[], list[Element]] = Place()
ONGOING_TOOLS: Place[[], Child] = Place()
TABLE: Place[[], TableView | None] = Place()
SIDE_PANEL: Place[[], Child] = Place()  # beside the card, on a wide screen
MENU_WARNINGS: Place[[], Child] = Place()
MENU_ENTRIES: Place[[], Child] = Place()
# The ways to keep what the browser has refused to save.
RESCUE_BUTTONS: Place[[], Child] = Place()
