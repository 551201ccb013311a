"""Writing the saved records as one JSON file, and reading such a file back."""

import json
from contextlib import suppress
from typing import Any

from aplomb.model import Character, quoted
from aplomb.rules import AplombError, LimitError
from aplomb.store import encoding, players, schema
from aplomb.store.kinds import KINDS
from aplomb.store.merge.arrival import Arrival
from aplomb.store.records import Records

LARGEST_FILE = 25_000_000


def check_size(size: int) -> None:
    """Refuse a backup of this many bytes if it is too large."""
    if size > LARGEST_FILE:
        raise LimitError("A backup can be 25 MB at most, and this one is larger.")


def write(records: Records) -> str:
    """Give the text of a backup. It is ASCII, so that no editor's encoding can garble a name."""
    readable: dict[str, Any] = {}
    unreadable: dict[str, str | None] = {}
    for key in records.keys(prefix=""):
        record = records.read(key)
        if record is None:
            unreadable[key] = records.text(key)
        elif key == encoding.key_of(record) and KINDS[record.KIND].is_backed_up:
            sent = players.as_sent(records, record) if isinstance(record, Character) else record
            readable[key] = encoding.to_json(sent)
    backup = {"app": "aplomb", "v": encoding.VERSION, "records": readable, "unreadable": unreadable}
    text = json.dumps(backup, separators=(",", ":"))
    check_size(len(text))
    return text


def _parse_file(data: bytes) -> tuple[dict[str, Any], dict[str, Any]]:
    """Give the JSON of a backup's records, and of those that its phone could not read, by key."""
    check_size(len(data))
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise AplombError("It is not text in UTF-8 or UTF-16.") from None
    if not text.strip():
        raise AplombError("It is empty.")
    backup = encoding.parse_json(text)
    if not isinstance(backup, dict) or backup.get("app") != "aplomb":
        raise AplombError("It is not an Aplomb backup.")
    encoding.check_version(backup.get("v"))
    readable = backup.get("records")
    unreadable = backup.get("unreadable", {})
    if not isinstance(readable, dict) or not isinstance(unreadable, dict):
        raise AplombError("Its records are missing.")
    return readable, unreadable


def _read_arrival(data: bytes) -> Arrival:
    readable, unreadable = _parse_file(data)
    unreadable_texts = {
        schema.decode(str, key): schema.decode(str, text) for key, text in unreadable.items()
    }
    records, versions = [], {}
    for key, value in readable.items():
        try:
            records.append(encoding.from_json(key, value))
        except AplombError as error:
            raise AplombError(f"The record {quoted(key)} cannot be read. {error}") from None
        versions[encoding.key_of(records[-1])] = value["v"]
    for key, text in list(unreadable_texts.items()):
        with suppress(AplombError):  # this release may read what the backup's release could not
            records.append(encoding.read(key, text))
            del unreadable_texts[key]
    wanted = tuple(record for record in records if KINDS[record.KIND].is_backed_up)
    return Arrival(wanted, unreadable_texts, versions=versions)


def read(data: bytes) -> Arrival:
    """Read a backup file into records that are ready to merge, or refuse with the reason."""
    try:
        return _read_arrival(data)
    except AplombError as error:
        raise type(error)(f"Nothing was restored from that file. {error}") from None
