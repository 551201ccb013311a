"""Getting things into and out of the phone: pasted links, the log, backups."""

from collections.abc import Iterator

from aplomb.table import backup, cards, export, log, records
from aplomb.table.actions import action
from aplomb.table.actions.challenge import open_link
from aplomb.table.actions.screen import back, deleting
from aplomb.table.model import Roll
from aplomb.table.pasted import find_link
from aplomb.table.state import LOG_PAGE, State, World
from aplomb.table.words import plural


@action
def open_pasted(state: State, world: World, text: str) -> State:
    return open_link(state, world, find_link(text))


@action
def filter_log(state: State, by: str, value: str) -> State:
    state = state.choosing(log_shown=LOG_PAGE)
    if by == "day":
        return state.choosing(log_day=int(value) if value else None)
    return state.choosing(log_character=value)


def filtered(state: State) -> Iterator[Roll]:
    return log.newest_first(state.shelf, state.choices.log_character, state.choices.log_day)


@action
def copy_log(state: State) -> State:
    entries = [f"{log.clock(roll.at)} {cards.as_text(roll)}" for roll in filtered(state)]
    return state.causing("copy", "\n\n".join(reversed(entries)))


@action
def export_log(state: State, world: World) -> State:
    name = log.clock(world.now, "aplomb-log-%Y-%m-%d.csv")
    return state.causing("download", name, "text/csv", export.as_csv([*filtered(state)][::-1]))


@action
def delete_roll(state: State, id: str) -> State:
    roll = state.shelf.need(Roll, id)
    return deleting(back(state), [records.key_of(roll)], f"Roll {roll.number} is deleted.")


@action
def clear_log(state: State) -> State:
    keys = [records.key_of(roll) for roll in filtered(state)]
    state = back(state).choosing(log_character="", log_day=None)
    return deleting(state, keys, f"{plural(len(keys), 'roll')} deleted.")


@action
def delete_unreadable(state: State, key: str) -> State:
    return deleting(state, [key], "The record is deleted.")


@action
def back_up(state: State, world: World) -> State:
    name = log.clock(world.now, "aplomb-backup-%Y-%m-%d.json")
    return state.causing("download", name, "application/json", backup.write(state.shelf))
