"""The shortest form of a link, for a QR code: the only way to share at a table with no signal."""

from collections.abc import Iterable

from aplomb.model import Character
from aplomb.sharing import links, packed
from aplomb.sharing.links import Link

# Measured: past this many bytes, a code 352 px wide is too fine for a camera. See docs/links.md.
QR_BYTES = 458
# Up to this, the readable link scans as easily, and opens in every release.
_ROOMY = 200


def _packed(text: str, address: str) -> str:
    return f"{address}#v={links.VERSION}&kind={links.PACKED}&p={packed.squeeze(text)}&end"


def _fitting(candidates: Iterable[str]) -> str | None:
    return next((each for each in candidates if len(each.encode()) <= QR_BYTES), None)


def for_link(link: Link, address: str) -> str | None:
    plain = links.write(link, address)
    if len(plain.encode()) <= _ROOMY:
        return plain
    return _fitting([min(plain, _packed(links.compact(link), address), key=len)])


def for_character(who: Character, address: str) -> str | None:
    texts = (f"character={packed.record_of(each)}" for each in packed.slimmed(who))
    return _fitting(_packed(text, address) for text in texts)
