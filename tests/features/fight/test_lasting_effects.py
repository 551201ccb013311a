"""What lasts longer than it should, or not as long."""

from tests.fights import arm, has, healths, tag, who


def test_a_persistent_condition_outlasts_wounds_that_healed_long_ago(woin):
    tag(woin, "Sable", "Afraid").press("Fighters", "Sable", "Persistent", "Hurt", 3)
    woin.press("Fighters", "Heal Sable", 3).now += 15 * 86_400_000
    assert has(woin.press("Fighters", "End the fight"), "Sable") == {"Afraid": 1}
    assert any(line.drops_wounds for line in who(woin, "Sable").ledger)


def test_the_defense_against_a_restrainer_still_has_other_conditions_in_it(woin):
    tag(woin, "Goblin A", "Restrained", "Restrained", "Slowed").press("Roll Pistol")
    assert "against the restrainer it is 11" in woin.read.note.lower()


def test_surprise_lasts_one_turn_when_some_ap_are_called_out(olde):
    olde.press("Surprise", "Isa", "Brak AP", 5, "Done", "Roll AP")
    assert "Isa surprised" in olde.text
    assert "surprised" not in olde.press("New turn").text


def test_an_immunity_to_the_damage_does_not_stop_a_listed_condition(woin):
    woin.edit(who(woin, "Goblin A"), immune="poison")
    arm(woin, "Sable", "Dart 5d6, 2d6 poison (sick)").press("Roll Dart", faces=[5] * 7)
    assert (healths(woin)["Goblin A"], has(woin, "Goblin A")) == (20, {"Sick": 1})


def test_a_hit_that_is_called_out_rolls_the_vuln_dice(woin):
    woin.edit(who(woin, "Sable"), vuln="1d6 cold")
    woin.press("Fighters", "Sable", "Hit, less armour", "Cold").press(5, faces=[3])
    assert healths(woin)["Sable"] == 30 - (5 + 3 - 4)
