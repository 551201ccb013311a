"""What roles add to the app."""

from aplomb.app import AFTER_ACTION, Feature, State, set_role
from aplomb.features.characters.places import EDITOR_FIELDS
from aplomb.features.roles import choosing
from aplomb.features.rolling.places import LUCK_BARS
from aplomb.features.rolling.state import shown_card
from aplomb.model import Character
from aplomb.model.immutable import replace
from aplomb.store import role
from aplomb.ui import Child


def _follow(state: State, before: State) -> State:
    """Make this the GM's phone, once its owner does what only a GM does."""
    if before.is_gm or state.is_gm:
        return state
    starts_secrets = state.table.secrecy.keeps_secrets and not before.table.secrecy.keeps_secrets
    if starts_secrets or (len(state.new_rolls) > 1 and shown_card(state).party):
        return set_role(state, is_gm=True)
    records = role.note_role(state.records, state.records.changed_since(before.records))
    return state if records is state.records else replace(state, records=records)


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
        LUCK_BARS.add(_why_no_luck),
        EDITOR_FIELDS.add(_who_rolls),
    ]
)
