"""Dating each edit to a record, so that two phones' copies of it merge field by field.

A stamp names a field by its path, such as `stats.Brawn.modifier`, and gives the time of its last
change. A field with no stamp has never been changed. Earlier formats dated whole groups of fields,
so a stamp may also end in `*`, which covers every field beneath it.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from aplomb.model import countdown, fight, task
from aplomb.model.characters import Character, assign_roll_ids
from aplomb.model.fields import Stamp
from aplomb.model.rolls import LoggedRoll, PlainRoll, Roll
from aplomb.model.settings import Settings
from aplomb.store import changes, schema
from aplomb.store.changes import Change, Path

S = TypeVar(
    "S", bound="Character | Settings | LoggedRoll | task.Task | countdown.Countdown | fight.Fight"
)

EVERY_FIELD = "*"
# A roll's fields depend on each other, so they are stamped and merged in groups.
CLAIM, SECRET, OWNER, TARGET, RESULT = "claim", "secret", "owner", "target", "result"
# These have rules of their own for merging, or stay on their phone.
_UNSTAMPED = ("stamps", "ledger", "set_here")
# An id below this is a plain count, and not the time at which its item was added.
_EARLIEST_TIME = 10**12


def _roll_group(roll: Roll | PlainRoll, path: Path) -> str:
    if path[0] in ("claimed", "edited"):
        return CLAIM if path[0] == "claimed" else "edited"
    if path == ("attempt", "challenge", "secret"):
        return SECRET
    if isinstance(roll, Roll) and roll.attempt.attack:
        return RESULT  # an attack's weapon, target and damage stand or fall together
    if path[0] in ("character", "who", "foe"):
        return OWNER
    if path[:2] == ("attempt", "challenge") or path[0] in ("theirs", "theirs_given"):
        return TARGET
    return RESULT


def changes_by_part(old: S, new: S) -> dict[str, list[Change]]:
    """Compare two versions of a record, and sort the changes by the stamp that dates them."""
    parts = defaultdict(list)
    for change in changes.compare(schema.encode(old), schema.encode(new)):
        if change.path[0] in _UNSTAMPED:
            continue
        if isinstance(old, Roll | PlainRoll):
            parts[_roll_group(old, change.path)].append(change)
        else:
            parts[".".join(change.path)].append(change)
    return parts


def times_by_part(record: S) -> dict[str, int]:
    return {stamp.part: stamp.at for stamp in record.stamps}


def with_times(record: S, times: Mapping[str, int]) -> S:
    return replace(record, stamps=tuple(Stamp(part, times[part]) for part in sorted(times)))


def next_time(record: S, now: int) -> int:
    """Give a time that is later than every stamp, whatever the clock says."""
    return max([now, *(stamp.at + 1 for stamp in record.stamps)])


def edit(saved: S, shown: S, edited: S, now: int) -> S:
    """Change `saved` wherever `edited` differs from `shown`, and stamp those fields.

    `shown` is what the player saw. Another tab may have changed other fields of `saved` since.
    """
    at, times = next_time(saved, now), times_by_part(saved)
    if isinstance(edited, Character):
        edited = assign_roll_ids(edited, at)  # type: ignore[assignment]
    values = []
    for part, part_changes in changes_by_part(shown, edited).items():
        values += [(change.path, change.new) for change in part_changes]
        path, old, _ = part_changes[0]
        is_new_item = old is None and len(path) == 2 and path[0] in ("rolls", "events")
        if part in times or not is_new_item:  # a new item is dated by its id
            times[part] = at
    record = schema.decode(type(saved), changes.set_fields(schema.encode(saved), values))
    return with_times(record, times)


def _last_changed(times: Mapping[str, int], part: str, *, present: bool) -> int:
    """Say when one side last changed a field, or anything inside it if it is there."""
    if part == CLAIM:  # format 2 gave a roll one date, which says nothing of a claim never made
        return times.get(CLAIM, 0)
    names = part.split(".")
    found = [times.get(part, 0)]
    found += [times.get(".".join([*names[:depth], "*"]), 0) for depth in range(1, len(names))]
    if present:
        found += [at for other, at in times.items() if other.startswith(f"{part}.")]
    # A copy that lacks an item which was added elsewhere has not deleted it, however late it is.
    was_added_later = len(names) == 2 and names[1].isdigit() and int(names[1]) >= _EARLIEST_TIME
    if present or not was_added_later:
        found.append(times.get(EVERY_FIELD, 0))
    return max(found)


def merge(ours: S, theirs: S, may_replace_edit: Callable[[Change], bool] | None = None) -> S:
    """Take the later change to each field. The order of merging makes no difference.

    Some old copies have one date for all their fields, so they may only seem later than an edit
    made here. `may_replace_edit` decides each such field.
    """
    our_times, their_times = times_by_part(ours), times_by_part(theirs)
    times = {
        part: max(our_times.get(part, 0), their_times.get(part, 0))
        for part in our_times | their_times
    }
    their_exact_times = {part: at for part, at in their_times.items() if part != EVERY_FIELD}
    our_exact_times = {part: at for part, at in our_times.items() if part != EVERY_FIELD}
    taken: dict[str, list[Change]] = {}
    kept_an_edit = False
    for part, part_changes in changes_by_part(ours, theirs).items():
        first = min(part_changes, key=lambda change: change.path)
        we_have, they_have = first.old is not None, first.new is not None
        our_time = _last_changed(our_times, part, present=we_have)
        their_time = _last_changed(their_times, part, present=they_have)
        if (their_time, they_have, repr(first.new)) < (our_time, we_have, repr(first.old)):
            continue
        our_edit = _last_changed(our_exact_times, part, present=we_have)
        in_doubt = our_edit > _last_changed(their_exact_times, part, present=they_have)
        if in_doubt and may_replace_edit and not may_replace_edit(first):
            kept_an_edit = True
        else:
            taken[part] = part_changes
    if kept_an_edit:  # their one date must not cover the edits that were kept
        their_date = times.pop(EVERY_FIELD)
        times |= dict.fromkeys(taken, their_date)
        if EVERY_FIELD in our_times:
            times[EVERY_FIELD] = our_times[EVERY_FIELD]
    values = [(change.path, change.new) for group in taken.values() for change in group]
    record = schema.decode(type(ours), changes.set_fields(schema.encode(ours), values))
    return with_times(record, times)
