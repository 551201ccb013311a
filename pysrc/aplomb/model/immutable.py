"""A decorator for the classes of saved values, which makes them quicker than frozen dataclasses.

`dataclass(frozen=True)` compiles six methods for each class at every start, and its instances are
slow to make. Here only `__init__` is compiled, and the type checker is what forbids assignment.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")
_HASH = "_hash"  # the attribute under which a value keeps its hash, which a roll is slow to give


def _describe(value: Any) -> str:
    shown = ", ".join(f"{each.name}={getattr(value, each.name)!r}" for each in fields(value))
    return f"{type(value).__qualname__}({shown})"


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def immutable(*, kw_only: bool = False) -> Callable[[type[T]], type[T]]:
    """Make a dataclass whose instances are never changed, and are equal if their fields are."""

    def decorate(plain: type[T]) -> type[T]:
        kind: Any = dataclass(eq=False, repr=False, match_args=False, kw_only=kw_only)(plain)
        values = attrgetter(*(each.name for each in fields(kind)))

        def is_equal(one: Any, other: Any) -> bool:
            return one is other or (type(one) is type(other) and values(one) == values(other))

        def give_hash(value: Any) -> int:
            known: dict[str, int] = vars(value)
            if _HASH not in known:
                known[_HASH] = hash(values(value))
            return known[_HASH]

        kind.__eq__, kind.__hash__, kind.__repr__ = is_equal, give_hash, _describe
        return plain

    return decorate
