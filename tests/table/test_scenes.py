"""Preparing a scene, playing it, and keeping its secrets."""

import pytest

from aplomb.games.catalogue import describe_step
from aplomb.model import Character, Scene
from aplomb.table import fight
from tests.tabletop import Tab


def crypt():
    tab = Tab().press("Menu", "Scenes", "New scene").type("Name", "Crypt")
    for label, target in (("Gate", 6), ("Pit", 9), ("Lock", 12), ("Tomb", 15)):
        tab.press("Add a step").type("Label", label).press(target)
    return tab


def editing(tab):
    return tab.press("Menu", "Scenes", "Crypt")


def facing(tab):
    return tab.state.seat.challenge.label, tab.state.seat.challenge.target


def steps(tab):
    (scene,) = tab.state.shelf.all(Scene)
    return [describe_step(step) for step in scene.steps]


def shared(gm):
    link = gm.press("Share scene").sent()
    gm.press("Back")
    return link


def test_moving_deleting_and_undoing():
    tab = crypt().press("Move 3 up", "Delete 1")
    assert [each[:4] for each in steps(tab)] == ["Lock", "Pit:", "Tomb"]
    assert [each[:4] for each in steps(tab.press("Move 3 up", "Undo"))] == [
        "Gate",
        "Lock",
        "Tomb",
        "Pit:",
    ]


def test_a_scene_holds_thirty():
    tab = Tab("#scene=Crypt&" + "&".join(f"{n}.cr=9" for n in range(1, 31)))
    assert "30 steps" in editing(tab).press("Add a step", "Hard").alert


def test_the_table_follows_the_step_through_edits_moves_and_deletions():
    tab = editing(crypt().press("2. Pit")).press("Delete 1", "Edit 1", 14, "Back", "Back", "Close")
    assert facing(tab) == ("Pit", 14)
    assert facing(tab.press("1 of 3 Next")) == ("Lock", 12)
    editing(tab).press("Move 2 up", "Delete 1", "Back", "Back", "Close")
    assert facing(tab.reloaded().press("Deleted Next")) == ("Pit", 14)


def test_another_tab_follows_too():
    one = crypt().press("2. Pit")
    editing(Tab(store=one.store)).press("Edit 2", 14)
    one.session.notice_others(one.world())
    assert facing(one) == ("Pit", 14)


def test_going_back_jumping_leaving_and_resuming():
    tab = crypt().press("3. Lock")
    assert facing(tab.press("Lock", "Previous")) == ("Pit", 9)
    assert facing(tab.press("Pit", "4. Tomb")) == ("Tomb", 15)
    for leave in (lambda: tab.open("#cr=3"), lambda: tab.press("Olde", "O.L.D./N.E.W.")):
        leave()
        assert "4 of 4" not in tab.text
        assert facing(tab.press("Check", "Resume Crypt")) == ("Tomb", 15)
    assert "Resume" not in tab.press("4 of 4 End", "Check").text


def test_the_same_link_keeps_the_place_and_an_edited_one_updates_the_copy():
    gm = crypt()
    first = shared(gm)
    player = Tab(first).press("1 of 4", "2 of 4")
    player.open(first)
    assert (facing(player), player.state.notice) == (("Lock", 12), None)
    second = shared(gm.press("Delete 1", "Edit 2", 13).type("Name", "Tomb of Kings"))
    player.open(second)
    assert (facing(player), steps(player)) == (("Lock", 13), steps(gm))
    assert player.state.notice.text == "Tomb of Kings is updated to this link’s version."
    player.open(first)
    assert (steps(player), "later version" in player.state.notice.text) == (steps(gm), True)


def test_a_secret_scene_keeps_each_step_what_it_was_and_its_owners_targets():
    gm = Tab(
        "#scene=Crypt&1.cr=17&2.kind=assist&2.cr=8&3.kind=opposed&3.vs=9&4.kind=opposed&5.kind=attack&5.cr=17"
    )
    editing(gm).press("Keep the targets secret")
    gm = editing(gm.reloaded())
    before, link = steps(gm), shared(gm)
    player = Tab(link)
    assert steps(player) == [
        "Secret target",
        "Assist · Their stat 8",
        "Opposed · Secret target",
        "Opposed · Rolls first",
        "Attack · Secret target",
    ]
    player.press("1 of 5", "2 of 5").press("Roll stat 7", faces=[4, 5])
    assert (player.result, player.read.note) == (("Opposed", 9), "Tell the GM your total")
    gm.open(link)
    assert (steps(gm), "17" in gm.press("Share").sent()) == (before, False)


def test_a_secret_outlasts_a_reload_and_nothing_shared_tells_it():
    gm = Tab("#cr=17&label=Gate").press("Roll stat 8", faces=[3, 3])
    gm = gm.press("Share", "Keep the target secret").reloaded(gm.session.link)
    assert facing(gm) == ("Gate", 17)
    told = [gm.session.link, gm.press("Share").sent(), gm.codes()[0]]
    gm.press("Close", "About this roll", "Share as text", "Close", "Log", "Copy", "CSV")
    told += [effect.text for effect in gm.session.take_effects()]
    assert (len(told), [text for text in told if "17" in text or "Fail" in text]) == (6, [])
    assert "Solid Success" in gm.press("Roll", "Share", "Grade their totals", 21).text


def test_only_the_gm_sends_settings_and_a_link_that_changes_one_says_so():
    gm, player = Tab("#game=woin&kind=opposed&ff=1"), Tab("#game=woin&kind=opposed")
    gm.open(player.press("Roll pool 3", "Pass on").sent())
    assert gm.state.settings.fail_forward
    player.open(gm.press("Share").sent())
    assert player.state.notice.text == "This link turned failing forward on."
    assert not player.press("Undo").state.settings.fail_forward
    assert "ff=" not in player.press("Share", "I am the GM").sent()


@pytest.mark.parametrize("taps", [("Their total", 15, "Share"), ("Real dice", 15, "Pass on")])
def test_exceptional_outcomes_off_travels(taps):
    gm = Tab("#kind=opposed").press("Olde", "Exceptional outcomes", "Close")
    player = Tab(gm.press(*taps).sent()).press("Roll stat 7", faces=[1, 2])
    assert (player.result[0], player.read.offered) == ("Failure", 0)
    assert player.state.settings.exceptional == ("Pass on" in taps)


def test_the_editor_takes_every_sort_of_step_and_each_plays():
    gm = Tab("#game=woin")
    for name in ("Ash", "Bo"):
        gm.character(name)
    gm.press("Menu", "Scenes", "New scene").type("Name", "Crypt")
    gm.press("Add a step", "Party").type("Everyone rolls", "agi").press("Routine")
    gm.press("Add a step", "Opposed", "Roll their dice").type("Their dice", 2).type("Their adj", 2)
    gm.type("Wins needed", 3).press("Done", "Add a step", "Countdown", "Fast", "Raise Dice", "Done")
    gm.press("Add a step", "Fight", "New foe").type("Name", "Ogre").press("Done", "Ogre", "Done")
    link = shared(gm)
    assert steps(Tab(link)) == [
        "Everyone rolls agi · Routine, target 10",
        "Opposed · Against 4d6 · first to 3",
        "Countdown · 4d6, fast",
        "A fight",
    ]
    assert gm.state.shelf.all(Character)[-1].id not in link
    assert len(gm.press("1. Everyone", "Everyone rolls agi").state.cards) == 2
    assert "0–0" in gm.press("1 of 4").text
    assert "Countdown 4 left" in gm.press("2 of 4").text
    assert [who.name for who in fight.cast(gm.state)] == ["Ash", "Bo"]
    assert [who.name for who in fight.cast(gm.press("3 of 4").state)] == ["Ash", "Bo", "Ogre"]
    assert gm.state.seat.fighting


def test_an_arriving_character_outlasts_a_reload():
    old = Tab()
    old.character("Briven")
    new = Tab(old.press("Briven", "Edit Briven", "Move to a phone").sent())
    assert (
        new.reloaded(new.session.link).press("Add to this phone").state.character.name == "Briven"
    )


def test_a_player_who_shares_a_scene_on_sends_no_settings():
    gm = Tab("#game=woin&ff=1").press("Menu", "Scenes", "New scene").type("Name", "Crypt")
    player = Tab(shared(gm.press("Add a step", "Routine")))
    assert player.state.settings.fail_forward
    assert "ff=" not in player.press("Share").sent() + shared(editing(player.press("Close")))


def test_a_secret_holds_through_a_change_of_kind_and_all_through_a_secret_scene():
    gm = Tab("#cr=12").press("Share", "Keep the target secret", "Close", "Check", "Opposed")
    assert "cr=" not in gm.press("Their total", 11, "Share").sent()
    gm = crypt().press("Keep the targets secret", "2. Pit", "Roll stat 7", "Hard")
    assert "cr=" not in gm.press("Share").sent()


def test_a_task_keeps_its_progress_when_its_step_is_left():
    tab = Tab("#scene=Crypt&1.cr=3&1.needs=5&1.label=Dig&2.cr=9&2.label=Run")
    tab.press("Roll stat 7", faces=[4, 4]).press("1 of 2").press("Roll stat 7", faces=[6, 6])
    assert "1 of 5" in tab.press("Run", "Previous").text
    tab.open("#cr=6")
    assert "1 of 5" in tab.press("Check", "Resume").text


def test_a_gm_who_opens_their_own_secret_link_keeps_the_target():
    gm = Tab("#cr=17&label=Gate")
    gm.open(gm.press("Share", "Keep the target secret").sent())
    assert facing(gm) == ("Gate", 17)


def test_in_a_secret_scene_the_share_sheet_has_the_scenes_switch():
    gm = crypt().press("Keep the targets secret", "2. Pit", "Share", "Keep the targets secret")
    assert "cr=" in gm.sent()
