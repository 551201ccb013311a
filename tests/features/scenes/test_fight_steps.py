"""A step's fight starts once, ends only when the GM says so, and then stays ended."""

import pytest

from aplomb.app import State
from aplomb.features.scenes.playing import go_to_step
from aplomb.features.scenes.sheets import SEND_SCENE_SHEET
from aplomb.model import Creature, Scene
from tests import fights
from tests.tabletop import Tab

ORCS = ["Orc A", "Orc B", "Orc C"]


def foes(tab):
    return [each.name for each in tab.state.fighters if each.foe]


@pytest.fixture
def cave(olde):
    """A scene of two fights, with the first one under way."""
    olde.press("Fighters", "End the fight", "Menu", "Scenes", "New scene").type("Name", "Cave")
    for label, count in (("Ambush", 3), ("Lair", 1)):
        olde.press("Add a step", "Fight").type("Label", label)
        olde.press("Creatures", "Orc", count, "Done")
    return olde.press("1. Ambush")


def test_the_fight_tab_shows_the_steps_label(cave):
    assert ("Ambush" in cave.text, foes(cave)) == (True, ORCS)


@pytest.mark.parametrize("way", ["rename", "resume", "previous", "reload"])
def test_an_ended_fight_stays_ended(cave, way):
    cave.press("Fighters", "End the fight")
    if way == "rename":
        cave.press("Menu", "Scenes", "Cave", "Edit 1").type("Label", "Trap").press("Done")
    elif way == "resume":
        cave.open("#cr=9")
        cave.press("Menu", "Scenes", "Cave", "1. Ambush")
    elif way == "previous":
        cave.press("1 of 2", "Fighters", "End the fight", "Menu", "Scenes", "Cave", "1. Ambush")
    cave = cave.reloaded()
    assert foes(cave) == []
    assert foes(cave.press("Fight it again")) == ORCS


def test_a_finished_scene_is_played_afresh(cave):
    cave.press("Fighters", "End the fight", "1 of 2", "Fighters", "End the fight", "2 of 2")
    assert foes(cave.press("Menu", "Scenes", "Cave", "1. Ambush")) == ORCS


@pytest.mark.parametrize(
    ("answer", "left"),
    [
        ("End it", {"Orc": 10}),
        ("Join them", {"Orc A": 7, "Orc B": 10, "Orc C": 10, "Orc D": 10}),
        ("Not yet", {"Orc A": 7, "Orc B": 10, "Orc C": 10}),
        ("Close", {"Orc A": 7, "Orc B": 10, "Orc C": 10}),
    ],
)
def test_the_next_steps_fight_asks_before_it_ends_one_with_foes_standing(cave, answer, left):
    cave.press("Fighters", "Hurt Orc A", 3, "1 of 2")
    assert "Still standing: Orc A, Orc B, Orc C" in cave.text
    healths = fights.healths(cave.press(answer).reloaded())
    assert {name: healths[name] for name in healths if name.startswith("Orc")} == left


@pytest.mark.parametrize("way_out", ["Done", "Back", None])
def test_a_foe_made_inside_a_step_is_in_it_however_its_editor_is_left(cave, way_out):
    cave.press("Menu", "Scenes", "Cave", "Edit 2", "New foe").type("Name", "Dragon")
    cave = (cave.press(way_out) if way_out else cave).reloaded()
    assert foes(cave.press("1 of 2", "End it")) == ["Orc", "Dragon"]


def test_ending_the_scene_in_its_fight_does_not_offer_to_start_it_again(cave):
    (scene,) = cave.state.records.all(Scene)
    cave.do(go_to_step, scene.id, len(scene.steps))
    assert ("The fight goes on" in cave.text, cave.buttons("Start")) == (True, [])


def test_a_foes_abilities_go_to_the_gms_other_phone_unless_switched_off(cave):
    cave.edit(cave.state.records.all(Creature)[0], prose="Rage. It attacks twice.")
    cave.do(State.with_sheet, SEND_SCENE_SHEET, cave.state.table.scene)
    links = cave.sent(), cave.press("Send abilities and notes too").sent()
    phones = [Tab(link).press("I am the GM") for link in links]
    assert [phone.state.records.all(Creature)[0].prose[:4] for phone in phones] == ["Rage", ""]
