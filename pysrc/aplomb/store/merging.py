"""Merging another phone's records into this one's. Order and repetition make no difference."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from aplomb.model import Character, Logged, Roll, Scene, Settings
from aplomb.model.stamps import Stamped, merged
from aplomb.model.words import quoted
from aplomb.rules import AplombError
from aplomb.store import books, records
from aplomb.store.backup import Backup
from aplomb.store.format1 import OPENING
from aplomb.store.records import Record
from aplomb.store.shelf import Changes, Shelf


class Merge(NamedTuple):
    """`incoming` is what came, as this phone would key it. `twins` gives a copy's true id."""

    changes: Changes
    incoming: Sequence[Record]
    twins: dict[str, str]


def _is_copy(copy: Character, original: Character) -> bool:
    """Links of format 1 carried no id, so the name has to do."""
    if (copy.game, copy.name) != (original.game, original.name) or not copy.name:
        return False
    if copy.copied != original.copied:
        return copy.copied
    early = all(any(line.id == OPENING for line in each.ledger) for each in (copy, original))
    alike = (copy.stats, copy.rolls) == (original.stats, original.rolls)
    return early and (alike or copy.copied) and copy.id > original.id


def _twins(ours: Sequence[Character], theirs: Sequence[Character]) -> dict[str, str]:
    """Two who are together on either phone are two characters."""
    shared = {who.id for who in ours} & {who.id for who in theirs}
    ours, theirs = ([who for who in side if who.id not in shared] for side in (ours, theirs))
    found: dict[str, str] = {}
    for one in ours:
        for other in theirs:
            for copy, original in ((one, other), (other, one)):
                taken = {copy.id, original.id} & {*found, *found.values()}
                if not taken and _is_copy(copy, original):
                    found[copy.id] = original.id
    return found


def _itemised(copy: Character) -> Character:
    """The totals that a copy came with are in the original's ledger, and must not count twice."""
    lines = (line for line in copy.ledger if line.id != OPENING and not line.id.endswith("-spent"))
    return replace(copy, ledger=tuple(lines), copied=False)


def _as_original(record: Record, twins: dict[str, str]) -> Record:
    if isinstance(record, Character) and record.id in twins:
        return replace(_itemised(record), id=twins[record.id], changed=0)
    return record.renaming(twins) if isinstance(record, Logged) else record


def _unified(shelf: Shelf, twins: dict[str, str]) -> Changes:
    changes: dict[str, str | None] = {}
    for key in shelf.keys("") if twins else ():
        text = shelf.text(key) or ""
        if any(id in text for id in twins) and (record := shelf.read(key)):
            true = _as_original(record, twins)
            changes |= {key: None} | {records.key_of(true): records.write(true)}
    return changes


def _combined(ours: "Record | None", theirs: Record) -> Record:
    if isinstance(ours, Logged) and isinstance(theirs, Logged):
        return max(ours, theirs, key=lambda roll: (roll.changed, records.write(roll)))
    if not (isinstance(ours, Stamped) and isinstance(theirs, Stamped)):
        return theirs
    if getattr(ours, "game", "") != getattr(theirs, "game", ""):
        raise AplombError(f"The record {quoted(records.key_of(ours))} is of another game here.")
    if (
        isinstance(ours, Character)
        and isinstance(theirs, Character)
        and ours.copied != theirs.copied
    ):
        ours, theirs = (_itemised(each) if each.copied else each for each in (ours, theirs))
    both = merged(ours, theirs)
    return records.read(records.key_of(both), records.write(both))


def _keyed(shelf: Shelf, incoming: Iterable[Record]) -> list[Record]:
    """Where this phone's record is damaged, it stays untouched and the good one goes beside it."""
    own = shelf.own(Settings).id
    found = []
    for record in incoming:
        if isinstance(record, Settings):
            record = replace(record, id=own)
        while isinstance(record, Character | Scene | Logged) and shelf.fault(
            records.key_of(record)
        ):
            record = replace(record, id=f"{record.id}-2")
        found.append(record)
    return found


def merge(shelf: Shelf, backup: Backup) -> Merge:
    people = [each for each in backup.records if isinstance(each, Character)]
    twins = _twins(shelf.all(Character), people)
    texts = {key: text for key, text in backup.unreadable.items() if shelf.text(key) is None}
    after = shelf.change({**texts, **_unified(shelf, twins)})
    incoming = _keyed(after, (_as_original(record, twins) for record in backup.records))
    both: dict[str, Record] = {}
    for record in incoming:
        key = records.key_of(record)
        ours = both.get(key) or after.read(key)
        if ours != record and (combined := _combined(ours, record)) != ours:
            both[key] = combined
    after = after.change({key: records.write(record) for key, record in both.items()})
    fresh = any(after.get(Character, who.id) and not shelf.get(Character, who.id) for who in people)
    after = books.balanced(after, after.keys(records.prefix(Roll)) if fresh else both)
    return Merge({key: after.text(key) for key in after.changed_since(shelf)}, incoming, twins)
