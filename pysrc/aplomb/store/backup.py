"""Everything on the shelf as one JSON file, and reading such a file back."""

import json
from contextlib import suppress
from typing import Any

from aplomb.model.characters import Character
from aplomb.model.codes import ScannedCodes
from aplomb.model.rolls import Roll
from aplomb.model.scenes import Bookmark
from aplomb.model.table import TableState
from aplomb.model.words import quoted
from aplomb.rules import AplombError, LimitError
from aplomb.store import encoding, schema
from aplomb.store.encoding import Record
from aplomb.store.format1_totals import itemise_totals
from aplomb.store.merging import Arrival
from aplomb.store.records import Records

LARGEST_FILE = 25_000_000
# These say only where one phone has got to, so a backup leaves them out.
_LEFT_OUT = TableState | Bookmark | ScannedCodes


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise LimitError("A backup can be 25 MB at most, and this one is larger.")


def write(records: Records) -> str:
    """ASCII only, so that no editor's choice of code page can harm a name."""
    readable: dict[str, Any] = {}
    unreadable: dict[str, str | None] = {}
    for key in records.keys(prefix=""):
        record = records.read(key)
        if record is None:
            unreadable[key] = records.text(key)
        elif key == encoding.key_of(record) and not isinstance(record, _LEFT_OUT):
            readable[key] = encoding.to_json(record)
    whole = {"app": "aplomb", "v": encoding.VERSION, "records": readable, "unreadable": unreadable}
    text = json.dumps(whole, separators=(",", ":"))
    check_size(len(text))
    return text


def _parsed(data: bytes) -> tuple[dict[str, Any], dict[str, Any]]:
    check_size(len(data))
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise AplombError("It is not text in UTF-8 or UTF-16.") from None
    if not text.strip():
        raise AplombError("It is empty.")
    whole = encoding.parse_json(text)
    if not isinstance(whole, dict) or whole.get("app") != "aplomb":
        raise AplombError("It is not an Aplomb backup.")
    encoding.check_version(whole.get("v"))
    readable, unreadable = whole.get("records"), whole.get("unreadable", {})
    if not isinstance(readable, dict) or not isinstance(unreadable, dict):
        raise AplombError("Its records are missing.")
    return readable, unreadable


def _read(data: bytes) -> Arrival:
    values, others = _parsed(data)
    texts = {schema.decode(str, key): schema.decode(str, held) for key, held in others.items()}
    found: list[Record] = []
    earlier: list[Record] = []
    for key, value in values.items():
        try:
            record = encoding.from_json(key, value)
        except AplombError as error:
            raise AplombError(f"The record {quoted(key)} cannot be read. {error}") from None
        (earlier if value["v"] == 1 else found).append(record)
    rolls = sorted((each for each in earlier if isinstance(each, Roll)), key=lambda roll: roll.id)
    found += [
        itemise_totals(each, reversed(rolls)) if isinstance(each, Character) else each
        for each in earlier
    ]
    for key, text in list(texts.items()):
        with suppress(AplombError):  # an earlier release could not read what this one can
            found.append(encoding.read(key, text))
            del texts[key]
    return Arrival(tuple(each for each in found if not isinstance(each, _LEFT_OUT)), texts)


def read(data: bytes) -> Arrival:
    try:
        return _read(data)
    except AplombError as error:
        raise type(error)(f"Nothing was restored from that file. {error}") from None
