"""Dating each edit to a record, so that two phones' copies of it merge field by field.

A stamp names a part of a record, and gives the time of its last change. A part is usually one
field, named by its path, such as `stats.Brawn.modifier`. A part with no stamp has never been
changed. Earlier formats dated whole groups of fields, so a name may also end in `*`, which covers
every field beneath it.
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
from aplomb.store import changes, long_lists, schema
from aplomb.store.changes import Change, Path

Stamped = TypeVar(
    "Stamped",
    bound="Character | Settings | LoggedRoll | task.Task | countdown.Countdown | fight.Fight",
)

EVERY_FIELD = "*"
# A roll's fields depend on each other, so they are stamped and merged in these groups.
CLAIM = "claim"
DEFENDER_CLAIM = "defender_claimed"
SECRET = "secret"
_EDITED = "edited"
_OWNER = "owner"
_TARGET = "target"
_RESULT = "result"
# These fields have rules of their own for merging, or stay on their phone.
_UNSTAMPED = ("stamps", "ledger", "set_here")
# An id below this is a plain count, and not the time at which its item was added.
EARLIEST_TIME = 10**12


def _roll_group(roll: Roll | PlainRoll, path: Path) -> str:
    """Name the group that a roll's field belongs to. A path is made of stored names."""
    name = path[0]
    if name == "claimed":
        return CLAIM
    if name == DEFENDER_CLAIM:
        return DEFENDER_CLAIM
    if name == "edited":
        return _EDITED
    if path == ("attempt", "challenge", "secret"):
        return SECRET
    if isinstance(roll, Roll) and roll.attempt.attack:
        return _RESULT  # an attack's weapon, target and damage only make sense together
    if name in ("character", "who", "foe"):
        return _OWNER
    if path[:2] == ("attempt", "challenge") or name in ("theirs", "theirs_given"):
        return _TARGET
    return _RESULT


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
            parts[_roll_group(old, change.path)].append(change)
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


def _last_changed(times: Mapping[str, int], part: str, *, present: bool) -> int:
    """Say when a copy with these stamps last changed a part.

    If the part is `present` in that copy, a change to anything inside it counts too.
    """
    # Format 2 gave a roll one date, which says nothing of a claim that was never made.
    if part in (CLAIM, DEFENDER_CLAIM):
        return times.get(part, 0)
    names = part.split(".")
    covering = [part]
    covering += [".".join([*names[:depth], "*"]) for depth in range(1, len(names))]
    if present:
        covering += [other for other in times if other.startswith(f"{part}.")]
    # A copy that lacks an item which was added elsewhere has not deleted it, however late it is.
    was_added_later = len(names) == 2 and names[1].isdigit() and int(names[1]) >= EARLIEST_TIME
    if present or not was_added_later:
        covering.append(EVERY_FIELD)
    return max(times.get(each, 0) for each in covering)


def merge(
    ours: Stamped, theirs: Stamped, may_replace_edit: Callable[[Change], bool] | None = None
) -> Stamped:
    """Take the later change to each field. The order of merging makes no difference.

    Some old copies have one date for all their fields, so they may only seem later than an edit
    made here. `may_replace_edit` decides each such field.
    """
    our_times, their_times = times_by_part(ours), times_by_part(theirs)
    our_exact_times = {part: at for part, at in our_times.items() if part != EVERY_FIELD}
    their_exact_times = {part: at for part, at in their_times.items() if part != EVERY_FIELD}
    accepted: dict[str, list[Change]] = {}
    kept_an_edit = False
    for part, part_changes in changes_by_part(ours, theirs).items():
        first = min(part_changes, key=lambda change: change.path)
        we_have, they_have = first.old is not None, first.new is not None
        our_time = _last_changed(our_times, part, present=we_have)
        their_time = _last_changed(their_times, part, present=they_have)
        # The values settle a tie, so that both phones make the same choice.
        if (their_time, they_have, repr(first.new)) < (our_time, we_have, repr(first.old)):
            continue
        our_exact_time = _last_changed(our_exact_times, part, present=we_have)
        their_exact_time = _last_changed(their_exact_times, part, present=they_have)
        if our_exact_time > their_exact_time and may_replace_edit and not may_replace_edit(first):
            kept_an_edit = True
        else:
            accepted[part] = part_changes

    times = {
        part: max(our_times.get(part, 0), their_times.get(part, 0))
        for part in our_times | their_times
    }
    if kept_an_edit:  # their one date must not cover the edits that were kept
        their_date = times.pop(EVERY_FIELD)
        times |= dict.fromkeys(accepted, their_date)
        if EVERY_FIELD in our_times:
            times[EVERY_FIELD] = our_times[EVERY_FIELD]
    return with_times(apply_changes(ours, accepted), times)
