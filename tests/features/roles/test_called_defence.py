"""A Defense that a player calls out is theirs alone, and has their bonus in it."""

import pytest

from aplomb.games import card_text, explaining
from tests.fights import healths
from tests.reading import sheet
from tests.talking import club


def test_a_defense_is_asked_for_and_the_player_is_told_what_gets_through(table):
    gm, brak = table
    assert brak.press("Roll Defense", faces=[4, 4]).says == ["Say: Defense 9"]
    assert (club(gm, 9, [5, 5, 6]).read.target, gm.says) == (9, ["Tell Brak: hit for 3"])
    assert "against 9 said" in gm.reloaded().text
    assert healths(brak.press("You are hit", 3))["Brak"] == healths(gm)["Brak"] == 9


def test_a_stumble_is_applied_once_by_the_gms_phone(table):
    gm, brak = table
    brak.press("Roll Broad axe", faces=[2, 3, 4]).press("Clean Miss")
    assert brak.press("Roll Defense", faces=[4, 4]).says == ["Say: Defense 9"]
    gm.press("Roll Broad axe").press(6, faces=[5, 5])
    assert (gm.says, club(gm, 9, [3, 4, 6]).read.target) == (["Tell Brak: Clean Miss"], 7)
    assert "against 9 said −2 stumbled = 7" in gm.text


def test_an_attack_that_is_moved_asks_its_new_target_for_their_own_defense(table):
    gm, _ = table
    club(gm, 9, [5, 5, 6]).press("Fix", "Change target", "Isa")
    assert sheet(gm).startswith("Isa’s Defense?")
    assert (gm.press(11).read.headline, healths(gm)["Brak"]) == ("Miss", 12)
    gm.press("Fix", "Change target").press("Orc B", faces=[1, 2])
    assert gm.read.target == 3


@pytest.mark.parametrize(("said", "written"), [(9, "9"), (0, "0"), (-2, "−2")])
def test_the_log_and_the_explanation_give_it_as_it_was_called(table, said, written):
    gm, _ = table
    gm.press("Orc A", "on Brak", "Roll Club")
    gm.type("Another number", str(said), enter=True)
    card = gm.reloaded().read
    assert card.target == said
    assert card_text.describe_sum(card).endswith(f", against said {written}")
    assert f"The other side said {written} = {written}." in explaining.explain_sum(card.roll)


def test_it_does_not_pass_to_another_fighter_by_way_of_a_stunned_one(table):
    gm, _ = table
    gm.press("Fighters", "Isa", "This phone", "Back", "Orc B", "Stunned", "Back", "Close")
    club(gm, 9, [5, 5, 6]).press("Fix", "Change target", "Orc B")
    gm.press("Fix", "Change target").press("Isa", faces=[1, 2])
    assert [die.total for die in gm.read.theirs.dice] == [1, 2]
    assert "said" not in gm.text


def test_it_does_not_pass_on_once_the_gm_has_taken_the_hero_over(table):
    gm, _ = table
    club(gm, 9, [5, 5, 6])
    gm.press("Fighters", "Brak", "This phone", "Back", "Close", "Fix", "Change target")
    assert gm.press("Orc B", faces=[1, 2]).read.target == 3


def test_its_bonus_counts_once_when_the_gm_throws_real_dice(table):
    gm, _ = table
    gm.press("Orc A", "on Brak", "Real dice")
    assert "2d6!+1. Tap the total, with everything added." in sheet(gm)
    assert (gm.press(11, 10).read.headline, "against 11 said" in gm.text) == ("Miss", True)
    assert gm.press("Fix", "Enter again", 9).read.target == 11
    assert gm.press("Fix", "Enter again", "Enter their Defense again", 12).read.target == 12


def test_real_dice_in_its_place_have_the_bonus_added(table):
    gm, _ = table
    gm.press("Orc A", "on Brak", "Real dice", 11, 10, "Fighters", "Brak", "This phone", "Back")
    gm.press("Close", "Fix", "Enter again", "Enter their Defense again", 11)
    assert "against 11 thrown +1 = 12" in gm.text


def test_it_stays_as_it_was_called_when_the_stumble_before_it_is_deleted(table):
    gm, _ = table
    gm.press("Roll Broad axe").press(6, faces=[5, 5])
    assert club(gm, 1, [3, 4, 6]).read.target == -1
    gm.press("Log", "#1", "Delete", "Fight")
    assert (gm.read.target, "against 1 said" in gm.text) == (1, True)


def test_fix_asks_for_a_misheard_one_again_and_the_stumble_still_counts(table):
    gm, _ = table
    gm.press("Roll Broad axe").press(6, faces=[5, 5])
    club(gm, 9, [2, 3]).press("Fix", "Their Defense").press(4, faces=[6])
    assert (gm.read.headline, gm.read.target, gm.says) == ("Solid Hit", 2, ["Tell Brak: hit for 5"])
    assert gm.press("Undo").reloaded().read.target == 7


def test_a_fix_that_needs_real_dice_does_not_ask_for_it_twice(table):
    gm, _ = table
    gm.press("Orc A", "on Brak", "Real dice", 11, 10, "Fix", "Their Defense", "Roll it here")
    assert sheet(gm).startswith("A d6 for Brak’s Defense")
    gm.press(5).press("Roll it here", faces=[4])
    assert [die.total for die in gm.read.theirs.dice] == [5, 4]
