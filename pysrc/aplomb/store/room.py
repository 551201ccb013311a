"""How full the browser's storage is, and which rolls can go to make room."""

from aplomb.store import encoding, log
from aplomb.store.records import SET_ASIDE, Records

# The bytes that Safari gives a site, counting the keys. Other browsers hold at least as much text.
QUOTA = 5 * 1024 * 1024
ROLLS_KEPT = 500  # the newest, which making room never clears
_KEY_PREFIX_BYTES = len("aplomb:")
_SAMPLES = 48  # of each kind of record


def stored_bytes(text: str) -> int:
    """Count a text's bytes as Safari does: one a character, or two if any is outside Latin-1."""
    if text.isascii() or max(text) <= "\xff":
        return len(text)
    return len(text.encode("utf-16-le", errors="surrogatepass"))


def share_used(records: Records) -> float:
    """Estimate the share of the quota that is in use, from a sample of each kind of record."""
    used = 0
    for prefix in (*encoding.kind_prefixes(), SET_ASIDE):
        keys = records.keys(prefix)
        if sample := keys[:: len(keys) // _SAMPLES + 1]:
            size = sum(len(key) + stored_bytes(records.text(key) or "") for key in sample)
            used += size * len(keys) // len(sample) + _KEY_PREFIX_BYTES * len(keys)
    return used / QUOTA


def old_roll_keys(records: Records) -> list[str]:
    return list(log.keys(records)[:-ROLLS_KEPT])
