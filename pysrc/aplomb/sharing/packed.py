"""A character packed into a link. zlib's checksum catches any damage on the way."""

import base64
import re
import zlib
from dataclasses import replace
from typing import cast

from aplomb.model import Character
from aplomb.model.fields import moment_of
from aplomb.rules import AplombError
from aplomb.store import records

_LARGEST = 500_000  # bytes: more than the longest link holds


def pack(character: Character) -> str:
    """With their id and ledger, so that wherever they meet again they are one character."""
    spent = [line for line in character.ledger if moment_of(line.id) < character.refilled]
    past = {line for line in spent if line.luck and not line.points}
    lines = tuple(line for line in character.ledger if line not in past)
    text = records.write(replace(character, ledger=lines))
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode()
    return packed.rstrip("=").replace("_", ".")  # chat apps read _ as formatting


def unpack(packed: str) -> Character:
    inflater, text = zlib.decompressobj(), ""
    try:
        if re.fullmatch(r"[A-Za-z0-9.-]+", packed):
            deflated = base64.urlsafe_b64decode(packed.replace(".", "_") + "==")
            text = inflater.decompress(deflated, _LARGEST).decode()
    except (ValueError, zlib.error):
        text = ""
    if not text or not inflater.eof:
        raise AplombError("The character in this link was damaged on the way. Ask for it again.")
    try:
        value = records.parse_json(text)
        held = value if isinstance(value, dict) else {}
        early = held.get("v") == 1
        start = records.family(Character) if early else records.prefix(Character)
        who = cast(Character, records.from_json(f"{start}{held.get('id')}", value))
    except AplombError as error:
        raise type(error)(f"The character in this link cannot be opened. {error}") from None
    # Format 1 carried no id. One made from the link is the same each time that it is opened.
    return replace(who, id=f"link-{zlib.crc32(text.encode()):08x}", copied=True) if early else who
