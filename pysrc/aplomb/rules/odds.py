"""Exact chances for a handful of like dice, some of which explode.

An exploding die is a run of top faces and then one lower face. So a handful's total is
`sides * K + rest`: K, the number of explosions, is negative binomial, and `rest` is a finite
sum of ordinary dice. Against any threshold only a few values of K leave the result open, and
all the larger ones are one binomial tail. No explosion is ever cut off.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from math import comb
from operator import mul, sub
from typing import NamedTuple

Odds = dict[str, Fraction]

# Where a second roll moves the threshold, its totals rarer than this are counted as one total.
NEGLIGIBLE = Fraction(1, 10**12)
_NEVER = Fraction(0)


class DiceSet(NamedTuple):
    """Dice of one size. `low` dice are known not to show their top face."""

    sides: int
    plain: int = 0
    exploding: int = 0
    low: int = 0

    @property
    def least(self) -> int:
        return self.plain + self.exploding + self.low

    def at_least(self, total: int) -> Fraction:
        return Fraction(*_at_least(self, total))

    def exactly(self, total: int) -> Fraction:
        return self.at_least(total) - self.at_least(total + 1)

    def ceiling(self, rarity: Fraction) -> int:
        """The least total that is passed no more often than `rarity`."""

        def is_enough(total: int) -> bool:
            return self.at_least(total + 1) <= rarity

        high = self.least + self.sides
        while not is_enough(high):
            high *= 2
        return bisect_left(range(high), True, self.least, key=is_enough)


class Distribution(NamedTuple):
    """A random whole number: the weights of `start`, `start + 1` and so on."""

    start: int
    weights: Sequence[int]


@lru_cache(maxsize=256)
def _ways(sides: int, full: int, low: int) -> tuple[int, ...]:
    """In how many ways ordinary dice make each total, from the least. Low dice lack a top face."""
    if not full and not low:
        return (1,)
    faces = sides if full else sides - 1
    fewer = _ways(sides, full - 1, low) if full else _ways(sides, 0, low - 1)
    padded = fewer + (0,) * (faces - 1)
    return tuple(accumulate(map(sub, padded, (0,) * faces + fewer)))


@lru_cache(maxsize=128)
def _ways_at_least(sides: int, full: int, low: int) -> tuple[int, ...]:
    return tuple(accumulate(reversed(_ways(sides, full, low))))[::-1]


@lru_cache(maxsize=2048)
def _at_least(dice: DiceSet, total: int) -> tuple[int, int]:
    """The chance as a numerator and a denominator, unreduced because reducing is the slow part."""
    sides, plain, exploding, low = dice
    need = total - dice.least
    if need <= 0:
        return 1, 1
    rest = _ways_at_least(sides, plain, exploding + low)
    if not exploding:
        return (rest[need] if need < len(rest) else 0), rest[0]
    enough = -(-need // sides)  # this many explosions succeed, whatever the rest shows
    open_ended = 0
    for k in range(max(0, (need - len(rest)) // sides + 1), enough):
        open_ended = open_ended * sides + comb(k + exploding - 1, k) * rest[need - k * sides]
    throws = enough + exploding - 1
    certain = sum(comb(throws, stops) * (sides - 1) ** stops for stops in range(exploding))
    others = sides**plain * (sides - 1) ** low
    return open_ended + certain * others, sides**throws * others


def tails(dice: DiceSet, totals: Iterable[int]) -> tuple[list[int], int]:
    """The weight of at least each of these rising totals, and the weight of certainty."""
    chances = [_at_least(dice, total) for total in totals]
    whole = chances[-1][1]  # a multiple of every earlier denominator
    return [weight * (whole // out_of) for weight, out_of in chances], whole


@lru_cache(maxsize=16)
def distribution_of(dice: DiceSet, through: int = 0) -> Distribution:
    """A handful's totals, exact up to `through` and for as long as they are not negligible."""
    last = dice.ceiling(NEGLIGIBLE if dice.exploding else Fraction(0))
    at_least, _ = tails(dice, range(dice.least, max(through, last) + 2))
    return Distribution(dice.least, (*map(sub, at_least, at_least[1:]), at_least[-1]))


def _meets(dice: DiceSet, target: Distribution, margins: Sequence[int]) -> tuple[list[int], int]:
    """The weight of beating a target by at least each rising margin, and that of certainty."""
    start, weights = target
    if len(weights) == 1:
        return tails(dice, [start + margin for margin in margins])
    at_least, whole = tails(dice, range(start + margins[0], start + len(weights) + margins[-1]))
    sums = [sum(map(mul, weights, at_least[margin - margins[0] :])) for margin in margins]
    return sums, whole * sum(weights)


def by_margin(
    dice: DiceSet, target: Distribution, margins: Sequence[int], names: Sequence[str]
) -> Odds:
    """The share of each band of margins, worst first."""
    at_least, whole = _meets(dice, target, margins)
    bands = zip(names, [whole, *at_least], [*at_least, 0], strict=True)
    return {name: Fraction(this - better, whole) for name, this, better in bands}


@lru_cache(maxsize=1024)
def _pair_at_least(sides: int, total: int) -> tuple[int, int]:
    """`_at_least` for two exploding dice, where only k or k − 1 explosions leave it open."""
    if total <= 2:
        return 1, 1
    k, rest = divmod(total - 2, sides)
    with_k = (sides - 1) ** 2 - rest * (rest + 1) // 2
    spare = sides - 3 - rest
    with_fewer = spare * (spare + 1) // 2 if spare > 0 else 0
    with_more = 1 + (k + 2) * (sides - 1)
    return with_more + (k + 1) * with_k + k * sides * with_fewer, sides ** (k + 2)


@lru_cache(maxsize=1024)  # a ladder's rungs are as far apart as its outcomes, so bands recur
def _pair_between(sides: int, least: int, too_many: int) -> Fraction:
    this, of_these = _pair_at_least(sides, least)
    better, whole = _pair_at_least(sides, too_many)
    return Fraction(this * (whole // of_these) - better, whole)


def pair_by_margin(sides: int, target: int, margins: Sequence[int], names: Sequence[str]) -> Odds:
    """`by_margin` for two exploding dice against a number, which every roll button asks for."""
    shares, least = {}, 2
    for name, margin in zip(names, margins, strict=False):
        edge = target + margin
        if edge > 2:
            shares[name], least = _pair_between(sides, least, edge), edge
        else:
            shares[name] = _NEVER
    shares[names[-1]] = Fraction(*_pair_at_least(sides, least))
    return shares


def add_distributions(spreads: Iterable[Distribution]) -> Distribution:
    """The sum of independent spreads, each weight rounded to one part in 2**56.

    Packing the weights side by side in one integer turns the convolution into a single
    multiplication, which is what keeps eight assistants of stat 100 quick in a browser.
    """
    width = 15  # bytes: room for the product of two weights

    def packed(weights: Sequence[int]) -> int:
        whole = sum(weights)
        return int.from_bytes(b"".join(((w << 56) // whole).to_bytes(width) for w in weights))

    result = Distribution(0, [1])
    for start, weights in spreads:
        size = (len(result.weights) + len(weights) - 1) * width
        product = (packed(result.weights) * packed(weights)).to_bytes(size)
        sums = [int.from_bytes(product[at : at + width]) for at in range(0, size, width)]
        result = Distribution(result.start + start, sums)
    return result


def between(names: Iterable[str], at_least: Iterable[Fraction]) -> Odds:
    """Each outcome's share, worst first, given the chance of reaching each but the worst."""
    edges = pairwise([Fraction(1), *at_least, Fraction(0)])
    return {name: this - better for name, (this, better) in zip(names, edges, strict=True)}
