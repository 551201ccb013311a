"""SOAK, VULN and IMMUNE on an attack's card and in its odds."""

import itertools
import json
from fractions import Fraction
from functools import cache

import pytest

from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.model.characters import Character
from aplomb.model.immutable import replace
from aplomb.store import encoding
from aplomb.store.records import MemoryStore
from tests import fights
from tests.tabletop import SAMPLES, Tab

COMBAT = GAMES["woin"].combat
HIT = [4, 4, 4, 4, 4]
CRITICAL = [6, 6, 6, 1, 1]
SPARKING = {"vuln": "1d6 electricity"}
BOTH_SOAKS = {"natural_soak": 5, "armour": 8}
# Each has the damage as typed, the target's fields, the faces, the result and the reason shown.
WORKED_EXAMPLES = [
    ("2d6 psychic", {"armour": 4}, [3, 4], 7, "no SOAK against psychic"),
    ("2d6 electricity", {"natural_soak": 6, **SPARKING}, [3, 4, 5], 12, "past natural SOAK"),
    (
        "2d6 electricity",
        {"armour": 6, **SPARKING},
        [3, 4, 5],
        6,
        "VULN 1d6 electricity, less SOAK 6",
    ),
    ("2d6 sonic", BOTH_SOAKS, [5, 4], 4, "sonic passes armour, less SOAK 5"),
    ("2d6 piercing", BOTH_SOAKS, [5, 4], 1, "less SOAK 8"),
    ("3d6 fire", {"immune": "fire"}, [6, 6, 6], 0, "immune to fire"),
]
_prepared = cache(fights.woin)


def change(tab, name, **fields):
    (character,) = [each for each in tab.state.records.all(Character) if each.name == name]
    tab.edit(character, **fields)


def fight(damage, **target):
    """Give Sable one weapon, a 5d6 Zap, and aim it at Goblin A, who has only these protections."""
    store = MemoryStore()
    store.texts = dict(_prepared().store.texts)
    tab = Tab(store=store, now=_prepared().now)
    change(tab, "Sable", rolls=(COMBAT.stat_blocks.read_attack(f"Zap 5d6, {damage}"),))
    change(tab, "Goblin A", **{"armour": 0, "natural_soak": 0, **target})
    return tab


def dealt(tab):
    return tab.read.damage_result.amount


@pytest.mark.parametrize(("damage", "target", "faces", "amount", "reason"), WORKED_EXAMPLES)
def test_worked_examples(damage, target, faces, amount, reason):
    tab = fight(damage, **target).press("Roll Zap", faces=HIT + faces)
    assert dealt(tab) == amount
    assert reason in tab.text
    assert dealt(tab.reloaded()) == amount


@pytest.mark.parametrize(("damage", "target", "faces", "amount", "reason"), WORKED_EXAMPLES[:-1])
def test_worked_examples_with_real_dice(damage, target, faces, amount, reason):
    tab = fight(damage, **target).press("Real dice", "Zap").press(17, faces=[])
    assert ("for their VULN" in tab.text) == ("vuln" in target)
    for face in faces:
        tab.press(face, faces=[])
    assert (dealt(tab), tab.state.sheets) == (amount, ())
    assert reason in tab.text


def test_sixes_do_not_get_through_an_immunity_and_make_no_critical():
    tab = fight("3d6 fire")
    change(tab, "Goblin B", immune="heat")
    tab.press("Roll Zap", faces=[*CRITICAL, 6, 6, 6])
    assert (tab.read.headline, dealt(tab), tab.read.damage_result.inflicts) == (
        "Critical Hit",
        18,
        ("Burning",),
    )
    tab.press("Fix", "Change target").press("Goblin B", faces=[])
    assert (tab.read.headline, dealt(tab), tab.read.damage_result.inflicts) == ("Hit", 0, ())


def test_fix_throws_a_vuln_die_once_and_counts_it_only_where_it_applies():
    tab = fight("2d6 electricity", natural_soak=6)
    change(tab, "Goblin B", armour=0, natural_soak=6, **SPARKING)
    assert dealt(tab.press("Roll Zap", faces=[*HIT, 3, 4])) == 1
    for name, faces, amount in (("Goblin B", [5], 12), ("Goblin A", [], 1), ("Goblin B", [], 12)):
        assert dealt(tab.press("Fix", "Change target").press(name, faces=faces)) == amount


def test_fix_asks_for_a_real_vuln_die():
    tab = fight("2d6 electricity")
    change(tab, "Goblin B", armour=6, natural_soak=0, **SPARKING)
    tab.press("Real dice", "Zap", 17, 3, 4, "Fix", "Change target").press("Goblin B", faces=[])
    assert "their VULN" in tab.text
    assert dealt(tab.press(5, faces=[])) == 6


def test_fix_uses_the_dice_that_were_thrown_at_an_immune_target():
    tab = fight("2d6 fire", immune="fire").press("Roll Zap", faces=[*HIT, 3, 4])
    change(tab, "Goblin B", armour=2, natural_soak=0)
    assert dealt(tab.press("Fix", "Change target").press("Goblin B", faces=[])) == 5


def test_real_damage_dice_are_not_asked_for_until_the_target_is_not_immune():
    tab = fight("2d6 fire", immune="fire").press("Real dice", "Zap", 17)
    assert (dealt(tab), tab.state.sheets) == (0, ())
    change(tab, "Goblin B", armour=2, natural_soak=0)
    tab.press("Fix", "Change target").press("Goblin B", faces=[])
    assert dealt(tab.press("Enter damage", 3, 4)) == 5


def test_the_gm_sees_what_the_app_cannot_judge_and_sets_the_damage():
    tab = fight("2d6 blunt", natural_soak=3, notes="SOAK 3 (incorporeal)", immune="thrown things")
    tab.press("Roll Zap", faces=[*HIT, 3, 4])
    assert "SOAK 3 (incorporeal); IMMUNE thrown things" in tab.text
    assert dealt(tab.press("Fix", "Set the damage").press(2, faces=[])) == 2
    assert "set by the GM, in place of 4" in tab.text
    assert "edited" in tab.read.tags
    assert dealt(tab.press("Fix", "Set the damage", "Back to what the dice give")) == 4


def test_damage_that_was_set_for_one_target_does_not_follow_to_another():
    tab = (
        fight("2d6 blunt").press("Roll Zap", faces=[*HIT, 3, 4]).press("Fix", "Set the damage", 20)
    )
    change(tab, "Goblin B", armour=2, natural_soak=0)
    assert dealt(tab.press("Fix", "Change target", "Goblin B")) == 5


def test_a_mental_attack_meets_no_soak_and_does_nothing_to_the_mindless():
    tab = fight("2d6 fire vs mental", armour=4, vuln="fire").press(
        "Roll Zap", faces=[*HIT, 3, 4, 1]
    )
    assert (dealt(tab), "no SOAK against a mental attack" in tab.text) == (8, True)
    change(tab, "Goblin A", mindless=True)
    tab.press("Roll Zap", faces=[*HIT, 3, 4])
    assert (dealt(tab), "immune to mental attacks" in tab.text) == (0, True)


@pytest.mark.parametrize(
    ("types", "immune", "face", "inflicts"),
    [
        ("psychic", "", 4, ("Confused",)),
        ("bludgeoning", "", 3, ("Deaf",)),
        ("silver piercing/poison", "", 1, ("Bleeding",)),
        ("poison", "Sick", 6, ("Poisoned",)),
    ],
)
def test_a_critical_finds_its_condition(types, immune, face, inflicts):
    tab = fight(f"2d6 {types}", immune=immune).press("Roll Zap", faces=[*CRITICAL, 1, 1, face])
    assert tab.read.damage_result.inflicts == inflicts
    assert f"(d6: {face})" in tab.text


def test_a_roll_from_format_2_keeps_its_result():
    roll = fight("2d6 psychic", armour=4).press("Roll Zap", faces=[*CRITICAL, 3, 4, 1]).card
    # Format 2 saved no resistances, and threw no d6 for a psychic Critical Hit.
    attempt = replace(roll.attempt, attack=replace(roll.attempt.attack, resistance=None))
    earlier = replace(
        roll, attempt=attempt, damage_dice=replace(roll.damage_dice, condition_face=0)
    )
    result = cards.read(earlier).damage_result
    assert (result.amount, result.working) == (3, "= 7, less SOAK 4")
    assert result.condition == "the GM picks a condition"


def test_a_sonic_attack_that_was_saved_in_format_2_still_meets_armour():
    sample = SAMPLES / "stored-v2.json"
    stored = json.loads(sample.read_bytes())
    ((key, text),) = [
        each for each in stored.items() if '"style":"blunt"' in each[1] and "roll" in each[0]
    ]
    blunt = cards.read(encoding.read(key, text)).damage_result
    sonic = cards.read(encoding.read(key, text.replace('"blunt"', '"sonic"'))).damage_result
    assert (sonic.amount, "less SOAK 4" in sonic.working) == (blunt.amount, True)


def every_throw(dice):
    return list(itertools.product(range(1, 7), repeat=dice))


@pytest.mark.parametrize(
    ("damage_type", "target", "dice", "soak"),
    [
        ("piercing", BOTH_SOAKS, 2, 8),
        ("piercing", {"natural_soak": 7, "armour": 3}, 2, 7),
        ("acid", BOTH_SOAKS, 2, 5),
        ("psychic", BOTH_SOAKS, 2, 0),
        ("fire", {"natural_soak": 9, "vuln": "heat"}, 3, 0),
        ("fire", {**BOTH_SOAKS, "vuln": "3d6 fire"}, 4, 8),
        ("fire/blunt", {"armour": 2, "immune": "fire"}, 2, 2),
        ("fire", {"immune": "fire"}, 0, 0),
    ],
)
def test_the_mean_damage_agrees_with_brute_force(damage_type, target, dice, soak):
    tab = fight(f"2d6+1 {damage_type}", **target)
    hits = sum(sum(faces) >= 12 or faces.count(6) >= 3 for faces in every_throw(5))
    damage = sum(max(sum(faces) + 1 - soak, faces.count(6)) for faces in every_throw(dice))
    mean = Fraction(hits, 6**5) * Fraction(damage, 6**dice) if dice else Fraction(0)
    attempt = tab.press("Roll Zap").card.attempt
    assert COMBAT.damage.mean_damage(attempt, attempt.attack) == mean
    assert f"mean damage {float(mean):.2f}" in tab.press("Odds").text
