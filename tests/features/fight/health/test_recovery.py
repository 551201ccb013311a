"""Being saved, resting and making camp."""

import json

import pytest

from aplomb.features.fight.state import health_now
from aplomb.games import cards
from aplomb.store import log
from aplomb.store.records import MemoryStore
from tests.fights import has, healths, in_order, tag, who
from tests.tabletop import EVENING, SAMPLES, Tab


def test_healing_stabilises_the_dying(olde):
    olde.press("New turn", "Fighters", "Hurt Isa", 12, "Fighters", "Heal Isa", 3)
    assert "Isa: −4 → −1, down, stable" in olde.text
    assert healths(olde.press("New turn", "New turn"))["Isa"] == -1


def test_a_hero_who_had_woken_loses_no_die_for_the_blow_that_brings_them_down(woin):
    woin.press("Fighters", "Hurt Sable", 30, "Play on", "Roll countdown", faces=[6, 1])
    woin.press("Fighters", "Sable", "First aid", "Someone succeeded", "Fighters", "Heal Sable", 11)
    assert "11 → 0, dying, 1 die left" in woin.press("Fighters", "Hurt Sable", 11).text


def test_first_aid_takes_two_actions(woin):
    in_order(woin).press("Fighters", "Goblin B", "Hurt", 20)
    woin.edit(who(woin, "Goblin B"), stats=who(woin, "Sable").stats)
    woin.press("Next", "Fighters", "Goblin B", "Start countdown")
    assert woin.press("Fighters", "Goblin B", "First aid", "Goblin A").button("Goblin A 0 actions")


@pytest.mark.parametrize("rolled", [1, 2])
def test_someone_who_rolled_too_few_ap_can_spend_them_all_on_first_aid(olde, rolled):
    olde.press("New turn", faces=[rolled, 7, 5, 4])
    olde.press("Pass", "Pass", "Move", "Next")
    assert olde.state.character.name == "Brak"
    olde.press("Pass", "Fighters", "Hurt Isa", 9)
    for _ in range(4):
        if olde.state.character.name != "Brak":
            olde.press("Pass" if "Pass" in olde.text else "Next")
    assert (
        "Turn 1" in olde.text and f"all of their {rolled} AP" in olde.press("Isa: first aid").text
    )
    assert olde.press("Brak", faces=[4, 3]).button("Brak 0 AP")


def test_a_caregiver_adds_to_a_rest_which_follows_a_fix_to_their_roll(olde):
    olde.press("Fighters", "Hurt Brak", 8, "Fighters", "Brak", "Rest", "Isa")
    olde.press("Fair conditions", faces=[7, 7, 5, 5])  # Isa makes 12 against 9, and so gives +2
    assert (olde.read.total, healths(olde)["Brak"]) == (12, 6)
    olde.press("Log", "#2", "Fix", "−1", "Back", "Close")
    assert healths(olde)["Brak"] == 5


def test_camp_is_one_card_and_one_undo(woin):
    woin.press("Fighters", "New hero").type("Name", "Tor").type("HEALTH", 9).press("Done")
    woin.press("Hurt Tor", 4, "Sable", "LUC", "Roll Pistol", "Fighters", "Hurt Sable", 20)
    tag(woin, "Sable", "Poisoned", "Bleeding").press("Fighters", "Sable", "Persistent Poisoned")
    before = healths(woin), has(woin, "Sable"), who(woin, "Sable").luck_spent
    woin.press("Back", "Make camp").press("Make camp", faces=[3, 4, 5, 6])
    assert "+7 Sable 10 → 17, no longer Poisoned" in woin.reloaded().text
    assert "+4 Tor 5 → 9" in woin.text
    assert (has(woin, "Sable"), who(woin, "Sable").luck_spent) == ({}, 0)
    woin.press("Undo camp")
    assert (healths(woin), has(woin, "Sable"), who(woin, "Sable").luck_spent) == before


def test_the_dying_get_no_rest_in_camp(olde):
    olde.press("Fighters", "Hurt Isa", 9, "Menu", "Make camp")
    assert "unable to rest: Isa" in olde.text
    assert "no rest before first aid" in olde.press("In comfort", faces=[]).text


def test_a_side_that_wins_an_ambush_takes_an_action_each_before_initiative(woin):
    woin.press("Ambush", "The foes")
    for name in ("Goblin A", "Goblin B", "Goblin C"):
        assert woin.button(f"{name} 1 action").attrs["aria-pressed"] == "true"
        assert woin.press("Roll Crossbow", faces=[1] * 5).button(f"{name} 0 actions")
        woin = woin.reloaded().press("Next")
    assert "Round 1" in woin.text and "2 actions" in woin.text


@pytest.mark.parametrize("way", ["stored", "backup"])
def test_what_happened_under_the_earlier_rules_stands(way):
    sample = json.loads((SAMPLES / "injuries-v3.json").read_bytes())
    store = MemoryStore()
    store.texts = dict(sample["stored"]) if way == "stored" else {}
    tab = Tab(store=store, now=EVENING + 10**7)
    if way == "backup":
        tab.restore(sample["backup"].encode())
    effects = [cards.read(roll).effect for roll in log.newest_first(tab.state.records)]
    assert effects == sample["effects"]
    assert (health_now(who(tab, "Sable")).dice_left, health_now(who(tab, "Isa")).stable) == (
        0,
        False,
    )
    assert who(tab, "Bog Goblin").resistance.soak_types == "heat"
