"""Undo and Redo. Each puts the records back as an entry says, and can itself be reversed."""

from aplomb.app.effects import Announce
from aplomb.app.state import State
from aplomb.model import Roll
from aplomb.model.immutable import replace
from aplomb.store import encoding
from aplomb.store.undo import history, reverting
from aplomb.store.undo.history import UndoEntry


def _apply_entry(state: State, entry: UndoEntry) -> tuple[State, UndoEntry | None]:
    """Put the records and the table back as an entry says. Also give the opposite entry."""
    now, token = state.environment.now, state.environment.token
    records = reverting.earlier_records(state.records, entry, now, token)
    table = reverting.earlier_table(state.table, entry)
    reverse = history.make_entry(entry.label, now, (state.records, records), (state.table, table))
    return replace(state, records=records, table=table), reverse


def _report(state: State, verb: str, entry: UndoEntry) -> State:
    """Say what was undone or redone. If the card shows it, no notice takes up the card's room."""
    state = replace(state, reversed_label=entry.label)
    text = f"{verb}: {entry.label.long}."
    if reverting.damaged_keys(state.records, entry):
        return state.with_notice(
            f"{text} A record that cannot be read was left as it is.", alert=True
        )
    is_card_visible = state.view == "roll" and not state.sheets
    if is_card_visible and any(
        key.startswith(encoding.key_prefix(Roll)) for key in entry.reversals
    ):
        return state.with_effect(Announce(text))
    return state.with_notice(text)


def undo(state: State) -> State:
    entry = history.next_to_undo(state.history, state.tab)
    if entry is None:
        return state
    index = state.history.index(entry)
    earlier, later = state.history[:index], state.history[index + 1 :]
    state, reverse = _apply_entry(state, history.without_later_changes(entry, later))
    redos = history.add(state.redos, reverse, state.tab)
    # The later entries were made before this Undo, so putting back their old texts would lose it.
    entries = earlier + history.mark_sent(later)
    return _report(replace(state, history=entries, redos=redos), "Undone", entry)


def redo(state: State) -> State:
    if not state.redos:
        return state
    entry = state.redos[-1]
    state, reverse = _apply_entry(state, entry)
    entries = history.add(state.history, reverse, state.tab)
    return _report(replace(state, history=entries, redos=state.redos[:-1]), "Redone", entry)
