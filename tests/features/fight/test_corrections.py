"""Correcting an attack, and what follows from it, with Fix, Delete and Undo."""

import pytest

from aplomb.app.navigation import close_sheets
from tests.features.fight.test_fight import CLEAN_MISS, card, dealt, order, stumbled
from tests.fights import who
from tests.tabletop import words


def test_fix_moves_an_attack_to_another_fighter_with_the_same_dice(olde):
    olde.press("Roll Axe", faces=[3, 4, 5, 5, 6]).press("Fix", "Change target")
    assert "on Orc B" in words([card(olde.press("Orc B", faces=[]))])
    assert dealt(olde.press("Fix", "Change target").press("Isa", faces=[1, 6])) == (
        "solid-hit",
        "7",
    )


def test_a_stumble_follows_fix_delete_and_undo_and_outlasts_a_cleared_log(olde):
    olde.press("New turn", "Brak").press("Roll Axe", faces=[3, 4, 4, 3])
    assert stumbled(olde.press("Fix", "−1", "Close")) == ["Brak"]
    assert stumbled(olde.press("Fix", "Delete")) == []
    assert stumbled(olde.press("Undo", "New turn")) == []
    assert stumbled(olde.press("Undo", "Log", "Export", "Delete", "Delete 1 roll").reloaded()) == [
        "Brak"
    ]


def test_a_stumble_goes_with_its_roll_to_the_true_attacker(olde):
    olde.press("Orc A").press("Roll Club", faces=[3, 4, 1, 3])
    olde.press("Fix", "Whose roll", "Orc B").press("Club", faces=[])
    assert (stumbled(olde), olde.state.character.name) == (["Orc B"], "Orc B")


def test_undoing_a_new_turn_brings_back_surprise_and_the_stunned_roll_no_ap(olde):
    olde.press("Adjust", "Orc A is stunned", "Done", "Surprise", "Orc B", "Done")
    olde.press("New turn", faces=[2, 3]).press("Undo new turn").press("New turn", faces=[2, 3])
    assert (order(olde), "Orc A stunned" in olde.text) == (["Isa", "Brak", "Orc B", "Orc A"], True)


def test_fix_asks_for_the_new_owners_weapon_and_says_what_is_thrown_again(olde):
    olde.press("Fighters", "Orc B", "In the fight", "Back", "Close").press(
        "Roll Axe", faces=[3, 4, 5, 5, 6]
    )
    assert olde.press("Fix", "Whose roll").text.endswith("Brak Isa No character")
    assert "Dagger 2d8!, 1d4 damage. The dice must be thrown again." in olde.press("Isa").text
    olde.press("Dagger", faces=[5, 4, 4])
    assert ("Isa ’s Dagger on Orc A" in olde.text, dealt(olde)) == (True, ("hit", "2"))


def test_fix_changes_the_weapon_and_swaps_what_each_fighter_keeps(olde):
    olde.press("+1", "+1", "Adjust", "Keep for").press("Roll Axe", faces=[3, 4, 5, 5, 6])
    olde.press("Fix", "Which weapon")
    assert "Fist 2d9!, 1d9 damage. The same dice, but the damage must be" in olde.text
    assert dealt(olde.press("Fist", faces=[9])) == ("hit", "3")  # untrained in Brawling
    olde.press("Fix", "Whose roll", "Isa").press("Dagger", faces=[4, 4])
    assert card(olde).attrs["data-total"] == "8"


def test_changing_the_target_and_back_restores_the_first_result_and_the_attackers_aim(olde):
    first = words([card(olde.press("Roll Axe", faces=[3, 4, 5, 5, 6]))])
    olde.press("Fix", "Change target").press("Isa", faces=[7, 7])
    assert olde.button("on Isa").attrs["aria-pressed"] == "true"
    olde.press("Fix", "Change target").press("Orc A", faces=[])
    assert words([card(olde)]).replace(" edited", "") == first
    assert olde.button("on Orc A").attrs["aria-pressed"] == "true"


def test_a_number_in_place_of_the_defence_is_what_the_card_shows(olde):
    olde.press("Roll Axe", faces=[3, 4, 5, 5, 6]).press("Fix", "Change target", 4)
    assert ("against Defense 4" in olde.text, "= 9" in olde.text) == (True, False)
    assert "= 9" in olde.press("Fix", "Change target").press("Orc A", faces=[]).text


def test_changing_the_target_of_real_dice_keeps_the_entered_defence(olde):
    olde.press("Real dice", 7, "Axe", 11, 5, "Fix", "Change target").press("Isa", faces=[])
    assert (card(olde).attrs["data-target"], "7 thrown" in olde.text) == ("7", True)
    olde.press("Fix", "Change target").press("Orc A", faces=[])
    assert (card(olde).attrs["data-target"], dealt(olde)) == ("9", ("hit", "3"))


def test_fix_asks_for_every_die_that_a_card_of_real_dice_comes_to_need(olde, woin):
    olde.press("Real dice", 2, 10, "Fix").press("−1", faces=[]).press("Close")
    assert (dealt(olde), "Enter damage" in olde.text) == (("solid-hit", None), True)
    woin.press("Real dice", "Each face", 6, 6, 1, 1, 1, 3, 3, "Fix", "+1").press(6, faces=[])
    assert "A d6 for the Critical Hit’s condition" in woin.text
    assert "Slowed (d6: 5)" in woin.press(5, faces=[]).press("Close").text
    assert "A d6 for LUC" in woin.press("LUC").press("Raise Add to it", faces=[]).text


def test_changing_the_target_gives_the_old_one_their_luck_back(woin):
    woin.press("Goblin A").press("Roll Crossbow", faces=[4] * 8).press("LUC")
    woin.press("Raise Take off it", faces=[5]).press("Done", "Fix", "Change target", "Goblin B")
    assert (dealt(woin)[1], who(woin, "Sable").luck_spent) == ("3", 0)
    woin.press("Fix", "Change target").press("Sable", faces=[])
    assert (dealt(woin)[1], who(woin, "Sable").luck_spent) == ("3", 1)


@pytest.mark.parametrize("correction", [("+1", "+1"), ("Delete",)])
def test_a_later_attack_follows_a_stumble_that_is_corrected_away(olde, correction):
    olde.press("Roll Axe", faces=CLEAN_MISS).press("Orc A").press(
        "Roll Club", faces=[3, 3, 2, 3, 6]
    )
    assert ("−2 stumbled" in olde.text, dealt(olde)) == (True, ("hit", "3"))
    assert "roll 2 is now Miss" in olde.press("Log", "#1", "Fix", *correction).text
    olde.do(close_sheets)
    assert dealt(olde.press("Fight")) == ("miss", None)
    assert dealt(olde.press("Undo")) == ("hit", "3")


def test_a_mistyped_defence_and_a_mistaken_stun_can_be_put_right(olde):
    olde.press("Real dice", 7, "Axe", 11, 5, "Fix", "Enter again", "Enter their Defense again", 8)
    assert card(olde).attrs["data-target"] == "10"
    olde.press("Adjust", "Orc A is stunned", "Done").press("Roll Axe", faces=[4, 4, 1])
    olde.press("Adjust", "Orc A is stunned", "Done", "Fix", "Change target")
    assert dealt(olde.press("Orc A", faces=[4, 4]))[0] == "miss"
