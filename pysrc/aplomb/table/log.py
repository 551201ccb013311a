"""Looking back over the rolls. A key starts with its time, so few rolls ever need reading."""

import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from aplomb.games import cards
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.model import Attempt, Logged, Roll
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


def new_id(now: int, token: str) -> str:
    return f"{now:013}-{token}"


def _key_at(moment: int) -> str:
    return PREFIX + new_id(moment, "")


def day_start(moment: int, days_on: int = 0) -> int:
    local = time.localtime(moment // 1000)
    day = local.tm_mday - (local.tm_hour < DAY_STARTS) + days_on
    return 1000 * int(time.mktime((local.tm_year, local.tm_mon, day, DAY_STARTS, 0, 0, 0, 0, -1)))


def days(shelf: Shelf) -> list[int]:
    """The start of each day that has a roll, newest first."""
    keys, starts = shelf.keys(PREFIX), []
    end = len(keys)
    while end:
        end -= 1
        stamp = keys[end][len(PREFIX) :][:13]
        if len(stamp) == 13 and stamp.isascii() and stamp.isdigit():
            starts.append(day_start(int(stamp)))
            end = bisect_left(keys, _key_at(starts[-1]), hi=end)
    return starts


def day_name(moment: int) -> str:
    return time.strftime("%a %d %b %Y", time.localtime(day_start(moment) // 1000))


def clock(moment: int, form: str = "%H:%M") -> str:
    return time.strftime(form, time.localtime(moment // 1000))


def keys(shelf: Shelf, day: int | None = None) -> Sequence[str]:
    found = shelf.keys(PREFIX)
    if day is None:
        return found
    return found[bisect_left(found, _key_at(day)) : bisect_left(found, _key_at(day_start(day, 1)))]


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
        game, kind = attempt.challenge.game, kind_of(attempt.challenge)
        for name, share in GAMES[game].odds(attempt).items():
            row = game, name, kind.tier(name)
            expected[row] = expected.get(row, 0) + float(share) * count
    tallies = [Tally(*row, seen[row], amount) for row, amount in expected.items()]
    return sorted(tallies, key=lambda each: (each.game, -each.tier))
