"""A character packed into a link. zlib's checksum catches any damage on the way."""

import base64
import re
import zlib
from dataclasses import replace
from typing import cast

from aplomb.model import Character
from aplomb.rules import AplombError
from aplomb.store import records

_ID = "link"
_LARGEST = 100_000  # bytes: several times the largest character


def pack(character: Character) -> str:
    text = records.write(replace(character, id=_ID, changed=0))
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
        return cast(Character, records.read(records.prefix(Character) + _ID, text))
    except AplombError as error:
        raise type(error)(f"The character in this link cannot be opened. {error}") from None
