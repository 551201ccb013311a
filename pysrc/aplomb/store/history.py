"""What Undo needs: for each thing done on this phone, how to put the records back."""

import json
from dataclasses import replace
from typing import Any, NamedTuple

from aplomb.model import ledger
from aplomb.model.characters import Character, LedgerLine
from aplomb.model.rolls import LoggedRoll
from aplomb.model.scenes import Scene
from aplomb.model.table import TableState
from aplomb.rules import AplombError
from aplomb.store import changes, encoding, rolls, scenes, schema, stamps
from aplomb.store.records import Records

_MOST_ENTRIES = 50
_MOST_CHARACTERS_STORED = 100_000
_KEPT_FOR = 12 * 3_600_000  # milliseconds


class UndoLabel(NamedTuple):
    """What an action is called on the Undo button, and in the notice after it."""

    short: str
    long: str
    # Whether it only brought records to this phone or cleared them off it. Undoing it must then
    # leave no trace that a later merge could carry to another phone.
    local: bool = False


class UndoEntry(NamedTuple):
    """The way back from one action."""

    label: UndoLabel
    at: int
    # By key: None to remove the record, its text to put it back, or its changed fields as a list.
    records: dict[str, Any]
    table: list[Any]  # the changed fields of the seat
    sent: bool = False  # whether the change may have reached another phone since
    tab: str = ""  # the tab in which it was made


def _old_fields(before: dict[str, Any], after: dict[str, Any]) -> list[Any]:
    return [[list(change.path), change.old] for change in changes.compare(before, after)]


def _old_seat_fields(before: TableState, after: TableState) -> list[Any]:
    """A challenge's fields only make sense together, so it is put back whole."""
    old, new = schema.encode(before), schema.encode(replace(after, id=before.id))
    found = {}
    for path, value in _old_fields(old, new):
        if path[0] in ("setups", "attacks", "fights"):
            found[tuple(path)] = value
        else:
            found[(path[0],)] = old.get(path[0])
    return [[list(path), value] for path, value in found.items()]


def record(
    label: UndoLabel,
    now: int,
    shelves: tuple[Records, Records],
    seats: tuple[TableState, TableState],
) -> UndoEntry | None:
    """Make the entry for an action, from what there was before and after it.

    An action that changed nothing but the seat only set up the next roll, and gets none.
    """
    before, after = shelves
    ways_back: dict[str, Any] = {}
    for key in after.changed_since(before):
        if key.startswith(encoding.kind_prefix(TableState)):
            continue
        old, new = before.text(key), after.text(key)
        if old and new and before.read(key) and after.read(key):
            ways_back[key] = _old_fields(json.loads(old), json.loads(new))
        else:
            ways_back[key] = old
    return UndoEntry(label, now, ways_back, _old_seat_fields(*seats)) if ways_back else None


def _set_fields(record: dict[str, Any], fields: list[Any]) -> dict[str, Any]:
    return changes.set_fields(record, [(tuple(path), value) for path, value in fields])


def earlier_seat(table: TableState, entry: UndoEntry) -> TableState:
    """Put back what an action changed in the seat, unless that no longer makes sense."""
    fields = _set_fields(encoding.to_json(replace(table, id="1")), entry.table)
    try:
        earlier = encoding.from_json(encoding.key_prefix(TableState) + "1", fields)
    except AplombError:
        return table
    assert isinstance(earlier, TableState)
    return replace(earlier, id=table.id)


def _earlier_text(records: Records, key: str, way_back: Any) -> str | None:
    if not isinstance(way_back, list):
        return None if way_back is None else str(way_back)
    text = records.text(key)
    if text is None:
        return None
    earlier = encoding.from_json(key, _set_fields(json.loads(text), way_back))
    return encoding.write(earlier)


def _edit_character_back(
    saved: Character, earlier: Character, skipped: set[str], now: int
) -> Character:
    """`skipped` are the ids of the lines that follow their rolls."""
    character = stamps.edit(saved, saved, earlier, now)
    for line in saved.ledger:
        earlier_line = ledger.find_line(earlier, line.id) or LedgerLine(line.id)
        if line.id not in skipped and earlier_line != line:
            character = ledger.overwrite_line(character, earlier_line, now)
    for line in earlier.ledger:
        if line.id not in skipped and not ledger.find_line(saved, line.id):
            character = ledger.merge_lines(character, [line])
    return character


def _edit_back(records: Records, texts: dict[str, str | None], now: int, token: str) -> Records:
    """Undo by making new edits, which other phones will take as later than the ones undone."""
    earlier_shelf = records.with_changes(texts)
    versions = {key: (records.read(key), earlier_shelf.read(key)) for key in texts}
    roll_versions = [pair for key, pair in versions.items() if key.startswith("roll:")]
    roll_ids = {roll.id for pair in roll_versions for roll in pair if roll}
    for key, (saved, earlier) in versions.items():
        if key.startswith(("roll:", "deletedroll:")):
            continue
        if isinstance(saved, Character) and isinstance(earlier, Character):
            records = records.with_record(_edit_character_back(saved, earlier, roll_ids, now))
        elif isinstance(saved, Scene) and isinstance(earlier, Scene):
            records = records.with_record(scenes.edit(saved, saved, earlier, now, token))
        elif saved and earlier and hasattr(saved, "stamps"):
            edited: Any = stamps.edit(saved, saved, earlier, now)  # type: ignore[type-var]
            records = records.with_record(replace(earlier, stamps=edited.stamps))
        else:
            records = records.with_changes({key: texts[key]})
    for saved, earlier in roll_versions:
        if isinstance(earlier, LoggedRoll):
            save = rolls.change if saved else rolls.undelete
            records = save(records, earlier, now)
        elif isinstance(saved, LoggedRoll):
            records = rolls.delete(records, saved, now)
    return records


def earlier_records(records: Records, entry: UndoEntry, now: int, token: str) -> Records:
    """Put the records back as they were before an action."""
    texts = {key: _earlier_text(records, key, way_back) for key, way_back in entry.records.items()}
    if not entry.sent:
        return records.with_changes(texts)
    if not entry.label.local:
        return _edit_back(records, texts, now, token)
    roll_ids = [key.partition(":")[2] for key in texts if key.startswith("roll:")]
    return rolls.reconcile(records.with_changes(texts), roll_ids)


def add(entries: tuple[UndoEntry, ...], entry: UndoEntry | None, tab: str) -> tuple[UndoEntry, ...]:
    return (*entries, entry._replace(tab=tab))[-_MOST_ENTRIES:] if entry else entries


def next_to_undo(entries: tuple[UndoEntry, ...], tab: str) -> UndoEntry | None:
    """Give the phone's latest entry.

    But a tab that has just deleted or restored something keeps the way back from that at hand,
    whatever other tabs have done since.
    """
    own = [entry for entry in entries if entry.tab == tab]
    if own and own[-1].label.short in ("delete", "restore"):
        return own[-1]
    return entries[-1] if entries else None


def sparing(entry: UndoEntry, later: tuple[UndoEntry, ...]) -> UndoEntry:
    """Cut an entry down, so that it keeps what other tabs have done since."""
    if not later:
        return entry
    ways_back = dict(entry.records)
    for other in later:
        for key, theirs in other.records.items():
            ours = ways_back.get(key)
            if isinstance(ours, list) and isinstance(theirs, list):
                # Steps that were added since simply go after those in the earlier order.
                changed_since = [path for path, _ in theirs if tuple(path) != changes.STEP_ORDER]
                ways_back[key] = [field for field in ours if field[0] not in changed_since]
    # Others may have built on it, so it cannot simply vanish.
    return entry._replace(records=ways_back, sent=True)


def write(entries: tuple[UndoEntry, ...]) -> str:
    """Give the text to store: as many of the latest entries as fit. The rest stay in the tab."""
    lines: list[str] = []
    room = _MOST_CHARACTERS_STORED
    for entry in reversed(entries):
        line = json.dumps([encoding.VERSION, *entry], separators=(",", ":"))
        room -= len(line)
        if room < 0:
            break
        lines.append(line)
    return "\n".join(reversed(lines))


def read(text: str | None, now: int) -> tuple[UndoEntry, ...]:
    """Read the stored entries that are recent. It is no one's data, so a damaged one is dropped."""
    entries = []
    try:
        for line in (text or "").splitlines():
            version, label, *rest = json.loads(line)
            entry = UndoEntry(UndoLabel(*label), *rest)
            if version == encoding.VERSION and abs(now - entry.at) < _KEPT_FOR:
                entries.append(entry)
    except (ValueError, TypeError):
        return ()
    return tuple(entries)
