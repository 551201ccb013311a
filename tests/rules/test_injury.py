"""Injury, turns and conditions in the library, and the chance that a hit deals enough."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from aplomb.rules import attacks, conditions, injury, olde, turns


def test_hit_points_round_half_of_nerve_down():
    assert [olde.hit_points(brawn=9, nerve=6), olde.hit_points(brawn=5, nerve=9)] == [12, 9]


def test_each_status_of_nine_hit_points():
    statuses = [injury.olde_status(left, 9) for left in (9, 5, 4, 0, -8, -9)]
    assert statuses == ["Healthy", "Bruised", "Wounded", "Incapacitated", "Incapacitated", "Dead"]


def test_only_more_than_half_can_stun_and_only_someone_who_is_standing():
    assert [injury.stun_cr(6, 6, 12), injury.stun_cr(7, 5, 12), injury.stun_cr(7, 0, 12)] == [
        None,
        7,
        None,
    ]


def test_first_aid_is_harder_far_below_zero():
    assert [injury.first_aid_target(-4), injury.first_aid_target(-17)] == [10, 17]


@pytest.mark.parametrize(
    ("actions", "counts"), [(1, [22]), (2, [22, 22]), (3, [22, 22, 12]), (4, [22, 22, 17, 12])]
)
def test_a_large_creature_acts_again_later(actions, counts):
    assert turns.action_counts(22, actions) == counts


@pytest.mark.parametrize(
    ("defense", "levels", "lowered"),
    [
        (18, {"Slowed": 1}, 14),
        (18, {"Slowed": 2}, 10),
        (12, {"Slowed": 2}, 8),
        (18, {"Downed": 1, "Blind": 2}, 18),
        (18, {"Blind": 3}, 10),
        (9, {"Restrained": 2}, 9),
    ],
)
def test_a_condition_lowers_a_defense_and_never_raises_it(defense, levels, lowered):
    each = (conditions.WOIN[name].at_level(level) for name, level in levels.items())
    assert conditions.worst_of(each).defense(defense) == lowered


@pytest.mark.parametrize(("dice", "bonus", "soak"), [(1, 0, 0), (3, 2, 9), (4, -1, 30)])
def test_the_chance_of_enough_damage_against_brute_force(dice, bonus, soak):
    falls = list(product(range(1, 7), repeat=dice))
    dealt = [max(sum(fall) + bonus - soak, fall.count(6)) for fall in falls]
    for least in range(1, 14):
        expected = Fraction(sum(each >= least for each in dealt), len(falls))
        assert attacks.chance_of_woin_damage(dice, 0, bonus, soak, least) == expected


def test_the_chance_of_enough_damage_with_a_luck_die():
    plain = icepool.Die([icepool.Vector((face, face == 6)) for face in range(1, 7)])
    luck = icepool.d6.explode(depth=8).map(lambda total: icepool.Vector((total, total > 6)))
    dealt = (2 @ plain + luck).map(lambda fall: max(fall[0] + 1 - 12, fall[1]), star=False)
    for least in (1, 2, 3, 9):
        assert attacks.chance_of_woin_damage(2, 1, 1, 12, least) == dealt.probability(">=", least)
