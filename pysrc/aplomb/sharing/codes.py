"""Turning a link into QR codes, which are the only way to share at a table with no signal.

The codes hold exactly what the link holds. If that is too much for one, they are shown in turn.
"""

import zlib
from math import ceil

from aplomb.model import Character
from aplomb.model.codes import MOST_CODES
from aplomb.rules import LimitError
from aplomb.sharing import links, packed
from aplomb.sharing.links import CharacterLink, CodePart, GmSceneLink, SceneLink, StepLink
from aplomb.store import encoding

# Measured: past this many bytes, a code 352 px wide is too fine for a camera. See docs/links.md.
QR_BYTES = 458
# A link this short is not packed: it scans as easily as it is, and opens in every release.
_SHORT_LINK_BYTES = 200


def _fits_one_code(code: str) -> bool:
    return len(code.encode()) <= QR_BYTES


def _split_into_codes(text: str, address: str) -> list[str]:
    """Give the codes that hold a packed link's text; or none, if it would take too many."""
    empty_code = links.write(CodePart(number=99, total=99, checksum="000000", text=""), address)
    room = QR_BYTES - len(empty_code.encode())
    if len(text) > room * MOST_CODES.most:
        return []
    if len(text) < QR_BYTES and _fits_one_code(single := links.write_packed(text, address)):
        return [single]
    total = ceil(len(text) / room)
    size = ceil(len(text) / total)
    checksum = f"{zlib.crc32(f'{total}{text}'.encode()):08x}"[:6]
    parts = [
        CodePart(index + 1, total, checksum, text[index * size : (index + 1) * size])
        for index in range(total)
    ]
    return [links.write(part, address) for part in parts]


def for_link(link: StepLink | SceneLink, address: str) -> list[str]:
    """Give the text of each QR code for a link; or none, if it would take too many.

    `address` is where the app is served from.
    """
    plain = links.write(link, address)
    if len(plain.encode()) <= _SHORT_LINK_BYTES:
        return [plain]
    codes = _split_into_codes(packed.pack_text(links.compact(link)), address)
    if _fits_one_code(plain) and len(plain) <= sum(map(len, codes)):
        return [plain]
    return codes


def for_gm_scene(link: GmSceneLink, address: str) -> list[str]:
    """Give the text of each QR code for a GM's scene; or none, if it would take too many."""
    return _split_into_codes(links.pack_gm_scene(link), address)


def _pack_tightly(character: Character) -> str:
    """Pack a character into less room than `packed.pack_character` takes."""
    text = links.PACKED_CHARACTER + packed.separate_times(encoding.write(character))
    return packed.pack_text(text, character=True)


def for_character(character: Character, address: str) -> list[str]:
    """Give the text of each QR code for a character; or none, if it would take too many."""
    return _split_into_codes(_pack_tightly(character), address)


def write_character_link(character: Character, address: str) -> str:
    """Write a character's link. If it would be too long, pack it as tightly as a code."""
    try:
        return links.write(CharacterLink(packed.pack_character(character)), address)
    except LimitError:
        return links.write_packed(_pack_tightly(character), address)
