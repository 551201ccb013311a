"""What Undo needs: for each thing done on this phone, how to put the records back."""

import json
from bisect import bisect_left
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple

from aplomb.model import ledger
from aplomb.model.characters import Character, LedgerLine
from aplomb.model.rolls import LoggedRoll
from aplomb.model.scenes import Scene
from aplomb.model.table import TableState
from aplomb.rules import AplombError
from aplomb.store import changes, encoding, long_lists, rolls, scenes, schema, stamps
from aplomb.store.records import Records

_MAX_ENTRIES = 50
_MAX_STORED_LENGTH = 100_000
_MAX_STORED_RECORDS = 2_000
_MAX_AGE = 12 * 3_600_000  # milliseconds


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
    reversals: dict[str, Any]
    table: list[Any]  # the changed fields of the table
    sent: bool = False  # whether the change may have reached another phone since
    tab: str = ""  # the tab in which it was made


def _changed_fields(before: changes.Json, after: changes.Json) -> list[Any]:
    """List `[path, old value]` for each field that differs."""
    return [[list(change.path), change.old] for change in changes.compare(before, after)]


def _changed_table_fields(before: TableState, after: TableState) -> list[Any]:
    """List `[path, old value]` for each field of the table that differs.

    The fields inside a challenge only make sense together, so a field of the table is kept whole.
    The exceptions are the lists that have an item for each character or game.
    """
    old = schema.encode(before)
    new = schema.encode(replace(after, id=before.id))
    old_values = {}
    for change in changes.compare(old, new):
        name = change.path[0]
        if name in ("setups", "attacks", "fights"):
            old_values[change.path] = change.old
        else:
            old_values[(name,)] = old.get(name)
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


def _restore_fields(current: changes.Json, changed_fields: list[Any]) -> changes.Json:
    return changes.set_fields(current, [(tuple(path), value) for path, value in changed_fields])


def earlier_table(table: TableState, entry: UndoEntry) -> TableState:
    """Put back what an action changed in the table, unless the result would be invalid."""
    # Only a record with an id can be validated, and this table may not have one.
    fields = _restore_fields(encoding.to_json(replace(table, id="1")), entry.table)
    try:
        earlier = encoding.from_json(encoding.key_prefix(TableState) + "1", fields)
    except AplombError:
        return table
    assert isinstance(earlier, TableState)
    return replace(earlier, id=table.id)


def _earlier_text(records: Records, key: str, reversal: Any) -> str | None:
    """Give the text of a record once its change is reversed, or None if it should not exist."""
    if reversal is None:
        return None
    if not isinstance(reversal, list):
        return str(reversal)
    text = records.text(key)
    if text is None:
        return None
    saved = records.read(key)
    if not (saved and long_lists.name_of(saved) and key == encoding.key_of(saved)):
        return encoding.write(encoding.from_json(key, _restore_fields(json.loads(text), reversal)))
    # A path gives an event's id as text, though it is a number.
    named = [path[1] for path, _ in reversal if path[0] == long_lists.name_of(saved)]
    ids = [int(each) if each.isdecimal() else each for each in named]
    items = long_lists.items_of(saved)
    first = bisect_left(items, min(ids), key=attrgetter("id")) if ids else len(items)
    fields = encoding.to_json(long_lists.with_items(saved, items[first:]))
    earlier = encoding.from_json(key, _restore_fields(fields, reversal))
    restored = items[:first] + long_lists.items_of(earlier)
    return encoding.write_checked(long_lists.with_items(earlier, restored))


def _revert_character(
    saved: Character, earlier: Character, roll_ids: set[str], now: int
) -> Character:
    """Edit a character back to an earlier version.

    The ledger lines for `roll_ids` are left alone, since reverting those rolls updates them.
    """
    character = stamps.edit(saved, saved, earlier, now)
    for line in saved.ledger:
        earlier_line = ledger.find_line(earlier, line.id) or LedgerLine(line.id)
        if line.id not in roll_ids and earlier_line != line:
            character = ledger.overwrite_line(character, earlier_line, now)
    for line in earlier.ledger:
        if line.id not in roll_ids and not ledger.find_line(saved, line.id):
            character = ledger.merge_lines(character, [line])
    return character


def _revert_with_new_edits(
    records: Records, earlier_texts: dict[str, str | None], now: int, token: str
) -> Records:
    """Undo by making new edits, which other phones will take as later than the ones undone."""
    restored = records.with_changes(earlier_texts)
    versions = {key: (records.read(key), restored.read(key)) for key in earlier_texts}
    roll_versions = [pair for key, pair in versions.items() if key.startswith("roll:")]
    roll_ids = {roll.id for pair in roll_versions for roll in pair if roll}

    undoes_a_creature = any(key.startswith("creature:") for key in earlier_texts)
    for key, (saved, earlier) in versions.items():
        if key.startswith(("roll:", "deletedroll:")):
            continue
        if undoes_a_creature and isinstance(earlier, Character) and earlier.creature:
            # The fighter only followed their creature. A stamp would make the field their own.
            records = records.with_record(earlier)
        elif isinstance(saved, Character) and isinstance(earlier, Character):
            records = records.with_record(_revert_character(saved, earlier, roll_ids, now))
        elif isinstance(saved, Scene) and isinstance(earlier, Scene):
            scene = scenes.edit(saved, shown=saved, edited=earlier, now=now, token=token)
            records = records.with_record(scene)
        elif saved and earlier and hasattr(saved, "stamps"):
            edited: Any = stamps.edit(saved, saved, earlier, now)  # type: ignore[type-var]
            records = records.with_record(replace(earlier, stamps=edited.stamps))
        else:
            records = records.with_changes({key: earlier_texts[key]})

    for saved, earlier in roll_versions:
        if isinstance(earlier, LoggedRoll) and saved:
            records = rolls.change(records, earlier, now)
        elif isinstance(earlier, LoggedRoll):
            records = rolls.undelete(records, earlier, now)
        elif isinstance(saved, LoggedRoll):
            records = rolls.delete(records, saved, now)
    return records


def earlier_records(records: Records, entry: UndoEntry, now: int, token: str) -> Records:
    """Put the records back as they were before an action.

    If no other phone can have seen the action, the old text is simply restored. Otherwise it is
    reverted by new edits, unless it was local and must leave no trace.
    """
    texts = {
        key: _earlier_text(records, key, reversal) for key, reversal in entry.reversals.items()
    }
    if not entry.sent:
        return records.with_changes(texts)
    if not entry.label.local:
        return _revert_with_new_edits(records, texts, now, token)
    roll_ids = [key.removeprefix("roll:") for key in texts if key.startswith("roll:")]
    return rolls.reconcile(records.with_changes(texts), roll_ids)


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


# The entries that were written last, each with its line, by its identity. A tap adds only one.
_lines_written: dict[int, tuple[UndoEntry, str]] = {}


def _as_line(entry: UndoEntry) -> str:
    if id(entry) not in _lines_written:
        if len(_lines_written) > 2 * _MAX_ENTRIES:
            _lines_written.clear()
        line = json.dumps([encoding.VERSION, *entry], separators=(",", ":"))
        _lines_written[id(entry)] = entry, line
    return _lines_written[id(entry)][1]


def write(entries: tuple[UndoEntry, ...]) -> str:
    """Give the text to store: as many of the latest entries as fit. The rest stay in the tab."""
    lines: list[str] = []
    room = _MAX_STORED_LENGTH
    for entry in reversed(entries):
        if len(entry.reversals) > _MAX_STORED_RECORDS:  # it cannot fit, and is slow to encode
            break
        line = _as_line(entry)
        room -= len(line)
        if room < 0:
            break
        lines.append(line)
    return "\n".join(reversed(lines))


def read(text: str | None, now: int) -> tuple[UndoEntry, ...]:
    """Read the stored entries that are recent. A damaged history is simply dropped."""
    entries = []
    try:
        for line in (text or "").splitlines():
            version, label, *rest = json.loads(line)
            entry = UndoEntry(UndoLabel(*label), *rest)
            if version == encoding.VERSION and abs(now - entry.at) < _MAX_AGE:
                entries.append(entry)
    except (ValueError, TypeError):
        return ()
    return tuple(entries)
