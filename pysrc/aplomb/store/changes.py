"""Comparing two versions of a record field by field, and setting single fields.

Edits, merges, previews and Undo are all built on this. It works on a record's JSON, in which a
field that holds its default is left out; None stands for such a field.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

Json = dict[str, Any]
# The names on the way down to a field, such as ("rolls", "1798225213000", "skill").
Path = tuple[str, ...]

# The lists whose items change one by one, with the fields that tell an item from the others.
_ITEM_KEYS = {
    "stats": ("name",),
    "rolls": ("id",),
    "ledger": ("id",),
    "stamps": ("part",),
    "steps": ("id",),
    "events": ("id",),
    "setups": ("game", "character"),
    "attacks": ("game", "character"),
    "fights": ("game",),
}
# A character's defences are numbers, told apart by their place in the list.
_DEFENCES = "defences"
# People choose the order of a scene's steps, so that order is a field of its own.
STEP_ORDER = ("steps", "order")


class Change(NamedTuple):
    """One field that differs between two versions of a record."""

    path: Path
    old: Any
    new: Any


def _items_by_key(name: str, items: list[Any] | None) -> Json:
    if name == _DEFENCES:
        return {str(place): value for place, value in enumerate(items or ()) if value}
    keys = _ITEM_KEYS[name]
    return {" ".join(str(item.get(key, "")) for key in keys): item for item in items or ()}


def _items_in_order(name: str, by_key: Json) -> list[Any]:
    if name == _DEFENCES:
        count = max((int(place) + 1 for place in by_key), default=0)
        return [by_key.get(str(place), 0) for place in range(count)]
    if name in ("stats", "steps"):
        return list(by_key.values())
    keys = _ITEM_KEYS[name]
    return sorted(by_key.values(), key=lambda item: [item.get(key, "") for key in keys])


def _is_list_of_items(name: str) -> bool:
    return name in _ITEM_KEYS or name == _DEFENCES


def _compare(path: Path, old: Any, new: Any) -> Iterator[Change]:
    if old == new:
        return
    if not (isinstance(old, dict) and isinstance(new, dict)):
        yield Change(path, old, new)
        return
    for name in old | new:
        yield from _compare((*path, name), old.get(name), new.get(name))


def compare(old: Json, new: Json) -> list[Change]:
    """List the fields that differ. An item that only one version has is a single change."""
    changes: list[Change] = []
    for name in old | new:
        was, now = old.get(name), new.get(name)
        if was == now:
            continue
        if _is_list_of_items(name):
            was, now = _items_by_key(name, was), _items_by_key(name, now)
        changes += _compare((name,), was, now)
        if name == "steps" and list(was or ()) != list(now or ()):
            changes.append(Change(STEP_ORDER, list(was or ()), list(now or ())))
    return changes


def _with_field(holder: Json, path: Path, value: Any) -> Json:
    name, below = path[0], path[1:]
    if below:
        if name not in holder:  # the item has been deleted meanwhile
            return holder
        value = _with_field(holder[name], below, value)
    if value is None:
        return {key: held for key, held in holder.items() if key != name}
    return {**holder, name: value}


def set_fields(record: Json, values: Iterable[tuple[Path, Any]]) -> Json:
    """Give a copy of a record with these fields set, and the rest as they were."""
    record = dict(record)
    opened_lists: set[str] = set()
    for path, value in values:
        name = path[0]
        if _is_list_of_items(name) and name not in opened_lists:
            opened_lists.add(name)
            record[name] = _items_by_key(name, record.get(name))
        if path == STEP_ORDER:
            steps = record[name]
            record[name] = {key: steps[key] for key in value if key in steps} | steps
        else:
            record = _with_field(record, path, value)
    for name in opened_lists:
        record = _with_field(record, (name,), _items_in_order(name, record[name]) or None)
    return record
