"""Under a link, a player sees little but how to roll, and all the rest is one tap away."""

import pytest

from tests import fights
from tests.tabletop import Tab, walk, words


def controls(tab):
    return [each for each in walk(tab.layer) if each.tag in ("button", "input", "select")]


@pytest.mark.parametrize(
    ("link", "most"),
    [
        ("#cr=12&label=Gate", 22),
        ("#cr=12&roll=Sneak", 22),
        ("#game=olde&secret=1", 22),
        ("#scene=Crypt&1.cr=9&2.cr=12", 22),
        ("#game=woin&cr=16&roll=AGI", 24),
    ],
)
def test_a_player_with_no_character_sees_few_controls_even_on_a_phone_in_use(link, most):
    tab = Tab("#cr=3").press("Roll stat 8")
    tab.open(link)
    assert len(controls(tab.reloaded())) <= most
    assert len(controls(Tab(link))) <= most


@pytest.mark.parametrize("link", ["#cr=12&roll=Sneak", "#game=woin&cr=16&roll=AGI"])
def test_a_player_with_a_hero_and_a_named_roll_sees_one_button_that_rolls(link):
    tab = Tab(link)
    tab.character("Pip")
    tab = Tab(link, store=tab.store, now=tab.now)
    assert len(controls(tab)) <= 15
    assert sum("roll" in each.attrs.get("class", "").split() for each in controls(tab)) == 1


@pytest.mark.parametrize("way", ["All controls", "Gate"])
def test_one_tap_unfolds_the_rest_until_the_next_link(way):
    tab = Tab("#cr=12&label=Gate")
    assert not tab.buttons("Easy")
    assert all(map(tab.press(way).buttons, ("Easy", "Real dice", "Other rolls", "Share", "Olde")))
    tab.open("#cr=9")
    assert not tab.buttons("Easy")


def test_nothing_is_folded_for_the_gm_or_where_the_difficulty_is_open():
    gm = fights.six("olde")
    gm.open("#cr=12")
    assert gm.buttons("Easy") and Tab("#label=Gate").buttons("Easy") and Tab().buttons("Easy")


def test_the_card_gives_one_idea_in_words_and_abbreviates_no_outcome():
    assert (
        "a minor bonus, such as half the"
        in Tab("#cr=12").press("Roll stat 8", faces=[8, 3, 4]).text
    )
    assert "12 Catastrophic Failure" in Tab().press("Roll stat 8", faces=[1, 2]).text


def test_ready_offline_is_said_until_the_first_roll_and_a_failure_always():
    tab = Tab("#cr=9")
    tab.session.set_device(tab.state.device._replace(offline="ready"))
    assert ("Ready offline" in tab.text, "Ready offline" in tab.press("Roll stat 8").text) == (
        True,
        False,
    )
    tab.session.set_device(tab.state.device._replace(offline="failed"))
    assert "Not yet offline" in tab.text


def test_a_heros_attributes_keep_their_places_when_a_skill_is_first_rolled():
    tab = Tab("#game=woin").press("Fight", "Try a sample party", "Sable", "Roll")

    def rows():
        (pad,) = [each for each in walk(tab.layer) if each.attrs.get("class") == "rolls rows"]
        return [[words([button]).split()[0] for button in row.body] for row in pad.body]

    before = rows()
    tab.press("stealth", "Roll stealth (AGI)")
    assert rows() == before
    assert "CHA" in before[0] + before[1]
