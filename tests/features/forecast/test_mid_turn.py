"""A forecast goes on with the turn that is under way."""

import pytest

from aplomb.features.creatures.sheets import THE_FIGHT
from aplomb.features.forecast.progress import Matchup
from aplomb.features.forecast.sides import read_sides
from aplomb.rules import forecast
from tests.fights import in_order


def matchup(tab):
    sides = read_sides(tab.state, THE_FIGHT)
    return Matchup.of(sides.heroes, sides.foes)


def test_a_hero_on_her_last_point_dies_if_the_turn_cannot_end_the_fight(olde):
    olde.press("New turn", faces=[3, 1, 2, 1]).press("Fighters", "Hurt Isa", 15)
    result = forecast.play(*matchup(olde), fights=200)
    assert result.deaths[1] == 200


def test_only_those_with_ap_left_attack_in_the_rest_of_the_turn(olde):
    olde.press("New turn", faces=[5, 1, 3, 1]).press("Roll Axe", faces=[3, 3, 2, 1])
    heroes, foes = matchup(olde)
    assert [(each.ap, each.stumbled) for each in (*heroes, *foes)] == [
        (3, True),
        (1, False),
        (3, False),
        (1, False),
    ]


@pytest.mark.parametrize(("spent", "attacks"), [(None, 2), (1, 1), (2, 0)])
def test_actions_that_are_spent_are_not_taken_again(spent, attacks):
    harmless, deadly = forecast.WoinWeapon(1, 1), forecast.WoinWeapon(60, 60)
    hero = forecast.WoinFighter(1, (1,) * 4, 1, [harmless], score=20, spent=spent)
    foe = forecast.WoinFighter(999, (99,) * 4, 1, [deadly], score=1)
    assert forecast.play([hero], [foe], fights=1).attacks == attacks + 1


def test_a_go_that_has_passed_is_spent_and_one_that_is_to_come_is_not(woin):
    in_order(woin).press("Next", "Roll Crossbow")
    heroes, foes = matchup(woin)
    assert [each.spent for each in (*heroes, *foes)] == [2, 1, None, None]
