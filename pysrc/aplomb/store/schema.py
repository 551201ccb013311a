"""Turns a frozen dataclass into JSON values and back, checking every field on the way in.

A field's annotation is its rule: `Annotated[int, limit]` is checked against that limit.
A field that holds its default is left out, which keeps 5,000 rolls inside a browser's quota.
"""

import re
from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

from aplomb.model.words import quoted
from aplomb.rules import AplombError, limits
from aplomb.rules.dice import Die

T = TypeVar("T")
Reader = Callable[[Any], Any]


def encode(value: Any) -> Any:
    if isinstance(value, (int, str)) or value is None:
        return value
    if isinstance(value, tuple):
        return [encode(each) for each in value]
    if isinstance(value, Die):
        return f"{value.sides}:{'+'.join(map(str, value.throws))}{'L' * value.luck}"
    encoded = {"type": value.TAG} if hasattr(value, "TAG") else {}
    for field in fields(value):
        held = getattr(value, field.name)
        if held != field.default:
            encoded[field.name] = encode(held)
    return encoded


def decode(kind: type[T], value: object) -> T:
    return cast(T, _reader(cast(Any, kind))(value))


def _expect(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        wanted = {int: "a whole number", str: "text", bool: "true or false", list: "a list"}
        found = quoted(value) if isinstance(value, str) else f"a {type(value).__name__}"
        raise AplombError(f"Expected {wanted.get(kind, 'a record')}, but found {found}.")
    return value


def _read_text(value: Any) -> str:
    try:
        _expect(value, str).encode()
    except UnicodeEncodeError:
        raise AplombError(f"{quoted(value)} holds a broken character.") from None
    return cast(str, value)


def _read_die(value: Any) -> Die:
    found = re.fullmatch(r"([0-9]{1,3}):([0-9]{1,3}(?:\+[0-9]{1,3})*)(L?)", _expect(value, str))
    if found:
        sides, throws = int(found[1]), tuple(map(int, found[2].split("+")))
        largest = limits.STAT.high + limits.MODIFIER.high
        if 2 <= sides <= largest and 1 <= throws[-1] <= sides and set(throws[:-1]) <= {sides}:
            return Die(sides, throws, bool(found[3]))
    raise AplombError(f"{quoted(value)} is not a die.")


def _required_fields(kind: Any) -> set[str]:
    return {field.name for field in fields(kind) if field.default is MISSING}


def _record_reader(kind: Any) -> Reader:
    types: dict[str, Any] = {field.name: field.type for field in fields(kind)}
    required = _required_fields(kind)

    def read(value: Any) -> Any:
        if unknown := _expect(value, dict).keys() - types:
            raise AplombError(f"{quoted(min(unknown))} is not a known field.")
        if missing := required - value.keys():
            raise AplombError(f"{quoted(min(missing))} is missing.")
        return kind(**{name: _reader(types[name])(held) for name, held in value.items()})

    return read


def _union_reader(members: tuple[Any, ...]) -> Reader:
    """Read one of several classes: the one that its `type` names, or else the first that fits."""
    by_tag = {member.TAG: member for member in members if hasattr(member, "TAG")}
    required = {member: _required_fields(member) for member in members}

    def read(value: Any) -> Any:
        held = dict(_expect(value, dict))
        if not by_tag:
            fitting = (member for member in members if required[member] <= held.keys())
            return _reader(next(fitting, members[0]))(held)
        tag = _expect(held.pop("type", ""), str)
        if tag not in by_tag:
            raise AplombError(f"{quoted(tag)} is not a known type of event.")
        return _reader(by_tag[tag])(held)

    return read


@cache  # bounded by the annotations in `model`
def _reader(kind: Any) -> Reader:
    if kind is str:
        return _read_text
    if kind is Die:
        return _read_die
    if kind in (int, bool):
        return lambda value: _expect(value, kind)
    if is_dataclass(kind):
        return _record_reader(kind)
    if get_origin(kind) not in (tuple, Annotated) and NoneType not in get_args(kind):
        return _union_reader(get_args(kind))
    inner, rule = get_args(kind)
    read = _reader(inner)
    if get_origin(kind) is tuple:
        return lambda value: tuple(map(read, _expect(value, list)))
    if get_origin(kind) is not Annotated:  # all that is left is `X | None`
        return lambda value: None if value is None else read(value)

    def read_within(value: Any) -> Any:
        held = read(value)
        rule.check(held)
        return held

    return read_within
