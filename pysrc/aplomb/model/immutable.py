"""A decorator for the classes of saved values, which makes them quicker than frozen dataclasses.

`dataclass(frozen=True)` compiles six methods for each class at every start, and its instances are
slow to make. Here only `__init__` is compiled, and the type checker is what forbids assignment.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from operator import attrgetter
from typing import Any, Concatenate, ParamSpec, TypeVar, dataclass_transform

P = ParamSpec("P")
T = TypeVar("T")


def _describe(value: Any) -> str:
    shown = ", ".join(f"{each.name}={getattr(value, each.name)!r}" for each in fields(value))
    return f"{type(value).__qualname__}({shown})"


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def immutable(*, kw_only: bool = False) -> Callable[[type[T]], type[T]]:
    """Make a dataclass whose instances are never changed, and are equal if their fields are."""

    def decorate(plain: type[T]) -> type[T]:
        kind: Any = dataclass(eq=False, repr=False, match_args=False, kw_only=kw_only)(plain)
        values = attrgetter(*[each.name for each in fields(kind)] or ["__class__"])

        def is_equal(one: Any, other: Any) -> bool:
            return one is other or (type(one) is type(other) and values(one) == values(other))

        # A roll is slow to hash, and is the key of several caches.
        kind.hash = cached_property(lambda value: hash(values(value)))
        kind.hash.__set_name__(kind, "hash")
        kind.__eq__, kind.__hash__, kind.__repr__ = is_equal, lambda value: value.hash, _describe
        return plain

    return decorate


def part_changer(name: str, _fields: Callable[P, object]) -> Callable[Concatenate[T, P], T]:
    """Make a method that gives a copy of a value, with some fields of one of its parts changed.

    `name` is the field that holds the part. `_fields` is the part's class, which tells the type
    checker which keywords the method takes.
    """

    def with_part(value: Any, /, *_: P.args, **changes: P.kwargs) -> Any:
        return replace(value, **{name: replace(getattr(value, name), **changes)})

    return with_part
