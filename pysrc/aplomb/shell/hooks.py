"""Connecting each feature to the later ones, which it needs but may not import."""

from aplomb.app.state import State
from aplomb.features.characters.hooks import CharacterHooks
from aplomb.features.check.hooks import CheckHooks
from aplomb.features.fight import for_check as fight_for_check
from aplomb.features.fight import sheets as fight_sheets
from aplomb.features.links.opening import open_link
from aplomb.features.party import sheets as party_sheets
from aplomb.ui.sheets import opens
from aplomb.ui.tree import Child
from aplomb.ui.widgets import button


def _buttons_under_characters(state: State) -> Child:
    """Draw the ways from the list of characters to the party check and to the foes."""
    buttons = []
    if len(state.heroes) > 1:
        buttons.append(button("", opens(party_sheets.PARTY_SHEET), "Party check"))
    if state.records.keys("creature:") or any(character.foe for character in state.characters):
        buttons.append(button("", opens(fight_sheets.FIGHTERS_SHEET), "Foes"))
    return buttons


HOOKS = {
    CheckHooks: CheckHooks(fight=fight_for_check),
    CharacterHooks: CharacterHooks(open_link=open_link, more_buttons=_buttons_under_characters),
}
