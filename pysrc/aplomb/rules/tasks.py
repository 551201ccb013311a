"""What takes several rolls, or several rollers: groups, extended tasks and contests."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple, TypeVar

from aplomb.rules.odds import DiceSet, Distribution, by_margin, distribution_of

C = TypeVar("C", Fraction, float)


def majority(successes: int, rollers: int) -> int:
    """1 where more succeed than fail, −1 where fewer do, and 0 for an even split."""
    return (2 * successes > rollers) - (2 * successes < rollers)


def counts(chances: Sequence[C], certain: C) -> list[C]:
    """The chance of each number of successes among independent rolls."""
    found: list[C] = [certain]
    for chance in chances:
        found.append(certain - certain)
        for count in range(len(found) - 1, 0, -1):
            found[count] += (found[count - 1] - found[count]) * chance
        found[0] *= certain - chance
    return found


def group_counts(rollers: Sequence[tuple[DiceSet, int]], target: Distribution) -> list[Fraction]:
    """The same, for dice and points that all face one target. If that is rolled, to within 1e-9."""
    start, weights = target
    if len(weights) == 1:
        return counts([dice.at_least(start - points) for dice, points in rollers], Fraction(1))
    sums, whole = [0.0] * (len(rollers) + 1), sum(weights)
    for total, weight in enumerate(weights, start):
        chances = [float(dice.at_least(total - points)) for dice, points in rollers]
        sums = [
            s + weight / whole * each for s, each in zip(sums, counts(chances, 1.0), strict=True)
        ]
    return [*map(Fraction, sums)]


def rolled_target(dice: DiceSet, points: int) -> Distribution:
    start, weights = distribution_of(dice)
    return Distribution(start + points, weights)


class Score(NamedTuple):
    """The successes in a task, or each side's wins in a contest, and the rolls that they took."""

    ours: int = 0
    theirs: int = 0
    rolls: int = 0

    def is_over(self, needs: int) -> bool:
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
    """The chances of winning and of losing one round of a contest."""
    need = Distribution(target.start - points, target.weights)
    lost, _, won = by_margin(dice, need, (0, 1), ("lost", "tied", "won")).values()
    return won, lost


def contest_chance(won: Fraction, lost: Fraction, ours: int, theirs: int) -> Fraction:
    """Of taking `ours` more rounds before they take `theirs`. Tied rounds change nothing."""
    if not won or not lost:
        return Fraction(bool(won))
    # Rounding keeps the powers small. It is far finer than anything shown, and never 0 or 1.
    scale = 2**64
    share = min(max(won * scale // (won + lost), 1), scale - 1)
    ways = sum(
        comb(ours - 1 + losses, losses) * (scale - share) ** losses * scale ** (theirs - 1 - losses)
        for losses in range(theirs)
    )
    return Fraction(share**ours * ways, scale ** (ours + theirs - 1))
