"""Exact chances for a set of dice of one size, some of which explode.

An exploding die is a run of top faces and then one lower face. So a set's total is
`sides * K + rest`: K, the number of explosions, is negative binomial, and `rest` is a finite
sum of ordinary dice. Against any threshold only a few values of K leave the result open, and
all the larger ones are one binomial tail. No explosion is ever cut off.

A "weight" is the numerator of a chance. Whole numbers over one denominator are much quicker to
add than fractions are. A "margin" is a total less its target.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from math import comb
from operator import mul, sub
from typing import NamedTuple

# The chance of each outcome by its name, the worst first.
Odds = dict[str, Fraction]

# When the target is itself rolled, all its highest totals that are rarer than this count as one.
NEGLIGIBLE = Fraction(1, 10**12)
_NEVER = Fraction(0)


class DiceSet(NamedTuple):
    """Dice of one size that are yet to be thrown, counted by how they behave."""

    sides: int
    plain: int = 0  # how many are thrown just once
    exploding: int = 0  # how many are thrown again, and added, after each top face
    low: int = 0  # how many are known not to show their top face

    @property
    def least(self) -> int:
        """The lowest possible total, which is also the number of dice."""
        return self.plain + self.exploding + self.low

    def at_least(self, total: int) -> Fraction:
        """Give the chance of this total or a higher one."""
        return Fraction(*_at_least(self, total))

    def exactly(self, total: int) -> Fraction:
        """Give the chance of exactly this total."""
        return self.at_least(total) - self.at_least(total + 1)

    def ceiling(self, rarity: Fraction) -> int:
        """Give the lowest total that the dice exceed with a chance of `rarity` or less."""

        def is_enough(total: int) -> bool:
            return self.at_least(total + 1) <= rarity

        high = self.least + self.sides
        while not is_enough(high):
            high *= 2
        return bisect_left(range(high), True, self.least, key=is_enough)


class Distribution(NamedTuple):
    """A random whole number, given by the relative weight of each value that it can take."""

    start: int  # the lowest value
    weights: Sequence[int]  # those of `start`, `start + 1` and so on


@lru_cache(maxsize=256)
def count_ways(sides: int, plain: int, low: int) -> tuple[int, ...]:
    """Count the ways to make each total, from the lowest up. `low` dice lack their top face."""
    if not plain and not low:
        return (1,)
    faces = sides if plain else sides - 1
    with_one_fewer = count_ways(sides, plain - 1, low) if plain else count_ways(sides, 0, low - 1)
    # With one more die, each count is the sum of a sliding window that is `faces` counts wide.
    entering = with_one_fewer + (0,) * (faces - 1)
    leaving = (0,) * faces + with_one_fewer
    return tuple(accumulate(map(sub, entering, leaving)))


@lru_cache(maxsize=128)
def _ways_at_least(sides: int, plain: int, low: int) -> tuple[int, ...]:
    """Count the ways to make each total or a higher one, from the lowest total up."""
    return tuple(accumulate(reversed(count_ways(sides, plain, low))))[::-1]


@lru_cache(maxsize=2048)
def _at_least(dice: DiceSet, total: int) -> tuple[int, int]:
    """Give the chance of this total or more, as a numerator and a denominator.

    They are not reduced, because reducing is the slow part.
    """
    sides, plain, exploding, low = dice
    need = total - dice.least
    if need <= 0:
        return 1, 1
    rest = _ways_at_least(sides, plain, exploding + low)
    if not exploding:
        return (rest[need] if need < len(rest) else 0), rest[0]
    enough = -(-need // sides)  # this many explosions succeed, whatever the rest shows
    too_few = (need - len(rest)) // sides  # and this many fail
    helped_by_rest = 0
    for k in range(max(0, too_few + 1), enough):
        ways = comb(k + exploding - 1, k) * rest[need - k * sides]
        helped_by_rest = helped_by_rest * sides + ways
    # There are enough explosions if, after this many throws, some die has still not stopped.
    throws = enough + exploding - 1
    by_explosions = sum(comb(throws, stops) * (sides - 1) ** stops for stops in range(exploding))
    other_dice = sides**plain * (sides - 1) ** low
    return helped_by_rest + by_explosions * other_dice, sides**throws * other_dice


def tails(dice: DiceSet, totals: Iterable[int]) -> tuple[list[int], int]:
    """Give the weight of reaching each of these rising totals, and the common denominator."""
    chances = [_at_least(dice, total) for total in totals]
    denominator = chances[-1][1]  # it is a multiple of every earlier one
    return [weight * (denominator // out_of) for weight, out_of in chances], denominator


@lru_cache(maxsize=16)
def distribution_of(dice: DiceSet, through: int = 0) -> Distribution:
    """Give the distribution of the dice's total.

    It is exact until the totals become negligible, and at least as far as `through`. The last
    weight stands for all the higher totals.
    """
    last = dice.ceiling(NEGLIGIBLE if dice.exploding else Fraction(0))
    at_least, _ = tails(dice, range(dice.least, max(through, last) + 2))
    return Distribution(dice.least, (*map(sub, at_least, at_least[1:]), at_least[-1]))


def _margin_tails(
    dice: DiceSet, target: Distribution, margins: Sequence[int]
) -> tuple[list[int], int]:
    """Give the weight of reaching each of these rising margins, and the common denominator."""
    start, weights = target
    if len(weights) == 1:
        return tails(dice, [start + margin for margin in margins])
    totals = range(start + margins[0], start + len(weights) + margins[-1])
    at_least, denominator = tails(dice, totals)
    sums = [sum(map(mul, weights, at_least[margin - margins[0] :])) for margin in margins]
    return sums, denominator * sum(weights)


def by_margin(
    dice: DiceSet, target: Distribution, margins: Sequence[int], names: Sequence[str]
) -> Odds:
    """Give the chance of each outcome against a target, which may itself be random.

    `names` are the outcomes, worst first. `margins` has the least margin of each but the worst.
    """
    at_least, denominator = _margin_tails(dice, target, margins)
    bands = zip(names, [denominator, *at_least], [*at_least, 0], strict=True)
    return {name: Fraction(reached - exceeded, denominator) for name, reached, exceeded in bands}


@lru_cache(maxsize=1024)
def _pair_at_least(sides: int, total: int) -> tuple[int, int]:
    """Do as `_at_least` does, by a closed formula for two exploding dice.

    More than k explosions always reach the total, and fewer than k − 1 never do. With k or k − 1,
    it depends on the two last faces.
    """
    if total <= 2:
        return 1, 1
    k, rest = divmod(total - 2, sides)
    with_k = (sides - 1) ** 2 - rest * (rest + 1) // 2
    spare = sides - 3 - rest
    with_fewer = spare * (spare + 1) // 2 if spare > 0 else 0
    with_more = 1 + (k + 2) * (sides - 1)
    return with_more + (k + 1) * with_k + k * sides * with_fewer, sides ** (k + 2)


@lru_cache(maxsize=1024)  # a ladder's rungs are as far apart as its outcomes, so bands recur
def _pair_between(sides: int, low: int, high: int) -> Fraction:
    """Give the chance that two exploding dice total at least `low`, but less than `high`."""
    reached, out_of = _pair_at_least(sides, low)
    exceeded, denominator = _pair_at_least(sides, high)
    return Fraction(reached * (denominator // out_of) - exceeded, denominator)


def pair_by_margin(sides: int, target: int, margins: Sequence[int], names: Sequence[str]) -> Odds:
    """Do as `by_margin` does, for two exploding dice against a fixed number.

    Every roll button asks for this, so it has a quicker path of its own.
    """
    chances = {}
    low = 2
    for name, margin in zip(names, margins, strict=False):
        high = target + margin
        if high > 2:
            chances[name] = _pair_between(sides, low, high)
            low = high
        else:
            chances[name] = _NEVER
    chances[names[-1]] = Fraction(*_pair_at_least(sides, low))
    return chances


def add_distributions(distributions: Iterable[Distribution]) -> Distribution:
    """Give the distribution of a sum of independent numbers, to one part in 2**56 for each weight.

    Packing the weights side by side in one integer turns the convolution into a single
    multiplication, which is what keeps eight assistants of stat 100 quick in a browser.
    """
    width = 15  # bytes: room for the product of two weights

    def pack(weights: Sequence[int]) -> int:
        whole = sum(weights)
        fields = (((weight << 56) // whole).to_bytes(width) for weight in weights)
        return int.from_bytes(b"".join(fields))

    result = Distribution(0, [1])
    for start, weights in distributions:
        size = (len(result.weights) + len(weights) - 1) * width
        product = (pack(result.weights) * pack(weights)).to_bytes(size)
        sums = [int.from_bytes(product[at : at + width]) for at in range(0, size, width)]
        result = Distribution(result.start + start, sums)
    return result


def between(names: Iterable[str], at_least: Iterable[Fraction]) -> Odds:
    """Give the chance of each outcome, from the chance of getting it or a better one.

    `names` are the outcomes, worst first. `at_least` leaves out the worst, for which it is 1.
    """
    bands = zip(names, pairwise([Fraction(1), *at_least, Fraction(0)]), strict=True)
    return {name: reached - exceeded for name, (reached, exceeded) in bands}
