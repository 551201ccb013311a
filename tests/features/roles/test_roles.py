"""A phone is the GM's or a player's."""

import pytest

from tests import fights
from tests.games.creatures import GOBLIN
from tests.tabletop import Tab
from tests.talking import link_to


def test_a_new_phone_is_a_players_and_rolls_with_no_question():
    tab = Tab("#cr=9").press("Roll stat 8", faces=[5, 5])
    assert (tab.state.is_gm, tab.read.headline) == (False, "Success")
    assert "New foe" not in tab.press("Fight").text + tab.press("Fighters").text
    assert "New foe" in tab.press("I am the GM").reloaded().press("Fight").text


@pytest.mark.parametrize(
    "start",
    [
        lambda tab: tab.press("Fight", "Try a sample party"),
        lambda tab: tab.press("Menu", "Open a link").type("Paste", GOBLIN).press("Just save"),
        lambda tab: tab.press("Menu", "Scenes", "New scene").type("Name", "Crypt"),
        lambda tab: tab.press("Share", "Keep the target secret"),
        lambda tab: tab.restore(fights.woin().backup()),
    ],
)
def test_starting_on_what_only_a_gm_does_makes_it_the_gms(start):
    assert start(Tab("#game=woin&cr=9")).reloaded().state.is_gm


def test_the_role_stays_on_its_phone():
    assert not Tab().restore(fights.six("olde").backup()).state.is_gm


def test_a_gm_who_hands_over_can_be_a_player_again(olde):
    olde.press("Menu", "I am the GM", "Close", "Roll").press("Roll Brawn")
    assert not olde.reloaded().state.is_gm


def test_each_game_remembers_its_hero():
    tab = Tab()
    tab.character("Brak")
    tab.press("Olde", "O.L.D./N.E.W.").character("Sable")
    tab = tab.reloaded().press("O.L.D./N.E.W.", "Dungeons of Olde")
    assert tab.state.character.name == "Brak"
    tab.open("#game=woin&cr=9")
    assert tab.state.character.name == "Sable"


def test_an_arriving_hero_becomes_the_roller_only_on_a_players_phone(olde):
    link, gm = link_to(olde, "Isa"), Tab().as_gm()
    gm.open(link)
    assert gm.press("Add to this phone").state.character is None
    assert Tab(link).press("Add to this phone").state.character.name == "Isa"


def test_a_card_never_says_you_about_an_orc(olde):
    olde.press("Orc A", "Other …", "Not known yet").press("Roll Defense", faces=[1, 1])
    assert "You" not in olde.text
    assert "Orc A is hit" in olde.press("Add their attack", 9).text
    assert "You" not in olde.press("Enter the hit", 5).text
