"""The forecast's tactics and limits, in fights whose end is certain or nearly so."""

import pytest

from aplomb.rules import AplombError
from aplomb.rules.forecast import OldeFighter, OldeWeapon, WoinFighter, WoinWeapon, play

# Every attack hits this fighter, and their own always misses.
DUMMY = WoinFighter(10, (1, 1, 1, 1), 0, (WoinWeapon(0, 0),))
SLAYER = DUMMY._replace(weapons=(WoinWeapon(1, 1, 99),), score=9, actions=1)
ORC = OldeFighter(10, 6, 7, (OldeWeapon(7, 6),))


def armed(*weapons):
    return SLAYER._replace(weapons=weapons)


def ending(heroes, foes):
    (name,) = [name for name, count in play(heroes, foes, 30).endings.items() if count]
    return name


def test_a_seed_settles_the_figures():
    assert play([ORC], [ORC], 900) == play([ORC], [ORC], 900) != play([ORC], [ORC], 900, seed=1)


def test_a_fight_is_a_stalemate_after_50_turns():
    result = play([DUMMY], [DUMMY], 3)
    assert (result.endings["Stalemate"], result.attacks, result.usual_turns) == (3, 600, None)


def test_the_weapon_is_the_best_against_that_target():
    hero = armed(WoinWeapon(1, 9, 99, ("heat",)), WoinWeapon(1, 1, 20, ("cold",)))
    assert play([hero], [DUMMY._replace(immune=("fire",))], 9).turns == {1: 9}
    assert ending([hero], [DUMMY._replace(immune=("fire", "ice"))]) == "Stalemate"


def test_heroes_attack_the_foe_with_the_least_health():
    killer = SLAYER._replace(score=1)
    assert ending([SLAYER], [DUMMY, killer._replace(damage=1)]) == "Won unhurt"
    assert ending([SLAYER], [killer, DUMMY._replace(damage=1)]) == "Defeated"


def test_a_listed_condition_passes_an_immunity_to_the_damage_but_not_one_to_the_attack():
    hero = armed(WoinWeapon(1, 1, 0, ("fire",), "mental", inflicts=("Bleeding",)))
    assert ending([hero], [DUMMY._replace(immune=("fire",))]) == "Won unhurt"
    assert ending([hero], [DUMMY._replace(immune=("fire", "Bleeding"))]) == "Stalemate"
    assert ending([hero], [DUMMY._replace(immune=("mental",))]) == "Stalemate"


def test_a_persistent_condition_never_grows_to_deal_damage():
    assert ending([armed(WoinWeapon(1, 0, inflicts=("Afraid",)))], [DUMMY]) == "Won unhurt"
    assert ending([armed(WoinWeapon(1, 0, persistent=("Afraid",)))], [DUMMY]) == "Stalemate"


def test_a_stun_weapon_starts_no_countdown():
    def deaths(stuns):
        foe = armed(WoinWeapon(1, 1, 99, stuns=stuns))
        return play([DUMMY._replace(countdown=1), DUMMY._replace(health=999)], [foe], 99).deaths[0]

    assert deaths(stuns=True) == 0 < deaths(stuns=False)


def test_the_dying_lose_a_hit_point_between_turns_unless_they_are_stable():
    idle = ORC._replace(ap_adjustment=-999)
    heroes = [idle, idle._replace(damage=10), idle._replace(damage=10, stable=True)]
    result = play([*heroes, idle._replace(conditions=[("Bleeding", 1)])], [idle], 5)
    assert (result.downs, result.deaths) == ((0, 0, 0, 5), (0, 5, 0, 5))


def test_the_surprised_make_no_attack_in_the_first_turn():
    hero = ORC._replace(weapons=[OldeWeapon(7, 6, adjustment=99, bonus=99)], ap_adjustment=99)
    assert play([hero], [ORC], 9).turns == {1: 9}
    assert play([hero._replace(surprised=True, armour=99)], [ORC], 9).turns == {2: 9}


@pytest.mark.parametrize(
    ("foes", "said"),
    [
        ([], "at least one hero and one foe"),
        ([DUMMY], "Every fighter must be an OldeFighter"),
        ([ORC._replace(weapons=[])], "at least one weapon"),
        ([ORC._replace(weapons=["axe"])], "of type OldeWeapon, not 'axe'"),
        ([ORC._replace(hit_points=0)], "Hit points or HEALTH must be from 1"),
        ([ORC._replace(conditions=[("Slowed",)])], r"\(name, number\)"),
        ([ORC._replace(weapons=[OldeWeapon(7, 6, "axe")])], "style must be"),
        ([DUMMY._replace(defenses=[9])], "four DEFENSEs, not 1"),
        ([armed(WoinWeapon(1, 1, types="fire"))], "must be a list"),
        ([armed(WoinWeapon(1, 1, aim="head"))], "aim must be"),
    ],
)
def test_bad_input_is_refused_with_its_cause(foes, said):
    with pytest.raises(AplombError, match=said):
        play([ORC], foes)
