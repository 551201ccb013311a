"""Whose go it is, and the conditions that act on it."""

from aplomb.features.fight.state import current_fight, fighters_in_order
from tests.features.fight.health.test_health import EIGHT_DAMAGE, fix
from tests.fights import healths, who

MISS = [3, 4, 4, 4]  # against an orc
SLOWED = [6, 6, 6, 1, 1, 5, 4, 5]  # a Critical Hit with Sable's pistol, for 2 damage
BLEEDING = [*SLOWED[:-1], 1]


def acting(tab):
    return tab.state.character.name


def goes(tab, count):
    return [acting(tab.press("Pass" if " Pass " in tab.text else "Next")) for _ in range(count)]


def in_order(woin):
    """Roll initiative: Sable 18, Goblin A 12, Goblin B 9 and Goblin C 3."""
    return woin.press("Initiative", faces=[6, 6, 6, 4, 4, 4, 3, 3, 3, 1, 1, 1])


def tag(tab, name, *conditions):
    tab.press("Fighters", name)
    for condition in conditions:
        tab.press("Add a condition", condition)
    return tab.press("Back", "Close")


def test_each_round_is_ordered_by_the_ap_that_remain(olde):
    olde.press("New turn", faces=[5, 4, 2, 1]).press("Roll Axe", faces=MISS)
    assert olde.button("Brak 3 AP")
    assert goes(olde, 6) == ["Isa", "Orc A", "Orc B", "Isa", "Brak", "Orc A"]
    assert "Turn 1" in olde.text and "Turn 2" in olde.press("Pass").text


def test_a_second_move_costs_a_point_and_deleting_an_attack_gives_its_points_back(olde):
    olde.press("New turn", faces=[5, 4, 2, 1]).press("Move")
    assert olde.button("Brak 5 AP")
    olde.press("Move").press("Roll Axe", faces=MISS)
    assert olde.button("Brak 2 AP") and olde.press("Fix", "Delete").button("Brak 4 AP")
    assert acting(olde.press("Next", "Undo next").reloaded()) == "Brak"


def test_after_someone_acts_out_of_turn_next_goes_back(olde):
    olde.press("New turn", faces=[5, 4, 2, 1]).press("Orc A", "Roll Club")
    assert goes(olde, 3) == ["Brak", "Isa", "Orc B"]


def test_ap_that_are_called_out_set_who_is_first_and_what_remains(olde):
    olde.press("New turn", faces=[5, 4, 2, 1]).press("Change", "Isa AP", 9, "Done")
    assert acting(olde) == "Isa"
    olde.press("Move", "Fighters", "Change the order", "Isa AP", 4, "Done")
    assert olde.button("Isa 4 AP")


def test_reinforcements_roll_their_own_place_in_the_middle_of_a_turn(olde):
    olde.press("New turn", faces=[5, 4, 2, 1]).press("Roll Axe", faces=MISS)
    olde.press("Fighters", "Creatures", "Orc").press(1, faces=[3]).press("Close")
    assert olde.button("Brak 3 AP") and goes(olde, 3) == ["Isa", "Orc C", "Orc A"]


def test_actions_are_counted_and_a_large_creature_has_a_later_place(woin):
    woin.edit(who(woin, "Goblin A"), actions=4)
    assert in_order(woin).button("Sable 2 actions")
    assert woin.press("Roll Pistol", faces=[1] * 5).button("Sable 1 action")
    assert goes(woin, 6) == ["Goblin A", "Goblin B", "Goblin A", "Goblin C", "Goblin A", "Sable"]
    assert "Round 2" in woin.text


def test_a_later_place_has_one_action_even_if_the_first_go_was_not_used(woin):
    woin.edit(who(woin, "Goblin A"), actions=3)
    goes(in_order(woin), 4)
    assert woin.button("Goblin A 1 action")


def test_a_criticals_condition_is_a_tag_that_worsens_and_lowers_defense(woin):
    assert "half SPEED" in woin.press("Roll Pistol", faces=SLOWED).text
    assert "ranged DEFENSE 11" in woin.press("Roll Pistol", faces=SLOWED).text
    assert woin.button("on Goblin A, Slowed (severe)")
    assert woin.press("Roll Pistol", faces=[2] * 7).read.target == 10
    assert "roll 3 is now Miss" in fix(woin, 1, "Delete")
    fix(woin, 2, "Fix", "Condition", "Dazed")
    assert woin.read.target == 15 and woin.button("on Goblin A, Dazed")


def test_bleeding_hurts_as_their_go_starts_until_it_is_shaken_off(woin):
    in_order(woin).press("Roll Pistol", faces=BLEEDING)
    assert "Goblin A: 18 → 14" in woin.press("Next", faces=[4]).text
    assert "Still Bleeding" in woin.press("Shake off Bleeding", faces=[4]).text
    assert woin.button("Goblin A 1 action") and "Shake off Bleeding" not in woin.text
    goes(woin, 3)
    woin.press("Next", faces=[2]).press("Shake off", faces=[5])
    assert (
        healths(woin)["Goblin A"],
        current_fight(woin.state).conditions_of(who(woin, "Goblin A")),
    ) == (12, {})
    fix(woin, 1, "Delete")
    assert healths(woin)["Goblin A"] == 20


def test_an_immunity_stops_a_conditions_damage(woin):
    woin.edit(who(woin, "Goblin A"), immune="fire")
    tag(in_order(woin), "Goblin A", "Burning", "Bleeding", "Bleeding")
    assert healths(woin.press("Next", faces=[3, 4]))["Goblin A"] == 13


def test_the_severely_sick_lose_two_dice_from_attacks_and_checks(woin):
    tag(woin, "Sable", "Sick", "Sick").press("Roll Pistol", faces=[1] * 3)
    assert "sick" in woin.press("Roll").press("Roll AGI", faces=[1, 1]).text.lower()
    woin.press("Fight", "Fighters", "End the fight", "Roll").press("Roll AGI", faces=[1] * 4)


def test_the_poisoned_are_not_healed_until_the_tag_is_removed(woin):
    tag(woin.press("Fighters", "Hurt Sable", 9), "Sable", "Poisoned")
    assert "Sable is Poisoned" in woin.press("Fighters", "Heal Sable", 5).alert
    woin.press("Back", "Sable", "Remove Poisoned", "Heal", 5)
    assert healths(woin)["Sable"] == 26


def test_ap_that_are_called_out_first_are_kept_when_the_rest_are_rolled(olde):
    olde.press("Surprise", "Brak AP", 9, "Done").press("Roll AP", faces=[4, 2, 1])
    assert olde.button("Brak 9 AP") and olde.button("New turn Turn 1") and acting(olde) == "Brak"


def test_a_critical_that_the_gm_sets_to_nothing_inflicts_nothing(woin):
    woin.press("Roll Pistol", faces=BLEEDING).press("Fix", "Set the damage", 0)
    assert "Bleeding" not in woin.text


def test_a_stable_hero_who_is_burning_starts_dying_again(woin):
    tag(in_order(woin), "Sable", "Burning").press("Fighters", "Hurt Sable", 30, "Play on")
    woin.press("Fighters", "Sable", "First aid", "Someone succeeded")
    assert "Sable: 0 → −3, dying, 1 die left" in woin.press("New round", faces=[3]).text


def test_someone_who_is_stunned_goes_to_the_end_of_the_order(olde):
    olde.press("New turn", faces=[5, 2, 4, 1]).press("Roll Axe", faces=EIGHT_DAMAGE)
    olde.press("Resist stun", faces=[3, 4])
    order = [each.name for each in fighters_in_order(olde.state)]
    assert order == ["Brak", "Isa", "Orc B", "Orc A"]


def test_a_fighter_who_goes_twice_running_is_told_why(olde):
    olde.press("New turn", faces=[5, 4, 2, 1])
    for name in ("Isa", "Orc A", "Orc B"):
        olde.press("Fighters", name, "In the fight", "Back", "Close")
    olde.press("Brak", "Move", "Next")
    assert "Brak goes first in the next round" in olde.text


def test_first_aid_for_a_dying_ally_is_offered_beside_shaking_off(woin):
    woin.press("Fighters", "New hero").type("Name", "Kade").type("HEALTH", 5).press("Done")
    woin.press("Hurt Kade", 8)
    tag(woin, "Sable", "Pained").press("Sable")
    assert woin.button("Kade: first aid") and woin.button("Shake off Pained")
    woin.press("Fighters", "Heal Kade", "Heal it all")
    assert woin.button("Sable: Shake off Pained")


def test_a_hero_who_is_down_stays_in_view_once_the_fight_is_over(olde):
    olde.press("Fighters", "Hurt Isa", 9).press("Fighters", "End the fight")
    assert olde.press("Isa: down, dying").button("First aid")


def test_no_new_round_is_announced_for_a_fighter_who_was_only_chosen_early(olde):
    olde.press("New turn", faces=[5, 4, 2, 1]).press("Move", "Isa", "Next")
    assert acting(olde) == "Isa" and "next round" not in olde.text


def test_passing_over_a_dying_heros_countdown_is_said_and_so_is_their_state_at_the_end(woin):
    in_order(woin).press("Fighters", "Hurt Sable", 31, "Play on")
    assert "Sable’s countdown was not rolled" in woin.press("Next").text
    woin.press("Undo", "Roll countdown", faces=[1, 1])
    assert "not rolled" not in woin.press("Next").text
    assert "Now −1/30, dying" in woin.press("Menu", "End the evening").text


def test_cutting_a_round_short_says_whose_countdown_was_left_out(woin):
    in_order(woin).press("Next", "New round", "Next", "Fighters", "Hurt Sable", 31, "Play on")
    assert "countdown was" not in woin.press("New round").text  # she had had her go
    woin.press("Next", "Fighters", "Change the order", "Goblin A", 30, "Done").press("New round")
    assert "No countdown was rolled last round for Sable" in woin.press("New round").text
