"""Extended tasks and contests."""

import re

import pytest

from aplomb.features.rolling.state import rolls_on_card
from aplomb.games import cards
from aplomb.store import log
from tests import fights
from tests.tabletop import Tab, walk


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
    assert re.fullmatch(r"#v=1&game=woin&cr=7&needs=3&cid=\w+&label=Hack&end", tab.session.link)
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
    assert cards.read(list(log.newest_first(tab.state.records))[-1]).headline == "Tied Round"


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


SUCCESS, FAILURE = [6, 6], [1, 2]


def hack(*rolls):
    tab = Tab("#cr=9&needs=3&label=Hack")
    for faces in rolls:
        tab.press("Roll stat 7", faces=faces)
    return tab


def test_a_task_that_is_done_stays_done_until_it_is_started_again():
    tab = hack(SUCCESS, SUCCESS, SUCCESS, FAILURE)
    assert "3 of 3 Done, in 3 rolls" in tab.reloaded().text
    tab.press("3 of 3", "Start again").press("Roll stat 7", faces=SUCCESS)
    assert "1 of 3" in tab.text


def test_fixing_an_early_failure_leaves_a_task_done():
    tab = hack([4, 4], SUCCESS, SUCCESS, SUCCESS).press("Log", "#1", "Fix", "+1", "Back", "Close")
    assert "3 of 3 Done, in 3 rolls" in tab.text


def test_a_party_and_called_out_totals_count_toward_a_task():
    tab = fights.six("olde").press("Check", "Several rolls", 3, "Check", "Party check")
    assert "3 of 3 Done" in tab.press("Brawn", faces=SUCCESS * 6).text
    tab.press("Undo", "Check", "Party check", "Enter called-out", 12, 3, 9, "Done")
    assert "2 of 3" in tab.text


@pytest.mark.parametrize(
    "taps",
    [
        ("Easy",),
        ("Check", "Opposed"),
        ("Olde", "O.L.D./N.E.W."),
        ("1 of 3", "Set aside"),
        ("Menu", "Scenes", "New scene", "Add a step", "Hard", "1. Hard", "1 of 1 End"),
    ],
)
def test_a_task_that_is_set_aside_keeps_its_count_its_label_and_its_target(taps):
    tab = hack(SUCCESS).press(*taps)
    tab.apply(next(each for each in walk(tab.layer) if each.attrs.get("data-roll") == "9").on.run)
    tab = tab.press("Log", "Export", "Delete", "Delete 2 rolls", "Roll").reloaded()
    assert "Hack 1 of 3 Moderate, CR 9" in tab.text
    tab.press("Hack 1 of 3").press("Roll stat 7", faces=[4, 5])
    assert ("2 of 3" in tab.text, tab.read.target) == (True, 9)
    assert "of 3" not in tab.press("2 of 3", "Dismiss", "Easy").text


def test_a_tasks_own_difficulty_can_be_changed():
    tab = hack(SUCCESS).press("1 of 3", "Change its difficulty", "Easy")
    assert "2 of 3" in tab.press("Roll stat 7", faces=[3, 3]).text


def test_with_failing_forward_whoever_rolls_first_wins_a_round_with_the_higher_total():
    tab = Tab("#game=woin&kind=opposed&needs=2&ff=1").press("Real dice", 15, "Add their total", 10)
    assert ("1–0" in tab.text, tab.result) == (True, ("You resist", 15))


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("#kind=opposed&vs=6&needs=3", "58% to win the round"),
        ("#game=woin&kind=opposed&cr=9&needs=3&ff=1", "to win the round"),
    ],
)
def test_a_contests_odds_have_a_row_for_a_tie_and_add_up(link, said):
    tab = Tab(link).press("Odds", 8 if "vs" in link else 3)
    assert (said in tab.text, "Tied Round" in tab.text) == (True, True)
    game = tab.state.game
    attempt = tab.press("Roll", f"Roll {game.sizes.noun} 3").card.attempt
    shares = game.odds(attempt)
    won = sum(share for name, share in shares.items() if game.tier(attempt.challenge, name) > 0)
    assert (float(won), float(sum(shares.values()))) == pytest.approx((game.chance(attempt), 1))


def test_a_total_passed_on_in_a_contest_is_the_next_round_on_both_phones():
    one, two = Tab("#kind=opposed&needs=3&label=Chase"), Tab("#kind=opposed&needs=3&label=Chase")
    for round_number in (1, 2):
        two.open(one.press("Roll stat 7", faces=[2, 3]).press("Pass on").sent())
        assert rolls_on_card(two.state) == [] or "Earlier" in two.text
        two.press("Roll stat 7", faces=[4, 4])
        one.press("Close", "Add their total", 8)
        assert (f"0–{round_number}" in one.text, f"{round_number}–0" in two.text) == (True, True)


def test_the_same_total_passed_on_twice_is_a_new_challenge():
    link = Tab("#kind=opposed").press("Real dice", 15, "Pass on").sent()
    tab = Tab(link).press("Roll stat 7")
    assert "Earlier" not in tab.reloaded(link).text
    assert "Earlier" in tab.scan([link]).unfolded().text
    tab.open(link)
    assert "Earlier" in tab.unfolded().text


def test_a_links_task_keeps_its_target_and_a_stray_roll_can_be_taken_out_of_it():
    tab = hack().press("Hard", "Roll stat 7", "Hack 0 of 3").press("Roll stat 7", faces=SUCCESS)
    assert (tab.read.target, "1 of 3" in tab.text) == (9, True)
    assert "0 of 3" in tab.press("Fix", "Not part of the task").text


def test_going_back_to_a_scenes_task_goes_back_to_its_step():
    tab = Tab("#scene=A&1.cr=9&1.needs=3&1.label=Door&2.cr=6").press("Roll stat 7", "1 of 2")
    assert not tab.buttons("Door")  # others may have finished it, which only the GM knows
    assert "1 of 2 Next" in tab.as_gm().press("Door").text
