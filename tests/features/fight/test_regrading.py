"""After a correction, each later roll is graded as things would have stood."""

import pytest

from tests.features.fight.health.test_health import EIGHT_DAMAGE, fix, hurt
from tests.features.fight.order.test_turns import BLEEDING, in_order, tag
from tests.features.fight.test_fight import CLEAN_MISS
from tests.fights import has, healths, who


def test_a_fighters_own_defense_roll_follows_their_stumble(olde):
    olde.press("Roll Axe", faces=CLEAN_MISS).press("Other …", "Not known yet")
    assert olde.press("Roll Defense", faces=[3, 3]).read.total == 5
    fix(olde, 1, "Fix", "+1", "+1")
    assert olde.read.total == 7
    fix(olde, 1, "Fix", "−1", "−1")
    assert olde.read.total == 5


def test_first_aid_is_graded_against_the_wound_as_it_was_corrected(olde):
    hurt(olde, "Brak", 3).press("Fighters", "Brak", "First aid").press("Isa", faces=[4, 5])
    assert (olde.read.target, healths(olde)["Brak"]) == (6, 10)
    assert fix(olde, 1, "Change the number", 8) == "With that changed, roll 2 is now Failure."
    assert (olde.read.target, healths(olde)["Brak"]) == (9, 4)


def test_first_aid_on_oneself_keeps_its_harder_target(olde):
    hurt(olde, "Brak", 3).press("Fighters", "Brak", "First aid").press("Brak", faces=[3, 4])
    fix(olde, 1, "Change the number", 8)
    assert olde.read.target == 12


@pytest.mark.parametrize(("taps", "faces"), [("Isa", [7, 7]), ("Someone succeeded", [])])
def test_first_aid_does_what_the_corrected_wound_calls_for(olde, taps, faces):
    hurt(olde, "Brak", 3).press("Fighters", "Brak", "First aid").press(taps, faces=faces)
    fix(olde, 1, "Change the number", 8)
    assert healths(olde)["Brak"] == 6
    fix(olde, 1, "Change the number", 13)
    assert "down, stable" in olde.text
    assert fix(olde, 1, "Change the number", 0) == "With that changed, roll 2 no longer counts."
    assert fix(olde, 1, "Change the number", 3) == "With that changed, roll 2 counts again."
    assert healths(olde)["Brak"] == 10


def test_a_check_against_a_stun_and_the_recovery_follow_the_damage(olde):
    hurt(olde, "Brak", 7).press("Resist stun", faces=[1, 2])
    olde.press("Fighters", "Brak").press("Recover", faces=[4, 4])
    assert (
        fix(olde, 1, "Change the number", 9)
        == "With that changed, roll 2 is now Critical Failure, and roll 3 is now Failure."
    )
    assert olde.read.target == 9 and olde.button("Brak stunned")
    assert (
        fix(olde, 1, "Change the number", 2)
        == "With that changed, roll 2 no longer counts, and roll 3 no longer counts."
    )


def test_a_target_that_the_gm_gave_a_check_stands_after_a_correction(olde):
    olde.press("Roll Axe", faces=EIGHT_DAMAGE).press("Resist stun", faces=[1, 2])
    olde.press("Fix", "Change target", 5)
    fix(olde, 1, "Fix", "Set the damage", 7)
    assert olde.read.target == 5


def test_a_conditions_damage_gains_and_loses_dice_with_its_level(woin):
    tag(in_order(woin), "Goblin A", "Bleeding").press("Roll Pistol", faces=BLEEDING)
    assert healths(woin.press("Next", faces=[3, 5]))["Goblin A"] == 10
    fix(woin, 1, "Fix", "Condition", "Dazed", faces=[])
    assert healths(woin)["Goblin A"] == 15
    fix(woin, 1, "Fix", "Condition", "Bleeding", faces=[6])
    assert healths(woin)["Goblin A"] == 9


def test_a_condition_that_a_fix_inflicts_deals_the_damage_that_was_missed(woin):
    in_order(woin).press("Roll Pistol", faces=[*BLEEDING[:-1], 5]).press("Next", "Next")
    assert (
        fix(woin, 1, "Fix", "Condition", "Burning", faces=[4])
        == "With that changed, Goblin A took 4 for Burning."
    )
    assert healths(woin)["Goblin A"] == 14
    assert "#3" in woin.press("Fighters", "Hurt Sable", 1).text


def test_healing_does_not_count_for_someone_whom_a_fix_has_poisoned(woin):
    woin.press("Roll Pistol", faces=BLEEDING).press("Fighters", "Heal Goblin A", 2)
    assert (
        fix(woin, 1, "Fix", "Condition", "Poisoned")
        == "With that changed, roll 2 no longer counts."
    )
    assert healths(woin)["Goblin A"] == 18


def test_a_dying_countdown_does_not_count_for_someone_who_was_not_dying(woin):
    hurt(woin, "Sable", 31).press("Play on").press("Roll countdown", faces=[6, 1])
    assert fix(woin, 1, "Change the number", 5) == "With that changed, roll 2 no longer counts."
    assert fix(woin, 1, "Change the number", 31) == "With that changed, roll 2 counts again."
    assert "dying, 1 die left" in woin.text


def test_a_fighters_later_attack_loses_the_dice_that_a_corrected_condition_takes(woin):
    tag(woin, "Sable", "Sick").press("Goblin A").press("Roll Crossbow", faces=[6, 6, 6, *[2] * 5])
    woin.press("Sable").press("Roll Pistol", faces=[2] * 5)
    fix(woin, 1, "Fix", "Condition", "Sick")
    assert woin.read.total == 6


def test_a_dying_fighter_loses_one_point_a_turn_however_often_the_blow_is_fixed(olde):
    hurt(olde.press("New turn"), "Brak", 13).press("New turn", "New turn")
    for damage, left in ((14, -4), (2, 10), (13, -3)):
        fix(olde, 1, "Change the number", damage)
        assert healths(olde)["Brak"] == left
    assert who(olde, "Isa").ledger == ()


def test_a_correction_reaches_its_own_games_fight_while_the_other_game_is_played(olde):
    olde.press("Roll Axe", faces=CLEAN_MISS).press("Orc A")
    olde.press("Roll Club", faces=[3, 3, 2, 3, 6]).open("#game=woin")
    assert "roll 2 is now Miss." in fix(olde, 1, "Fix", "Delete")


def test_an_old_attack_that_is_moved_finds_its_new_target_as_they_stood_then(olde):
    hurt(olde.press("Roll Axe", faces=EIGHT_DAMAGE), "Orc B", 1)
    fix(olde, 1, "Fix", "Change target", "Orc B")
    assert "Orc B: 10 → 2" in olde.press("Log").text and "Orc B: 2 → 1" in olde.text


def test_healing_stops_the_bleeding_once_the_healing_that_had_stopped_it_is_deleted(olde):
    tag(hurt(olde, "Brak", 3), "Brak", "Bleeding")
    olde.press("Fighters", "Heal Brak", 1).press("Fighters", "Heal Brak", 1)
    assert "no longer Bleeding" not in olde.text
    fix(olde, 2, "Delete")
    assert "no longer Bleeding" in olde.text and has(olde, "Brak") == {}
