from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from aplomb.rules import olde, woin

STATS, POOLS, NUMBERS = st.integers(1, 100), st.integers(0, 60), st.integers(-999, 999)


def check(*all_odds):
    for shares in all_odds:
        assert sum(shares.values()) == 1
        assert all(isinstance(share, Fraction) and share >= 0 for share in shares.values())


@settings(max_examples=settings().max_examples // 4)
@given(STATS, STATS, NUMBERS, NUMBERS, st.integers(-20, 20))
def test_olde_odds_are_fractions_that_sum_to_exactly_one(stat, other, target, adjustment, modifier):
    check(
        olde.odds(stat, target, adjustment, modifier=modifier),
        olde.opposed_odds(stat, other, adjustment),
        olde.assisted_odds(stat, target, [(other, adjustment)]),
    )


@settings(max_examples=settings().max_examples // 4)
@given(POOLS, POOLS, NUMBERS, st.integers(0, 20), st.booleans())
def test_woin_odds_are_fractions_that_sum_to_exactly_one(pool, other, target, luck, explode):
    check(
        woin.odds(pool, target, luck, explode=explode),
        woin.opposed_odds(pool, other, luck),
        woin.attack_odds(pool, target, luck),
    )
