"""Tables of chances, from which one random number picks a result in place of many dice."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from aplomb.rules.odds import DiceSet, count_ways, distribution_of


class Table(NamedTuple):
    """A random whole number. To draw one, take `values[bisect(bounds, random())]`."""

    values: list[int]
    bounds: list[float]  # the chance of each value or an earlier one, for all but the last


def make_table(chances: Mapping[int, float]) -> Table:
    values = sorted(value for value, chance in chances.items() if chance)
    return Table(values, list(accumulate(chances[value] for value in values[:-1])))


@lru_cache(maxsize=128)
def chances_of(dice: DiceSet) -> Mapping[int, float]:
    """Give the chance of each total of these dice."""
    if dice.exploding:
        start, weights = distribution_of(dice)
    else:
        start, weights = dice.least, count_ways(dice.sides, dice.plain, dice.low)
    whole = sum(weights)
    return {total: weight / whole for total, weight in enumerate(weights, start)}


@lru_cache(maxsize=128)
def table_of(dice: DiceSet) -> Table:
    return make_table(chances_of(dice))
