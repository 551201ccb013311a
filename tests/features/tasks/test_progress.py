"""How a task or a contest is shown, and what its own sheet changes."""

import pytest

from tests import fights
from tests.features.tasks.test_tasks import FAILURE, SUCCESS, hack
from tests.reading import notice, reading, sheet, undo_names
from tests.tabletop import Tab, walk, words


def progress(tab):
    return reading(tab, "task")


def test_a_task_shows_its_successes_as_dots_and_what_to_expect():
    assert progress(hack()) == "[○○○ 0 of 3]"
    assert progress(hack(FAILURE)) == "[○○○ 0 of 3 Stat 7: about 6.4 rolls]"
    tab = hack(SUCCESS, FAILURE, SUCCESS)
    assert progress(tab) == "[●●○ 2 of 3 Stat 7: about 2.1 more rolls]"
    assert [
        each.attrs["data-progress"] for each in walk(tab.layer) if "data-progress" in each.attrs
    ] == ["2"]
    assert (
        progress(tab.press("Roll stat 7", faces=SUCCESS)) == "[●●● 3 of 3 Done, in 4 rolls](done)"
    )


def test_a_long_task_has_no_dots():
    assert progress(Tab("#cr=9&needs=8")) == "[○○○○○○○○ 0 of 8]"
    assert progress(Tab("#cr=9&needs=9")) == "[0 of 9]"


def test_a_hopeless_or_secret_task_says_so():
    assert (
        progress(Tab("#game=woin&cr=13&needs=2").press("Roll pool 2"))
        == "[○○ 0 of 2 2 dice: out of reach]"
    )
    assert (
        progress(Tab("#cr=200&needs=2").press("Roll stat 7"))
        == "[○○ 0 of 2 Stat 7: millions of rolls]"
    )
    assert progress(Tab("#game=olde&secret=1&needs=2")) == "[○○ 0 of 2 The GM keeps the count]"


def test_a_contest_shows_both_sides_and_who_has_won():
    tab = Tab("#game=woin&kind=opposed&vs=1&needs=2")
    assert progress(tab) == "[○○ 0–0 ○○ first to 2]"
    assert progress(tab.press("Roll pool 1", faces=[5, 3])) == "[○○ 0–1 ●○ 1 die: 25% to win]"
    tab.press("Roll pool 1", faces=[2, 3]).press("Roll pool 1", faces=[2, 3])
    assert progress(tab) == "[●● 2–1 ●○ You win](done)"


def test_named_sides_take_the_place_of_the_dots_and_one_of_them_wins():
    tab = Tab("#kind=opposed&needs=2")
    assert reading(tab, "chip").startswith("[Rolling for Your side]")
    assert tab.press("Rolling for Your side").button("Rolling for The other side")
    tab.press("0–0").type("The other side", "Guards").type("Your side", "Heroes").press("Close")
    for total in (5, 6):
        tab.press("Their total", total).press("Roll stat 7", faces=[4, 4])
        if total == 5:
            assert progress(tab) == "[Heroes 0–1 Guards first to 2]"
            tab.press("Rolling for Heroes")
    assert progress(tab) == "[Heroes 0–2 Guards Won by Guards](done)"
    assert "Rolling for" not in tab.text


def test_a_side_goes_by_its_rollers_or_by_the_first_of_many():
    tab = fights.six("olde")
    tab.open("#kind=opposed&vs=3&needs=9")
    named = []
    for name in ("Ash", "Briven", "Eve"):
        tab.press(f"{tab.state.character.name} 10/10", "Change character", name).press(
            "Roll Brawn", faces=[1, 1, 4, 4]
        )
        named.append(reading(tab, "task-top"))
    assert named == ["Ash 1–0", "Ash and Briven 2–0", "Ash’s side 3–0"]


def test_a_task_that_is_set_aside_says_how_to_go_back():
    tab = hack(SUCCESS).press("1 of 3", "Set aside")
    assert progress(tab) == "[Hack 1 of 3 Moderate, CR 9 · tap to go back]"
    assert (
        progress(Tab("#kind=opposed&needs=2").press("0–0", "Set aside"))
        == "[Contest 0–0 first to 2 · tap to go back]"
    )
    assert (
        progress(Tab("#cr=6&needs=2").press("Fight")) == "[Task 0 of 2 Easy, CR 6 · tap to go back]"
    )


def test_several_rolls_makes_a_task_of_a_check_and_asks_for_a_missing_difficulty():
    tab = Tab().press("Check")
    assert tab.button("Several rolls A long task, or a contest.")
    assert sheet(tab.press("Several rolls")) == (
        "Successes needed: 3 is usual. Failures cost only time. For a contest, choose Opposed "
        "first. [2…9] Another number <> [Set]"
    )
    assert sheet(tab.press(3)) == (
        "The task’s difficulty: The rolls so far stand as they are. [Trivial 3] [Easy 6] "
        "[Moderate 9] [Hard 12] [Heroic 15] [Superhuman 18] [Godly 21] [No target ?](chosen) "
        "[1…40] Another number <> [Set]"
    )
    assert undo_names(tab.press("Close")) == ("Undo new task", "Undo starting the task")
    assert sheet(Tab("#kind=opposed").press("Opposed", "Several rolls")) == (
        "Wins needed: The first side to win this many rounds wins; 6 is usual. A tie goes to "
        "nobody. [2…9] Another number <> [Set]"
    )


def test_a_tasks_sheet_offers_what_can_be_done_with_it():
    assert sheet(hack().press("0 of 3")) == (
        "Hack: [Set aside] [Change its difficulty] [What to roll] [Dismiss](danger) Label <Hack> "
        "Successes needed 3 is usual. Failures cost only time. For a contest, choose Opposed "
        "first. [2…9](3 chosen) Another number <> [Set]"
    )
    assert (
        reading(hack(SUCCESS, SUCCESS, SUCCESS).press("3 of 3"), "tiles")
        == "[Start again] [Change its difficulty] [What to roll] [Dismiss](danger)"
    )
    assert sheet(Tab("#kind=opposed&needs=2").press("0–0")) == (
        "Contest: [Set aside] [What to roll] [Dismiss](danger) Label <Lift the gate> Your side "
        "<The party> The other side <The guards> Wins needed The first side to win this many "
        "rounds wins; 6 is usual. A tie goes to nobody. [2…9](2 chosen) Another number <> [Set]"
    )


def test_the_successes_needed_and_the_label_can_be_changed_on_the_way():
    tab = hack(SUCCESS).press("1 of 3", 5)
    assert (reading(tab, "task-top"), undo_names(tab)) == (
        "●○○○○ 1 of 5",
        ("Undo change", "Undo changing Hack"),
    )
    tab.press("1 of 5").type("Label", "Crack").press("Set aside")
    assert tab.button("Crack 1 of 5")


def test_a_task_that_needs_one_success_is_a_single_roll_again():
    tab = hack(SUCCESS).press("1 of 3").type("Another number", 1, enter=True)
    assert (progress(tab), notice(tab), undo_names(tab)) == (
        "",
        "Dismissed: Hack.",
        ("Undo dismiss", "Undo dismissing Hack"),
    )
    assert tab.press("Roll stat 7").read.target == 9


def test_starting_again_can_be_undone():
    tab = hack(SUCCESS).press("1 of 3", "Start again")
    assert undo_names(tab) == ("Undo restart", "Undo starting Hack again")
    assert "0 of 3" in tab.text and "1 of 3" in tab.press("Undo").text


def test_a_task_can_be_given_the_one_roll_that_counts(olde):
    olde.open("#cr=9&needs=3")
    assert sheet(olde.press("0 of 3", "What to roll")).startswith(
        "The task’s roll: Only this roll counts toward it. "
    )
    olde.press("Savvy").press("Roll Brawn", faces=SUCCESS)
    assert olde.button("Count it").attrs["title"] == "Count it toward Task"
    assert sheet(olde.press("Fix")) == (
        "Fix roll 1: Solid Success, 12 with +0. The same dice are graded again. [−1] [+1] "
        "[Change target] [Count it toward Task] [Whose roll] [Which roll] [Delete](danger)"
    )
    assert undo_names(olde.press("Count it toward Task")) == (
        "Undo count",
        "Undo counting roll 1 toward Task",
    )
    assert "1 of 3" in olde.text


def test_fix_can_take_a_round_out_of_a_contest_or_give_it_to_the_other_side():
    tab = Tab("#kind=opposed&needs=3").press("Their total", 5).press("Roll stat 7", faces=[4, 4])
    assert sheet(tab.press("Fix")) == (
        "Fix roll 1: Solid Success, 8 with +0. The same dice are graded again. [−1] [+1] "
        "[Change target] [Not part of the task] [For the other side] [Delete](danger)"
    )
    assert "0–1" in tab.press("For the other side").text and "edited" in tab.text
    assert "0–0" in tab.press("Fix", "Not part of the task").text


@pytest.mark.parametrize(("rolls", "count"), [(1, "1 of 2"), (2, "0 of 2")])
def test_a_typed_link_goes_back_to_its_own_task_until_that_is_done(rolls, count):
    link = "#cr=9&needs=2&label=Dig"
    tab = Tab(link)
    for _ in range(rolls):
        tab.press("Roll stat 7", faces=SUCCESS)
    tab.open("#cr=6&needs=4&label=Run")
    tab.open(link)
    assert count in reading(tab, "progress") and tab.button("Run 0 of 4")


def test_a_later_link_to_a_task_changes_it_and_keeps_the_count():
    gm = hack()
    player = Tab(gm.press("Share").sent()).press("Roll stat 7", faces=SUCCESS)
    player.open(gm.press("Close", "0 of 3", 5, "0 of 5", "Change its", "Hard", "Share").sent())
    assert "1 of 5" in progress(player) and player.press("Roll stat 7").read.target == 12


def test_a_later_link_that_makes_a_task_a_contest_starts_the_count_again():
    tab = Tab("#cr=9&needs=3&cid=abc").press("Roll stat 7", faces=SUCCESS)
    tab.open("#kind=opposed&needs=3&cid=abc")
    assert progress(tab) == "[○○○ 0–0 ○○○ first to 3]"


def test_the_chance_to_win_a_contest_is_that_of_whoever_is_rolling(olde):
    olde.open("#kind=opposed&vs=7&needs=2")
    olde.press("Roll Nerve", faces=[6, 6, 1, 2]).press("Fix", "For the other side")
    assert "1–0" in progress(olde) and "Nerve: 25% to win" in progress(olde)


def test_a_contest_that_is_resumed_has_the_other_sides_last_dice():
    tab = Tab("#kind=opposed&needs=3&label=Chase").press("Their dice", 6, "Done")
    tab.press("Roll stat 7", faces=[1, 1, 4, 4]).press("1–0", "Set aside", "Chase 1–0")
    assert tab.press("Roll stat 7", faces=[5, 5, 4, 4]).read.target == 10


def test_the_sides_names_stay_in_their_fields_and_may_be_cut_short_above_the_card():
    tab = Tab("#kind=opposed&needs=2").press("0–0").type("Your side", "Heroes")
    tab = tab.type("The other side", "Guards").reloaded().press("Heroes 0–0")
    assert (tab.shows("Your side"), tab.shows("The other side")) == (("Heroes",), ("Guards",))
    buttons = [tab.press("Close").button("Heroes 0–0"), tab.button("Rolling for")]
    may_be_cut = [words([each]) for each in walk(buttons) if "data-cut" in each.attrs]
    assert may_be_cut == ["Heroes", "Guards", "Heroes"]


def test_a_total_from_real_dice_gives_no_outlook_since_its_dice_are_not_known():
    assert progress(hack().press("Real dice", 15)) == "[●○○ 1 of 3]"
