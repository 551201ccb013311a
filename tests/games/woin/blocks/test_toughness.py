"""Reading HEALTH, ACTIONS, SOAK, VULN and IMMUNE from a stat block, in each layout."""

import pytest

from aplomb.games.catalogue import GAMES
from aplomb.games.woin.resistances import left_to_the_gm, read_immune, read_vuln
from tests.games.creatures import COPIES, GOBLIN, PLAYER, WRAITH, in_two_rows

ATTRIBUTES = GOBLIN[GOBLIN.index("STR") : GOBLIN.index("\nMELEE")]
NAMES = "STR AGI END INT LOG WIL CHA LUC REP"
SCORES = "4 7 5 4 2 3 2 3 1"


def paste(text):
    (creature,) = GAMES["woin"].combat.stat_blocks.read(text)
    return creature


def goblin(old, new):
    assert old in GOBLIN
    return paste(GOBLIN.replace(old, new, 1))


def for_the_gm(creature):
    return left_to_the_gm(creature.character.resistance)


@pytest.mark.parametrize("copy", COPIES)
def test_all_that_protects_a_creature_is_applied_or_shown(copy):
    creature = paste(COPIES[copy](WRAITH))
    wraith = creature.character
    assert (wraith.max_health, wraith.actions, wraith.resistance.mindless) == (44, 3, True)
    assert (wraith.resistance.natural_soak, wraith.armour) == (7, 0)
    assert str(read_vuln(wraith.resistance.vuln)) == "2d6 cold, 1d6 silver"
    assert str(read_immune(wraith.resistance.immune)) == "bleeding, blunt, heat"
    assert [line.lower() for line in for_the_gm(creature)] == [
        "health 44 (regen 2d6); soak 7 (incorporeal, immune to heat); "
        "a wraith takes half damage in the dark",
        "vuln 1d6 silver",
        "immune all thrown weapons",
    ]
    assert [text.lower() for text, _ in creature.unused] == ["its touch ignores soak"]


@pytest.mark.parametrize(
    ("printed", "health", "shown", "is_noted"),
    [
        ("HEALTH 1,250", 1250, [], False),
        ("HEALTH: 30", 30, [], False),
        ("HEALTH 12 each tail", 12, ["HEALTH 12 each tail"], False),
        ("HEALTH 16; regrows 1d6 (not fire)", 16, ["HEALTH 16; regrows 1d6 (not fire)"], False),
        ("HEALTH 20/30", 30, [], True),
        ("HEALTH varies", 0, [], True),
        ("", 0, [], True),
    ],
)
def test_health(printed, health, shown, is_noted):
    creature = goblin("HEALTH 16", printed)
    assert (creature.character.max_health, for_the_gm(creature)) == (health, shown)
    assert bool(creature.unused) == is_noted


@pytest.mark.parametrize(
    ("printed", "actions", "is_noted"),
    [("7", 7, False), ("4 (2 now, and 2 later)", 4, False), ("varies", 2, True)],
)
def test_actions(printed, actions, is_noted):
    creature = goblin("ACTIONS 2", f"ACTIONS {printed}")
    assert (creature.character.actions, bool(creature.unused)) == (actions, is_noted)
    assert creature.character.rolls == paste(GOBLIN).character.rolls


@pytest.mark.parametrize(
    ("remark", "is_natural", "is_shown"),
    [
        ("", True, False),
        ("(warty hide)", True, False),
        ("(natural armor)", True, False),
        ("(hide armor)", False, False),
        ("(chainmail)", False, False),
        ("(ranged 9)", True, True),
        ("v blunt", True, True),
        ("(hide that turns piercing)", True, True),
        ("(needs gold)", True, True),
    ],
)
def test_a_creatures_soak_is_natural_unless_armour_is_named(remark, is_natural, is_shown):
    creature = goblin("(eelskin coat)", remark)
    soaks = (creature.character.resistance.natural_soak, creature.character.armour)
    assert soaks == ((3, 0) if is_natural else (0, 3))
    assert for_the_gm(creature) == ([f"SOAK 3 {remark}"] if is_shown else [])


def test_a_heros_soak_is_armour():
    hero = paste(PLAYER.replace(" (flight jacket)", "")).character
    assert (hero.resistance.natural_soak, hero.armour, hero.max_health) == (0, 5, 19)


@pytest.mark.parametrize(
    ("printed", "applied", "shown"),
    [
        *((nothing, "", []) for nothing in ("none", "-", "n/a")),
        ("2d6 cold", "2d6 cold", []),
        ("cold (2d6)", "2d6 cold", []),
        ("cold (2d6 damage)", "2d6 cold", []),
        ("holy", "1d6 holy", []),
        ("1d6 acid, 2d6 ion", "1d6 acid, 2d6 ion", []),
        ("1d6 acid and 2d6 ion", "1d6 acid, 2d6 ion", []),
        ("acid 1d6 ion 2d6", "1d6 acid, 2d6 ion", []),
        ("2d6 acid/ion", "2d6 acid, 2d6 ion", []),
        ("1d6 cold iron", "1d6 cold iron", ["VULN 1d6 cold iron"]),
        ("daylight (3d6 a round)", "", ["VULN daylight (3d6 a round)"]),
    ],
)
def test_vuln(printed, applied, shown):
    creature = goblin("1d6 (fire)", printed)
    assert (str(read_vuln(creature.character.resistance.vuln)), for_the_gm(creature)) == (
        applied,
        shown,
    )
    assert (creature.character.resistance.immune, creature.unused) == ("", ())


@pytest.mark.parametrize(
    ("printed", "applied", "unjudged"),
    [
        ("-", "", ""),
        ("Fire, poisons; Sick and Afraid", "fire, poison, sick, afraid", ""),
        ("slashing attacks", "slashing", ""),
        ("sleep", "sleeping", ""),
        ("non-magical weapons, Sick", "sick", "non-magical weapons"),
        ("acid, all but fire, cold", "acid", "all but fire, cold"),
        ("fire and cold while it rages", "", "fire and cold while it rages"),
        ("energy (fire, cold)", "", "energy (fire, cold)"),
        ("mental conditions", "", "mental conditions"),
        ("cold iron", "", "cold iron"),
        ("fire. Ice heals it.", "", "fire. ice heals it"),
    ],
)
def test_immune(printed, applied, unjudged):
    creature = goblin("IMMUNE none", f"IMMUNE {printed}")
    assert str(read_immune(creature.character.resistance.immune)) == applied
    assert for_the_gm(creature) == ([f"IMMUNE {unjudged}"] if unjudged else [])


@pytest.mark.parametrize(
    ("old", "new", "is_mindless"),
    [
        ("Small sentient", "Small non-sentient", True),
        ("Small sentient", "Small semi-sentient", False),
        ("goblinoid", "mechanoid", True),
        ("MENTAL DEFENCE 11", "MENTAL DEFENCE 11 (immune)", True),
        ("MENTAL DEFENCE 11", "MENTAL DEFENCE 11 (immune while asleep)", False),
        ("It flings muck", "It flings a non-sentient mechanoid", False),
    ],
)
def test_who_is_immune_to_mental_attacks(old, new, is_mindless):
    assert goblin(old, new).character.resistance.mindless == is_mindless


@pytest.mark.parametrize(
    ("sentence", "is_shown"),
    [
        ("It is immune to acid damage", True),
        ("It is immune to critical hits", True),
        ("It is vulnerable (1d6) to sonic damage", True),
        ("It cannot be harmed by wood", True),
        ("In mud it has SOAK 9", True),
        ("It is vulnerable (1d6) to heat", False),
        ("It is not vulnerable to ion damage", False),
        ("It is immune to flattery", False),
    ],
)
def test_an_ability_is_shown_if_it_adds_to_the_printed_lines(sentence, is_shown):
    creature = paste(f"{GOBLIN}Odd. {sentence}. It hums.")
    assert for_the_gm(creature) == ([sentence] if is_shown else [])
    assert creature.character.armour == 3


def test_what_is_too_long_to_keep_is_noted():
    sentences = [f"It cannot be harmed by {letter * 150}" for letter in "xyz"]
    creature = paste(GOBLIN + ". ".join(sentences))
    assert for_the_gm(creature) == ["; ".join(sentences[:2])]
    assert [text for text, _ in creature.unused] == sentences[2:]


@pytest.mark.parametrize(
    "table",
    [
        in_two_rows(ATTRIBUTES, "\t"),
        in_two_rows(ATTRIBUTES, " | ").replace("\n", " |\n|---|:-:|\n| "),
        "[table][tr][td]"
        + in_two_rows(ATTRIBUTES, "[/td][td]").replace("\n", "[/td][/tr][tr][td]"),
        f"{NAMES}\n{SCORES}",
        f"{NAMES}\n{SCORES}\n(2d6) (3d6) (2d6) (2d6) (1d6) (2d6) (1d6) (2d6) (1d6)",
    ],
)
def test_a_table_of_attributes(table):
    assert goblin(ATTRIBUTES, table) == paste(GOBLIN)


def test_a_table_with_a_value_missing_is_not_guessed_at():
    creature = goblin(ATTRIBUTES, f"{NAMES}\n{SCORES[2:]}")
    assert creature.unused == (("", "No attribute was found."),)


def test_one_defense_stands_for_melee_and_ranged_unless_they_are_printed():
    creature = goblin("MELEE DEFENCE 13\nRANGED DEFENCE 17", "DEFENSE 14")
    assert (creature.defences, creature.unused) == ((14, 14, 11, 12), ())
    creature = goblin("HEALTH", "DEFENSE 14\nHEALTH")
    assert (creature.defences, creature.unused[0][0]) == ((13, 17, 11, 12), "DEFENSE 14")
