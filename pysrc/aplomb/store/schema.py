"""Turning a frozen dataclass into JSON values and back, with every field checked on the way in.

A field's annotation is its rule: `Annotated[int, limit]` is checked against that limit. A field that
holds its default is left out, which keeps thousands of rolls inside a browser's quota.

A class can say more about how it is stored, with these class variables:

- `STORED_AS` gives the stored name of each field whose name in the code is different.
- `STORED_FLAT` lists fields whose own fields are stored directly in this record.
- `TAG` is stored as `type`, and tells the class from the others in a union.
- `MARK` names a key that is stored as `true`, for a class with no required field to tell it by.
"""

import re
from collections.abc import Callable
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from types import NoneType
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

from aplomb.model.words import quoted
from aplomb.rules import AplombError, limits
from aplomb.rules.dice import Die

T = TypeVar("T")
# A function that checks one JSON value, and gives the Python value that it stands for.
Reader = Callable[[Any], Any]


@cache
def stored_fields(kind: Any) -> dict[str, "Field[Any]"]:
    """Give the fields of a class by their stored names, without those that are stored flat."""
    renamed, flat = getattr(kind, "STORED_AS", {}), getattr(kind, "STORED_FLAT", ())
    return {
        renamed.get(each.name, each.name): each for each in fields(kind) if each.name not in flat
    }


def _encode_die(die: Die) -> str:
    throws = "+".join(map(str, die.throws))
    return f"{die.sides}:{throws}{'L' if die.luck else ''}"


def encode(value: Any) -> Any:
    """Turn a record, or any value in one, into JSON values."""
    if isinstance(value, (int, str)) or value is None:
        return value
    if isinstance(value, tuple):
        return [encode(each) for each in value]
    if isinstance(value, Die):
        return _encode_die(value)
    encoded: dict[str, Any] = {"type": value.TAG} if hasattr(value, "TAG") else {}
    for stored_name, field in stored_fields(value.__class__).items():
        held = getattr(value, field.name)
        if held != field.default:
            encoded[stored_name] = encode(held)
    if hasattr(value, "MARK"):
        encoded[value.MARK] = True
    for name in getattr(value, "STORED_FLAT", ()):
        encoded |= encode(getattr(value, name))
    return encoded


def decode(kind: type[T], value: object) -> T:
    """Turn JSON values into a `kind`, or refuse with the reason."""
    return cast(T, _reader(cast(Any, kind))(value))


def decode_one_of(union: Any, value: object) -> Any:
    """Do as `decode` does, for a union of classes."""
    return _reader(union)(value)


def check_limits(record: object) -> None:
    """Refuse a record, or a part of one, if any of its fields is past its limit."""
    decode(type(record), encode(record))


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
        only_top_faces_explode = set(throws[:-1]) <= {sides}
        if 2 <= sides <= largest and 1 <= throws[-1] <= sides and only_top_faces_explode:
            return Die(sides, throws, luck=bool(found[3]))
    raise AplombError(f"{quoted(value)} is not a die.")


def _required_keys(kind: Any) -> set[str]:
    keys = {name for name, field in stored_fields(kind).items() if field.default is MISSING}
    return keys | {kind.MARK} if hasattr(kind, "MARK") else keys


def _record_reader(kind: Any) -> Reader:
    own_fields, required = stored_fields(kind), _required_keys(kind)
    flat: list[Any] = [
        each for each in fields(kind) if each.name in getattr(kind, "STORED_FLAT", ())
    ]
    known = {*own_fields, *required, *(name for each in flat for name in stored_fields(each.type))}

    def read(value: Any) -> Any:
        if unknown := _expect(value, dict).keys() - known:
            raise AplombError(f"{quoted(min(unknown))} is not a known field.")
        if missing := required - value.keys():
            raise AplombError(f"{quoted(min(missing))} is missing.")
        arguments = {}
        for name, held in value.items():
            if field := own_fields.get(name):
                arguments[field.name] = _reader(cast(Any, field.type))(held)
        for part in flat:
            held = {name: value[name] for name in stored_fields(part.type) if name in value}
            arguments[part.name] = _reader(part.type)(held)
        return kind(**arguments)

    return read


def _union_reader(members: tuple[Any, ...]) -> Reader:
    """Read one of several classes: the one that its `type` names, or else the first that fits."""
    by_tag = {member.TAG: member for member in members if hasattr(member, "TAG")}
    required = {member: _required_keys(member) for member in members}

    def read(value: Any) -> Any:
        held = dict(_expect(value, dict))
        if not by_tag:
            fitting = (member for member in members if required[member] <= held.keys())
            return _reader(next(fitting, members[-1]))(held)
        tag = _expect(held.pop("type", ""), str)
        if tag not in by_tag:
            raise AplombError(f"{quoted(tag)} is not a known type of event.")
        return _reader(by_tag[tag])(held)

    return read


def _limited_reader(kind: Any, limit: Any) -> Reader:
    read = _reader(kind)

    def read_within_limit(value: Any) -> Any:
        held = read(value)
        limit.check(held)
        return held

    return read_within_limit


@cache  # there are only as many as there are annotations in `model`
def _reader(kind: Any) -> Reader:
    """Make the reader for one annotation."""
    if kind is str:
        return _read_text
    if kind is Die:
        return _read_die
    if kind in (int, bool):
        return lambda value: _expect(value, kind)
    if is_dataclass(kind):
        return _record_reader(kind)
    if get_origin(kind) is Annotated:
        return _limited_reader(*get_args(kind))
    if get_origin(kind) is tuple:
        read_item = _reader(get_args(kind)[0])
        return lambda value: tuple(map(read_item, _expect(value, list)))
    members = tuple(member for member in get_args(kind) if member is not NoneType)
    read = _reader(members[0]) if len(members) == 1 else _union_reader(members)
    if NoneType in get_args(kind):
        return lambda value: None if value is None else read(value)
    return read
