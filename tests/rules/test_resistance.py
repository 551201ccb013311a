"""What SOAK, VULN and IMMUNE do to an attack."""

import pytest

from aplomb.rules import conditions, woin
from aplomb.rules.resistance import MENTAL, Resistances, protection

BOTH_SOAKS = Resistances(natural_soak=5, armour_soak=8)


def immune_to(*names):
    return Resistances(immunities=frozenset(names))


@pytest.mark.parametrize(
    ("damage_type", "dice", "target", "faces", "damage"),
    [
        ("psychic", 2, Resistances(4, 4), [3, 4], 7),
        ("electricity", 2, Resistances(6, 0, {"electricity": 1}), [3, 4, 5], 12),
        ("electricity", 2, Resistances(0, 6, {"electricity": 1}), [3, 4, 5], 6),
        ("sonic", 2, BOTH_SOAKS, [5, 4], 4),
        ("piercing", 2, BOTH_SOAKS, [5, 4], 1),
    ],
)
def test_worked_examples(damage_type, dice, target, faces, damage):
    result = protection(target, [damage_type], dice)
    assert dice + result.extra_dice == len(faces)
    assert woin.damage(sum(faces), faces.count(6), result.soak) == damage


@pytest.mark.parametrize(
    ("types", "immune", "can_be_critical"),
    [
        (["fire"], True, False),
        (["Heat"], True, False),
        (["silver", "fire"], True, False),
        (["fire", "piercing"], False, False),
        (["piercing", "fire"], False, True),
        ([], False, True),
    ],
)
def test_an_immunity_must_meet_every_type(types, immune, can_be_critical):
    result = protection(immune_to("fire"), types, 3)
    assert (result.immune, result.can_be_critical) == (immune, can_be_critical)


@pytest.mark.parametrize(
    ("types", "soak"),
    [
        (["poison"], 5),
        (["acid"], 5),
        (["silver", "poison"], 5),
        (["piercing", "poison"], 8),
        (["psionic", "poison"], 5),
        ([], 8),
    ],
)
def test_armour_counts_if_it_stops_one_of_the_types(types, soak):
    assert protection(BOTH_SOAKS, types, 2).soak == soak


def test_a_mental_attack_meets_no_soak_but_may_meet_an_immunity():
    assert protection(BOTH_SOAKS, ["blunt"], 2, mental=True).soak == 0
    assert protection(immune_to(MENTAL), ["blunt"], 2, mental=True).immune
    assert not protection(immune_to(MENTAL), ["psychic"], 2).immune


@pytest.mark.parametrize(
    ("types", "dice", "extra"),
    [
        (["lightning"], 4, 1),
        (["electricity", "ion"], 4, 3),
        (["ion"], 2, 2),
        (["cold iron", "slashing"], 4, 2),
        (["cold"], 4, 0),
    ],
)
def test_the_largest_vuln_counts_up_to_the_attacks_own_dice(types, dice, extra):
    target = Resistances(vulnerabilities={"electricity": 1, "ion": 3, "cold iron": 2})
    assert protection(target, types, dice).extra_dice == extra


@pytest.mark.parametrize(("name", "last"), [("psychic", "Confused"), ("bludgeoning", "Drunk")])
def test_another_name_for_a_type_finds_its_critical_table(name, last):
    assert conditions.critical_table(name)[5] == last
