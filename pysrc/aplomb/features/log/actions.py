"""Getting things into and out of the phone: pasted links, the log, backups."""

from collections.abc import Iterator
from dataclasses import replace

from aplomb.app.effects import Download, Send
from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.features.log.export import as_csv
from aplomb.features.log.state import LogFilter
from aplomb.games import cards
from aplomb.model.rolls import ClearedRoll, LoggedRoll
from aplomb.model.words import plural
from aplomb.store import encoding, in_use, log


def filter_by_character(state: State, record_id: str) -> State:
    return state.with_selection(LogFilter(record_id, state.selection(LogFilter).day))


def filter_by_day(state: State, day: str) -> State:
    character_id = state.selection(LogFilter).character
    return state.with_selection(LogFilter(character_id, int(day) if day else None))


def chosen_day(state: State) -> int | None:
    """A day whose last roll has gone is no longer one to choose."""
    day = state.selection(LogFilter).day
    return day if day is not None and log.keys(state.records, day) else None


def filtered_rolls(state: State) -> Iterator[LoggedRoll]:
    return log.newest_first(state.records, state.selection(LogFilter).character, chosen_day(state))


def copy_log(state: State) -> State:
    entries = [
        f"{log.format_time(roll.at, '%Y-%m-%d %H:%M')} {cards.as_text(cards.read(roll))}"
        for roll in filtered_rolls(state)
    ]
    return state.with_effect(Send("\n\n".join(reversed(entries)), share=False))


def export_log(state: State) -> State:
    name = log.format_time(state.environment.now, "aplomb-log-%Y-%m-%d.csv")
    return state.with_effect(Download(name, "text/csv", as_csv([*filtered_rolls(state)][::-1])))


def clear_log(state: State) -> State:
    """Take rolls out of the log. No CP, task, countdown or fight changes."""
    cleared, needed = list(filtered_rolls(state)), in_use.roll_ids(state.records, state.table)
    changes: dict[str, str | None] = {encoding.key_of(roll): None for roll in cleared}
    for kept in state.records.all(ClearedRoll):
        if kept.id not in needed:
            changes[encoding.key_of(kept)] = None
    for roll in cleared:
        if roll.id in needed:
            kept = ClearedRoll(roll.id, roll)
            changes[encoding.key_of(kept)] = encoding.write(kept)
    state = replace(go_back(state), records=state.records.with_changes(changes))
    if not log.keys(state.records):
        state = state.with_table(last_roll_number=0)
    count = plural(len(cleared), "roll")
    state = state.with_selection(
        state.selection(LogFilter)._replace(character="", day=None)
    ).with_notice(f"Deleted: {count}.")
    return state.undoable("delete", f"deleting {count}", local=True)
