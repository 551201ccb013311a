"""What roles add to the app."""

from dataclasses import replace

from aplomb.app import AFTER_ACTION, Feature, State, set_role
from aplomb.store import role


def _follow(state: State, before: State) -> State:
    """Make this the GM's phone, once its owner does what only a GM does."""
    if before.is_gm or state.is_gm:
        return state
    if state.table.secrecy.keeps_secrets and not before.table.secrecy.keeps_secrets:
        return set_role(state, is_gm=True)
    records = role.note_role(state.records, state.records.changed_since(before.records))
    return state if records is state.records else replace(state, records=records)


FEATURE = Feature(adds=[AFTER_ACTION.add(_follow, position=1)])
