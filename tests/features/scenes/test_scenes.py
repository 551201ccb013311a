"""Preparing a scene, playing it, and sharing it."""

import pytest

from aplomb.app import close_sheets
from aplomb.features.fight.state import fighters_in_order
from aplomb.features.rolling.state import rolls_on_card
from aplomb.games.catalogue import describe_step
from aplomb.model.scenes import Scene
from aplomb.sharing import outgoing
from aplomb.ui.tree import name_of
from tests import fights
from tests.tabletop import Tab


def crypt():
    tab = Tab().press("Menu", "Scenes", "New scene").type("Name", "Crypt")
    for label, target in (("Gate", 6), ("Pit", 9), ("Lock", 12), ("Tomb", 15)):
        tab.press("Add a step").type("Label", label).press(target)
    return tab


def editing(tab):
    """Open the scene's editor, which only the GM's phone has."""
    role = () if tab.state.is_gm else ("I am the GM",)
    return tab.press("Menu", *role, "Scenes", "Crypt")


def facing(tab):
    return tab.state.table.challenge.label, tab.state.table.challenge.target


def steps(tab):
    (scene,) = tab.state.records.all(Scene)
    return [describe_step(step) for step in scene.steps]


def shared(gm):
    link = gm.press("Share scene").sent()
    gm.press("Back")
    return link


def test_moving_deleting_and_undoing():
    tab = crypt().press("Move 3 up", "Delete 1")
    assert [each[:4] for each in steps(tab)] == ["Lock", "Pit:", "Tomb"]
    tab.press("Move 3 up", "Undo edit", "Undo delete")
    assert [each[:4] for each in steps(tab)] == ["Gate", "Lock", "Pit:", "Tomb"]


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
    one.session.catch_up_with_other_tabs(one.world())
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


def test_a_phone_sends_a_setting_only_if_its_owner_has_set_it_there():
    gm = Tab("#game=woin&kind=opposed").press("O.L.D./N.E.W.", "Failing forward", "Close")
    player = Tab("#game=woin&kind=opposed")
    for link in (player.session.link, player.press("Share").sent()):
        gm.open(link)
        assert gm.state.settings.fail_forward
    player.open(gm.press("Share").sent())
    assert player.state.notice.text == "This link turned failing forward on."
    assert "ff=" not in player.press("Share").sent()
    assert not player.press("Close", "Undo").state.settings.fail_forward
    assert "ff=0" in player.press("Menu", "I am the GM", "Close", "Share").sent()
    assert "ff=" not in player.press("Close", "Menu", "I am the GM", "Close", "Share").sent()


@pytest.mark.parametrize("taps", [("Their total", 15, "Share"), ("Real dice", 15, "Pass on")])
def test_exceptional_outcomes_off_travels(taps):
    gm = Tab("#kind=opposed").press("Olde", "Exceptional outcomes", "Close")
    player = Tab(gm.press(*taps).sent()).press("Roll stat 7", faces=[1, 2])
    assert (player.result[0], player.read.points_offered) == ("Failure", 0)
    assert player.state.settings.exceptional == ("Pass on" in taps)


def test_the_editor_takes_every_sort_of_step_and_each_plays():
    gm = Tab("#game=woin")
    for name in ("Ash", "Bo"):
        gm.character(name)
    gm.press("Menu", "Scenes", "New scene").type("Name", "Crypt")
    gm.press("Add a step", "Party").press("Everyone rolls").type("Or type it", "agi")
    gm.press("Done", "Routine")
    gm.press("Add a step", "Opposed", "Roll their dice").type("Their dice", 2).type("Their adj", 2)
    gm.type("Wins needed", 3).press("Done", "Add a step", "Countdown", "Fast", "Raise Dice", "Done")
    gm.press("Add a step", "Fight", "New foe").type("Name", "Ogre").press("Done", "Done")
    link = shared(gm)
    assert steps(Tab(link)) == [
        "Everyone rolls agi · Routine, target 10",
        "Opposed · Against 4d6 · first to 3",
        "Countdown · 4d6, fast",
        "A fight",
    ]
    (scene,) = gm.state.records.all(Scene)
    sent = outgoing.for_scene(scene, gm.state.settings)
    assert (len(scene.steps[3].foes), sent.steps[3].foes) == (1, ())
    assert len(rolls_on_card(gm.press("1. Everyone", "Everyone rolls AGI").state)) == 2
    assert "0–0" in gm.press("1 of 4").text
    assert "Countdown 4 left" in gm.press("2 of 4").text
    assert [character.name for character in fighters_in_order(gm.state)] == ["Ash", "Bo"]
    assert [character.name for character in fighters_in_order(gm.press("3 of 4").state)] == [
        "Ash",
        "Bo",
        "Ogre",
    ]
    assert gm.state.table.fighting


def test_an_arriving_character_outlasts_a_reload():
    old = Tab()
    old.character("Briven")
    new = Tab(old.press("Briven", "Edit Briven", "Move to a phone").sent())
    assert (
        new.reloaded(new.session.link).press("Add to this phone").state.character.name == "Briven"
    )


def test_a_player_who_shares_a_step_on_sends_no_settings():
    gm = Tab("#game=woin").press("O.L.D./N.E.W.", "Failing forward", "Close")
    gm.press("Menu", "Scenes", "New scene").type("Name", "Crypt")
    player = Tab(shared(gm.press("Add a step", "Routine")))
    assert player.state.settings.fail_forward
    assert "ff=" not in player.press("Share").sent()


def test_a_task_keeps_its_progress_when_its_step_is_left():
    tab = Tab("#scene=Crypt&1.cr=3&1.needs=5&1.label=Dig&2.cr=9&2.label=Run")
    tab.press("Roll stat 7", faces=[4, 4]).press("1 of 2").press("Roll stat 7", faces=[6, 6])
    assert "1 of 5" in tab.press("Run", "Previous").text
    tab.open("#cr=6")
    assert "1 of 5" in tab.press("Check", "Resume").text


CRYPT = "#v=1&scene=The%20crypt&1.cr=12&1.label=Gate&2.cr=9&end"


def labels(tab):
    scenes = tab.state.records.all(Scene)
    return {scene.name: [step.challenge.label for step in scene.steps] for scene in scenes}


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        ("Keep mine", {"The crypt": ["Gate", "", "Mine"]}),
        ("Replace mine", {"The crypt": ["Gate", ""]}),
        ("Keep both", {"The crypt": ["Gate", ""], "The crypt (my version)": ["Gate", "", "Mine"]}),
    ],
)
def test_a_link_asks_before_it_touches_a_copy_that_was_edited_here(answer, kept):
    tab = Tab(CRYPT).press("Menu", "I am the GM", "Scenes", "The crypt", "Add a step")
    tab.type("Label", "Mine")
    tab.open(CRYPT)
    tab = tab.reloaded(tab.session.link)
    assert "Only in yours: “Mine: No target”" in tab.text
    assert labels(tab.press(answer)) == kept
    if answer != "Keep mine":
        assert labels(tab.press("Undo link")) == {"The crypt": ["Gate", "", "Mine"]}


def test_each_scene_of_a_backup_that_was_edited_on_both_phones_has_its_own_answer():
    def add_steps(tab, label):
        for name in ("Crypt", "Tower"):
            tab.press("Menu", "Scenes", name, "Add a step").type("Label", label)
            tab.do(close_sheets)

    ours = Tab("#scene=Crypt&1.cr=12&1.label=Gate").as_gm()
    ours.open("#scene=Tower&1.cr=9&1.label=Stair")
    theirs = Tab(now=ours.now).restore(ours.backup()).as_gm()
    add_steps(ours, "Mine")
    add_steps(theirs, "Theirs")
    crypt, tower = ours.offer(theirs.backup()).questions
    for buttons, answer in ((crypt, "Keep mine"), (tower, "Replace mine")):
        ours.apply(next(each for each in buttons if name_of(each).startswith(answer)).on.run)
    assert labels(ours.press("Restore")) == {
        "Crypt": ["Gate", "Mine"],
        "Tower": ["Stair", "Theirs"],
    }


def test_two_different_scenes_of_one_name_are_both_kept_and_each_link_finds_its_own():
    tab, other = Tab(CRYPT), "#scene=The crypt&1.label=Bats&2.label=Altar"
    tab.open(other)
    assert len(labels(tab.press("Keep both"))) == 2
    for link, first in ((CRYPT, "Gate"), (other, "Bats")):
        tab.open(link)
        assert (facing(tab)[0], tab.state.sheets, len(labels(tab))) == (first, (), 2)


def test_an_unedited_copy_of_a_hand_typed_scene_is_updated_and_keeps_its_place():
    tab = Tab("#scene=A&1.label=Gate&2.label=Pit&2.cr=9").press("1 of 2")
    tab.open("#scene=A&1.label=Door&2.label=Gate&3.label=Pit&3.cr=12")
    assert (facing(tab), labels(tab)) == (("Pit", 12), {"A": ["Door", "Gate", "Pit"]})


def test_an_edit_on_the_gms_second_device_reaches_the_players_and_the_first():
    laptop = crypt()
    phone, player = Tab(shared(laptop), now=laptop.now), Tab(shared(laptop))
    edited = shared(editing(phone).press("Edit 1", 14))
    for tab in (player, laptop):
        tab.open(edited)
        assert (facing(tab), tab.state.sheets) == (("Gate", 14), ())


@pytest.mark.parametrize(
    "edits",
    [
        ("Delete 2", "Add a step", "Heroic", "Move 4 up", "Move 3 up"),
        ("Add a step", "Heroic", "Move 5 up", "Move 4 up", "Move 3 up", "Delete 3"),
    ],
)
def test_a_player_plays_the_replacement_of_their_step(edits):
    gm = crypt()
    player = Tab(shared(gm)).press("1 of 4")
    player.open(shared(gm.press(*edits)))
    assert facing(player) == ("", 15)


def test_a_player_who_had_finished_goes_to_the_step_that_was_added():
    gm = crypt()
    player = Tab(shared(gm)).press("1 of 4", "2 of 4", "3 of 4", "4 of 4")
    player.open(shared(gm.press("Delete 4", "Add a step", "Trivial")))
    assert facing(player) == ("", 3)


def test_a_tab_left_on_an_earlier_step_follows_the_newer_one():
    link = shared(crypt())
    old = Tab(link)
    old.scan([link]).press("1 of 4", "2 of 4")
    assert facing(old.reloaded(old.session.link)) == ("Lock", 12)
    assert facing(old.press("+1")) == facing(old.scan([link])) == ("Lock", 12)


def test_share_sends_the_countdown_or_the_fight_that_is_on_the_table():
    gm = Tab("#scene=A&1.kind=countdown&1.dice=3&1.label=Flood&2.game=woin&2.kind=fight")
    link = gm.press("Flood 3", faces=[6, 1, 1]).press("Share").sent()
    assert "Flood 2 left" in Tab(link).text
    assert Tab(gm.press("Close", "1 of 2", "Roll", "Share").sent()).state.table.fighting


def test_coming_back_to_a_fight_step_finds_the_fight_as_it_was():
    gm = crypt().press("Add a step", "Fight", "New foe").type("Name", "Ogre")
    gm.press("Done", "Done", "5. A fight", "New turn", "New turn")
    editing(gm).press("1. Gate")
    assert "Turn 2" in editing(gm).press("5. A fight").text


def test_a_steps_task_stays_in_view_when_another_difficulty_is_picked_before_its_first_roll():
    tab = Tab("#scene=Mine&1.label=Dig&1.cr=9&1.needs=3&2.label=Climb&2.cr=6").press("Hard")
    assert facing(tab) == ("", 12)
    assert facing(tab.press("Dig 0 of 3")) == ("Dig", 9)
    assert "Dig" not in tab.press("1 of 2 Next").text


def test_the_step_after_a_fight_is_not_rolled_by_the_foe_who_acted_last():
    gm = fights.copy_of(fights.olde).press("Orc A")
    gm.open("#scene=Road&1.cr=9&2.cr=6")
    assert gm.press("Fight", "1 of 2 Next").state.character is None
    assert "The fight has not been ended" in gm.text
