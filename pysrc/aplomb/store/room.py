"""How full the browser's storage is, and which rolls can go to make room."""

from aplomb.store import encoding, log
from aplomb.store.records import Records

# Browsers give a site about this many characters, counting the keys.
QUOTA = 5_200_000
ROLLS_KEPT = 500  # the newest, which making room never clears
_SAMPLES = 24  # of each kind of record


def share_used(records: Records) -> float:
    """Estimate the share of the quota that is in use, from a sample of each kind of record."""
    used = 0
    for prefix in encoding.kind_prefixes():
        keys = records.keys(prefix)
        if sample := keys[:: len(keys) // _SAMPLES + 1]:
            size = sum(len(key) + len(records.text(key) or "") for key in sample)
            used += size * len(keys) // len(sample)
    return used / QUOTA


def old_roll_keys(records: Records) -> list[str]:
    return list(log.keys(records)[:-ROLLS_KEPT])
