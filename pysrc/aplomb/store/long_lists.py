"""A character's ledger and a fight's events grow long, and a tap changes only an item or two.

These functions let the rest of the store work on a copy of a record that has only those items.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from aplomb.model.immutable import replace

T = TypeVar("T")


def name_of(record: object) -> str:
    """Name a record's long list, which its class gives as `LONG_LIST`; empty if it has none."""
    return getattr(record, "LONG_LIST", "")


def items_of(record: object) -> tuple[Any, ...]:
    name = name_of(record)
    return getattr(record, name) if name else ()


def with_items(record: T, items: Iterable[Any]) -> T:
    """Give a copy of a record whose long list holds these items."""
    name = name_of(record)
    return replace(record, **{name: tuple(items)}) if name else record  # type: ignore[type-var]


def without_shared_items(one: T, other: T) -> tuple[T, T]:
    """Give two versions of a record without the items that both start with."""
    ones, others = items_of(one), items_of(other)
    shared = min(len(ones), len(others))
    step = 1
    while ones[:shared] != others[:shared]:  # the change is nearly always at the end
        shared = max(0, shared - step)
        step *= 2
    return with_items(one, ones[shared:]), with_items(other, others[shared:])
