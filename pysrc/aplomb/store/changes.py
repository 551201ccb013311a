"""Comparing two versions of a record field by field, and setting single fields.

Edits, merges, previews and Undo are all built on this. It works on a record's JSON, in which a
field that holds its default is left out; None stands for such a field.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

Json = dict[str, Any]
# The names on the way down to a field, such as ("rolls", "1798225213000", "skill").
Path = tuple[str, ...]

# The stored lists whose items change one by one, with the fields that tell an item from the others.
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


def is_list_of_items(name: str) -> bool:
    return name in _ITEM_KEYS or name == _DEFENCES


def _items_by_key(name: str, items: list[Any] | None) -> Json:
    """Turn the list in the field `name` into a dictionary, so that a path can name each item."""
    if name == _DEFENCES:
        return {str(index): value for index, value in enumerate(items or ()) if value}
    keys = _ITEM_KEYS[name]
    return {" ".join(str(item.get(key, "")) for key in keys): item for item in items or ()}


def has_item(record: Json, name: str, key: str) -> bool:
    """Say whether the list in one of a record's fields has the item with this key."""
    return key in _items_by_key(name, record.get(name))


def _items_in_order(name: str, by_key: Json) -> list[Any]:
    """Turn a dictionary from `_items_by_key` back into the list that is stored."""
    if name == _DEFENCES:
        count = max((int(index) + 1 for index in by_key), default=0)
        return [by_key.get(str(index), 0) for index in range(count)]
    if name in ("stats", "steps"):
        return list(by_key.values())
    keys = _ITEM_KEYS[name]
    return sorted(by_key.values(), key=lambda item: [item.get(key, "") for key in keys])


def _compare_values(path: Path, old: Any, new: Any) -> Iterator[Change]:
    """Give the changes at or beneath `path`, looking inside wherever both values have fields."""
    if old == new:
        return
    if not (isinstance(old, dict) and isinstance(new, dict)):
        yield Change(path, old, new)
        return
    for name in old | new:
        yield from _compare_values((*path, name), old.get(name), new.get(name))


def compare(old: Json, new: Json) -> list[Change]:
    """List the fields that differ. An item that only one version has is a single change."""
    changes: list[Change] = []
    for name in old | new:
        old_value, new_value = old.get(name), new.get(name)
        if old_value == new_value:
            continue
        if is_list_of_items(name):
            old_value, new_value = _items_by_key(name, old_value), _items_by_key(name, new_value)
        changes += _compare_values((name,), old_value, new_value)
        if name == "steps":
            old_order, new_order = list(old_value or ()), list(new_value or ())
            if old_order != new_order:
                changes.append(Change(STEP_ORDER, old_order, new_order))
    return changes


def _with_field(parent: Json, path: Path, value: Any) -> Json:
    """Give a copy of `parent` with the field at `path` set, or removed if `value` is None."""
    name, rest_of_path = path[0], path[1:]
    if rest_of_path:
        if name not in parent:  # the item has been deleted meanwhile
            return parent
        value = _with_field(parent[name], rest_of_path, value)
    if value is None:
        return {key: other for key, other in parent.items() if key != name}
    return {**parent, name: value}


def set_fields(record: Json, values: Iterable[tuple[Path, Any]]) -> Json:
    """Give a copy of a record with these fields set, and the rest as they were."""
    record = dict(record)
    keyed_lists: set[str] = set()  # the lists that are dictionaries while their items are set
    for path, value in values:
        name = path[0]
        if is_list_of_items(name) and name not in keyed_lists:
            keyed_lists.add(name)
            record[name] = _items_by_key(name, record.get(name))
        if path == STEP_ORDER:
            steps = record[name]
            # Any steps that the order leaves out go last.
            record[name] = {key: steps[key] for key in value if key in steps} | steps
        else:
            record = _with_field(record, path, value)
    for name in keyed_lists:
        record = _with_field(record, (name,), _items_in_order(name, record[name]) or None)
    return record
