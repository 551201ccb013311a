"""What roles add to the app."""

from dataclasses import replace

from aplomb.app import AFTER_ACTION, Feature, State, do, set_role
from aplomb.features.characters import actions as characters_actions
from aplomb.features.characters.places import EDITOR_FIELDS
from aplomb.features.roles import choosing
from aplomb.features.rolling.places import LUCK_BARS
from aplomb.features.rolling.state import shown_card
from aplomb.games.mechanics import CharacterPoints
from aplomb.model import Character
from aplomb.store import role
from aplomb.ui import MENU_ENTRIES, Child, list_button


def _follow(state: State, before: State) -> State:
    """Make this the GM's phone, once its owner does what only a GM does."""
    if before.is_gm or state.is_gm:
        return state
    starts_secrets = state.table.secrecy.keeps_secrets and not before.table.secrecy.keeps_secrets
    if starts_secrets or (len(state.new_rolls) > 1 and shown_card(state).party):
        return set_role(state, is_gm=True)
    records = role.note_role(state.records, state.records.changed_since(before.records))
    return state if records is state.records else replace(state, records=records)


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
    take = do(characters_actions.take_point, state.roller_id)
    return list_button("Add 1 CP", "When the GM says so", take)


def _why_no_luck(state: State, hero: Character) -> str | None:
    return (
        f"{hero.title} spends LUC on their own phone." if state.is_kept_elsewhere(hero.id) else None
    )


def _who_rolls(state: State, character: Character) -> Child:
    is_saved = state.records.get(Character, character.id)
    return choosing.who_rolls_field(state, character) if is_saved else None


FEATURE = Feature(
    adds=[
        AFTER_ACTION.add(_follow, position=1),
        AFTER_ACTION.add(_remember_hero, position=-2),
        MENU_ENTRIES.add(_point_button),
        LUCK_BARS.add(_why_no_luck),
        EDITOR_FIELDS.add(_who_rolls),
    ]
)
