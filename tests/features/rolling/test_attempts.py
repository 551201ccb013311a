"""Each kind of attempt, from its buttons to the words on its card."""

from aplomb.games import card_text
from aplomb.ui.tree import name_of
from tests.tabletop import Tab, walk


def throws(tab):
    return card_text.throws_as_text(tab.read.ours.dice)


def test_opposed_on_one_phone():
    tab = Tab().press("Check", "Opposed", "Their dice", 6, "Raise Their adjustment", "Done")
    tab.press("Roll stat 8", faces=[2, 3, 7, 5])
    assert (tab.result, tab.read.target) == (("Critical Success", 12), 6)
    tab.press("Opposed", "Exceptional outcomes", "Close", "Their total", 3)
    tab.press("Roll stat 8", faces=[7, 5])
    assert (tab.result, tab.read.target) == (("Success", 12), 3)


def test_help_outlasts_a_reload():
    tab = Tab("#cr=15").press("Check", "Help", "Get help", "stat 8")
    assert "Give +2" in tab.press("Roll stat 7", faces=[6, 6]).text
    assert "Give −1" in tab.press("Roll stat 7", faces=[2, 3]).text
    tab = tab.reloaded().press("Done helping", "Roll stat 8", faces=[7, 7])
    assert (tab.result, tab.read.target) == (("Success", 15), 15)
    assert "+2 help #1 −1 help #2" in tab.text


def test_a_defence_is_graded_once_their_attack_is_added():
    tab = Tab("#kind=defend").press("Roll stat 8", faces=[7, 6])
    assert (tab.read.verdict, tab.read.target) == (None, None)
    tab.press("Add their attack", 4)
    assert (tab.card.number, tab.read.verdict.name) == (1, "Disastrous Miss")
    assert "They miss" in tab.text
    assert "Claim 2 CP" in tab.text


def test_modifiers_ranks_and_ideas():
    tab = Tab("#cr=3").press("Adjust", "Lower Modifier", "Lower Modifier", "Master")
    assert name_of(tab.button("Roll stat 8")).endswith("d6")
    tab.press("Roll stat 8", faces=[6, 1, 2])
    assert (tab.result, throws(tab)) == (("Legendary Success", 12), "6+1 2")
    assert "no materials used" in tab.press("About").text


def test_a_whole_pool_explodes_for_one_roll():
    tab = Tab("#game=woin&cr=21").press("Adjust dice", "Explode the whole pool", "Done")
    assert throws(tab.press("Roll pool 2", faces=[6, 2, 3])) == "6+2 3"
    assert throws(tab.press("Roll pool 2", faces=[6, 1])) == "6 1"


def test_real_dice_are_entered_and_then_fixed():
    tab = Tab("#cr=12").press("Real dice", "Each face", 7)
    assert "throw a d8: its 8 counts as 4" in tab.text
    for face in ("7", "1", "3"):
        # The faces come after the buttons for the stat, which have the same names.
        *_, button = (each for each in walk(tab.layer) if each.on and name_of(each) == face)
        tab.apply(button.on.run)
    assert tab.result == ("Failure", 11)
    assert tab.press("Fix", "+1").result == ("Success", 12)
    tab.press("Change target", "Easy")
    assert (tab.card.number, tab.result, throws(tab)) == (1, ("Critical Success", 12), "7+1 3")
    assert list(tab.read.tags) == ["entered", "edited"]


def test_with_no_target_the_details_grade_each_difficulty():
    tab = Tab("#game=woin").press("Roll pool 4", faces=[6, 6, 5, 5])
    assert tab.result == ("Reaches Demanding", 22)
    assert "Difficult 16 Clear Success" in tab.press("About this roll").text
