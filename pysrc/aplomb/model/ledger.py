"""A character's CP and LUC are sums of lines, so that two phones' records add up in any order."""

from collections.abc import Iterable
from dataclasses import replace

from aplomb.model.characters import Character, Line
from aplomb.model.fields import moment_of
from aplomb.model.rolls import Logged


def line_with(who: Character, id: str) -> Line | None:
    return next((line for line in reversed(who.ledger) if line.id == id), None)


def entered(who: Character, lines: Iterable[Line]) -> Character:
    by_id = {line.id: line for line in sorted([*who.ledger, *lines])}
    return replace(who, ledger=tuple(by_id.values()))


def booked(who: Character, roll: Logged) -> Character:
    """With a line for what this roll has brought or cost them, unless they have a later one."""
    points, luck = roll.costs.get(who.id, (0, 0))
    if not (points or luck or line_with(who, roll.id)):
        return who
    return entered(who, [Line(roll.id, roll.changed, points=points, luck=luck)])


def next_moment(who: Character, now: int) -> int:
    """After every line and the last refill, whatever the clock says."""
    return max(now, who.refilled + 1, *(moment_of(line.id) + 1 for line in who.ledger[-1:]))
