"""What the app cannot know waits for the GM, and what it can know is applied."""

import pytest

from tests.fights import arm, has, healths, who
from tests.games.creatures import GOBLIN
from tests.tabletop import Tab, walk

HIT = [4] * 5
FOURTEEN = [*HIT, 5, 5, 4]  # a hit for 14, before the goblin's SOAK of 9


@pytest.fixture
def armed(woin):
    return arm(woin, "Sable", "Axe 5d6, 3d6 slashing")


@pytest.mark.parametrize(
    "fields",
    [{"notes": "incorporeal"}, {"vuln": "1d6 cold iron"}, {"immune": "non-magical weapons"}],
)
def test_a_hit_that_the_app_cannot_judge_does_nothing_until_the_gm_answers(armed, fields):
    armed.edit(who(armed, "Goblin A"), **fields)
    armed.press("Roll Axe", faces=FOURTEEN)
    (card,) = [each.attrs for each in walk(armed.layer) if "data-card" in each.attrs]
    assert (healths(armed)["Goblin A"], "data-damage" in card) == (20, False)
    assert healths(armed.reloaded().press("Apply 5"))["Goblin A"] == 15
    assert healths(armed.reloaded().press("Undo", "Set damage", 2))["Goblin A"] == 18


def test_a_hit_that_was_passed_over_is_offered_until_it_is_judged(woin):
    arm(woin, "Sable", "Ray 5d6, 3d6 heat (ignores SOAK; dazed)").press("Roll Ray", faces=FOURTEEN)
    assert has(woin.press("Fighters", "Hurt Goblin B", 1), "Goblin A") == {}
    woin.press("Goblin A: judge hit", 14)
    assert (healths(woin)["Goblin A"], has(woin, "Goblin A")) == (6, {"Dazed": 1})


def test_a_line_that_cannot_change_the_damage_is_only_shown(armed):
    armed.edit(who(armed, "Goblin A"), notes="HEALTH 20 (regen 1d6)")
    assert "regen 1d6" in armed.press("Roll Axe", faces=FOURTEEN).text
    assert healths(armed)["Goblin A"] == 15


@pytest.mark.parametrize(
    ("soak", "damage", "gets_through"),
    [
        ("SOAK 5 (heat)", "fire", 4),
        ("SOAK 5 (heat)", "piercing", 9),
        ("SOAK 5 (heat)", "heat/piercing", 9),
        ("SOAK 5 (fire, cold)", "ice", 4),
        ("SOAK 5 (psionic)", "psychic", 4),
    ],
)
def test_a_soak_with_a_type_stops_only_that(woin, soak, damage, gets_through):
    block = GOBLIN.replace("SOAK 3 (eelskin coat); VULN 1d6 (fire)", soak)
    woin.press("Fighters", "Paste…").type("Paste", block).press("Add 1 fighter")
    arm(woin, "Sable", f"Bolt 5d6 melee, 2d6 {damage}").press("on Bog Goblin")
    woin.press("Roll Bolt", faces=[*HIT, 4, 5])
    assert (healths(woin)["Bog Goblin"], "judge" in woin.text) == (16 - gets_through, False)


@pytest.mark.parametrize("line", ["3d6 electricity, stun", "3d6 stun damage", "3d6 (stun)"])
def test_a_stun_weapon_starts_no_countdown_and_its_victim_wakes_as_the_fight_ends(woin, line):
    arm(woin, "Goblin A", f"Taser 5d6, {line}").press("Fighters", "Hurt Sable", 28, "Goblin A")
    woin.press("Roll Taser", faces=FOURTEEN)
    assert "2 → −8, knocked out" in woin.text and "countdown" not in woin.text
    assert "Sable wakes with 1 HEALTH" in woin.press("End the fight").text
    assert (healths(woin)["Sable"], healths(woin.press("Undo"))["Sable"]) == (1, -8)


def test_a_button_says_that_its_target_is_immune_and_no_luck_is_spent(armed):
    armed.edit(who(armed, "Goblin A"), immune="slashing")
    assert armed.button("Roll Axe 5d6, immune")
    armed.press("LUC", "Adjust", "Raise LUC on damage", "Done", "Roll Axe")
    assert who(armed, "Sable").luck_spent == 0


def test_you_are_hit_offers_luck_against_the_damage():
    tab = Tab("#game=woin")
    tab.character("Sable", LUC=6, HEALTH=20, SOAK=2)
    tab.press("Fight", "DEFENSE", 10, "LUC").press("Raise Take off it", faces=[6, 1])
    assert (healths(tab)["Sable"], who(tab, "Sable").luck_spent) == (17, 1)
    tab.press("Lower Take off it").press("Raise Take off it", faces=[])
    tab.press("Done", "Fix", "Change the number", 12)
    assert healths(tab)["Sable"] == 15
    assert who(tab.press("Fix", "Delete"), "Sable").luck_spent == 0


def test_range_stops_at_five_increments(woin):
    woin.press("Adjust", *["Range"] * 4)
    assert woin.button("Range −4") and woin.press("Range").button("Range −1")
