"""Undo and Redo. Each puts the records back as an entry says, and can itself be reversed."""

from dataclasses import replace

from aplomb.app.effects import Say
from aplomb.app.state import State
from aplomb.model.rolls import Roll
from aplomb.store import encoding, history
from aplomb.store.history import UndoEntry


def _go_back(state: State, entry: UndoEntry) -> tuple[State, UndoEntry | None]:
    _, now, token = state.environment
    records = history.earlier_records(state.records, entry, now, token)
    table = history.earlier_seat(state.table, entry)
    reverse = history.record(entry.label, now, (state.records, records), (state.table, table))
    return replace(state, records=records, table=table), reverse


def _report(state: State, verb: str, entry: UndoEntry) -> State:
    """Say what was done. A change to a roll shows on the card, which needs the room more."""
    state, text = replace(state, offers_redo=True), f"{verb}: {entry.label.long}."
    is_on_show = state.view == "roll" and not state.sheets
    if is_on_show and any(key.startswith(encoding.key_prefix(Roll)) for key in entry.records):
        return state.with_effect(Say(text))
    return state.with_notice(text)


def undo(state: State) -> State:
    entry = history.next_to_undo(state.history, state.tab)
    if entry is None:
        return state
    place = state.history.index(entry)
    earlier, later = state.history[:place], state.history[place + 1 :]
    state, reverse = _go_back(state, history.sparing(entry, later))
    redos = history.add(state.redos, reverse, state.tab)
    return _report(replace(state, history=earlier + later, redos=redos), "Undone", entry)


def redo(state: State) -> State:
    if not state.redos:
        return state
    entry, rest = state.redos[-1], state.redos[:-1]
    state, reverse = _go_back(state, entry)
    entries = history.add(state.history, reverse, state.tab)
    return _report(replace(state, history=entries, redos=rest), "Redone", entry)
