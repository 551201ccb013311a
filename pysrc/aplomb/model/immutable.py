"""A decorator for classes whose instances never change, with `replace` and `fields` to suit.

They work as frozen dataclasses do, and the type checker treats them so. But `dataclass` compiles
methods for each class at every start, and its `replace`, which each tap calls many times, is slow.
Here nothing is compiled, and the type checker is what forbids assignment.
"""

from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Concatenate,
    NamedTuple,
    ParamSpec,
    TypeVar,
    dataclass_transform,
    get_origin,
)

P = ParamSpec("P")
T = TypeVar("T")
REQUIRED = object()  # the default of a field that has none


class Field(NamedTuple):
    """One field of an `@immutable` class."""

    name: str
    type: Any  # its annotation
    default: Any
    kw_only: bool


def fields(kind: Any) -> tuple[Field, ...]:
    """Give the fields of an `@immutable` class or instance, with any inherited ones first."""
    return tuple(kind._fields.values())


def is_immutable(kind: Any) -> bool:
    return isinstance(getattr(kind, "_fields", None), dict)


def _find_fields(kind: Any, kw_only: bool) -> dict[str, Field]:
    own = {
        name: Field(name, annotation, getattr(kind, name, REQUIRED), kw_only)
        for name, annotation in kind.__annotations__.items()
        if (get_origin(annotation) or annotation) is not ClassVar
    }
    return {**getattr(kind, "_fields", {}), **own}


def _make_init(kind: Any) -> Callable[..., None]:
    defaults = {each.name: each.default for each in fields(kind)}
    ordered = [each.name for each in fields(kind) if not each.kw_only]
    required = [name for name, default in defaults.items() if default is REQUIRED]

    def init(self: Any, /, *values: Any, **named: Any) -> None:
        held = self.__dict__ = defaults | named
        held.update(zip(ordered, values, strict=False))
        if named and not named.keys().isdisjoint(ordered[: len(values)]):
            raise TypeError(f"{kind.__name__} was given a field twice")
        if len(held) > len(defaults) or len(values) > len(ordered):
            raise TypeError(f"{kind.__name__} has only the fields {', '.join(defaults)}")
        for name in required:
            if held[name] is REQUIRED:
                raise TypeError(f"{kind.__name__} needs {name}")

    return init


def _describe(value: Any) -> str:
    shown = ", ".join(f"{each.name}={getattr(value, each.name)!r}" for each in fields(value))
    return f"{type(value).__qualname__}({shown})"


@dataclass_transform(frozen_default=True)
def immutable(*, kw_only: bool = False) -> Callable[[type[T]], type[T]]:
    """Make a class whose instances are never changed, and are equal if their fields are."""

    def decorate(plain: type[T]) -> type[T]:
        kind: Any = plain
        kind._fields = _find_fields(kind, kw_only)
        values = attrgetter(*kind._fields or ["__class__"])

        def is_equal(one: Any, other: Any) -> bool:
            return one is other or (type(one) is type(other) and values(one) == values(other))

        # A roll is slow to hash, and is the key of several caches.
        kind.hash = cached_property(lambda value: hash(values(value)))
        kind.hash.__set_name__(kind, "hash")
        kind.__eq__, kind.__hash__, kind.__repr__ = is_equal, lambda value: value.hash, _describe
        kind.__init__ = _make_init(kind)
        return plain

    return decorate


if TYPE_CHECKING:  # mypy has a rule for `dataclasses.replace`, which checks the fields' types
    from dataclasses import replace as replace  # noqa: TID251
else:

    def replace(value, /, **changes):
        """Copy an `@immutable` value, but not a dataclass, with some of its fields changed."""
        copy = object.__new__(type(value))
        # The fields come first. What follows them is cached from them, and is left behind.
        held = dict(zip(value._fields, vars(value).values(), strict=False), **changes)
        if len(held) > len(value._fields):
            raise TypeError(
                f"{type(value).__name__} has only the fields {', '.join(value._fields)}"
            )
        copy.__dict__ = held
        return copy


def part_changer(name: str, _fields: Callable[P, object]) -> Callable[Concatenate[T, P], T]:
    """Make a method that gives a copy of a value, with some fields of one of its parts changed.

    `name` is the field that holds the part. `_fields` is the part's class, which tells the type
    checker which keywords the method takes.
    """

    def with_part(value: Any, /, *_: P.args, **changes: P.kwargs) -> Any:
        return replace(value, **{name: replace(getattr(value, name), **changes)})

    return with_part
