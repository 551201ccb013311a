"""The GM's call names what to roll, and each player gets the right button for it."""

import pytest

from aplomb.features.rolling.state import rolls_on_card
from aplomb.model.characters import NamedRoll
from aplomb.ui.tree import name_of
from tests import fights
from tests.tabletop import Tab, walk


def called(tab):
    """Give the name of the one button that makes the called roll."""
    (button,) = [each for each in walk(tab.layer) if "data-called" in each.attrs]
    return name_of(button)


def hero(*rolls, game="olde", **stats):
    tab = Tab(f"#game={game}")
    tab.character("Briven", **stats)
    tab.edit(tab.state.character, rolls=rolls)
    return tab


@pytest.mark.parametrize(
    ("call", "button"),
    [
        ("alertness", "Roll Alertness 7, 47% common skill +0"),
        ("Research", "Roll Research 7, 31% untrained −2"),
        ("SNEAK", "Roll Sneak 9, 81% Foreman +2"),
        ("literacy", "Roll Literacy 7, 31% needs training; if the GM allows, −2"),
        ("lift%20shift", "Roll Lift/Shift 5, 31% common skill +0"),
        ("lift/shift", "Roll Lift/Shift 5, 31% common skill +0"),
        ("climb", "Roll Climb 9, 47% untrained −2"),  # the better of Brawn and Finesse
        ("%20savvy.", "Roll Savvy 7, 47%"),
    ],
)
def test_a_called_roll_has_the_heros_own_rank(call, button):
    tab = hero(NamedRoll("Sneak", "Finesse", 2), Brawn=5, Finesse=9)
    tab.open(f"#cr=9&roll={call}")
    assert called(tab) == button


def test_a_link_with_a_call_is_one_tap_and_the_call_travels_on():
    gm = Tab("#cr=12&label=Gate").press("Check", "What to roll", "Research", "Share")
    assert "Research" in gm.text
    player = hero()
    player.open(gm.sent())
    player.press("Roll Research", faces=[6, 6])
    assert player.result == ("Failure", 10)
    assert "roll=Research" in player.reloaded(player.session.link).press("Share").sent()


def test_with_no_character_the_screen_says_what_to_look_up_and_offers_untrained():
    tab = Tab("#cr=9&roll=sneak")
    assert "Sneak: tap your Finesse" in tab.text
    assert tab.press("Untrained").press("Roll stat 8", faces=[5, 5]).result == ("Failure", 8)
    assert "Sneak" in " ".join(tab.read.subject)
    assert "Untrained" not in Tab("#cr=9&roll=leap").text


@pytest.mark.parametrize("call", ["AGI%2Bstealth", "stealth%20(Agility)", "agi%20Stealth"])
def test_a_call_can_name_an_attribute_and_a_skill_together(call):
    tab = hero(NamedRoll("stealth", "", 3), game="woin", AGI=6)
    tab.open(f"#game=woin&cr=13&roll={call}")
    assert called(tab).startswith("Roll stealth (AGI) 5,")


def test_a_skill_remembers_the_attribute_that_was_last_rolled_with_it():
    tab = hero(NamedRoll("stealth", "", 3), game="woin", INT=10)
    tab.press("Pool", "stealth", "Roll stealth (INT)")
    tab = tab.reloaded("#game=woin&cr=13&roll=Stealth")
    assert called(tab).startswith("Roll stealth (INT) 5,")


def test_a_new_check_drops_the_call_and_another_roll_says_what_was_called():
    tab = hero()
    tab.open("#cr=9&roll=Research")
    assert "the call was for Research" in tab.press("Roll Brawn").text
    assert tab.press("Hard").state.table.challenge.called_roll == ""


@pytest.mark.parametrize(("skill", "added"), [("Alertness", 0), ("Research", -2)])
def test_a_party_check_follows_the_same_rule(skill, added):
    tab = fights.six("olde")
    tab.open("#kind=countdown&dice=3")
    tab.open(f"#cr=9&party={skill}")
    tab.press(f"Everyone rolls {skill}")
    assert [roll.attempt.added for roll in rolls_on_card(tab.state)] == [added] * 6
    tab.open("#cr=12&party=Nerve")  # the earlier card does not hide the new call
    assert "Everyone rolls Nerve" in tab.text


def test_a_partys_line_names_its_outcome_in_full():
    tab = fights.six("olde").press("Check", "Party check")
    assert "Decisive Failure" in tab.press("Brawn", faces=[2, 3] * 6).text


def test_a_steps_call_is_played_and_shared():
    gm = Tab().press("Menu", "Scenes", "New scene", "Add a step", "What to roll", "Sneak", "Hard")
    player = hero()
    player.open(gm.press("Share scene").sent())
    assert called(player).startswith("Roll Sneak")


def test_untrained_does_not_carry_over_to_another_call():
    tab = Tab("#cr=9&roll=Sneak").press("Untrained")
    tab.open("#cr=9&roll=Alertness")
    assert tab.press("Roll stat 7", faces=[4, 6]).result == ("Success", 10)


def sample_party(link):
    tab = Tab().press("Fight", "Try a sample party")
    tab.open(link)
    return tab


def test_fix_offers_the_called_skill_though_the_hero_does_not_list_it():
    tab = sample_party("#cr=9&roll=Research").press("Roll Savvy", faces=[4, 4])
    assert tab.press("Fix", "Which roll").press("Research", faces=[]).read.total == 6


def test_a_called_roll_that_moves_to_another_hero_offers_their_own_rank():
    tab = sample_party("#cr=9&roll=Sneak").press("Roll Sneak", faces=[4, 4])
    assert tab.press("Fix", "Whose roll", "Isa").press("Sneak", faces=[4, 4]).read.total == 9


@pytest.mark.parametrize(("call", "total"), [("broad axe", 9), ("axe", 9), ("lift", 8)])
def test_a_weapon_or_a_near_spelling_is_rolled_with_its_skill(call, total):
    tab = sample_party(f"#cr=9&roll={call}")
    (called,) = [each for each in walk(tab.layer) if "data-called" in each.attrs]
    tab.apply(called.on.run, faces=[4, 4])
    assert tab.read.total == total
