"""Getting things into and out of the phone: pasted links, the log, backups."""

from collections.abc import Iterator
from dataclasses import replace

from aplomb.games import cards
from aplomb.model import Logged
from aplomb.model.rolls import ClearedRoll
from aplomb.model.words import plural
from aplomb.store import backup, in_use, records
from aplomb.table import export, log
from aplomb.table.actions.editing import deleting
from aplomb.table.actions.screen import back
from aplomb.table.effects import Download, Send
from aplomb.table.state import LOG_PAGE, State


def show_character(state: State, id: str) -> State:
    return state.choosing(log_character=id, log_shown=LOG_PAGE)


def show_day(state: State, day: str) -> State:
    return state.choosing(log_day=int(day) if day else None, log_shown=LOG_PAGE)


def chosen_day(state: State) -> int | None:
    """A day whose last roll has gone is no longer one to choose."""
    day = state.choices.log_day
    return day if day is not None and log.keys(state.shelf, day) else None


def filtered(state: State) -> Iterator[Logged]:
    return log.newest_first(state.shelf, state.choices.log_character, chosen_day(state))


def copy_log(state: State) -> State:
    entries = [
        f"{log.clock(roll.at, '%Y-%m-%d %H:%M')} {cards.as_text(cards.read(roll))}"
        for roll in filtered(state)
    ]
    return state.causing(Send("\n\n".join(reversed(entries)), share=False))


def export_log(state: State) -> State:
    name = log.clock(state.world.now, "aplomb-log-%Y-%m-%d.csv")
    return state.causing(Download(name, "text/csv", export.as_csv([*filtered(state)][::-1])))


def clear_log(state: State) -> State:
    """Take rolls out of the log. No CP, task, countdown or fight changes."""
    cleared, needed = list(filtered(state)), in_use.roll_ids(state.shelf, state.seat)
    changes: dict[str, str | None] = {records.key_of(roll): None for roll in cleared}
    for kept in state.shelf.all(ClearedRoll):
        if kept.id not in needed:
            changes[records.key_of(kept)] = None
    for roll in cleared:
        if roll.id in needed:
            kept = ClearedRoll(roll.id, roll)
            changes[records.key_of(kept)] = records.write(kept)
    state = replace(back(state), shelf=state.shelf.change(changes))
    if not log.keys(state.shelf):
        state = state.seated(counted=0)
    count = plural(len(cleared), "roll")
    state = state.choosing(log_character="", log_day=None).telling(f"Deleted: {count}.")
    return state.undoable("delete", f"deleting {count}", local=True)


def delete_unreadable(state: State, key: str) -> State:
    return deleting(state, [key], "a record")


def back_up(state: State) -> State:
    name = log.clock(state.world.now, "aplomb-backup-%Y-%m-%d.json")
    return state.causing(
        Download(name, "application/json", backup.write(state.shelf), is_backup=True)
    )
