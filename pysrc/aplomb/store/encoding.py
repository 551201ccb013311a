"""A saved thing as text: its key, its format version, and the checks that it passes to be read."""

import json
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, ClassVar, Protocol, TypeAlias, cast

from aplomb.model import codes, countdown, fight, task
from aplomb.model.characters import Character
from aplomb.model.rolls import ClearedRoll, DeletedRoll, LoggedRoll, Roll
from aplomb.model.scenes import Bookmark, Scene
from aplomb.model.settings import Settings
from aplomb.model.table import TableState
from aplomb.rules import AplombError
from aplomb.store import format1, format2, schema
from aplomb.store.validation import check_record

VERSION = 3
# Deeper than any record or backup, and far short of what would overflow a browser's stack.
_DEEPEST = 14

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
    """Something made by a later version of Aplomb."""


def kind_prefix(kind: type[Keyed]) -> str:
    """Give what a kind's keys start with in every format."""
    return f"{kind.KIND}:"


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
    """A record keeps its key of an earlier format for as long as storage is too full to move it."""
    return [key_prefix(type(record), version) + record.id for version in range(VERSION, 0, -1)]


def to_json(record: Record) -> dict[str, Any]:
    return {"v": VERSION, **schema.encode(record)}


def write(record: Record) -> str:
    return json.dumps(to_json(record), ensure_ascii=False, separators=(",", ":"))


def _whole_if_it_can_be(text: str) -> int | float:
    """Some tools write 12 back as 12.0."""
    value = float(text)
    return int(value) if value.is_integer() else value


def parse_json(text: str) -> Any:
    """`json.loads`, raising only our own error."""
    if text.count("[") + text.count("{") > 100:
        brackets = re.sub(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[^][{}"]+', "", text, flags=re.S)
        depth = 0
        for bracket in brackets:
            depth += 1 if bracket in "[{" else -1
            if depth > _DEEPEST:
                raise AplombError("It is nested too deeply.")
    try:
        return json.loads(text, parse_float=_whole_if_it_can_be)
    except json.JSONDecodeError as error:
        raise AplombError(f"It is not JSON, or is cut short, at line {error.lineno}.") from None
    except ValueError:
        raise AplombError("It holds a number that is far too long.") from None


def check_version(value: object) -> None:
    if type(value) is int and value > VERSION:
        raise NewerError("It comes from a newer version of Aplomb. Update the app to open it.")
    if type(value) is not int or value < 1:
        raise AplombError(f"Its format version, v, is missing or is not from 1 to {VERSION}.")


def version(text: str) -> int:
    """Of a record that can be read."""
    return int(parse_json(text)["v"])


def _decode(kind: type[Record], version: int, fields: dict[str, Any]) -> Record:
    if version == 1:
        return cast(Record, format1.decode(kind, fields))
    if version == 2:
        return cast(Record, format2.decode(kind, fields))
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
    record = _decode(kind, value["v"], {name: value[name] for name in value if name != "v"})
    is_plain_id = re.fullmatch(r"[a-z0-9-]+", record.id)
    if not is_plain_id or key != key_prefix(kind, value["v"]) + record.id:
        raise AplombError("Its id does not match its key.")
    check_record(record)
    return record


@lru_cache(maxsize=4096)
def read(key: str, text: str) -> Record:
    return from_json(key, parse_json(text))
