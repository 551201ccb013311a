import math
from fractions import Fraction
from itertools import product

import pytest

from aplomb.rules import LimitError, attacks, conditions, olde, woin
from aplomb.rules.turns import Contender, put_in_order
from tests.scripted import Script


def test_the_worked_examples_of_olde_damage():
    axe = [olde.damage(margin, 5, 8, "brawn", armour=2) for margin in (-1, 0, 3, 6, 9)]
    dagger = [olde.damage(margin, 1, 4, "finesse", armour=3) for margin in (0, 3, 6, 9)]
    fist = [
        olde.damage(margin, attacks.unarmed_damage(7), attacks.unarmed_damage(9))
        for margin in (0, 9)
    ]
    assert (axe, dagger, fist) == ([0, 3, 5, 8, 14], [0, 2, 2, 4], [4, 10])
    assert olde.damage(margin=40, rolled=5, top=8, weapon="brawn", bonus=3, armour=2) == 17


@pytest.mark.parametrize("weapon", ["brawn", "finesse"])
def test_a_better_hit_never_deals_less(weapon):
    for top, bonus, armour in product((1, 2, 3, 8), (-5, 0, 2), (0, 1, 6)):
        for rolled in range(1, top + 1):
            dealt = [olde.damage(m, rolled, top, weapon, bonus, armour) for m in range(-2, 14)]
            assert (dealt, dealt[:2]) == (sorted(dealt), [0, 0])


def test_a_roll_above_the_top_face_is_refused():
    with pytest.raises(LimitError, match="from 1 to 8, not 9"):
        olde.damage(0, 9, 8)


def test_the_worked_examples_of_woin_damage():
    assert [woin.damage(total, sixes, 9) for total, sixes in ((9, 1), (11, 0), (8, 0))] == [1, 2, 0]


def _exploding(depth):
    """Each chain's total, first throw and chance."""
    for sixes, face in product(range(depth), range(1, 6)):
        yield 6 * sixes + face, sixes > 0, Fraction(1, 6 ** (sixes + 1))


@pytest.mark.parametrize(("dice", "luck"), [(1, 0), (3, 0), (2, 1), (0, 2)])
@pytest.mark.parametrize(("bonus", "soak"), [(0, 0), (2, 9), (-3, 4), (0, 30)])
def test_the_mean_of_woin_damage_against_brute_force(dice, luck, bonus, soak):
    plain = [(face, face == 6, Fraction(1, 6)) for face in range(1, 7)]
    mean = 0
    for fall in product(*[plain] * dice, *[list(_exploding(14))] * luck):
        totals, sixes, chances = zip(*fall, strict=True)
        mean += math.prod(map(float, chances)) * max(sum(totals) + bonus - soak, sum(sixes))
    assert float(attacks.mean_woin_damage(dice, luck, bonus, soak)) == pytest.approx(mean, abs=1e-7)


def test_every_condition_table_has_six_faces():
    assert {len(faces) for faces in conditions.CRITICALS.values()} == {6}
    assert conditions.CRITICALS["blunt"] == ("Dazed", "Dazed", "Deaf", "Downed", "Downed", "Drunk")


def test_ties_go_to_the_stat_and_then_to_a_roll_off_until_it_is_settled():
    runners = [Contender(name, *rest, 6) for name, *rest in ("a55", "b56", "c55", "d91", "e55")]
    ranked = put_in_order(runners, Script(2, 4, 4, 1, 3))
    assert [each.id for each in ranked] == list("dbeca")
    late = put_in_order([*ranked, Contender("f", "5", "5", 6)], Script(3))
    assert [each.id for each in late] == list("dbecfa")
