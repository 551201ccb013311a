"""Turning a record into a storage key and text, and reading one of any format version back."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from itertools import compress, repeat
from operator import not_
from typing import Any

from aplomb.model import LoggedRoll, Roll
from aplomb.rules import AplombError
from aplomb.store import long_lists, schema
from aplomb.store.kinds import KINDS, Record
from aplomb.store.migrations import decoding

VERSION = 4
# More than a browser can store. A merge goes through every record several times, and a smaller
# cache would have dropped each one before its turn came again.
_KEYS_CACHED = 32_768
_ITEMS_CACHED = 50_000
_VERSIONS_CACHED = 4  # enough for a record before and after a tap, and for an Undo
# Deeper than any record or backup, and far short of what would overflow a browser's stack.
_MAX_DEPTH = 14
# This matches all of a JSON text but the brackets that are outside its strings.
_ALL_BUT_BRACKETS = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[^][{}"]+'


class NewerError(AplombError):
    """A record, a backup or a link was made by a later version of Aplomb."""


def kind_prefix(kind: type[Record]) -> str:
    """Give what a kind's keys start with in every format."""
    return f"{kind.KIND}:"


def kind_prefixes() -> list[str]:
    return [f"{name}:" for name in KINDS]


def key_prefix(kind: type[Record], version: int = VERSION) -> str:
    """Give the start of a kind's keys in one format.

    Rolls keep their keys for ever. Everything else moves to new keys with each format, so that a
    tab which was opened before an update cannot overwrite it, and lose data.
    """
    if kind.KIND == Roll.KIND or version == 1:
        return kind_prefix(kind)
    return f"{kind_prefix(kind)}v{version}:"


def key_of(record: Record) -> str:
    return key_prefix(type(record)) + record.id


def id_of(key: str) -> str:
    return key.rpartition(":")[2]


def keys_in_every_format(record: Record) -> list[str]:
    """List every key that a record may have. It keeps an old one while storage is too full."""
    return [key_prefix(type(record), version) + record.id for version in range(VERSION, 0, -1)]


def to_json(record: Record) -> dict[str, Any]:
    return {"v": VERSION, **schema.encode(record)}


def _as_text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


# Each item of a long list that has been checked, with its text, by the item's identity. Holding the
# item keeps that identity its own.
_checked_items: dict[int, object] = {}
_checked_texts: dict[int, str] = {}


def _known_texts(items: tuple[Any, ...]) -> list[str]:
    """Give the text of each item of a long list, or "" if it has not been checked."""
    return list(map(_checked_texts.get, map(id, items), repeat("")))


def write(record: Record) -> str:
    """Give the text that is stored for a record. Any long list comes last."""
    items = long_lists.items_of(record)
    if not items:
        return _as_text(to_json(record))
    start = _as_text(to_json(long_lists.with_items(record, ()))).removesuffix("}")
    texts = _known_texts(items)
    if "" in texts:
        texts = [
            text or _as_text(schema.encode(item)) for text, item in zip(texts, items, strict=True)
        ]
    return f'{start},"{long_lists.name_of(record)}":[{",".join(texts)}]}}'


def _parse_float(text: str) -> int | float:
    """Read 12.0 as 12, since some programs write whole numbers back that way."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _check_depth(text: str) -> None:
    """Refuse JSON that is nested deeply enough to overflow the stack while it is parsed."""
    if text.count("[") + text.count("{") <= 100:
        return
    depth = 0
    for bracket in re.sub(_ALL_BUT_BRACKETS, "", text, flags=re.S):
        depth += 1 if bracket in "[{" else -1
        if depth > _MAX_DEPTH:
            raise AplombError("It is nested too deeply.")


def parse_json(text: str) -> Any:
    """Parse JSON that cannot be trusted, and raise only `AplombError` if it is bad."""
    _check_depth(text)
    try:
        return json.loads(text, parse_float=_parse_float)
    except json.JSONDecodeError as error:
        raise AplombError(f"It is not JSON, or is cut short, at line {error.lineno}.") from None
    except ValueError:
        raise AplombError("It holds a number that is far too long.") from None


def check_version(value: object) -> None:
    """Refuse anything but the number of a format that this release can read."""
    if type(value) is int and value > VERSION:
        raise NewerError("It comes from a newer version of Aplomb. Update the app to open it.")
    if type(value) is not int or value < 1:
        raise AplombError(f"Its format version, v, is missing or is not from 1 to {VERSION}.")


def from_json(key: str, value: Any) -> Record:
    """Read a record of any format from its JSON values, or refuse with the reason."""
    if not isinstance(value, dict):
        raise AplombError("It is not a record.")
    check_version(value.get("v"))
    kind_name = key.partition(":")[0]
    if kind_name not in KINDS:
        raise AplombError("It is of an unknown kind.")
    kind = KINDS[kind_name].load()
    fields = dict(value)
    version = fields.pop("v")
    if version == VERSION:
        record: Record = schema.decode_one_of(LoggedRoll if kind is Roll else kind, fields)
    else:
        record = decoding.decode(kind, version, fields)
    is_plain_id = re.fullmatch(r"[a-z0-9-]+", record.id)
    if not is_plain_id or key != key_prefix(kind, version) + record.id:
        raise AplombError("Its id does not match its key.")
    KINDS[kind_name].check(record)
    return record


@lru_cache(maxsize=_KEYS_CACHED)
def _versions_read(key: str) -> list[tuple[str, Record]]:
    """Give the last few texts that were read at a key, each with its record, the latest first."""
    return []


def _remember(key: str, text: str, record: Record) -> None:
    versions = _versions_read(key)
    versions.insert(0, (text, record))
    del versions[_VERSIONS_CACHED:]


def read(key: str, text: str) -> Record:
    """Read a record of any format from its stored text, or refuse with the reason."""
    for known_text, record in _versions_read(key):
        if known_text == text:
            return record
    record = from_json(key, parse_json(text))
    _remember(key, text, record)
    return record


@lru_cache(maxsize=_KEYS_CACHED)
def _parse_fields(text: str) -> dict[str, Any]:
    with suppress(AplombError, TypeError, ValueError):
        return dict(parse_json(text))
    return {}


def peek(kind: type[Record], text: str, name: str) -> Any:
    """Give one stored field, unchecked, or None if it has its default. No long list is parsed."""
    start, long_list, _ = text.partition(f',"{long_lists.name_of(kind)}":[')
    fields = _parse_fields(start + "}" if long_list else start)
    return fields.get(getattr(kind, "STORED_AS", {}).get(name, name))


def write_checked(record: Record) -> str:
    """Give a record's text, or refuse if it could not be read back.

    An item of a long list is checked and encoded only once, and its text is then remembered.
    """
    key, items = key_of(record), long_lists.items_of(record)
    if not items:
        text = write(record)
        read(key, text)
        return text
    if len(_checked_items) > _ITEMS_CACHED:
        _checked_items.clear()
        _checked_texts.clear()
    new_items = list(compress(items, map(not_, _known_texts(items))))
    short_version = long_lists.with_items(record, new_items)
    checked = long_lists.with_items(from_json(key, parse_json(write(short_version))), items)
    KINDS[record.KIND].check(checked)
    for item in new_items:
        _checked_items[id(item)], _checked_texts[id(item)] = item, _as_text(schema.encode(item))
    text = write(checked)
    _remember(key, text, checked)
    return text
