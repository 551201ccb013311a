"""The rules and odds for several rollers or several rolls: groups, extended tasks and contests."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple, TypeVar

from aplomb.rules.odds import DiceSet, Distribution, by_margin, distribution_of

Chance = TypeVar("Chance", Fraction, float)


def majority(successes: int, rollers: int) -> int:
    """Give 1 if more succeed than fail, −1 if fewer do, and 0 for an even split."""
    failures = rollers - successes
    if successes == failures:
        return 0
    return 1 if successes > failures else -1


def counts(chances: Sequence[Chance], certain: Chance) -> list[Chance]:
    """Give the chance of each number of successes, from 0 up, among independent rolls.

    `certain` is 1, as a fraction for an exact result or as a float for a quick one.
    """
    by_count: list[Chance] = [certain]
    for chance in chances:
        by_count.append(certain * 0)
        for count in range(len(by_count) - 1, 0, -1):
            by_count[count] += (by_count[count - 1] - by_count[count]) * chance
        by_count[0] *= certain - chance
    return by_count


def group_counts(rollers: Sequence[tuple[DiceSet, int]], target: Distribution) -> list[Fraction]:
    """Give the chance of each number of successes, from 0 up, when all roll against one target.

    Each roller is their dice and the points added to them. The result is exact for a fixed target,
    and within 1e-9 for one that is rolled.
    """
    start, weights = target
    if len(weights) == 1:
        return counts([dice.at_least(start - points) for dice, points in rollers], Fraction(1))
    by_count = [0.0] * (len(rollers) + 1)
    whole = sum(weights)
    for total, weight in enumerate(weights, start):
        chances = [float(dice.at_least(total - points)) for dice, points in rollers]
        for count, chance in enumerate(counts(chances, 1.0)):
            by_count[count] += weight / whole * chance
    return [Fraction(chance) for chance in by_count]


def rolled_target(dice: DiceSet, points: int) -> Distribution:
    """Give the distribution of a target that the other side rolls, as these dice plus points."""
    start, weights = distribution_of(dice)
    return Distribution(start + points, weights)


class Score(NamedTuple):
    """How a task or a contest stands."""

    ours: int = 0  # the successes in a task, or the rounds won in a contest
    theirs: int = 0  # the rounds lost in a contest
    rolls: int = 0  # how many rolls have counted

    def is_over(self, needs: int) -> bool:
        """Say whether either side has the number of successes that it needs."""
        return max(self.ours, self.theirs) >= needs


def score(margins: Iterable[int], needs: int, *, contest: bool) -> Score:
    """Add up rolls, each given as its total less its target. Those after the end do not count.

    Meeting the target is a success in a task, but in a contest it is a tie, which nobody wins.
    """
    ours = theirs = rolls = 0
    for margin in margins:
        if max(ours, theirs) >= needs:
            break
        rolls += 1
        if margin > 0 or (margin == 0 and not contest):
            ours += 1
        elif margin < 0 and contest:
            theirs += 1
    return Score(ours, theirs, rolls)


def round_odds(dice: DiceSet, points: int, target: Distribution) -> tuple[Fraction, Fraction]:
    """Give the chances of winning and of losing one round of a contest."""
    need = Distribution(target.start - points, target.weights)
    lost, _, won = by_margin(dice, need, (0, 1), ("lost", "tied", "won")).values()
    return won, lost


def contest_chance(won: Fraction, lost: Fraction, ours: int, theirs: int) -> Fraction:
    """Give the chance of winning `ours` more rounds before the other side wins `theirs`.

    `won` and `lost` are the chances for one round. Tied rounds change nothing.
    """
    if not won:
        return Fraction(0)
    if not lost:
        return Fraction(1)
    # Rounding keeps the powers small. It is far finer than anything shown, and never 0 or 1.
    scale = 2**64
    win = min(max(won * scale // (won + lost), 1), scale - 1)
    ways = sum(
        comb(ours - 1 + losses, losses) * (scale - win) ** losses * scale ** (theirs - 1 - losses)
        for losses in range(theirs)
    )
    return Fraction(win**ours * ways, scale ** (ours + theirs - 1))
