"""What characters add to the app."""

from aplomb.app import AFTER_ACTION, Feature, State, do
from aplomb.features.characters import actions, standing
from aplomb.features.characters.sheets import CHARACTERS_SHEET, OVERVIEW_SHEET
from aplomb.games.mechanics import CharacterPoints
from aplomb.model import Character
from aplomb.ui import MENU_ENTRIES, TOP_BAR, Child, Element, button, h, icon, list_button, opens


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


def _remember_hero(state: State, before: State) -> State:
    """When the game changes, note the hero of the one that is left, and go back to the other's."""
    if state.game is before.game:
        return state
    found = (state.records.get(Character, each) for each in state.table.other_heroes)
    heroes = [hero for hero in found if hero and hero.game != before.game.key]
    ids = [hero.id for hero in heroes if hero.game != state.game.key]
    chosen = state.character or next((each for each in heroes if each.game == state.game.key), None)
    state = state.with_table(other_heroes=tuple(filter(None, (before.roller_id, *ids))))
    return state.with_table(character=chosen.id) if chosen else state


def _point_button(state: State) -> Child:
    if state.is_gm or not (state.character and state.game.mechanic(CharacterPoints)):
        return None
    take = do(actions.take_point, state.roller_id)
    return list_button("Add 1 CP", "When the GM says so", take)


FEATURE = Feature(
    adds=[
        TOP_BAR.add(_character_button),
        AFTER_ACTION.add(_remember_hero, position=-2),
        MENU_ENTRIES.add(_point_button),
    ]
)
