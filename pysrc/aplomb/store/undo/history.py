"""What Undo needs: for each thing done on this phone, what it changed. `reverting` puts it back."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from aplomb.model import TableState
from aplomb.store import changes, encoding, long_lists, schema
from aplomb.store.records import Records

_MAX_ENTRIES = 50
# These fields of the table only make sense together.
_WHAT_IS_ON_THE_TABLE = (("challenge",), ("on_table",), ("is_on_step",))


class UndoLabel(NamedTuple):
    """What an action is called on the Undo button, and in the notice after it."""

    short: str
    long: str
    # Whether it only brought records to this phone or cleared them off it. Undoing it must then
    # leave no trace that a later merge could carry to another phone.
    local: bool = False


class UndoEntry(NamedTuple):
    """How to reverse one action. A changed field is kept as the list `[path, old value]`."""

    label: UndoLabel
    at: int
    # The reversal for each key: None to remove the record, its old text to put it back whole, or
    # a list of its changed fields.
    reversals: Mapping[str, Any]
    table: list[Any]  # the changed fields of the table
    # Whether the change may have reached another phone since, or been built on out of turn.
    sent: bool = False
    tab: str = ""  # the tab in which it was made


def _changed_fields(before: changes.Json, after: changes.Json) -> list[Any]:
    """List `[path, old value]` for each field that differs."""
    return [[list(change.path), change.old] for change in changes.compare(before, after)]


def _changed_table_fields(before: TableState, after: TableState) -> list[Any]:
    """List `[path, old value]` for each field of the table that differs.

    The fields inside a challenge only make sense together, so a field of the table is kept whole.
    The exceptions are the lists that have an item for each character or game.
    """
    old, new = schema.stored_values(before), schema.stored_values(after)
    old_values: dict[changes.Path, Any] = {}
    for name in old | new:
        if name == "id" or old.get(name) == new.get(name):
            continue
        was = schema.encode(old.get(name))
        if changes.is_list_of_items(name):
            changed = changes.compare({name: was}, {name: schema.encode(new.get(name))})
            old_values |= {change.path: change.old for change in changed}
        else:
            old_values[(name,)] = was
    if old_values.keys() & _WHAT_IS_ON_THE_TABLE:
        old_values |= {path: schema.encode(old.get(path[0])) for path in _WHAT_IS_ON_THE_TABLE}
    return [[list(path), value] for path, value in old_values.items()]


def make_entry(
    label: UndoLabel,
    now: int,
    record_versions: tuple[Records, Records],
    table_versions: tuple[TableState, TableState],
) -> UndoEntry | None:
    """Make the entry for an action, from the records and the table before and after it.

    An action that changed nothing but the table only set up the next roll, and gets no entry.
    """
    before, after = record_versions
    reversals: dict[str, Any] = {}
    for key in after.changed_since(before):
        if key.startswith(encoding.kind_prefix(TableState)):
            continue
        old_text, new_text = before.text(key), after.text(key)
        old, new = before.read(key), after.read(key)
        if old and new and long_lists.name_of(old) and key == encoding.key_of(old):
            old, new = long_lists.without_shared_items(old, new)
            reversals[key] = _changed_fields(encoding.to_json(old), encoding.to_json(new))
        elif old_text and new_text and old and new:
            reversals[key] = _changed_fields(json.loads(old_text), json.loads(new_text))
        else:
            reversals[key] = old_text
    if not reversals:
        return None
    return UndoEntry(label, now, reversals, _changed_table_fields(*table_versions))


def add(entries: tuple[UndoEntry, ...], entry: UndoEntry | None, tab: str) -> tuple[UndoEntry, ...]:
    """Append an entry as made in this tab, and drop the oldest if there are too many."""
    if entry is None:
        return entries
    return (*entries, entry._replace(tab=tab))[-_MAX_ENTRIES:]


def next_to_undo(entries: tuple[UndoEntry, ...], tab: str) -> UndoEntry | None:
    """Give the entry that Undo would reverse, which is usually the latest from any tab.

    A tab that has just deleted or restored something undoes that, whatever others have done since.
    """
    own = [entry for entry in entries if entry.tab == tab]
    if own and own[-1].label.short in ("delete", "restore"):
        return own[-1]
    return entries[-1] if entries else None


def without_later_changes(entry: UndoEntry, later_entries: tuple[UndoEntry, ...]) -> UndoEntry:
    """Drop from an entry the fields that later entries changed, so that Undo leaves those alone."""
    if not later_entries:
        return entry
    reversals = dict(entry.reversals)
    for later in later_entries:
        for key, theirs in later.reversals.items():
            ours = reversals.get(key)
            if isinstance(ours, list) and isinstance(theirs, list):
                # Steps that were added since simply go after those in the earlier order.
                changed_since = [path for path, _ in theirs if tuple(path) != changes.STEP_ORDER]
                reversals[key] = [[path, old] for path, old in ours if path not in changed_since]
    # Later actions may have built on this one, so it must be reverted by new edits, as if sent.
    return entry._replace(reversals=reversals, sent=True)


def mark_sent(entries: tuple[UndoEntry, ...]) -> tuple[UndoEntry, ...]:
    return tuple(entry if entry.sent else entry._replace(sent=True) for entry in entries)
