"""Turning an `@immutable` value into JSON values and back, with every field checked on the way in.

A field's annotation is its rule: `Annotated[int, limit]` is checked against that limit. A field
that holds its default is left out, which keeps thousands of rolls inside a browser's quota.

A class can say more about how it is stored, with these class variables:

- `STORED_AS` gives the stored name of each field whose name in the code is different.
- `STORED_FLAT` lists fields whose own fields are stored directly in this record.
- `TAG` is stored as `type`, and tells the class from the others in a union.
- `MARK` names a key that is stored as `true`, for a class with no required field to tell it by.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from types import NoneType
from typing import Annotated, Any, NoReturn, TypeVar, cast, get_args, get_origin

from aplomb.model import quoted
from aplomb.model.immutable import REQUIRED, Field, fields, is_immutable
from aplomb.rules import AplombError, limits
from aplomb.rules.dice import Die

T = TypeVar("T")
# A function that checks one JSON value, and gives the Python value that it stands for.
Reader = Callable[[Any], Any]
_PLAIN = (int, str, NoneType)  # these are JSON values already


@cache
def stored_fields(kind: Any) -> dict[str, Field]:
    """Give the fields of a class by their stored names, without those that are stored flat."""
    stored_names = getattr(kind, "STORED_AS", {})
    flat_names = getattr(kind, "STORED_FLAT", ())
    return {
        stored_names.get(field.name, field.name): field
        for field in fields(kind)
        if field.name not in flat_names
    }


def _encode_die(die: Die) -> str:
    """Write a die as its sides and its throws, such as `6:6+2`. A LUC die ends with `L`."""
    throws = "+".join(map(str, die.throws))
    return f"{die.sides}:{throws}{'L' if die.luck else ''}"


@cache
def _defaults(kind: Any) -> tuple[tuple[str, str, Any], ...]:
    """List the stored name, the name in the code and the default of each field of a class."""
    return tuple((stored, each.name, each.default) for stored, each in stored_fields(kind).items())


def stored_values(record: Any) -> dict[str, Any]:
    """Give the values that are stored for a record, by their stored names, but not yet encoded."""
    kind, held = record.__class__, vars(record)
    values = {
        stored_name: value
        for stored_name, name, default in _defaults(kind)
        if (value := held[name]) is not default and value != default
    }
    if hasattr(kind, "TAG"):
        values = {"type": kind.TAG, **values}
    if hasattr(kind, "MARK"):
        values[kind.MARK] = True
    for name in getattr(kind, "STORED_FLAT", ()):
        if held[name] is not getattr(kind, name):  # its default
            values |= stored_values(held[name])
    return values


def encode(value: Any) -> Any:
    """Turn a record, or any value in one, into JSON values."""
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, tuple):
        return [each if isinstance(each, _PLAIN) else encode(each) for each in value]
    if isinstance(value, Die):
        return _encode_die(value)
    return {
        name: each if isinstance(each, _PLAIN) else encode(each)
        for name, each in stored_values(value).items()
    }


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
    """Give a JSON value back if it is of exactly this type, and otherwise refuse."""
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


@lru_cache(maxsize=512)  # the same few throws come up again and again
def _read_die(value: str) -> Die:
    """Read what `_encode_die` writes, and refuse throws that no die could have made."""
    match = re.fullmatch(r"([0-9]{1,3}):([0-9]{1,3}(?:\+[0-9]{1,3})*)(L?)", value)
    if match:
        sides = int(match[1])
        throws = tuple(map(int, match[2].split("+")))
        largest = limits.STAT.high + limits.MODIFIER.high
        only_top_faces_explode = set(throws[:-1]) <= {sides}
        if 2 <= sides <= largest and 1 <= throws[-1] <= sides and only_top_faces_explode:
            return Die(sides, throws, luck=bool(match[3]))
    raise AplombError(f"{quoted(value)} is not a die.")


def _required_keys(kind: Any) -> set[str]:
    keys = {name for name, field in stored_fields(kind).items() if field.default is REQUIRED}
    if hasattr(kind, "MARK"):
        keys.add(kind.MARK)
    return keys


def _refuse_fields(value: dict[str, Any], required: set[str], known: set[str]) -> NoReturn:
    if unknown := value.keys() - known:
        raise AplombError(f"{quoted(min(unknown))} is not a known field.")
    raise AplombError(f"{quoted(min(required - value.keys()))} is missing.")


def _record_reader(kind: Any) -> Reader:
    """Make the reader for a class. It refuses unknown fields, as well as missing ones."""
    own_fields = stored_fields(kind)
    required = _required_keys(kind)
    flat_names = getattr(kind, "STORED_FLAT", ())
    flat_fields = [field for field in fields(kind) if field.name in flat_names]
    known = {*own_fields, *required}
    for flat in flat_fields:
        known.update(stored_fields(flat.type))
    readers: dict[str, Reader] = {}  # each is made when its field is first met

    def read(value: Any) -> Any:
        if type(value) is not dict or not required <= value.keys() <= known:
            _refuse_fields(_expect(value, dict), required, known)
        arguments = {}
        for name, stored in value.items():
            if name in own_fields:
                field = own_fields[name]
                if name not in readers:
                    readers[name] = _reader(field.type)
                arguments[field.name] = readers[name](stored)
        for flat in flat_fields:
            if names := value.keys() & stored_fields(flat.type):
                arguments[flat.name] = _reader(flat.type)({name: value[name] for name in names})
        return kind(**arguments)

    return read


def _union_reader(members: tuple[Any, ...]) -> Reader:
    """Make the reader for a union. It picks the class that `type` names, or the first that fits."""
    by_tag = {member.TAG: member for member in members if hasattr(member, "TAG")}
    required = {member: _required_keys(member) for member in members}

    def read(value: Any) -> Any:
        stored = dict(_expect(value, dict))
        if not by_tag:
            fitting = (member for member in members if required[member] <= stored.keys())
            return _reader(next(fitting, members[-1]))(stored)
        tag = _expect(stored.pop("type", ""), str)
        if tag not in by_tag:
            raise AplombError(f"{quoted(tag)} is not a known type of event.")
        return _reader(by_tag[tag])(stored)

    return read


def _limited_reader(kind: Any, limit: Any) -> Reader:
    """Make the reader for `Annotated[kind, limit]`."""
    read = _reader(kind)

    def read_within_limit(value: Any) -> Any:
        decoded = read(value)
        limit.check(decoded)
        return decoded

    # A long campaign has tens of thousands of values, so plainly valid ones skip the full check.
    # ASCII text is plainly valid because it cannot hold a broken character.
    def read_number(value: Any) -> Any:
        if type(value) is int and limit.low <= value <= limit.high:
            return value
        return read_within_limit(value)

    def read_text(value: Any) -> Any:
        if type(value) is str and len(value) <= limit.most and value.isascii():
            return value
        return read_within_limit(value)

    if kind is int:
        return read_number
    if kind is str:
        return read_text
    return read_within_limit


@cache  # there are only as many as there are annotations in `model`
def _reader(kind: Any) -> Reader:
    """Make the reader for one annotation."""
    if kind is str:
        return _read_text
    if kind is Die:
        return lambda value: _read_die(_expect(value, str))
    if kind in (int, bool):
        return lambda value: _expect(value, kind)
    if is_immutable(kind):
        return _record_reader(kind)
    if get_origin(kind) is Annotated:
        return _limited_reader(*get_args(kind))
    if get_origin(kind) is tuple:
        read_item = _reader(get_args(kind)[0])
        return lambda value: tuple(map(read_item, _expect(value, list)))
    # Anything else is a union, which may include None.
    members = tuple(member for member in get_args(kind) if member is not NoneType)
    read = _reader(members[0]) if len(members) == 1 else _union_reader(members)
    if NoneType in get_args(kind):
        return lambda value: None if value is None else read(value)
    return read
