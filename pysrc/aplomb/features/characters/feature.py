"""What characters add to the app."""

from aplomb.app import Feature, State
from aplomb.features.characters.sheets import CHARACTERS_SHEET
from aplomb.ui import TOP_BAR, Element, button, h, icon, opens


def _character_button(state: State) -> Element | None:
    """Draw the button that chooses who rolls. The Fight tab has its own row for that."""
    if state.table.fighting:
        return None
    name = state.character.title if state.character else "No character"
    return button("drop.who", opens(CHARACTERS_SHEET), h("bdi", name, data_cut=True), icon("down"))


FEATURE = Feature(adds=[TOP_BAR.add(_character_button)])
