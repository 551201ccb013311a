"""Carrying a change from the value that a player saw over to the value that is saved now."""

from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

T = TypeVar("T")


def _spliced(saved: tuple[Any, ...], shown: tuple[Any, ...], edited: tuple[Any, ...]) -> Any:
    """Items are found by their id, since others may have come or gone."""
    if not all(hasattr(item, "id") for item in (*saved, *shown, *edited)):
        return edited
    held, was, now = ({item.id: item for item in each} for each in (saved, shown, edited))
    order = [key for key in held if key in now or key not in was]
    if [key for key in was if key in now] != [key for key in now if key in was]:  # moved
        order = [key for key in now if key in held] + [key for key in order if key not in now]
    for index, key in enumerate(now):
        if key not in was and key not in order:
            order.insert(index, key)
    return tuple(
        rebased(held[key], was[key], now[key]) if key in was else now.get(key, held.get(key))
        for key in order
    )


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
        ids = {tuple(getattr(item, "id", None) for item in each) for each in three}
        in_place = len(ids) == 1
        return cast(T, tuple(map(rebased, *three)) if in_place else _spliced(*three))
    return edited
