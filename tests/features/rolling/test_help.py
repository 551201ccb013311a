"""An assistant's help goes into one roll, of the stat that was helped, and follows its card."""

import pytest

from tests.tabletop import Tab


@pytest.fixture
def helped():
    """A hard check, with +2 of help waiting for stat 8."""
    tab = Tab("#cr=12").press("Check", "Help", "Get help", "stat 8")
    return tab.press("Roll stat 7", faces=[6, 6]).press("Done helping")


def test_help_is_used_once_whatever_is_undone(helped):
    assert helped.press("Roll stat 8", faces=[5, 5]).read.total == 12
    assert helped.press("Undo roll").press("Roll stat 8", faces=[5, 5]).read.total == 12
    assert helped.press("Roll stat 8", faces=[5, 5]).read.total == 10


def test_undoing_an_assistants_roll_after_done_helping_leaves_one_thing_on_the_table(helped):
    helped.press("Undo roll")
    is_helping = "Done helping" in helped.text
    helped.press("Roll stat 8", faces=[5, 5])
    assert (helped.read.target, helped.read.total) == (8 if is_helping else 12, 10)


def test_the_main_roll_follows_a_fix_or_a_deletion_of_its_help(helped):
    helped.press("Roll stat 8", faces=[5, 5]).press("Log", "#1")
    assert "Used in roll 2" in helped.text
    helped.press("Fix", "−1", "−1", "Back", "Close", "Roll")
    assert helped.result == ("Failure", 11)
    assert helped.press("Log", "#1", "Fix", "Delete", "Roll").result == ("Failure", 10)
    assert helped.press("Undo delete", "Undo fix").read.total > 10
    assert helped.press("Roll stat 8", faces=[5, 5]).read.total == 10


def test_help_for_one_stat_waits_through_a_roll_of_another(helped):
    assert helped.press("Roll stat 5", faces=[4, 4]).read.total == 8
    assert helped.press("Roll stat 8", faces=[4, 4]).read.total == 10


def test_nobody_helps_themselves(olde):
    olde.press("Roll", "Check", "Help", "Get help", "Brawn 9", "No character", "Brak")
    assert olde.press("Roll Brawn").alert == "Brak is the one being helped. Choose an assistant."


def test_fixing_which_roll_it_was_puts_help_on_and_takes_it_off(olde):
    olde.press("Roll", "Hard", "Check", "Help", "Get help", "Brawn 9")
    olde.press("Roll stat 8", faces=[6, 7]).press("Done helping", "Real dice", "Nerve", 10)
    for stat, total in (("Brawn", 12), ("Nerve", 10), ("Brawn", 12)):
        assert olde.press("Fix", "Which roll", stat).read.total == total
    assert olde.press("Roll Brawn", faces=[5, 5]).read.total == 10


def test_an_assistant_helps_once(olde):
    olde.press("Roll", "Check", "Help", "Get help", "Brawn 9", "No character", "Isa", "Roll Brawn")
    assert "Isa has helped already" in olde.reloaded().press("Roll Brawn").alert
