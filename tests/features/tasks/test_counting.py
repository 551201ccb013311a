"""A task or a contest counts only the rolls that were made for it."""

import pytest

from aplomb.app import OpenSheet, close_sheets, open_sheet
from aplomb.features.characters.actions import play_as
from aplomb.features.rolling.sheets import FIX_SHEET
from tests import fights
from tests.tabletop import Tab

GATE = "#cr=9&needs=3&roll=Lift/Shift&label=Gate"


def choose(tab, name):
    tab.do(play_as, fights.who(tab, name).id)
    return tab


@pytest.fixture
def gate(olde):
    olde.open(GATE)
    return olde


def test_another_skill_is_for_one_roll_and_leaves_the_task_as_it_is(gate):
    choose(gate, "Isa").press("Other rolls", "Another skill", "Alertness")
    assert "Gate Lift/Shift · Moderate, CR 9 Share 0 of 3" in gate.text
    gate.press("Roll Alertness", faces=[6, 6])
    assert (gate.read.headline, "0 of 3" in gate.text) == ("Solid Success", True)
    assert "1 of 3" in choose(gate, "Brak").press("Roll Lift/Shift", faces=[6, 6]).text


def test_a_stray_roll_counts_once_the_gm_allows_it(gate):
    assert "0 of 3" in gate.press("Roll Finesse", faces=[5, 5]).text
    assert "1 of 3" in gate.press("Count it").reloaded().text
    assert "0 of 3" in gate.press("Undo count").text


def test_fixing_which_roll_it_was_decides_whether_it_counts(gate):
    gate.press("Roll Brawn", faces=[5, 5]).press("Fix", "Which roll", "Lift/Shift")
    assert "1 of 3" in gate.reloaded().text
    gate = gate.reloaded().press("Fix", "Which roll", "Brawn")
    assert "0 of 3" in gate.reloaded().text


def test_a_difficulty_before_the_first_roll_is_another_check(gate):
    gate.press("Easy").press("Roll Brawn", faces=[3, 4])
    assert (gate.read.target, "Gate 0 of 3 Moderate, CR 9" in gate.text) == (6, True)


def test_a_finished_task_takes_no_more_rolls_and_leaves_a_group_its_verdict():
    tab = fights.six("woin")
    tab.open("#game=woin&cr=7&needs=2&label=Hack")
    for _ in range(2):
        tab.press("Roll AGI", faces=[4, 4])
    tab.press("Roll AGI", faces=[4, 4])
    assert ("Hack" in tab.read.roll.attempt.challenge.label, "in 2 rolls" in tab.text) == (
        False,
        True,
    )
    tab.press("Check", "Party check").press("STR", faces=[4, 4] * 6)
    assert "The group succeeds" in tab.text


def test_the_outlook_names_only_the_tasks_own_roll(gate):
    assert "0 of 3 Lift/Shift: about 4.6 rolls" in gate.press("Roll Savvy").text


def test_on_one_phone_a_hero_wins_rounds_whether_he_rolls_first_or_second(olde):
    olde.open("#kind=opposed&needs=3&label=Wrestle")
    rounds = ((("Brak", [7, 8]), ("Isa", [1, 2])), (("Isa", [1, 2]), ("Brak", [7, 8])))
    for (first, first_faces), (second, second_faces) in rounds:
        choose(olde, first).press("Roll Brawn", faces=first_faces)
        olde.press("Pass on", "Roll against it")
        choose(olde, second).press("Roll Brawn", faces=second_faces)
    assert "Brak 2–0 Isa" in olde.reloaded().text


def test_a_contests_sides_can_be_named_and_chosen():
    tab = Tab("#kind=opposed&needs=2").press("0–0").type("Your side", "Heroes")
    tab.type("The other side", "Guards").press("Close", "Rolling for Heroes", "Their total", 5)
    assert "Heroes 0–1 Guards" in tab.press("Roll stat 7", faces=[4, 4]).text
    assert "Heroes 1–0 Guards" in tab.press("Fix", "For the other side").text


def test_a_passed_total_is_good_for_one_round_however_often_it_arrives():
    one = Tab("#kind=opposed&needs=3&label=Chase")
    link = one.press("Roll stat 7", faces=[2, 3]).press("Pass on").sent()
    two = Tab(link).press("Roll stat 7", faces=[4, 4]).press("Roll stat 7", faces=[4, 4])
    assert ("1–0" in two.text, two.read.target) == (True, None)
    two.open(link)
    assert "That total has had its round" in two.text
    assert "1–0" in two.press("Roll stat 7", faces=[4, 4]).text


@pytest.mark.parametrize(
    ("answer", "said"), [("The next round", "1–0"), ("Something", "Chase 0–0")]
)
def test_a_total_that_does_not_name_the_contest_is_asked_about(answer, said):
    tab = Tab("#kind=opposed&needs=3&label=Chase")
    tab.open("#kind=opposed&cr=5&label=Chase")
    assert said in tab.press(answer).press("Roll stat 7", faces=[4, 4]).text


def test_fixing_a_total_regrades_the_roll_that_answered_it_on_this_phone():
    tab = Tab("#kind=opposed&needs=3").press("Roll stat 7", faces=[4, 4])
    tab.press("Pass on", "Roll against it").press("Roll stat 7", faces=[4, 5])
    assert "0–1" in tab.text
    assert "1–0" in tab.press("Log", "#1", "Fix", "+1", "+1", "Back", "Close", "Roll").text


@pytest.fixture
def wrestle(olde):
    """A contest in which Isa has rolled 7 first, and passed it on within this phone."""
    olde.open("#kind=opposed&needs=3&label=Wrestle")
    return choose(olde, "Isa").press("Roll Brawn", faces=[3, 4]).press("Pass on", "Roll against it")


def test_a_waiting_total_outlasts_another_check(wrestle):
    choose(wrestle, "Brak").press("Opposed", "Check", "Easy", "Roll Savvy")
    wrestle = wrestle.reloaded().press("Wrestle")
    assert "Isa 0–1 Brak" in wrestle.press("Roll Brawn", faces=[4, 4]).text


def test_nobody_answers_their_own_total(wrestle):
    assert wrestle.press("Roll Brawn").alert == "That total is Isa’s own. Choose who answers it."


def test_a_total_is_spent_once_its_own_card_is_finished(wrestle):
    choose(wrestle, "Brak").press("Add their total", 5).press("Roll Brawn", faces=[8, 8])
    assert (wrestle.read.target, "Isa 1–0" in wrestle.text) == (None, True)


@pytest.mark.parametrize(("answer", "score"), [("9 is right", "0–1"), ("7 is right", "1–0")])
def test_a_total_that_arrives_again_corrected_is_asked_about(answer, score):
    one = Tab("#kind=opposed&needs=3").press("Roll stat 7", faces=[3, 4])
    two = Tab(one.press("Pass on").sent()).press("Roll stat 7", faces=[4, 4])
    two.open(one.press("Close", "Fix", "+1", "+1", "Close", "Pass on").sent())
    assert score in two.press(answer).text


def test_a_setback_says_that_it_does_not_count():
    tab = Tab("#game=woin&cr=10&needs=3&ff=1").press("Roll pool 2", faces=[2, 3])
    assert "does not count toward the task" in tab.text


def test_a_roll_that_is_counted_toward_one_task_leaves_the_other(olde):
    olde.open("#cr=9&needs=3&label=Wall")
    olde.open(GATE)
    olde.press("Roll Finesse", faces=[5, 5]).press("Fix", "Count it toward Wall")
    assert ("Wall 1 of 3" in olde.text, "Share 0 of 3" in olde.text) == (True, True)


@pytest.mark.parametrize(("correct", "target"), [(("+1", "+1"), 9), (("Delete",), None)])
def test_a_waiting_total_follows_a_correction_while_its_contest_is_set_aside(olde, correct, target):
    olde.open("#kind=opposed&needs=3&label=Chase")
    olde.press("Roll Brawn", faces=[3, 4]).press("Pass on", "Roll against it")
    olde.open("#cr=9")
    olde.do(open_sheet, OpenSheet(FIX_SHEET, (olde.card.id,)))
    olde.press(*correct).do(close_sheets)
    assert olde.press("Chase").state.table.challenge.target == target
