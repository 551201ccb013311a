"""The odds against icepool, with the rules written out afresh so that nothing of ours is shared."""

from collections import Counter
from fractions import Fraction
from functools import cache

import icepool
import pytest

from aplomb.rules import olde, woin

BENCHMARKS = (7, 10, 13, 16, 21, 25, 29, 33, 37, 40, 45)
GOOD = ("Success", "Solid Success", "Critical Success", "Legendary Success")
BAD = ("Failure", "Decisive Failure", "Critical Failure", "Catastrophic Failure")


def by_margin(margin):
    return (GOOD if margin >= 0 else BAD)[min(abs(margin) // 3, 3)]


def by_benchmarks(total, target):
    above = sum(target < each <= total for each in BENCHMARKS)
    degree = ("Marginal", "Clear", "Perfect", "Critical")[min(above, 3)]
    return f"{degree} Success" if total >= target else "Failure"


def shares(die, name=lambda outcome: outcome):
    named = Counter()
    for outcome, weight in die.items():
        named[name(outcome)] += weight
    return {key: Fraction(weight, die.denominator()) for key, weight in named.items()}


@cache
def stat_dice(sides):
    # Deep enough that a chain cut short is past every threshold here, and rarer than 1e-12.
    return 2 @ icepool.d(sides).explode(depth=max(7, 90 // sides))


def assert_close(ours, theirs):
    assert all(abs(share - theirs.get(name, 0)) < 1e-9 for name, share in ours.items())


@pytest.mark.parametrize("stat", [*range(1, 14), 20, 37, 100])
def test_olde_checks(stat):
    for modifier in (0, -2):
        rolled = stat_dice(max(2, stat + modifier))
        for cr in (-4, 3, 6, 9, 11, 12, 15, 18, 21, 40):
            for adjustment in (-6, 0, 3):
                ours = olde.odds(stat, cr, adjustment, modifier=modifier)
                assert +Counter(ours) == shares(rolled + adjustment - cr, by_margin)


@pytest.mark.parametrize(("stat", "against"), [(2, 2), (3, 12), (8, 6), (12, 5), (20, 7)])
def test_olde_opposed(stat, against):
    margin = stat_dice(stat) - stat_dice(against)
    for ours, theirs in ((0, 0), (2, -1), (0, 7)):
        got = olde.opposed_odds(stat, against, ours, their_adjustment=theirs)
        assert_close(got, shares(margin + ours - theirs, by_margin))


@pytest.mark.parametrize("assistants", [[], [(6, 0)], [(3, -2), (10, 1)], [(7, 0)] * 8])
def test_olde_assisted(assistants):
    def bonus(margin):
        ranks = abs(margin) // 3 + 1
        return ranks if margin >= 0 else 1 - ranks

    total = stat_dice(8) + 1
    for stat, adjustment in assistants:
        total += (stat_dice(stat) + adjustment - 8).map(bonus)
    assert_close(olde.assisted_odds(8, 15, assistants, 1), shares(total - 15, by_margin))


LUCKY = icepool.d6.explode(depth=10)


@pytest.mark.parametrize("luck", [0, 1, 4])
@pytest.mark.parametrize("pool", [0, 1, 2, 3, 5, 8, 12])
def test_woin_checks(pool, luck):
    for explode in (False, True):
        rolled = pool @ (LUCKY if explode else icepool.d6) + luck @ LUCKY
        for target in (0, *BENCHMARKS, 18, 38, 55):
            theirs = shares(rolled, lambda total, target=target: by_benchmarks(total, target))
            assert +Counter(woin.odds(pool, target, luck, explode=explode)) == theirs


@pytest.mark.parametrize(("pool", "against", "luck"), [(5, 5, 0), (3, 8, 1), (12, 2, 0), (2, 0, 0)])
def test_woin_opposed(pool, against, luck):
    theirs = icepool.map(by_benchmarks, pool @ icepool.d6 + luck @ LUCKY, against @ icepool.d6)
    assert +Counter(woin.opposed_odds(pool, against, luck)) == shares(theirs)


@pytest.mark.parametrize(("pool", "luck"), [(2, 0), (3, 0), (7, 0), (4, 2), (0, 3)])
def test_woin_attacks(pool, luck):
    def with_sixes(die):
        return die.map(lambda total: icepool.Vector((total, int(total >= 6))))

    rolled = icepool.Die([icepool.Vector((0, 0))])
    for die in [icepool.d6] * pool + [LUCKY] * luck:
        rolled += with_sixes(die)
    for defense in (1, 12, 18, 19, 25, 40):

        def outcome(fall, defense=defense):
            return ("Miss", "Hit", "Critical Hit")[(fall[0] >= defense) + (fall[1] >= 3)]

        assert +Counter(woin.attack_odds(pool, defense, luck)) == shares(rolled, outcome)


def test_olde_without_exceptional_outcomes():
    def plain(margin):
        return "Success" if margin >= 0 else "Failure"

    assert olde.odds(8, 12, 1, exceptional=False) == shares(stat_dice(8) + 1 - 12, plain)
    got = olde.opposed_odds(8, 6, their_adjustment=2, exceptional=False)
    assert list(got) == ["Failure", "Success"]
    assert_close(got, shares(stat_dice(8) - stat_dice(6) - 2, plain))
