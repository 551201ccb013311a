"""Turning a record into a storage key and text, and reading one of any format version back."""

import json
import re
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from itertools import compress, repeat
from operator import not_
from typing import Any, ClassVar, Protocol, TypeAlias, cast

from aplomb.model import codes, countdown, fight, task
from aplomb.model.characters import Character, Creature
from aplomb.model.rolls import ClearedRoll, DeletedRoll, LoggedRoll, Roll
from aplomb.model.scenes import Bookmark, Scene
from aplomb.model.settings import Settings
from aplomb.model.table import TableState
from aplomb.rules import AplombError
from aplomb.store import format1, format2, format3, long_lists, schema
from aplomb.store.validation import check_record

VERSION = 4
_KEYS_CACHED = 4096
_VERSIONS_CACHED = 4  # enough for a record before and after a tap, and for an Undo
_CHECKED_TEXT = "_checked_text"  # the attribute under which an item keeps its JSON
# Deeper than any record or backup, and far short of what would overflow a browser's stack.
_MAX_DEPTH = 14
# This matches all of a JSON text but the brackets that are outside its strings.
_ALL_BUT_BRACKETS = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[^][{}"]+'

Record: TypeAlias = (
    "LoggedRoll | ClearedRoll | DeletedRoll | Character | Scene | Bookmark | Settings | TableState"
    " | task.Task | countdown.Countdown | fight.Fight | codes.ScannedCodes"
)
# The class for the word that starts each key. Asking only when needed lets some load later.
_KINDS: dict[str, Callable[[], type[Record]]] = {
    "roll": lambda: Roll,
    "clearedroll": lambda: ClearedRoll,
    "deletedroll": lambda: DeletedRoll,
    "character": lambda: Character,
    "creature": lambda: Creature,
    "scene": lambda: Scene,
    "bookmark": lambda: Bookmark,
    "settings": lambda: Settings,
    "seat": lambda: TableState,
    "task": lambda: task.Task,
    "countdown": lambda: countdown.Countdown,
    "fight": lambda: fight.Fight,
    "scannedcodes": lambda: codes.ScannedCodes,
}


class Keyed(Protocol):
    """Any class of record. `KIND` is the word that its keys start with."""

    KIND: ClassVar[str]


class NewerError(AplombError):
    """A record, a backup or a link was made by a later version of Aplomb."""


def kind_prefix(kind: type[Keyed]) -> str:
    """Give what a kind's keys start with in every format."""
    return f"{kind.KIND}:"


def kind_prefixes() -> list[str]:
    return [f"{name}:" for name in _KINDS]


def key_prefix(kind: type[Keyed], version: int = VERSION) -> str:
    """Give the start of a kind's keys in one format.

    Rolls keep their keys for ever. Everything else moves to new keys with each format, so that a
    tab which still runs an earlier release cannot overwrite it.
    """
    if kind.KIND == Roll.KIND or version == 1:
        return kind_prefix(kind)
    return f"{kind_prefix(kind)}v{version}:"


def key_of(record: Record) -> str:
    return key_prefix(type(record)) + record.id


def keys_in_every_format(record: Record) -> list[str]:
    """List every key that a record may have. It keeps an old one while storage is too full."""
    return [key_prefix(type(record), version) + record.id for version in range(VERSION, 0, -1)]


def to_json(record: Record) -> dict[str, Any]:
    return {"v": VERSION, **schema.encode(record)}


def _as_text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _checked_texts(items: tuple[Any, ...]) -> list[str]:
    """Give the text that each item of a long list carries, or "" if it has not been checked."""
    return list(map(getattr, items, repeat(_CHECKED_TEXT), repeat("")))


def write(record: Record) -> str:
    """Give the text that is stored for a record. Any long list comes last."""
    items = long_lists.items_of(record)
    if not items:
        return _as_text(to_json(record))
    start = _as_text(to_json(long_lists.with_items(record, ()))).removesuffix("}")
    texts = _checked_texts(items)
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


def _decode(kind: type[Record], version: int, fields: dict[str, Any]) -> Record:
    if version == 1:
        return cast(Record, format1.decode(kind, fields))
    if version == 2:
        return cast(Record, format2.decode(kind, fields))
    if version == 3:
        return cast(Record, format3.decode(kind, fields))
    return cast(Record, schema.decode_one_of(LoggedRoll if kind is Roll else kind, fields))


def from_json(key: str, value: Any) -> Record:
    """Read a record of any format from its JSON values, or refuse with the reason."""
    if not isinstance(value, dict):
        raise AplombError("It is not a record.")
    check_version(value.get("v"))
    kind_name = key.partition(":")[0]
    if kind_name not in _KINDS:
        raise AplombError("It is of an unknown kind.")
    kind = _KINDS[kind_name]()
    fields = dict(value)
    version = fields.pop("v")
    record = _decode(kind, version, fields)
    is_plain_id = re.fullmatch(r"[a-z0-9-]+", record.id)
    if not is_plain_id or key != key_prefix(kind, version) + record.id:
        raise AplombError("Its id does not match its key.")
    check_record(record)
    return record


@lru_cache(maxsize=_KEYS_CACHED)
def _versions_read(key: str) -> deque[tuple[str, Record]]:
    """Give the last few texts that were read at a key, each with its record."""
    return deque(maxlen=_VERSIONS_CACHED)


def read(key: str, text: str) -> Record:
    """Read a record of any format from its stored text, or refuse with the reason."""
    versions = _versions_read(key)
    for known_text, record in versions:
        if known_text == text:
            return record
    record = from_json(key, parse_json(text))
    versions.appendleft((text, record))
    return record


def write_checked(record: Record) -> str:
    """Give a record's text, or refuse if it could not be read back.

    An item of a long list is checked and encoded only once, and then carries its text with it.
    """
    key, items = key_of(record), long_lists.items_of(record)
    if not items:
        text = write(record)
        read(key, text)
        return text
    new_items = list(compress(items, map(not_, _checked_texts(items))))
    short_version = long_lists.with_items(record, new_items)
    checked = long_lists.with_items(from_json(key, parse_json(write(short_version))), items)
    check_record(checked)
    for item in new_items:
        vars(item)[_CHECKED_TEXT] = _as_text(schema.encode(item))
    text = write(checked)
    _versions_read(key).appendleft((text, checked))
    return text
