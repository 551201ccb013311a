"""What the Log tab does: filtering the rolls, and copying, exporting or deleting those it shows."""

from collections.abc import Iterator
from typing import NamedTuple

from aplomb.app import Download, Send, State, show_view
from aplomb.features.log.export import as_csv
from aplomb.games import card_text, cards
from aplomb.model import ClearedRoll, LoggedRoll, plural
from aplomb.model.immutable import replace
from aplomb.store import encoding, in_use, log

# How many rolls the log shows at first, and how many more each time that it is asked.
LOG_PAGE = 100


class LogFilter(NamedTuple):
    """Which rolls the log shows."""

    character: str = ""  # empty for everyone
    day: int | None = None  # the time at which the day starts; None for every day
    rolls_shown: int = LOG_PAGE


def show_log(state: State) -> State:
    """Show the Log tab, which always opens at its first page."""
    first_page = state.selection(LogFilter)._replace(rolls_shown=LOG_PAGE)
    return show_view(state.with_selection(first_page), "log")


def filter_by_character(state: State, character_id: str) -> State:
    """Show only one character's rolls. An empty id shows everyone's."""
    return state.with_selection(LogFilter(character_id, state.selection(LogFilter).day))


def filter_by_day(state: State, day: str) -> State:
    """Show only one day's rolls. `day` is the time of its start in digits, or empty for all."""
    character_id = state.selection(LogFilter).character
    return state.with_selection(LogFilter(character_id, int(day) if day else None))


def chosen_day(state: State) -> int | None:
    """Give the start of the day that the log is filtered to, if that day still has any rolls."""
    day = state.selection(LogFilter).day
    return day if day is not None and log.keys(state.records, day) else None


def filtered_rolls(state: State) -> Iterator[LoggedRoll]:
    """Give the rolls that pass the log's filters, newest first."""
    return log.newest_first(state.records, state.selection(LogFilter).character, chosen_day(state))


def copy_log(state: State) -> State:
    """Copy the filtered rolls as text, oldest first."""
    entries = [
        f"{log.format_time(roll.at, '%Y-%m-%d %H:%M')} {card_text.as_text(cards.read(roll))}"
        for roll in filtered_rolls(state)
    ]
    return state.with_effect(Send("\n\n".join(reversed(entries)), share=False))


def export_log(state: State) -> State:
    """Download the filtered rolls as a CSV file, oldest first."""
    name = log.format_time(state.environment.now, "aplomb-log-%Y-%m-%d.csv")
    rolls = list(filtered_rolls(state))
    return state.with_effect(Download(name, "text/csv", as_csv(reversed(rolls))))


def clear_log(state: State) -> State:
    """Take the filtered rolls out of the log, without changing any CP, task, countdown or fight.

    A roll that something still depends on is kept out of sight, as a `ClearedRoll`.
    """
    rolls = list(filtered_rolls(state))
    needed_ids = in_use.roll_ids(state.records, state.table)
    changes: dict[str, str | None] = {encoding.key_of(roll): None for roll in rolls}
    for cleared in state.records.all(ClearedRoll):
        if cleared.id not in needed_ids:
            changes[encoding.key_of(cleared)] = None
    for roll in rolls:
        if roll.id in needed_ids:
            cleared = ClearedRoll(roll.id, roll)
            changes[encoding.key_of(cleared)] = encoding.write(cleared)
    state = replace(state, sheets=(), records=state.records.with_changes(changes))
    if not log.keys(state.records):
        state = state.with_table(last_roll_number=0)
    state = state.with_selection(state.selection(LogFilter)._replace(character="", day=None))
    count = plural(len(rolls), "roll")
    state = state.with_notice(f"Deleted: {count}.")
    return state.undoable("delete", f"deleting {count}", local=True)
