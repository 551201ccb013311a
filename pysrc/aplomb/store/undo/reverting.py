"""Putting the records and the table back as they were before an action, for Undo.

There are three ways, by what other phones may have seen:

- Nothing has been sent since the action, so the old text is simply restored.
- Something has been sent, so the other phone may have the change. It is reversed by new edits,
  which that phone will take as later when the two next merge.
- The action was local, such as a restore, and must leave no trace to be sent on. The old text is
  restored, and the ledgers are then made to agree with the rolls.
"""

import json
from bisect import bisect_left
from operator import attrgetter
from typing import Any

from aplomb.model import Character, LedgerLine, LoggedRoll, Scene, TableState, ledger
from aplomb.model.immutable import replace
from aplomb.rules import AplombError
from aplomb.store import changes, encoding, log, long_lists, rolls, scenes, stamps
from aplomb.store.kinds import Record
from aplomb.store.records import Records
from aplomb.store.undo.history import UndoEntry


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
    return _earlier_long_record(saved, reversal)


def _earlier_long_record(saved: Record, reversal: list[Any]) -> str:
    """Reverse a change to a character or a fight, without reading all of its long list again."""
    key = encoding.key_of(saved)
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
            character = ledger.overwrite_line(
                character, earlier_line, now, given=earlier_line.is_given
            )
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


def damaged_keys(records: Records, entry: UndoEntry) -> set[str]:
    """Give the keys of the records that an action edited, and that cannot be read now."""
    edited = (key for key, reversal in entry.reversals.items() if isinstance(reversal, list))
    return set(filter(records.read_error, edited))


def earlier_records(records: Records, entry: UndoEntry, now: int, token: str) -> Records:
    """Put the records back as they were before an action, in one of the three ways above."""
    damaged = damaged_keys(records, entry)
    texts = {
        key: _earlier_text(records, key, reversal)
        for key, reversal in entry.reversals.items()
        if key not in damaged
    }
    if not entry.sent:
        return records.with_changes(texts)
    if entry.label.local:
        records = records.with_changes(texts)
    else:
        records = _revert_with_new_edits(records, texts, now, token)
    # A character who comes back knows nothing of what has become of their rolls meanwhile.
    roll_ids = [key.removeprefix("roll:") for key in texts if key.startswith("roll:")]
    for key, reversal in entry.reversals.items():
        if isinstance(reversal, str) and key.startswith(encoding.key_prefix(Character)):
            roll_ids += [roll.id for roll in log.newest_first(records, encoding.id_of(key))]
    return rolls.reconcile(records, roll_ids, set(roll_ids))
