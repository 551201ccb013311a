"""Undo and Redo. Each puts the records back as an entry says, and can itself be reversed."""

from dataclasses import replace

from aplomb.model import Roll, Setup
from aplomb.store import history, records
from aplomb.store.history import Entry
from aplomb.table.effects import Say
from aplomb.table.state import State


def _go_back(state: State, entry: Entry) -> tuple[State, Entry | None]:
    _, now, token = state.world
    shelf = history.earlier_records(state.shelf, entry, now, token)
    seat = history.earlier_seat(state.seat, entry)
    reverse = history.record(entry.label, now, (state.shelf, shelf), (state.seat, seat))
    return replace(state, shelf=shelf, seat=seat), reverse


def _report(state: State, verb: str, entry: Entry) -> State:
    """Say what was done. A change to a roll shows on the card, which needs the room more."""
    state, text = replace(state, offers_redo=True), f"{verb}: {entry.label.long}."
    is_on_show = state.view == "roll" and not state.sheets
    if is_on_show and any(key.startswith(records.prefix(Roll)) for key in entry.records):
        return state.causing(Say(text))
    return state.telling(text)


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


def _is_set_up_afresh(state: State, path: list[str]) -> bool:
    """Say whether the character whom a field of the seat names has something new set up."""
    game, _, character = path[1].partition(" ")
    if path[0] == "attacks":
        return any((each.game, each.character) == (game, character) for each in state.seat.attacks)
    return replace(state.setup_of(character), help=()) != Setup()


def give_back_setup(state: State, deleted: set[str]) -> State:
    """If the deleted rolls were the latest, give back the help and adjustments that they used."""
    deleted_keys = {records.prefix(Roll) + roll_id for roll_id in deleted}
    for entry in reversed(state.history):
        made = {
            key
            for key, way_back in entry.records.items()
            if way_back is None and key.startswith(records.prefix(Roll))
        }
        if not made <= deleted_keys:
            break
        if made:
            setups = [
                (path, value)
                for path, value in entry.seat
                if path[0] in ("setups", "attacks") and not _is_set_up_afresh(state, path)
            ]
            state = replace(
                state, seat=history.earlier_seat(state.seat, entry._replace(seat=setups))
            )
    return state
