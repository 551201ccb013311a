"""Finding rolls by their day. A roll's id starts with its time, so few rolls need decoding."""

import time
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from aplomb.model import LoggedRoll, Roll, new_id
from aplomb.store import encoding
from aplomb.store.records import Records

ROLL_PREFIX = encoding.key_prefix(Roll)
# The hour at which a day starts, so that an evening which runs past midnight is still one day.
DAY_STARTS = 4
DAY_FORMAT = "%a %d %b %Y"
_TIME_DIGITS = 13


def next_id_and_time(now: int, after: int, token: str) -> tuple[str, int]:
    """Give the id and the time for a new roll, whose id must sort at the time `after` or later.

    If the clock has gone back, the id cannot start with the clock's time, so it ends with it.
    """
    if after - now < 1000:
        at = max(now, after)
        return new_id(at, token), at
    return new_id(after, f"{token}-at{now:013}"), now


def day_start(moment: int, days_on: int = 0) -> int:
    """Give the time at which the day of `moment` starts, or the day `days_on` days after it."""
    local = time.localtime(moment // 1000)
    day = local.tm_mday + days_on
    if local.tm_hour < DAY_STARTS:
        day -= 1
    return 1000 * int(time.mktime((local.tm_year, local.tm_mon, day, DAY_STARTS, 0, 0, 0, 0, -1)))


def format_time(moment: int, form: str = "%H:%M") -> str:
    return time.strftime(form, time.localtime(moment // 1000))


def day_name(moment: int) -> str:
    return format_time(day_start(moment), DAY_FORMAT)


def _first_key_at(moment: int) -> str:
    """Give a key that sorts just before that of any roll made at this moment."""
    return ROLL_PREFIX + new_id(moment, "")


def _is_time(text: str) -> bool:
    return len(text) == _TIME_DIGITS and text.isascii() and text.isdigit()


def _split_keys(records: Records) -> tuple[Sequence[str], dict[str, int]]:
    """Give the keys of rolls that sort by their times, and the true time for each of the others.

    The others were made after the clock had gone back; see `next_id_and_time`.
    """
    all_keys = records.keys(ROLL_PREFIX)
    if "-at" not in "".join(all_keys):
        return all_keys, {}
    out_of_order = {
        key: int(key[-_TIME_DIGITS:])
        for key in all_keys
        if "-at" in key and _is_time(key[-_TIME_DIGITS:])
    }
    return [key for key in all_keys if key not in out_of_order], out_of_order


def days(records: Records) -> list[int]:
    """List the start of each day that has a roll, newest first."""
    in_order, out_of_order = _split_keys(records)
    starts = {day_start(at) for at in out_of_order.values()}
    index = len(in_order)
    while index:
        index -= 1
        digits = in_order[index].removeprefix(ROLL_PREFIX)[:_TIME_DIGITS]
        if _is_time(digits):
            start = day_start(int(digits))
            starts.add(start)
            index = bisect_left(
                in_order, _first_key_at(start), hi=index
            )  # skip the rest of the day
    return sorted(starts, reverse=True)


def keys(records: Records, day: int | None = None) -> Sequence[str]:
    """List the keys of all rolls, or of those in the day that starts at `day`, oldest first."""
    if day is None:
        return records.keys(ROLL_PREFIX)
    in_order, out_of_order = _split_keys(records)
    next_day = day_start(day, days_on=1)
    first = bisect_left(in_order, _first_key_at(day))
    end = bisect_left(in_order, _first_key_at(next_day))
    others = [key for key, at in out_of_order.items() if day <= at < next_day]
    return sorted([*in_order[first:end], *others])


def _involves(roll: LoggedRoll, character_id: str) -> bool:
    """Say whether a roll was made by a character, or was an attack on them or care for them."""
    target_id = roll.part_on(character_id).target_id if isinstance(roll, Roll) else ""
    others = (target_id, roll.patient.id if roll.patient else "")
    return character_id in (roll.character, *others)


def newest_first(
    records: Records, character: str = "", day: int | None = None
) -> Iterator[LoggedRoll]:
    """Go through the readable rolls; only those by or on one character, or of one day, if given."""
    for key in reversed(keys(records, day)):
        # Looking for the id in the text spares decoding everyone else's rolls.
        if character and character not in (records.text(key) or ""):
            continue
        roll = records.read(key)
        if isinstance(roll, LoggedRoll) and (not character or _involves(roll, character)):
            yield roll


def later_rolls_naming(records: Records, roll_id: str, text: str) -> list[Roll]:
    """List the attempts after one roll that hold this id anywhere, oldest first."""
    all_keys = keys(records)
    later = all_keys[bisect_right(all_keys, ROLL_PREFIX + roll_id) :]
    found = (records.read(key) for key in later if text in (records.text(key) or ""))
    return [roll for roll in found if isinstance(roll, Roll)]
