"""An area attack is one roll, with a result for each target."""

import pytest

from aplomb.features.log.export import as_csv
from aplomb.games import card_text, cards
from aplomb.store import log
from tests.fights import arm, has, healths, in_order, tag, who
from tests.tabletop import Tab

GOBLINS = ("Goblin A", "Goblin B", "Goblin C")
TWELVE, DAMAGE = [4, 4, 2, 1, 1], [5, 5, 4]


def left(tab):
    return [healths(tab)[name] for name in GOBLINS]


@pytest.fixture
def armed(woin):
    """Sable has a grenade. Goblin A is plain, B is hard to hit, and C is vulnerable to it."""
    woin.edit(who(woin, "Goblin B"), defences=(12, 15, 10, 13))
    woin.edit(who(woin, "Goblin C"), vuln="1d6 fire")
    return in_order(arm(woin, "Sable", "Grenade 5d6, 3d6 heat, range 5, burst 2"))


@pytest.fixture
def thrown(armed):
    armed.press("Roll Grenade", "on Goblin A", "on Goblin B", "on Goblin C")
    return armed.press("Roll Grenade", faces=[*TWELVE, *DAMAGE, 3])


def test_each_target_has_their_own_defense_soak_and_damage(thrown):
    assert left(thrown.reloaded()) == [20 - 5, 20, 20 - 17]
    assert "Goblin A Hit 5 DEFENSE 11 · SOAK 9 20 → 15" in thrown.text
    assert "Goblin B Miss – DEFENSE 13" in thrown.text
    assert (len(log.keys(thrown.state.records)), bool(thrown.button("Sable 1 action"))) == (1, True)


def test_nobody_is_in_the_area_until_they_are_tapped(armed):
    assert armed.button("Roll Grenade 5d6, burst 2")
    assert armed.press("Roll Grenade").button("Roll Grenade").on is None


def test_its_text_and_its_row_name_every_target(thrown):
    text, row = card_text.as_text(thrown.read), as_csv([thrown.card])
    assert "Hits 2 of 3" in text and "On Goblin C, Hit (vital DEFENSE 11) 17 damage" in text
    assert row.strip().endswith('"Goblin A, Goblin B, Goblin C",22')


def test_a_fix_to_the_roll_reaches_every_target_and_undo_takes_it_back(thrown):
    assert left(thrown.press("Fix", "+1", faces=[1]).press("Close")) == [15, 15, 3]
    assert left(thrown.press("Undo")) == [15, 20, 3]
    assert left(thrown.press("Fix", "Delete")) == [20, 20, 20]
    assert left(thrown.press("Undo")) == [15, 20, 3]


def test_fix_adds_and_removes_targets_but_not_the_last(thrown):
    thrown.press("Fix", "Change target").press("on Goblin A", faces=[])
    assert left(thrown) == [20, 20, 3]
    assert left(thrown.press("on Goblin C")) == [20, 20, 20]
    assert "needs a target" in thrown.press("on Goblin B").alert
    assert left(thrown.press("on Goblin C", faces=[]).reloaded()) == [20, 20, 3]


def test_one_targets_line_corrects_only_them(thrown):
    thrown.press("Goblin A Hit", "Set the damage", 1)
    thrown.press("Goblin B Miss", "Their DEFENSE", 12)
    assert left(thrown) == [19, 15, 3]
    assert left(thrown.press("Goblin C Hit", "Not in the area")) == [19, 15, 20]


def test_luck_on_the_attack_and_its_damage_is_spent_once(armed):
    armed.press("LUC", "Roll Grenade", "on Goblin A", "on Goblin B")
    armed.press("Roll Grenade", faces=[*TWELVE, 1, *DAMAGE]).press("Goblin B Hit", "LUC")
    armed.press("Raise Add to it", faces=[2])
    assert (left(armed), who(armed, "Sable").luck_spent) == ([13, 13, 20], 2)


def test_a_correction_before_it_reaches_each_targets_line(armed):
    hurt = armed.press("Fighters", "Hurt Goblin C", 2).card
    tag(armed, "Goblin A", "Exposed").press("Roll Grenade", "on Goblin A", "on Goblin C")
    attack = armed.press("Roll Grenade", faces=[*TWELVE, *DAMAGE, 3]).card
    armed.press("Log", f"#{hurt.number}", "Delete")
    parts = armed.state.records.need_roll(attack.id).parts
    assert [cards.read(part).effect for part in parts] == ["Goblin A: 20 → 11", "Goblin C: 20 → 3"]


def test_real_dice_ask_for_the_targets_and_then_for_one_lot_of_damage(armed):
    armed.press("Real dice", "on Goblin A", "on Goblin C", 12)
    assert "Throw 3d6 and 1d6 for their VULN" in armed.text
    assert left(armed.press(5, 5, 4, 3)) == [15, 20, 3]


def test_it_reaches_another_phone_whole_and_so_does_a_fix(thrown):
    other = Tab("#game=woin", now=thrown.now).restore(thrown.backup())
    thrown.press("Goblin C Hit", "Not in the area")
    assert left(other) == [15, 20, 3]
    assert left(other.restore(thrown.backup())) == [15, 20, 20]


def test_a_roar_frightens_each_one_that_it_hits(woin):
    woin.edit(who(woin, "Goblin B"), immune="fear")
    arm(woin, "Sable", "Roar 4d6 mental (burst 7; afraid)")
    woin.press("Roll Roar", "on Goblin A", "on Goblin B").press("Roll Roar", faces=[3] * 4)
    assert [has(woin, name) for name in GOBLINS] == [{"Afraid": 1}, {}, {}]
