from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, prod

import pytest

from aplomb.rules import AplombError, LimitError, tasks, woin
from aplomb.rules.odds import DiceSet, Distribution


def test_the_worked_examples_of_countdowns():
    means = [woin.countdown_rolls(dice=2, speed=speed) for speed in ("slow", "medium", "fast")]
    assert means == [Fraction(96, 11), Fraction(21, 5), Fraction(8, 3)]
    assert (woin.countdown_rolls(0), woin.chance_countdown_ends(2, "medium")) == (0, Fraction(1, 9))


@pytest.mark.parametrize(("speed", "faces"), [("slow", 1), ("medium", 2), ("fast", 3)])
def test_countdowns_against_a_roll_by_roll_recursion(speed, faces):
    leaves = Fraction(faces, 6)

    @cache
    def mean(dice):
        stay = [comb(dice, k) * (1 - leaves) ** k * leaves ** (dice - k) for k in range(dice + 1)]
        return dice and (1 + sum(stay[k] * mean(k) for k in range(dice))) / (1 - stay[dice])

    assert [woin.countdown_rolls(n, speed) for n in range(13)] == [*map(mean, range(13))]


def test_a_countdown_past_its_limits():
    with pytest.raises(LimitError, match="60"):
        woin.countdown_rolls(61)
    with pytest.raises(AplombError, match="slow, medium or fast"):
        woin.countdown_rolls(2, "brisk")


@pytest.mark.parametrize("rolled", [False, True])
def test_a_group_against_brute_force(rolled):
    rollers = [(DiceSet(6, 1), 2), (DiceSet(6, 2), 0), (DiceSet(6, 1), 0)]
    target = tasks.rolled_target(DiceSet(6, 1), 2) if rolled else Distribution(5, (1,))
    found = [0] * 4
    for a, b, c, d, theirs in product(range(1, 7), repeat=5):
        found[sum(total >= (theirs + 2 if rolled else 5) for total in (a + 2, b + c, d))] += 1
    exact = [Fraction(each, 6**5) for each in found]
    assert tasks.group_counts(rollers, target) == (pytest.approx(exact) if rolled else exact)


def test_a_contest_against_brute_force():
    falls = [a + b - c for a, b, c in product(range(1, 7), repeat=3)]
    won, lost = tasks.round_odds(DiceSet(6, 2), 0, tasks.rolled_target(DiceSet(6, 1), 3))
    assert (won * 216, lost * 216) == (sum(f > 3 for f in falls), sum(f < 3 for f in falls))
    share = won / (won + lost)
    runs = (run for run in product((True, False), repeat=6) if sum(run) >= 3)
    exact = sum(prod(share if win else 1 - share for win in run) for run in runs)
    assert tasks.contest_chance(won, lost, 3, 4) == pytest.approx(exact, abs=1e-15)
