"""Dating each edit to a record, so that two phones' copies of it merge field by field.

A stamp names a part of a record, and gives the time of its last change. A part is usually one
field, named by its path, such as `stats.Brawn.modifier`. A name that ends in `*` covers every field
beneath it. A part with no stamp has never been changed.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Protocol, TypeVar

from aplomb.model import (
    NOTE_FIELDS,
    Character,
    PlainRoll,
    Roll,
    Stamp,
    assign_roll_ids,
    stamp_group,
)
from aplomb.model.immutable import replace
from aplomb.store import changes, long_lists, schema
from aplomb.store.changes import Change
from aplomb.store.kinds import Record


class HasStamps(Record, Protocol):
    @property
    def stamps(self) -> tuple[Stamp, ...]: ...


Stamped = TypeVar("Stamped", bound=HasStamps)

EVERY_FIELD = "*"  # the part of a stamp that dates a whole record
# These fields have rules of their own for merging, or stay on their phone.
_UNSTAMPED = ("stamps", "ledger", "text_size", "is_gm", "set_here")
# An id below this is a plain count, and not the time at which its item was added.
EARLIEST_TIME = 10**12


def _without_ledger(record: Stamped) -> Stamped:
    """Leave out a character's ledger, which has no stamps and can be long."""
    return long_lists.with_items(record, ()) if isinstance(record, Character) else record


def changes_by_part(old: Stamped, new: Stamped) -> dict[str, list[Change]]:
    """Compare two versions of a record, and group the changes by the stamp that dates them."""
    parts = defaultdict(list)
    old, new = _without_ledger(old), _without_ledger(new)
    for change in changes.compare(schema.encode(old), schema.encode(new)):
        if change.path[0] in _UNSTAMPED:
            continue
        if isinstance(old, Roll | PlainRoll):
            parts[stamp_group(old, change.path)].append(change)
        else:
            parts[".".join(change.path)].append(change)
    return parts


def times_by_part(record: Stamped) -> dict[str, int]:
    return {stamp.part: stamp.at for stamp in record.stamps}


def with_times(record: Stamped, times: Mapping[str, int]) -> Stamped:
    """Replace all of a record's stamps with one for each of these parts."""
    return replace(record, stamps=tuple(Stamp(part, times[part]) for part in sorted(times)))


def next_time(record: Stamped, now: int) -> int:
    """Give a time that is later than every stamp, whatever the clock says."""
    return max([now, *(stamp.at + 1 for stamp in record.stamps)])


def apply_changes(record: Stamped, by_part: Mapping[str, list[Change]]) -> Stamped:
    values = [(change.path, change.new) for group in by_part.values() for change in group]
    fields = changes.set_fields(schema.encode(_without_ledger(record)), values)
    changed = schema.decode(type(record), fields)
    return (
        long_lists.with_items(changed, record.ledger) if isinstance(record, Character) else changed
    )


def edit(saved: Stamped, shown: Stamped, edited: Stamped, now: int) -> Stamped:
    """Change `saved` wherever `edited` differs from `shown`, and stamp those fields.

    `shown` is what the player saw. Another tab may have changed other fields of `saved` since.
    """
    at = next_time(saved, now)
    if isinstance(edited, Character):
        edited = assign_roll_ids(edited, at)  # type: ignore[assignment]
    by_part = changes_by_part(shown, edited)
    times = times_by_part(saved)
    for part, part_changes in by_part.items():
        path, old_value, _ = part_changes[0]
        is_new_item = old_value is None and len(path) == 2 and path[0] in ("rolls", "events")
        if part in times or not is_new_item:  # a new item is dated by its id
            times[part] = at
    return with_times(apply_changes(saved, by_part), times)


def last_changed(times: Mapping[str, int], part: str, *, present: bool) -> int:
    """Say when a copy with these stamps last changed a part.

    If the part is `present` in that copy, a change to anything inside it counts too.
    """
    names = part.split(".")
    covering = [part]
    covering += [".".join([*names[:depth], "*"]) for depth in range(1, len(names))]
    if present:
        covering += [other for other in times if other.startswith(f"{part}.")]
    # A copy that lacks an item which was added elsewhere has not deleted it, however late it is.
    was_added_later = len(names) == 2 and names[1].isdigit() and int(names[1]) >= EARLIEST_TIME
    # Nor has one that lacks notes, since a link leaves those out.
    if present or not (was_added_later or part in NOTE_FIELDS):
        covering.append(EVERY_FIELD)
    return max(times.get(each, 0) for each in covering)


def later_changes(ours: Stamped, theirs: Stamped) -> dict[str, list[Change]]:
    """Give the parts that differ and that they changed last. Both phones would agree on these."""
    our_times, their_times = times_by_part(ours), times_by_part(theirs)
    later = {}
    for part, part_changes in changes_by_part(ours, theirs).items():
        first = min(part_changes, key=lambda change: change.path)
        we_have, they_have = first.old is not None, first.new is not None
        our_time = last_changed(our_times, part, present=we_have)
        their_time = last_changed(their_times, part, present=they_have)
        # The values settle a tie, so that both phones make the same choice.
        if (their_time, they_have, repr(first.new)) >= (our_time, we_have, repr(first.old)):
            later[part] = part_changes
    return later


def merge(ours: Stamped, theirs: Stamped) -> Stamped:
    """Take the later change to each field. The order of merging makes no difference."""
    by_time = sorted((*ours.stamps, *theirs.stamps), key=lambda stamp: stamp.at)
    times = {stamp.part: stamp.at for stamp in by_time}
    return with_times(apply_changes(ours, later_changes(ours, theirs)), times)
