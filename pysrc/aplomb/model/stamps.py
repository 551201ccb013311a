"""Each part of a character, a scene or the settings carries the time of its own last change.

So an edit touches only its own parts, and two phones' copies merge part by part. A part with no
stamp dates from the record's `changed`.
"""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any, TypeVar

from aplomb.model import ledger
from aplomb.model.changes import rebased
from aplomb.model.characters import Character
from aplomb.model.fields import Stamp
from aplomb.model.seat import Scene, Settings

Stamped = Character | Scene | Settings
S = TypeVar("S", bound=Stamped)
# Lists whose items are parts of their own, and the field that names each item.
_LISTS = {"stats": "name", "rolls": "id"}
_NOT_PARTS = ("id", "game", "ledger", "changed", "stamps")


def parts(record: Stamped) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name in (field.name for field in fields(record) if field.name not in _NOT_PARTS):
        value = getattr(record, name)
        if name in _LISTS:
            found |= {f"{name}.{getattr(item, _LISTS[name])}": item for item in value}
        else:
            found[name] = value
    return found


def _stamps(record: Stamped) -> dict[str, int]:
    return {stamp.part: stamp.at for stamp in record.stamps}


def _assembled(record: S, values: Mapping[str, Any], stamps: Mapping[str, int]) -> S:
    whole = {name: value for name, value in values.items() if "." not in name}
    for name in _LISTS if isinstance(record, Character) else ():
        items = [item for part, item in values.items() if item and part.startswith(f"{name}.")]
        whole[name] = tuple(sorted(items, key=lambda item: getattr(item, "id", 0)))
    whole["stamps"] = tuple(
        Stamp(part, at) for part, at in sorted(stamps.items()) if at > record.changed
    )
    return replace(record, **whole)


def numbered(record: S, first: int) -> S:
    """With an id for each new named roll, which sorts it last, or for each new step."""
    if isinstance(record, Scene):
        issued, steps = max([record.issued, *(step.id for step in record.steps)]), []
        for step in record.steps:
            issued += not step.id
            steps.append(replace(step, id=step.id or issued))
        return replace(record, steps=tuple(steps), issued=issued)
    if not isinstance(record, Character):
        return record
    first = max([first, *(each.id + 1 for each in record.rolls)])
    rolls = [replace(each, id=each.id or first + n) for n, each in enumerate(record.rolls)]
    return replace(record, rolls=tuple(rolls))


def revised(saved: S, shown: S, edited: S, now: int) -> S:
    """`saved`, with what differs between `shown` and `edited`, stamped later than all before."""
    stamps = _stamps(saved)
    at = max(now, 1 + max([saved.changed, *stamps.values()]))
    values, old, new = parts(saved), parts(shown), parts(numbered(edited, at))
    for part in old | new:
        if old.get(part) != new.get(part):
            values[part], stamps[part] = rebased(values.get(part), old.get(part), new.get(part)), at
    return _assembled(saved, values, stamps)


def merged(ours: S, theirs: S) -> S:
    """The later change to each part. The order of merging makes no difference."""
    sides = [(parts(each), _stamps(each), each.changed) for each in (ours, theirs)]
    values, stamps = {}, {}
    for part in sides[0][0] | sides[1][0] | sides[0][1] | sides[1][1]:
        dated = [(times.get(part, since), held.get(part)) for held, times, since in sides]
        stamps[part], values[part] = max(dated, key=lambda each: (each[0], repr(each[1])))
    known = sides[0][0]
    values = {part: value for part, value in values.items() if "." in part or part in known}
    if isinstance(ours, Character) and isinstance(theirs, Character):
        ours = replace(ours, ledger=ledger.entered(ours, theirs.ledger).ledger)
    return _assembled(replace(ours, changed=max(ours.changed, theirs.changed)), values, stamps)


def taken_back(saved: S, after: S, before: S) -> S:
    """`saved`, with each part and line that is still as in `after` put back as in `before`."""
    values, stamps, old, new = parts(saved), _stamps(saved), parts(before), parts(after)
    for part in old | new:
        if stamps.get(part) == _stamps(after).get(part):
            values[part], stamps[part] = old.get(part), _stamps(before).get(part, 0)
    record = _assembled(replace(saved, changed=before.changed), values, stamps)
    if isinstance(record, Character) and isinstance(after, Character):
        assert isinstance(before, Character)
        since = set(record.ledger) - set(after.ledger)
        return replace(record, ledger=ledger.entered(before, since).ledger)
    return record
