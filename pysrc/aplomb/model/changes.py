"""Carrying a change from the value that a player saw over to the value that is saved now."""

from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

T = TypeVar("T")


def _spliced(saved: tuple[Any, ...], shown: tuple[Any, ...], edited: tuple[Any, ...]) -> Any:
    """Items are found by their value, since others may have come or gone."""
    items = list(saved)
    for item in shown:
        if item not in edited and item in items:
            items.remove(item)
    for index, item in enumerate(edited):
        if item not in shown:
            items.insert(index, item)
    return tuple(items)


def rebased(saved: T, shown: T, edited: T) -> T:
    """`saved`, with whatever differs between `shown` and `edited` taken from `edited`."""
    if shown == edited:
        return saved
    if saved == shown or not type(saved) is type(shown) is type(edited):
        return edited
    three: tuple[Any, Any, Any] = (saved, shown, edited)
    if is_dataclass(saved):
        names = [field.name for field in fields(saved)]
        parts = {name: rebased(*(getattr(each, name) for each in three)) for name in names}
        return cast(T, replace(three[0], **parts))
    if isinstance(saved, tuple):
        in_place = len(set(map(len, three))) == 1
        return cast(T, tuple(map(rebased, *three)) if in_place else _spliced(*three))
    return edited
