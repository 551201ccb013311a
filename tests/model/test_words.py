from fractions import Fraction

import pytest

from aplomb.model.words import percent


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (Fraction(0), "0%"),
        (Fraction(1, 10**400), "<1%"),
        (Fraction(99, 10_000), "<1%"),
        (Fraction(1, 100), "1%"),
        (Fraction(81, 256), "32%"),
        (Fraction(99, 100), "99%"),
        (1 - Fraction(1, 10**400), ">99%"),
        (Fraction(1), "100%"),
    ],
)
def test_nought_and_a_hundred_only_when_true(chance, text):
    assert percent(chance) == text
