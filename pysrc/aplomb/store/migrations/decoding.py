"""Reading one record of an earlier format."""

from typing import Any

from aplomb.model import FIXES, SECRET, ClearedRoll, LoggedRoll
from aplomb.model.immutable import replace
from aplomb.store import stamps
from aplomb.store.migrations import format1, format2, format3


def _with_dated_groups(roll: LoggedRoll) -> LoggedRoll:
    """Spread a roll's one date over its groups of fields. It says nothing of any claim."""
    times = stamps.times_by_part(roll)
    if date := times.pop(stamps.EVERY_FIELD, 0):
        times |= {group: max(date, times.get(group, 0)) for group in (*FIXES, SECRET)}
    return stamps.with_times(roll, times) if date else roll


def decode(kind: type, version: int, value: dict[str, Any]) -> Any:
    """Turn the JSON of an old record into a `kind`, or refuse with the reason."""
    record = (format1, format2, format3)[version - 1].decode(kind, value)
    if isinstance(record, ClearedRoll):
        return replace(record, roll=_with_dated_groups(record.roll))
    return _with_dated_groups(record) if isinstance(record, LoggedRoll) else record
