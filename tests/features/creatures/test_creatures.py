"""A creature is saved once, and each fight has its own fighters of it."""

import json
import re

import pytest

from aplomb.model.characters import Character, Creature
from aplomb.model.scenes import Scene
from aplomb.store import encoding
from aplomb.ui.names import short_names
from tests import fights
from tests.features.creatures.test_pasting import choose_count, hooks, pasted
from tests.fights import who
from tests.games.creatures import GOBLIN, HUGE
from tests.store.migrations.test_formats import BACKUP_2, STORED_2, upgraded
from tests.tabletop import Tab


def foes(tab):
    return [each.name for each in tab.state.characters if each.foe]


def saved(tab):
    return sorted(each.name for each in tab.state.records.all(Creature))


def test_an_edit_to_the_creature_reaches_every_fighter_but_what_is_their_own(woin):
    woin.press("Fighters", "Goblin B", "Edit").type("Natural SOAK", 1).type("Name", "Grik")
    woin.type("An attack", "Bite 3d6, 1d6", enter=True).press("Edit every Goblin")
    woin.type("Natural SOAK", 4).type("HEALTH", 9).type("Name", "Imp")
    fighters = [each for each in woin.state.characters if each.foe]
    assert [
        (each.name, each.resistance.natural_soak, each.max_health, len(each.rolls))
        for each in fighters
    ] == [
        ("Imp A", 4, 9, 1),
        ("Grik", 1, 9, 2),
        ("Imp C", 4, 9, 1),
    ]
    assert foes(woin.press("Undo")) == ["Goblin A", "Grik", "Goblin C"]


def test_letters_are_not_used_again_until_the_next_fight(olde):
    olde.press("Fighters", "Orc B", "Edit", "Delete", "Delete the foe")
    assert olde.state.sheets[-1].sheet.name == "cast"
    assert foes(olde.press("Creatures", "Orc", 2)) == ["Orc A", "Orc C", "Orc D"]
    assert foes(olde.press("End the fight")) == [] and saved(olde) == ["Orc"]
    assert foes(olde.press("Fighters", "Creatures", "Orc", 30))[::29] == ["Orc A", "Orc AD"]


def test_another_of_a_creature_whose_name_ends_in_a_letter():
    tab = Tab().as_gm().press("Fight", "New foe").type("Name", "Subject X").press("Done")
    assert foes(tab.press("Fighters", "Creatures", "Subject X", 1)) == ["Subject X", "Subject X B"]


def test_the_list_is_searched_by_any_words():
    tab = Tab("#game=woin").as_gm().press("Fight", "Paste…")
    names = ("Goblin Scout", "Scout Drone", "Ogre", "Wolf")
    tab.type("Paste", "\n".join(GOBLIN.replace("Bog Goblin", name) for name in names))
    tab.press("Just save", "Fighters", "Creatures").type("Search", "scout gob")
    assert [name for name in names if name in tab.text] == ["Goblin Scout"] and not foes(tab)


def prepared():
    tab = fights.copy_of(fights.olde).press("Menu", "Scenes", "New scene").type("Name", "Cave")
    return tab.press("Add a step", "Fight", "Creatures", "Orc", 3, "Done")


def test_a_step_brings_its_own_fighters_and_any_that_are_added_later():
    tab = prepared().press("1. A fight", "End it")
    assert foes(tab) == ["Orc A", "Orc B", "Orc C"]
    tab.press("Fighters", "Hurt Orc A", 3, "Menu", "Scenes", "Cave", "Edit 1", "New foe")
    tab.type("Name", "Dragon").press("Done", "3 × Orc", 4, "Done")
    assert foes(tab) == ["Orc A", "Orc B", "Orc C", "Orc D", "Dragon"]
    assert fights.healths(tab)["Orc A"] == 7


def test_deleting_a_creature_names_the_scenes_that_use_it_and_can_be_undone():
    tab = prepared().press("Edit 1", "Edit Orc", "Delete")
    assert "prepared in “Cave”" in tab.text
    tab.press("Delete the creature")
    assert (saved(tab), tab.state.records.all(Scene)[0].steps[0].foes) == ([], ())
    assert len(tab.press("Undo").state.records.all(Scene)[0].steps[0].foes) == 3


def test_mending_one_of_a_page_keeps_the_rest_and_the_counts():
    tab = pasted(f"{HUGE}\n{GOBLIN.replace('SOAK 3 (eelskin coat)', 'SOAK 1/2')}")
    choose_count(tab, 0, 2)
    choose_count(tab, 1, 30)
    tab.press("Add one, and mend it").type("Natural SOAK", 4).press("Done", "Add 32")
    assert (len(foes(tab)), len(saved(tab)), who(tab, "Bog Goblin AD").resistance.natural_soak) == (
        32,
        2,
        4,
    )


def test_the_sort_of_soak_is_shown_and_can_be_changed():
    goblin = who(pasted(GOBLIN).press("Natural SOAK", "Add 1"), "Bog Goblin")
    assert (goblin.resistance.natural_soak, goblin.armour) == (3, 0)


@pytest.mark.parametrize(
    ("answer", "names", "health"),
    [
        ((), ["Bog Goblin"], 16),
        (("Replace mine",), ["Bog Goblin"], 20),
        (("Keep both",), ["Bog Goblin", "Bog Goblin (2)"], 20),
    ],
)
def test_a_block_that_differs_from_the_saved_creature_says_so(answer, names, health):
    tab = pasted(GOBLIN).press("Add 1", "Fighters", "Paste…")
    tab.type("Paste", GOBLIN.replace("HEALTH 16", "HEALTH 20"))
    assert hooks(tab, "data-stat-block")[0]["health"] == "20" and "is 16, not 20" in tab.text
    tab.press(*answer, "Add 1")
    assert (saved(tab), tab.state.characters[-1].max_health) == (names, health)


def test_a_typed_attack_is_shown_as_it_is_understood_before_it_is_saved(woin):
    woin.press("Fighters", "Goblin A", "Edit").type("An attack", "Laser ranged 5d6, 3d6 heat")
    assert "Read as Laser 5d6 to hit · 3d6 heat · on ranged DEFENSE" in woin.text
    assert len(who(woin, "Goblin A").rolls) == 1


def test_a_creature_moves_by_link_and_a_later_edit_follows(woin):
    link = woin.press("Fighters", "Creatures", "Edit Goblin", "Move to a phone").sent()
    other = Tab(link, now=woin.now).press("Add to this phone", 2)
    other.open(woin.press("Back").type("HEALTH", 9).press("Move to a phone").sent())
    other.press("Update", "Close")
    assert (saved(other), fights.healths(other)) == (["Goblin"], {"Goblin A": 9, "Goblin B": 9})


def old_goblins():
    """Give a format 2 phone with goblins A to D, of whom C is out and D has more SOAK."""
    goblin = json.loads(encoding.write(who(pasted(GOBLIN).press("Add 1"), "Bog Goblin")))
    kept = ("game", "stats", "rolls", "foe", "defences", "cap", "initiative")
    old = {name: goblin[name] for name in kept} | {"v": 2, "armour": 3}
    old["rolls"] = [
        {name: value for name, value in each.items() if name != "remark"} for each in old["rolls"]
    ]
    records = {}
    for index, (letter, fields) in enumerate(
        zip("ABCD", ({}, {}, {"out": True}, {"armour": 5}), strict=True)
    ):
        foe = old | {"id": f"179822520000{index}-a", "name": f"Bog Goblin {letter}"} | fields
        records[f"character:v2:{foe['id']}"] = foe
    step = {
        "id": 1,
        "challenge": {"game": "woin"},
        "fight": True,
        "foes": [each["id"] for each in records.values()],
    }
    records["scene:v2:1798225200009-a"] = {
        "v": 2,
        "id": "1798225200009-a",
        "name": "Bog",
        "steps": [step],
        "issued": 1,
    }
    return records


@pytest.mark.parametrize("route", ["stored", "backup", "both"])
def test_old_foes_that_are_alike_become_one_creature_and_a_paste_fills_it_in(route):
    records = old_goblins()
    tab = (
        Tab()
        if route == "backup"
        else upgraded({key: json.dumps(each) for key, each in records.items()})
    )
    if route != "stored":
        tab.restore(json.dumps({"app": "aplomb", "v": 2, "records": records}).encode())
    tab.open("#game=woin")
    assert saved(tab) == ["Bog Goblin", "Bog Goblin D"]
    assert foes(tab) == ["Bog Goblin A", "Bog Goblin B", "Bog Goblin D"]
    tab.as_gm().press("Fight", "Paste…").type("Paste", GOBLIN)
    assert "will be filled in" in tab.text
    tab.press("Just save", "Menu", "Scenes", "Bog", "1. A fight", "End it")
    fighters = [
        (each.max_health, each.resistance.vuln, each.armour + each.resistance.natural_soak)
        for each in tab.state.characters
    ]
    assert fighters == [(16, "1d6 (fire)", 3)] * 3 + [(16, "1d6 (fire)", 5)]


def test_an_old_backup_does_not_bring_back_the_fighters_of_a_fight_that_is_over():
    tab = upgraded(STORED_2).press("Fight", "Fighters", "End the fight")
    creatures = saved(tab)
    assert (foes(tab.restore(BACKUP_2)), saved(tab)) == ([], creatures)


@pytest.mark.parametrize("game", ["olde", "woin"])
def test_the_samples_come_and_go_in_one_tap_but_a_renamed_hero_stays(game):
    tab = Tab(f"#game={game}").press("Fight", "Try a sample party")
    assert (len(tab.state.heroes), len(foes(tab))) == (4, 4)
    tab.edit(tab.state.character, name="Mine")
    assert "in a scene: Mine" in tab.press("Remove the samples").text
    assert ([each.name for each in tab.state.records.all(Character)], saved(tab)) == (["Mine"], [])
    assert (len(foes(tab.press("Try sample foes"))), len(tab.state.heroes)) == (4, 1)


@pytest.mark.parametrize(
    "names",
    [
        tuple(f"Goblin Champion {letter}" for letter in "ABCDEF"),
        ("Goblin Scout A", "Goblin Shaman A", "Kobold Shaman A", "Goblin Scoundrel A"),
        ("Sir Percival of the West", "Sir Percival of the East", "Sir Percival"),
        ("Greater Fire Elemental AA", "Greater Fire Elemental AB", "Lesser Fire Elemental AA"),
    ],
)
def test_short_names_fit_and_differ(names):
    short = short_names(names).values()
    assert len(set(short)) == len(names) and max(map(len, short)) <= 12


def test_reinforcements_added_on_two_phones_get_different_letters(olde):
    other = Tab(now=olde.now + 500).restore(olde.backup()).press("Fight")
    for tab in (olde, other):
        tab.press("Fighters", "Creatures", "Orc", 1, "Close")
    olde.restore(other.backup())
    assert foes(olde) == foes(other.restore(olde.backup())) == ["Orc A", "Orc B", "Orc C", "Orc D"]


def test_an_attacks_own_note_is_left_to_the_gm_but_its_range_is_not(woin):
    woin.press("Fighters", "Goblin A", "Edit")
    woin.type("An attack", "Ray 3d6, 1d6 heat (range 9; ignores SOAK)", enter=True)
    woin.press("Done", "Act now").press("Roll Ray", faces=[6, 6, 5])
    assert "GM to judge: ignores soak" in woin.text and "range 9" not in woin.text


def test_fighters_still_follow_their_creature_after_an_edit_is_sent_and_undone(olde):
    olde.edit(olde.state.records.all(Creature)[0], armour=5)
    olde.backup()
    olde.press("Undo").edit(olde.state.records.all(Creature)[0], armour=4)
    assert who(olde, "Orc A").armour == 4


def test_pasting_a_block_again_fills_in_the_health_that_was_missing():
    without_health = re.sub(r"HEALTH \d+", "", GOBLIN)
    tab = Tab("#game=woin").as_gm().press("Fight", "Paste…").type("Paste", without_health)
    (creature,) = tab.press("Just save").state.records.all(Creature)
    assert (creature.max_health, creature.resistance.vuln) == (0, "1d6 (fire)")
    tab.open("#game=woin")
    tab.as_gm().press("Fight", "Paste…").type("Paste", GOBLIN)
    assert "Its HEALTH will be filled in" in tab.text and "Use mine" not in tab.text
    (creature,) = tab.press("Just save").state.records.all(Creature)
    assert creature.max_health == 16
