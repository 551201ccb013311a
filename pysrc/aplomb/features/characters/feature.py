"""What characters add to the app."""

from aplomb.app import Feature, State
from aplomb.features.characters import standing
from aplomb.features.characters.sheets import CHARACTERS_SHEET, OVERVIEW_SHEET
from aplomb.ui import TOP_BAR, Element, button, h, icon, opens


def _character_button(state: State) -> Element | None:
    """Draw the button that says who rolls, and how they stand. The Fight tab has a row for that."""
    if state.table.fighting:
        return None
    character = state.character
    title = character.title if character else "No character"
    name = h("span.drop", h("bdi", title, data_cut=True), icon("down"))
    if character is None:
        return button("who", opens(CHARACTERS_SHEET), name)
    figures = h("small", standing.describe_standing(state, character), data_cut=True)
    return button("who", opens(OVERVIEW_SHEET, character.id), name, " ", figures)


FEATURE = Feature(adds=[TOP_BAR.add(_character_button)])
