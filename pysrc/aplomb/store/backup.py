"""Everything on the shelf as one JSON file, and what restoring such a file would change."""

import json
from typing import Any, NamedTuple

from aplomb.model import Seat
from aplomb.model.words import quoted
from aplomb.rules import AplombError, LimitError
from aplomb.store import records, schema
from aplomb.store.shelf import Shelf

LARGEST_FILE = 25_000_000


class Merge(NamedTuple):
    changes: dict[str, str]
    added: int
    updated: int


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise LimitError("A backup can be 25 MB at most, and this one is larger.")


def write(shelf: Shelf) -> str:
    """ASCII only, so that no editor's choice of code page can harm a name."""
    readable: dict[str, Any] = {}
    unreadable: dict[str, str | None] = {}
    for key in shelf.keys(prefix=""):
        record = shelf.read(key)
        if record is None:
            unreadable[key] = shelf.text(key)
        elif not isinstance(record, Seat):  # a seat belongs to its tab
            readable[key] = records.to_json(record)
    whole = {"app": "aplomb", "v": records.VERSION, "records": readable, "unreadable": unreadable}
    text = json.dumps(whole, separators=(",", ":"))
    check_size(len(text))
    return text


def _read(data: bytes) -> dict[str, str]:
    """Each record as the text that would be stored."""
    check_size(len(data))
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise AplombError("It is not text in UTF-8 or UTF-16.") from None
    if not text.strip():
        raise AplombError("It is empty.")
    whole = records.parse_json(text)
    if not isinstance(whole, dict) or whole.get("app") != "aplomb":
        raise AplombError("It is not an Aplomb backup.")
    records.check_version(whole.get("v"))
    readable, unreadable = whole.get("records"), whole.get("unreadable", {})
    if not isinstance(readable, dict) or not isinstance(unreadable, dict):
        raise AplombError("Its records are missing.")
    texts = {schema.decode(str, key): schema.decode(str, held) for key, held in unreadable.items()}
    for key, value in readable.items():
        try:
            texts[key] = records.write(records.from_json(key, value))
        except AplombError as error:
            raise AplombError(f"The record {quoted(key)} cannot be read. {error}") from None
    return texts


def _is_later(key: str, text: str, shelf: Shelf) -> bool:
    ours, theirs = shelf.read(key), shelf.change({key: text}).read(key)
    if ours is None or theirs is None or isinstance(ours, Seat) or isinstance(theirs, Seat):
        return False
    return theirs.changed > ours.changed


def merge(shelf: Shelf, data: bytes) -> Merge:
    """What the phone lacks is added; where both have a record, the later change stands."""
    try:
        texts = _read(data)
    except AplombError as error:
        raise type(error)(f"Nothing was restored from that file. {error}") from None
    added, updated = {}, {}
    for key, text in texts.items():
        ours = shelf.text(key)
        if ours is None:
            added[key] = text
        elif ours != text and _is_later(key, text, shelf):
            updated[key] = text
    return Merge(added | updated, len(added), len(updated))
