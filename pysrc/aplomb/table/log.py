"""Looking back over the rolls. A key starts with its time, so few rolls ever need reading."""

import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.model import Attempt, Logged, Roll
from aplomb.model.fields import new_id
from aplomb.store import records
from aplomb.store.shelf import Shelf

PREFIX = records.prefix(Roll)
# An evening that runs past midnight is still one evening.
DAY_STARTS = 4


class Tally(NamedTuple):
    """How often one outcome came up, and how often the odds expected it."""

    game: str
    outcome: str
    tier: int
    seen: int
    expected: float


def place(now: int, after: int, token: str) -> tuple[str, int]:
    """The id and the time of a roll that must sort at `after` or later.

    If the clock has gone back, the id ends with the time that it shows, for `days` and `keys`.
    """
    if after - now < 1000:
        return new_id(max(now, after), token), max(now, after)
    return new_id(after, f"{token}-at{now:013}"), now


def _key_at(moment: int) -> str:
    return PREFIX + new_id(moment, "")


def _split(shelf: Shelf) -> tuple[Sequence[str], dict[str, int]]:
    """The keys that are in the order of their times, and the times of the rest."""
    found = shelf.keys(PREFIX)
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


def days(shelf: Shelf) -> list[int]:
    """The start of each day that has a roll, newest first."""
    (keys, displaced), starts = _split(shelf), []
    end = len(keys)
    while end:
        end -= 1
        stamp = keys[end][len(PREFIX) :][:13]
        if len(stamp) == 13 and stamp.isascii() and stamp.isdigit():
            starts.append(day_start(int(stamp)))
            end = bisect_left(keys, _key_at(starts[-1]), hi=end)
    return sorted({*starts, *map(day_start, displaced.values())}, reverse=True)


def day_name(moment: int) -> str:
    return time.strftime("%a %d %b %Y", time.localtime(day_start(moment) // 1000))


def clock(moment: int, form: str = "%H:%M") -> str:
    return time.strftime(form, time.localtime(moment // 1000))


def keys(shelf: Shelf, day: int | None = None) -> Sequence[str]:
    if day is None:
        return shelf.keys(PREFIX)
    (found, displaced), end = _split(shelf), day_start(day, 1)
    within = found[bisect_left(found, _key_at(day)) : bisect_left(found, _key_at(end))]
    return sorted([*within, *(key for key, at in displaced.items() if day <= at < end)])


def newest_first(shelf: Shelf, character: str = "", day: int | None = None) -> Iterator[Logged]:
    for key in reversed(keys(shelf, day)):
        # Looking for the id in the text spares reading everyone else's rolls.
        if not character or character in (shelf.text(key) or ""):
            roll = shelf.read(key)
            if isinstance(roll, Logged) and character in ("", roll.character):
                yield roll


def summary(rolls: Iterable[Logged]) -> list[Tally]:
    """Best outcome first, over the rolls whose dice and target are known."""
    seen: Counter[tuple[str, str, int]] = Counter()
    attempts: Counter[Attempt] = Counter()
    for roll in rolls:
        card = cards.read(roll)
        if isinstance(roll, Roll) and card.verdict and GAMES[card.game].has_odds(roll.attempt):
            seen[card.game, card.verdict.name, card.verdict.tier] += 1
            attempts[
                replace(roll.attempt, challenge=replace(roll.attempt.challenge, label=""))
            ] += 1
    expected: dict[tuple[str, str, int], float] = {}
    for attempt, count in attempts.items():
        game = attempt.challenge.game
        for name, share in GAMES[game].odds(attempt).items():
            row = game, name, GAMES[game].tier(attempt.challenge, name)
            expected[row] = expected.get(row, 0) + float(share) * count
    tallies = [Tally(*row, seen[row], amount) for row, amount in expected.items()]
    return sorted(tallies, key=lambda each: (each.game, -each.tier))
