"""Looking back over the rolls. A key starts with its time, so few rolls ever need reading."""

import time
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from aplomb.model.fields import new_id
from aplomb.model.rolls import LoggedRoll, Roll
from aplomb.store import encoding
from aplomb.store.records import Records

ROLL_PREFIX = encoding.key_prefix(Roll)
# An evening that runs past midnight is still one evening.
DAY_STARTS = 4


def next_id_and_time(now: int, after: int, token: str) -> tuple[str, int]:
    """The id and the time of a roll that must sort at `after` or later.

    If the clock has gone back, the id ends with the time that it shows, for `days` and `keys`.
    """
    if after - now < 1000:
        return new_id(max(now, after), token), max(now, after)
    return new_id(after, f"{token}-at{now:013}"), now


def _key_at(moment: int) -> str:
    return ROLL_PREFIX + new_id(moment, "")


def _split(records: Records) -> tuple[Sequence[str], dict[str, int]]:
    """The keys that are in the order of their times, and the times of the rest."""
    found = records.keys(ROLL_PREFIX)
    displaced = {
        key: int(key[-13:])
        for key in found
        if "-at" in key and key[-13:].isascii() and key[-13:].isdigit()
    }
    return [key for key in found if key not in displaced] if displaced else found, displaced


def day_start(moment: int, days_on: int = 0) -> int:
    local = time.localtime(moment // 1000)
    day = local.tm_mday - (local.tm_hour < DAY_STARTS) + days_on
    return 1000 * int(time.mktime((local.tm_year, local.tm_mon, day, DAY_STARTS, 0, 0, 0, 0, -1)))


def days(records: Records) -> list[int]:
    """The start of each day that has a roll, newest first."""
    (keys, displaced), starts = _split(records), []
    end = len(keys)
    while end:
        end -= 1
        stamp = keys[end][len(ROLL_PREFIX) :][:13]
        if len(stamp) == 13 and stamp.isascii() and stamp.isdigit():
            starts.append(day_start(int(stamp)))
            end = bisect_left(keys, _key_at(starts[-1]), hi=end)
    return sorted({*starts, *map(day_start, displaced.values())}, reverse=True)


def day_name(moment: int) -> str:
    return time.strftime("%a %d %b %Y", time.localtime(day_start(moment) // 1000))


def format_time(moment: int, form: str = "%H:%M") -> str:
    return time.strftime(form, time.localtime(moment // 1000))


def keys(records: Records, day: int | None = None) -> Sequence[str]:
    if day is None:
        return records.keys(ROLL_PREFIX)
    (found, displaced), end = _split(records), day_start(day, 1)
    within = found[bisect_left(found, _key_at(day)) : bisect_left(found, _key_at(end))]
    return sorted([*within, *(key for key, at in displaced.items() if day <= at < end)])


def newest_first(
    records: Records, character: str = "", day: int | None = None
) -> Iterator[LoggedRoll]:
    for key in reversed(keys(records, day)):
        # Looking for the id in the text spares reading everyone else's rolls.
        if not character or character in (records.text(key) or ""):
            roll = records.read(key)
            if isinstance(roll, LoggedRoll) and character in ("", roll.character):
                yield roll
