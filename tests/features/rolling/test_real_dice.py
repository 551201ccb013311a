import pytest

from aplomb.features.rolling.real_dice import (
    enter_face,
    enter_sixes,
    enter_total,
    set_entry,
    take_back_face,
)
from aplomb.features.rolling.setup import adjust_next_roll
from aplomb.features.rolling.state import DiceEntry, rolls_on_card
from aplomb.games import card_text, real_dice
from tests.tabletop import Tab


@pytest.mark.parametrize(
    ("included", "result"), [(False, ("Success", 13)), (True, ("Failure", 11))]
)
def test_an_entered_total_with_or_without_its_adjustment(included, result):
    tab = Tab("#cr=12")
    tab.do(adjust_next_roll, 2)
    tab.do(set_entry, DiceEntry(includes_adjustment=included))
    tab.do(enter_total, 11, faces=[])
    assert (tab.result, list(tab.read.tags)) == (result, ["entered"])


def test_faces_chain_as_they_are_entered():
    tab = Tab("#cr=12")
    tab.do(set_entry, DiceEntry(choice=4))
    tab.do(enter_face, 2)
    tab.do(take_back_face)
    tab.do(enter_face, 3)
    tab.do(enter_face, 5)
    assert "d4" in tab.alert
    for face in (4, 4, 1):
        tab.do(enter_face, face)
    assert (card_text.throws_as_text(tab.card.dice), tab.result) == ("3 4+4+1", ("Success", 12))


def test_a_total_that_the_dice_cannot_show_is_refused():
    tab = Tab("#game=woin&cr=10")
    tab.do(set_entry, DiceEntry(choice=3))
    tab.do(enter_total, 19)
    assert tab.alert == "3d6 cannot come to 19."
    assert not rolls_on_card(tab.state)


@pytest.mark.parametrize(("sixes", "name"), [(False, "Miss"), (True, "Hit")])
def test_an_entered_attack_asks_about_the_sixes(sixes, name):
    tab = Tab("#game=woin&kind=attack&cr=25")
    tab.do(enter_total, 19)
    assert not rolls_on_card(tab.state)
    tab.do(enter_sixes, sixes)
    assert tab.result == (name, 19)


def test_fix_asks_for_an_added_die_and_for_the_total_without_an_unknown_one():
    tab = Tab("#game=woin&cr=16").press("Real dice", 14, "Fix").press("+1", faces=[])
    assert (tab.result, "A d6 for the added die" in tab.text) == (("Failure", 14), True)
    assert tab.press(3, faces=[]).result == ("Marginal Success", 17)
    assert "Enter roll 1 again" in tab.press("−1", "−1").text
    assert (tab.press(11).result, tab.card.attempt.adjustment) == (("Failure", 11), -1)
    assert tab.press("Fix", "+1").press("Roll it here", faces=[6]).result[1] == 17


def test_entering_again_remembers_that_the_adjustment_was_in_the_total():
    tab = Tab("#cr=12").press("+1", "+1", "Real dice", "+2 is already in", 13)
    assert tab.reloaded().press("Fix", "Enter again", 14).result == ("Success", 14)


@pytest.mark.parametrize(
    ("sides", "said"),
    [
        (2, "a d6: 1–3"),
        (3, "a d6: 1–2"),
        (5, "a d6: its 6 counts as 3"),
        (7, "a d8: its 8 counts as 4"),
        (11, "a d12: its 12 counts as 6"),
        (13, "No common die"),
    ],
)
def test_how_to_throw_an_odd_die(sides, said):
    assert said in real_dice.advice(sides, explodes=True)
