"""Countdowns, from their buttons, from links and from scenes."""

from aplomb.features.countdowns.state import countdown_state
from aplomb.model.countdown import Countdown
from tests.tabletop import Tab


def left(tab):
    return {
        each.title: countdown_state(each, tab.state.records).dice
        for each in tab.state.records.all(Countdown)
    }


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
    assert (left(player), player.state.table.challenge.target) == ({"Sable dying": 1}, 16)
    player.open(gm.press("Back", "Raise Dice left", "Raise Dice left", "Share").sent())
    assert left(player) == {"Sable dying": 4}


def test_undo_takes_a_countdown_back_one_thing_at_a_time():
    tab = Tab("#kind=countdown&dice=3&label=Flood").press("Flood 3", faces=[6, 6, 1])
    tab.press("Countdowns", "Flood", "Back to 3d6", "Done")
    assert [left(tab.press("Undo"))["Flood"] for _ in range(2)] == [1, 3]
    assert left(tab.press("Redo", "Log", "Export", "Delete", "Delete 1 roll").reloaded()) == {
        "Flood": 1
    }


def test_a_scenes_countdown_follows_an_edit_and_is_not_refilled_by_resuming():
    tab = Tab("#scene=A&1.kind=countdown&1.dice=3&1.label=Flood&2.game=woin&2.cr=9")
    tab.press("Flood 3", faces=[6, 1, 1])
    tab.press("1 of 2", "Menu", "I am the GM", "Scenes", "A 2", "Edit 1", "Fast")
    tab.type("Dice", 6).press("Done", "1. Flood").press("Flood 6", faces=[4, 4, 4, 5, 5, 6])
    tab.open("#game=woin&cr=7")
    assert left(tab.press("Check", "Resume A")) == {"Flood": 0}


def test_dying_again_goes_on_from_where_it_stopped_that_day_and_starts_afresh_on_another():
    tab = Tab("#game=woin")
    tab.character("Sable", END=10)
    stop = ("Countdowns", "Sable dying", "Stop", "Back", "Sable is dying")
    tab.press("Sable", "Edit Sable", "Dying").press("Sable dying", faces=[6, 1, 1, 1])
    assert left(tab.press(*stop, "They had woken")) == {"Sable dying": 3}
    assert left(tab.press(*stop, "Still unconscious")) == {"Sable dying": 2}
    tab.press(*stop[:-1]).now += 86_400_000
    assert left(tab.press(stop[-1]).press("Sable dying", faces=[1] * 4)) == {"Sable dying": 4}


def test_a_link_changes_its_own_countdown_and_never_a_namesake():
    gm = Tab("#game=woin").press("Menu", "Countdowns").type("Name", "Fuse").press(4)
    player = Tab("#kind=countdown&dice=2&label=Fuse")
    player.open(gm.press("Countdowns", "Fuse", "Share").sent())
    gm.press("Back", "Raise Dice left").type("Name", "Short fuse")
    player.open(gm.press("Share").sent())
    records = player.state.records
    assert [countdown_state(each, records).dice for each in records.all(Countdown)] == [2, 5]


def test_a_countdown_that_is_sent_back_finds_the_one_that_it_came_from():
    gm = Tab("#game=woin").press("Menu", "Countdowns").type("Name", "Fuse").press(3)
    player = Tab(gm.press("Countdowns", "Fuse", "Share").sent())
    player.press("Fuse 3 left", faces=[6, 1, 1])
    gm.open(player.press("Countdowns", "Fuse", "Share").sent())
    assert left(gm) == {"Fuse": 2}
    assert len(gm.state.records.all(Countdown)) == 1
