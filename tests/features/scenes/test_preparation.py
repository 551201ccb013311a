"""A scene reaches the GM's other phone whole, and a player's phone spoils none of it."""

import json
import random

import pytest

from aplomb.model import Creature, Scene
from aplomb.sharing import links, packed
from aplomb.sharing.links import GmSceneLink
from aplomb.ui.tree import name_of
from tests import fights
from tests.tabletop import Tab, walk

NOTE = "The <b>key</b> is under the mat & |cr=3.\n\n🗝️ 1798225200000-deadbeef &scene=x"
SPOILERS = ("Ambush", "Dragon", "Orc", "fight", "Heroic", "15", "mat")


def editor(tab):
    tab.do(lambda state: state.back_at_table())
    return tab.press("Menu", "Scenes", "Crypt")


def for_gm(tab):
    return editor(tab).press("Send to my other phone").sent()


def for_players(tab):
    return editor(tab).press("Share scene").sent()


def write_note(tab, number, text):
    return editor(tab).press(f"Edit {number}").type("Note", text).press("Done")


def steps(tab):
    (scene,) = tab.state.records.all(Scene)
    return scene.steps


def saved(tab):
    return tab.state.records.all(Scene), tab.state.records.all(Creature)


def opening(tab, link):
    tab.open(link)
    return tab


def _laptop():
    tab = fights.olde().press("Fighters", "End the fight", "Menu", "Scenes", "New scene")
    tab.type("Name", "Crypt").press("Add a step").type("Label", "Gate").type("Note", NOTE)
    tab.press("Hard", "Edit 1", "Keep the target secret", "Done")
    tab.press("Add a step").type("Note", "They flee.").press("Fight").type("Label", "Ambush")
    tab.press("Creatures", "Orc", 3, "Done", "Add a step").type("Label", "Dragon")
    return tab.press("Heroic", "Back", "Back", "Close")


@pytest.fixture
def laptop():
    """A scene with a secret check, a fight with three orcs, and a public check."""
    return fights.copy_of(_laptop)


@pytest.fixture
def phone(laptop):
    return Tab(for_gm(laptop), now=laptop.now + 10**6).press("I am the GM")


@pytest.mark.parametrize("way", ["link", "codes", "pasted"])
def test_the_scene_arrives_as_it_would_from_a_backup(laptop, way):
    editor(laptop).type("Name", "Crypt #cr=3")
    link = for_gm(laptop)
    if way == "pasted":
        (copied,) = laptop.press("Copy").session.take_effects()
        phone = Tab().press("Menu", "Open a link").type("Paste", f"{copied.text}\n{link}", True)
    else:
        phone = Tab(link) if way == "link" else Tab().scan(laptop.codes())
    phone.press("I am the GM")
    assert saved(phone) == saved(Tab().restore(laptop.backup()))
    assert (steps(phone), steps(phone)[0].note) == (steps(laptop), NOTE)
    assert phone.reloaded().state.is_gm


def test_the_phone_plays_it_with_its_notes_its_secret_and_its_foes(phone):
    assert "Crypt is on this phone now, with 1 creature." in phone.text
    phone = phone.press("Play").reloaded()
    assert "Note The <b>key</b>" in phone.text and "secret · Hard, CR 12" in phone.text
    assert "🗝️" in phone.press("Note").text
    assert "Note They flee." in phone.press("Close", "1 of 3").text
    assert [each.name for each in phone.state.fighters] == ["Orc A", "Orc B", "Orc C"]
    assert "Note" not in phone.press("2 of 3").text


def test_editing_the_note_in_play_leaves_the_card_alone(phone):
    phone.press("Play", "Roll stat 7")
    write_note(phone, 1, "Rusty.").press("Back", "Back", "Close")
    assert "Note Rusty." in phone.text and "Earlier" not in phone.text


def test_a_note_has_a_limit(laptop):
    editor(laptop).press("Edit 1").type("Note", "x" * 1001)
    assert "1,000 characters" in laptop.shows("Note")[1]


def test_the_table_settings_go_too():
    laptop = Tab("#game=woin").press("O.L.D./N.E.W.", "Failing forward", "Close")
    laptop.press("Menu", "Scenes", "New scene").type("Name", "Crypt").press("Add a step", "Routine")
    assert Tab(for_gm(laptop)).press("I am the GM").state.settings.fail_forward


def test_a_player_who_opens_the_gms_link_sees_nothing_and_can_pass_nothing_on(laptop):
    player = Tab(for_players(laptop))
    before, address = saved(player), player.session.link
    player.open(for_gm(laptop))
    assert [word for word in SPOILERS if word in player.text] == []
    assert player.session.link == address
    player.press("I am a player")
    assert (saved(player), player.state.is_gm) == (before, False)


def test_undo_takes_back_the_scene_its_creatures_and_the_role(phone):
    phone.press("Close", "Undo")
    assert (*map(list, saved(phone)), phone.state.is_gm) == ([], [], False)


def test_the_gms_link_fills_in_the_players_version(laptop):
    phone = Tab(for_players(laptop)).press("1 of 3")
    opening(phone, for_gm(laptop)).press("I am the GM")
    assert "Crypt: step 2’s note is added, “They flee.”" in phone.text
    assert "kind=packed" not in phone.session.link
    assert steps(phone.press("Update")) == steps(laptop)
    assert len(phone.state.fighters) == 3


def test_edits_and_removals_travel_both_ways_and_an_old_link_brings_nothing_back(laptop, phone):
    first = for_gm(laptop)
    write_note(phone, 1, "").press("Edit 2", "3 × Orc", "None", "Done")
    write_note(phone, 3, "It sleeps.")
    opening(laptop, for_gm(phone)).press("Update")
    assert [step.note for step in steps(laptop)] == ["", "They flee.", "It sleeps."]
    assert steps(laptop)[1].foes == ()
    editor(laptop).press("Edit 1", 14)
    opening(phone, for_gm(laptop)).press("Update")
    opening(phone, first).press("Done")
    assert (steps(phone), steps(phone)[0].challenge.target) == (steps(laptop), 14)


def test_an_edited_creature_arrives_with_the_scene(laptop, phone):
    laptop.edit(laptop.state.records.all(Creature)[0], armour=7)
    opening(phone, for_gm(laptop)).press("Update")
    assert phone.state.records.all(Creature)[0].armour == 7


def test_one_note_that_was_edited_on_both_is_asked_about(laptop, phone):
    write_note(laptop, 1, "Oiled.")
    write_note(phone, 1, "Rusty.").open(for_gm(laptop))
    assert phone.button("Update").on is None
    scenes, _ = saved(phone.press("Keep both", "Update"))
    assert sorted(scene.steps[0].note for scene in scenes) == ["Oiled.", "Rusty."]


def test_a_note_that_a_replaced_copy_lost_does_not_count_as_removed(laptop, phone):
    editor(laptop).press("Edit 1").type("Label", "Door")
    write_note(phone, 1, "Rusty.").open(for_players(laptop))
    opening(phone.press("Replace mine"), for_gm(laptop)).press("Update")
    assert steps(phone) == steps(laptop)


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_players_link_wipes_nothing_on_the_gms_phone(laptop, phone, is_edited):
    if is_edited:
        editor(laptop).press("Move 2 up", "Edit 1").type("Label", "Raid")
    assert steps(opening(phone, for_players(laptop))) == steps(laptop)
    assert "no foes" not in phone.text


def test_only_the_gm_is_told_of_a_fight_with_no_foes(laptop):
    link = for_players(laptop)
    gm = opening(Tab().press("Menu", "I am the GM"), link)
    assert "Step 2 has no foes" in gm.text
    assert "Step 2 has no foes" in gm.press("1 of 3").text
    assert opening(gm, link).text.count("no foes") == 1
    assert "no foes" not in Tab(link).text + Tab(link).press("1 of 3").text


def test_a_scene_that_is_too_long_for_a_link_goes_in_a_backup(laptop):
    letters = random.Random(1)
    for _ in range(8):
        note = "".join(chr(letters.randrange(0x4E00, 0x9FFF)) for _ in range(1000))
        editor(laptop).press("Add a step").type("Note", note)
    editor(laptop).press("Send to my other phone")
    assert "16,000 characters" in laptop.text and "Send link" not in laptop.text
    (backup,) = laptop.press("Back up").session.take_effects()[-1:]
    phone = Tab().restore(backup.text.encode())
    assert (steps(phone), phone.state.is_gm) == (steps(laptop), True)


def test_an_earlier_release_finds_only_a_kind_that_it_refuses(laptop):
    text = packed.unpack_text(for_gm(laptop).partition("&p=")[2].removesuffix("&end"))
    plain = "#" + text.replace("|", "&")
    assert "gm" in Tab(plain).alert
    assert (text.count("|"), "&" in text.partition("|")[2]) == (1, False)


@pytest.mark.parametrize("records", [[], {}, [7], [{"v": 4, "id": "a"}], [{"v": 99}]])
def test_a_bad_link_is_refused_and_leaves_the_address_bar(records):
    tab = Tab("#cr=9")
    assert tab.session.open_address(links.write(GmSceneLink(json.dumps(records))), tab.world())
    assert "The scene in this link cannot be opened" in tab.alert


def test_a_player_sees_only_the_steps_that_they_have_reached(laptop):
    player = Tab(for_players(laptop)).press("Gate")
    assert "1. Gate Secret target Step 2 Step 3" in player.text
    assert "Edit or share" not in player.text
    player = player.press("Step 3", "Dragon", "1. Gate").reloaded()
    assert "Step 2 3. Dragon" in player.press("Gate").text
    assert "Scenes" not in player.press("Close", "Check").text


def test_a_player_can_resume_and_remove_a_scene_but_not_edit_it(laptop):
    player = Tab(for_players(laptop)).press("Gate", "Leave", "Menu", "Scenes")
    assert not any(name_of(each).startswith("Crypt") for each in walk(player.layer) if each.on)
    assert "1 of 3" in player.press("Resume Crypt").text
    assert not player.press("Menu", "Scenes", "Remove Crypt").state.records.all(Scene)
    assert player.press("New scene").type("Name", "Mine").state.is_gm


def test_a_phone_that_stops_being_the_gms_shows_no_editor_and_no_note(phone):
    editor(phone.press("Play"))
    other = Tab(store=phone.store, now=phone.now).press("Menu", "I am the GM", "Close")
    phone.session.catch_up_with_other_tabs(phone.world())
    assert "Only the GM edits a scene" in phone.text
    assert "Gate" in other.text and "under the mat" not in other.text


def test_no_question_or_preview_on_a_players_phone_names_a_step_ahead(laptop):
    player = opening(Tab("#scene=A&1.label=Gate&2.label=Dragon&3.cr=15"), "#scene=A&1.label=Orc")
    assert "Only in yours: “Gate" in player.text and "not reached" in player.text
    assert [word for word in SPOILERS if word in player.text] == []

    player, other = Tab(for_players(laptop)), Tab(for_players(laptop))
    old_backup = other.backup()
    editor(laptop).press("Edit 3").type("Label", "Dragon’s den")
    player.offer(opening(other, for_players(laptop)).backup())
    changes = player.text
    keeps = player.press("Restore").offer(old_backup).text
    for text in (changes, keeps):
        assert "Crypt: steps that you have not reached" in text and "Dragon" not in text
