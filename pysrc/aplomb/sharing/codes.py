"""Turning a link into QR codes, which are the only way to share at a table with no signal.

The codes hold exactly what the link holds. If that is too much for one, they are shown in turn.
"""

import zlib
from math import ceil

from aplomb.model.characters import Character
from aplomb.model.codes import MOST_CODES
from aplomb.rules import LimitError
from aplomb.sharing import links, packed
from aplomb.sharing.links import CharacterLink, CodePart, SceneLink, StepLink
from aplomb.store import encoding

# Measured: past this many bytes, a code 352 px wide is too fine for a camera. See docs/links.md.
QR_BYTES = 458
# Up to this, the readable link scans as easily, and opens in every release.
_ROOMY = 200


def _fits(code: str) -> bool:
    return len(code.encode()) <= QR_BYTES


def _split(text: str, address: str) -> list[str]:
    """Give the codes for a packed link; or none, if it would take too many."""
    empty_code = links.write(CodePart(99, 99, "0" * 6, ""), address)
    room = QR_BYTES - len(empty_code.encode())
    if len(text) > room * MOST_CODES.most:
        return []
    if len(text) < QR_BYTES and _fits(single := links.write_packed(text, address)):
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
    plain = links.write(link, address)
    if len(plain.encode()) <= _ROOMY:
        return [plain]
    codes = _split(packed.pack_text(links.compact(link)), address)
    if _fits(plain) and len(plain) <= sum(map(len, codes)):
        return [plain]
    return codes


def _squeezed(character: Character) -> str:
    text = links.PACKED_CHARACTER + packed.separate_times(encoding.write(character))
    return packed.pack_text(text, character=True)


def for_character(character: Character, address: str) -> list[str]:
    return _split(_squeezed(character), address)


def character_link(character: Character, address: str) -> str:
    """Make a character's link. One with years of CP needs the tighter packing that codes use."""
    try:
        return links.write(CharacterLink(packed.pack_character(character)), address)
    except LimitError:
        return links.write_packed(_squeezed(character), address)
