"""Extended tasks, contests and countdowns."""

from aplomb.games import cards
from aplomb.model.countdown import Countdown
from aplomb.table import log
from tests.tabletop import Tab, walk


def left(tab):
    return {each.title: each.dice for each in tab.state.shelf.all(Countdown)}


def test_a_tasks_progress_follows_its_rolls():
    tab = Tab("#game=woin&cr=7&ff=1&label=Hack").press("Check", "Several rolls", 3)
    for faces, said in (
        ([4, 4], "1 of 3 2 dice: about 3.4 more rolls"),
        ([3, 3], "1 of 3"),
        ([6, 6], "2 of 3"),
    ):
        assert said in tab.press("Roll pool 2", faces=faces).text
    assert "1 of 3" in tab.press("Fix", "−1", "Close").text
    assert "2 of 3" in tab.press("Fix", "+1", "Close").reloaded().text
    assert "3 of 3 Done, in 4 rolls" in tab.press("Roll pool 2", faces=[5, 5]).text
    assert "2 of 3" in tab.press("Fix", "Delete").text
    assert tab.session.link == "#v=1&game=woin&cr=7&needs=3&label=Hack&ff=1&end"
    assert "of 3" not in tab.press("Undo", "Routine").text


def test_a_contest_gives_a_tie_to_nobody_and_shows_the_chance_to_win():
    tab = Tab("#game=woin&kind=opposed&vs=1&needs=2")
    assert "Roll pool 1, 42%" in [each.attrs.get("aria-label") for each in walk(tab.layer)]
    for faces, said in (
        ([3, 3], "0–0 1 die: 50% to win"),
        ([2, 3], "1–0 1 die: 75% to win"),
        ([5, 3], "1–1"),
        ([6, 1], "1–2 They win"),
    ):
        assert said in tab.press("Roll pool 1", faces=faces).text
    assert cards.read(list(log.newest_first(tab.state.shelf))[-1]).headline == "Tied Round"


def test_a_round_that_fails_forward_goes_to_the_other_side():
    tab = Tab("#game=woin&kind=opposed&vs=1&needs=2&ff=1").press("Roll pool 1", faces=[3, 3])
    assert "0–1" in tab.press("Roll pool 1", faces=[5, 3]).text


def test_a_contest_against_spoken_totals_keeps_its_score_as_they_change():
    tab = Tab("#kind=opposed&needs=3").press("Their total", 5).press("Roll stat 7", faces=[4, 4])
    tab.press("Or I roll first").press("Roll stat 7", faces=[4, 4]).press("Add their total", 6)
    assert "2–0" in tab.text


def test_too_many_successes_are_refused():
    assert "0 to 30" in Tab("#cr=9&needs=31").alert
    assert "one roll" in Tab("#kind=attack&cr=9&needs=2").alert


def test_the_worked_example_of_a_countdown_and_taking_its_roll_back():
    tab = Tab("#game=woin").press("Menu", "Countdowns").type("Name", "Bomb").press("Medium", 3)
    tab.press("Bomb", faces=[5, 2, 6])
    assert "Bomb 1 left · ~3.0 rolls · 33% next 5 2 6" in tab.reloaded().press("Fight").text
    assert left(tab.press("Undo")) == {"Bomb": 3}
    assert "Bomb Now!" in tab.press("Bomb", faces=[5, 5, 6]).text
    assert "Bomb: it happens" in tab.press("Log").text


def test_stopping_restarting_and_changing_the_dice():
    tab = Tab("#kind=countdown&dice=2&label=Flood").press("Countdowns", "Flood", "Stop", "Done")
    tab.press("Flood 2 left", faces=[]).press("Raise Dice left", "Restart", "Done")
    assert left(tab.press("Flood 3 left", faces=[1, 6, 5])) == {"Flood": 2}
    assert left(tab.press("Countdowns", "Flood", "Remove")) == {}


def test_dying_starts_from_end_and_a_link_brings_a_countdown_once():
    gm = Tab("#game=woin&cr=13")
    gm.character("Sable", END=6)
    gm.press("Sable", "Edit Sable", "Dying").press("Sable dying", faces=[6, 1, 1])
    link = gm.press("Countdowns", "Sable dying", "Share").sent()
    player = Tab("#game=woin&cr=16")
    player.open(link)
    player.press("Sable dying", faces=[6, 1]).open(link)
    assert (left(player), player.state.seat.challenge.target) == ({"Sable dying": 1}, 16)
    player.open(gm.press("Back", "Raise Dice left", "Raise Dice left", "Share").sent())
    assert left(player) == {"Sable dying": 4}


def test_the_odds_grid_says_what_it_includes_and_reaches_large_stats():
    said = Tab("#cr=9").press("+1", "+1", "Odds", "Larger", "Larger", "Larger").text
    assert ("with the next roll’s +2" in said, "Stat 20 21 22 23 24" in said) == (True, True)
