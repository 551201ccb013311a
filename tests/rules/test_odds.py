"""The odds against known figures, brute force and the roller itself."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from aplomb.rules import dice, odds, olde, woin


def success(shares):
    return sum(share for name, share in shares.items() if "Success" in name)


def exploding(sides, depth):
    """Each chain of throws and its chance. The last chain stands for all the longer ones."""
    chains = [
        ((sides,) * tops + (face,), Fraction(1, sides ** (tops + 1)))
        for tops in range(depth)
        for face in range(1, sides)
    ]
    return [*chains, ((sides,) * depth + (1,), Fraction(1, sides**depth))]


def brute_force(hand, outcome):
    shares = Counter()
    for fall in product(*hand):
        chance = Fraction(1)
        for _, each in fall:
            chance *= each
        shares[outcome([chain for chain, _ in fall])] += chance
    return shares


def total(chains):
    return sum(map(sum, chains))


D6 = [((face,), Fraction(1, 6)) for face in range(1, 7)]


def test_worked_examples():
    assert success(olde.odds(stat=8, cr=12, adjustment=0)) == Fraction(81, 256)
    assert success(olde.odds(7, 9)) == Fraction(23, 49)
    assert success(olde.opposed_odds(8, 6)) == pytest.approx(0.650422602, abs=1e-9)
    assert success(olde.opposed_odds(7, 7)) == pytest.approx(0.535536024, abs=1e-9)
    assert success(woin.odds(dice=5, target=16, luck=0)) == Fraction(1801, 2592)
    assert success(woin.odds(5, 16, 1)) == Fraction(14089, 15552)


@pytest.mark.parametrize(
    ("stat", "cr", "adjustment"), [(2, 6, 0), (3, 9, 1), (4, 6, -6), (7, 3, 2)]
)
def test_olde_by_brute_force(stat, cr, adjustment):
    expected = brute_force(
        [exploding(stat, 12)] * 2, lambda chains: olde.grade(total(chains) + adjustment, cr).name
    )
    assert +Counter(olde.odds(stat, cr, adjustment)) == expected


@pytest.mark.parametrize(("pool", "luck", "target"), [(3, 0, 10), (2, 1, 13), (1, 2, 9), (0, 0, 1)])
def test_woin_by_brute_force(pool, luck, target):
    hand = [D6] * pool + [exploding(6, 5)] * luck

    def attack(chains):
        return woin.grade_attack(total(chains), target, [c[0] for c in chains].count(6)).name

    check = brute_force(hand, lambda chains: woin.grade(total(chains), target).name)
    assert +Counter(woin.odds(pool, target, luck)) == check
    assert +Counter(woin.attack_odds(pool, target, luck)) == brute_force(hand, attack)


def test_no_explosion_is_cut_off():
    # Two d2s show 2 + 2K, and K reaches 499 in 501 of every 2**500 rolls.
    assert success(olde.odds(2, 999)) == Fraction(501, 2**500)


@pytest.mark.parametrize("adjustment", [-999, -40, 0, 40, 999])
@pytest.mark.parametrize(("stat", "against"), [(2, 2), (100, 2), (3, 12)])
def test_every_outcome_of_an_opposed_attempt_stays_possible(stat, against, adjustment):
    assert all(olde.opposed_odds(stat, against, adjustment).values())


def test_failing_forward_renames_the_failures():
    assert woin.odds(5, 16, fail_forward=True)[woin.SETBACK] == woin.odds(5, 16)["Failure"]


def test_every_cache_is_bounded():
    caches = [each for each in vars(odds).values() if hasattr(each, "cache_info")]
    assert caches
    assert all(cache.cache_info().maxsize for cache in caches)


@pytest.mark.parametrize(
    ("shares", "play"),
    [
        (olde.odds(7, 9), lambda t: olde.grade(dice.total(olde.roll(7, throw=t)), 9)),
        (olde.odds(3, 9), lambda t: olde.grade(dice.total(olde.roll(3, throw=t)), 9)),
        (woin.odds(4, 16, 1), lambda t: woin.grade(dice.total(woin.roll(4, 1, throw=t)), 16)),
    ],
)
def test_the_roller_fits_the_odds(shares, play):
    rng, rolls = random.Random(11), 6000
    seen = Counter(play(lambda sides: rng.randint(1, sides)).name for _ in range(rolls))
    expected = {name: float(share) * rolls for name, share in shares.items() if share}
    assert set(seen) <= set(expected)
    chi_squared = sum((seen[name] - count) ** 2 / count for name, count in expected.items())
    assert chi_squared < 24.3  # p = 0.001 at seven degrees of freedom
