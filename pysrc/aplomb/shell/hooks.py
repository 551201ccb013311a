"""Connecting each feature to the later ones, which it needs but may not import."""

from aplomb.app.state import State
from aplomb.features.characters.hooks import CharacterHooks
from aplomb.features.check.hooks import CheckHooks
from aplomb.features.fight import for_check as fight_for_check
from aplomb.features.fight import roster as fight_roster
from aplomb.features.fight import sheets as fight_sheets
from aplomb.features.links.opening import open_link
from aplomb.features.party import sheets as party_sheets
from aplomb.model.characters import Character
from aplomb.ui.sheets import opens
from aplomb.ui.tree import Child
from aplomb.ui.widgets import button, list_button


def _buttons_under_characters(state: State) -> Child:
    """Draw the ways from the list of characters to the party check and to the foes."""
    buttons = []
    if len(state.heroes) > 1:
        buttons.append(button("", opens(party_sheets.PARTY_SHEET), "Party check"))
    if state.records.keys("creature:") or any(character.foe for character in state.characters):
        buttons.append(button("", opens(fight_sheets.FIGHTERS_SHEET), "Foes"))
    return buttons


def _health_button(state: State, character: Character) -> Child:
    """Draw a saved character's health, as a button that leads to healing, first aid and rest."""
    if character.game != state.game.key or not state.records.get(Character, character.id):
        return None
    if not (state.game.has_fights and state.settings.counts_health):
        return None
    title = fight_roster.describe_state(state, character)
    return list_button("Health", title, opens(fight_sheets.FIGHTER_SHEET, character.id))


HOOKS = {
    CheckHooks: CheckHooks(fight=fight_for_check),
    CharacterHooks: CharacterHooks(
        open_link=open_link, more_buttons=_buttons_under_characters, health_button=_health_button
    ),
}
