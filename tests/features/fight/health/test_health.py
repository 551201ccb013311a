"""Hit points and HEALTH: hits, stuns, dying, first aid and rest, with their corrections."""

import pytest

from aplomb.app.navigation import close_sheets
from aplomb.features.fight.state import current_fight
from aplomb.features.log.actions import filter_by_character
from aplomb.model.immutable import replace
from tests.fights import healths, who
from tests.tabletop import Tab

EIGHT_DAMAGE = [3, 4, 8, 7, 5]  # a Critical Hit with Brak's axe on an orc
FIVE_ON_BRAK = [1, 1, 4, 3, 6]  # a Solid Hit with an orc's club
DAY = 24 * 3_600_000


def hurt(tab, name, points):
    return tab.press("Fighters", f"Hurt {name}", points)


def fix(tab, number, *taps, faces=None):
    """Correct an earlier roll from the log, and come back to the fight."""
    tab.press("Log", f"#{number}").press(*taps, faces=faces)
    notice = tab.state.notice
    tab.do(close_sheets)
    tab.press("Fight")
    return notice.text if notice else ""


def link_of(tab, name):
    link = tab.press("Fighters", name, "Edit", "Move to a phone").sent()
    tab.do(close_sheets)
    return link


def test_a_hit_comes_off_and_follows_fix_delete_undo_and_a_reload(olde):
    assert "Orc A: 10 → 2, wounded" in olde.press("Roll Axe", faces=EIGHT_DAMAGE).text
    assert healths(olde.press("Fix", "−1", "Close"))["Orc A"] == 5
    olde.press("Fix", "Change target", "Orc B")
    assert healths(olde.reloaded()) == {"Brak": 12, "Isa": 8, "Orc A": 10, "Orc B": 5}
    assert healths(olde.press("Fix", "Delete"))["Orc B"] == 10
    assert healths(olde.press("Undo", "Log", "Export", "Delete", "Delete 1 roll"))["Orc B"] == 5


def test_the_fallen_leave_the_order_and_the_targets_until_they_are_healed(olde):
    hurt(olde, "Orc A", 11)
    assert "Orc A" not in olde.text.replace("· Orc A", "").replace("Orc A:", "")
    assert olde.button("on Orc B").attrs["aria-pressed"] == "true"
    olde.press("Other …", "Orc A").press("Roll Axe", faces=[3, 3, 4])
    assert "Defense 6, down" in olde.text and healths(olde)["Orc A"] == -3
    assert olde.press("Fighters", "Heal Orc A", 5).button("on Orc A, 2/10")


def test_when_a_side_is_down_the_fight_sums_up_and_wounds_outlast_it(olde):
    hurt(hurt(olde.press("Roll Axe", faces=EIGHT_DAMAGE), "Isa", 3), "Orc A", 2)
    assert "Every foe is down" not in olde.text
    hurt(olde, "Orc B", 10)
    assert "Every foe is down It took 1 attack. Brak dealt the most damage, 8. Isa 5/8" in olde.text
    assert healths(olde.press("End the fight")) == {"Brak": 12, "Isa": 5}
    assert "Orc A: 10 → 2, wounded" in olde.press("Log").text


def test_a_failed_check_stuns_until_a_recovery_between_turns(olde):
    olde.press("New turn", faces=[5, 2, 4, 3]).press("Roll Axe", faces=EIGHT_DAMAGE)
    assert "Orc A is stunned" in olde.press("Resist stun, CR 8", faces=[3, 4]).text
    assert "recover" not in olde.text
    olde.press("New turn", faces=[5, 2, 3]).press("Orc A: recover, CR 8", faces=[1, 1])
    assert "recover," not in olde.text
    olde.press("New turn", faces=[5, 2, 3]).press("Orc A: recover", faces=[4, 4, 4])
    assert "Orc A recovers" in olde.text and olde.button("Orc A 4 AP")


def test_a_stun_and_the_attacks_after_it_follow_a_fix_to_the_blow(olde):
    olde.press("Roll Axe", faces=EIGHT_DAMAGE).press("Resist stun", faces=[3, 4])
    olde.press("Roll Axe", faces=[3, 3, 3])
    assert healths(olde)["Orc A"] == 1
    assert "roll 3 is now Clean Miss" in fix(olde, 1, "Fix", "−1", faces=[4, 4])
    assert (healths(olde)["Orc A"], current_fight(olde.state).stunned) == (5, {})
    fix(olde, 1, "Fix", "+1", faces=[])
    assert (healths(olde)["Orc A"], "Orc A: 2 → 1" in olde.text) == (1, True)


def test_the_dying_lose_a_point_each_turn_and_are_dead_after_nine(olde):
    hurt(olde.press("New turn"), "Brak", 15).press(*["New turn"] * 8)
    assert "Brak: −11/12, down, dying" in olde.text
    assert "Brak: −12/12, dead" in olde.press("New turn").text
    assert healths(olde.press("New turn"))["Brak"] == -12
    fix(olde, 1, "Delete")
    assert healths(olde)["Brak"] == 12


def test_a_fix_that_makes_someone_dying_counts_the_turns_since(olde):
    hurt(olde.press("New turn"), "Orc A", 2).press("Brak")
    olde.press("Roll Axe", faces=[3, 4, 7, 7, 5]).press("New turn", "New turn")
    fix(olde, 2, "Fix", "+1")
    assert healths(olde)["Orc A"] == -2


def test_first_aid_stops_the_dying_and_binding_restores_what_the_fight_took(olde):
    hurt(olde.press("New turn"), "Brak", 13).press("Fighters", "Brak", "First aid")
    assert "Brak Healing" not in olde.text
    assert "Brak is still dying" in olde.press("Isa Healing 2d8!−2 against 9", faces=[5, 5]).text
    assert "down, stable" in olde.press("Fix", "+1", "Close").text
    assert healths(olde.press("New turn", "Fighters", "End the fight"))["Brak"] == -1
    olde.press("Fighters", "Brak", "First aid").press("Isa", faces=[6, 6])
    assert "Brak: −1 → 1, wounded" in olde.text
    assert "has been tried" in olde.press("Fighters", "Brak", "First aid").text
    assert "against 12" in olde.text  # on himself


def test_binding_restores_nothing_of_an_earlier_fight(olde):
    hurt(olde, "Brak", 7).press("Fighters", "End the fight")
    olde.now += DAY
    hurt(olde, "Brak", 1).press("Fighters", "Brak", "First aid", "Someone succeeded")
    assert healths(olde)["Brak"] == 5


def test_a_rest_restores_a_point_a_rank_and_earns_no_cp(olde):
    hurt(olde, "Brak", 6).press("Fighters", "Brak", "Rest").press("In comfort", faces=[7, 6])
    assert "Brak: 6 → 9" in olde.text and "Claim" not in olde.text


def test_damage_back_is_rolled_applied_and_follows_the_miss(olde):
    olde.press("Roll Axe", faces=[5, 5, 1, 2])
    assert "Brak: 12 → 9" in olde.press("Damage back", faces=[6]).text
    assert "roll 2 no longer counts" in fix(olde, 1, "Fix", "+1")
    assert healths(olde)["Brak"] == 12
    fix(olde, 1, "Fix", "Prone")
    assert olde.button("Brak, 12/12, Prone")
    olde.press("New turn", faces=[5, 4, 2, 1]).press("Rise, 2 AP")
    assert olde.button("Brak 3 AP, 12/12")


def test_a_player_defends_and_takes_a_hit_in_three_taps():
    player = Tab().press("Fight", "Fighters", "New hero").type("Name", "Brak").type("Armour", 3)
    player.press("Done", "Close").press("Roll Defense", "You are hit", 4)
    assert "after armour Brak: 10 → 6, bruised" in player.text
    player.press("Undo", "You are hit", "Before armour", 7)
    assert "7, less armour 3 Brak: 10 → 6, bruised" in player.text
    player.press("Undo", "You are hit", "Before armour", "But at least 2", 1)
    assert healths(player) == {"Brak": 8}
    assert (
        "Resist stun, CR 7"
        in player.press("Undo", "You are hit", "Before armour", "Past armour", 7).text
    )


@pytest.mark.parametrize(
    ("taps", "left"),
    [((9,), 25), ((3,), 30), (("2 sixes", 3), 28), (("Poison", 9), 21), (("Fire", 9), 30)],
)
def test_a_player_takes_a_spoken_hit_less_the_soak_that_counts(woin, taps, left):
    woin.edit(who(woin, "Sable"), immune="fire")
    woin.press("Fighters", "End the fight", "Menu", "I am the GM", "Close")
    woin.press("DEFENSE 14/18/11/10 You are hit", "Before armour", *taps)
    assert healths(woin) == {"Sable": left}


def test_a_dying_hero_rolls_on_their_turn_and_loses_a_die_to_each_hit(woin):
    woin.edit(
        who(woin, "Sable"),
        stats=tuple(replace(each, value=10) for each in who(woin, "Sable").stats),
    )
    woin.press("Initiative", faces=[3, 3, 3, 3, 6, 6, 6, 1, 1, 1, 1, 1, 2])
    assert "Sable: 30 → −2, dying, 4 dice left" in hurt(woin, "Sable", 32).text
    woin.press("Play on", "Next").press("Roll countdown, 4d6", faces=[6, 1, 2, 5])
    assert "dying, 3 dice left" in woin.text and "Roll countdown" not in woin.text
    assert "dying, 2 dice left" in hurt(woin, "Sable", 15).text
    assert "against 17" in woin.press("Fighters", "Sable", "First aid").text
    assert "down, stable" in woin.press("Someone succeeded").text
    assert "dying, 1 die left" in hurt(woin, "Sable", 1).text
    assert "dead" in woin.press("Fighters", "Sable").press("Roll countdown", faces=[6]).text


def test_a_foe_is_simply_down_and_a_rest_rolls_end_and_offers_luck(woin):
    assert "Goblin A: 20 → 0, down" in hurt(woin, "Goblin A", 20).text
    hurt(woin, "Sable", 9).press("Adjust", "Spend one", "Done", "Fighters", "Sable", "Rest")
    assert "Sable: 21 → 28" in woin.press("Roll END", faces=[3, 4]).text
    assert who(woin.press("Refill LUC"), "Sable").luck_spent == 0


def test_unknown_health_shows_the_damage_and_taking_out_follows_its_card(woin):
    woin.edit(who(woin, "Goblin A"), max_health=0)
    woin.press("Roll Pistol", faces=[4, 4, 4, 4, 4, 5, 5])
    assert ("Goblin A: 3 damage so far" in woin.text, healths(woin)["Goblin A"]) == (True, "")
    assert "3 damage so far, down" in woin.press("Take out").text
    assert woin.press("Fix", "Change target", "Goblin B").button("on Goblin A")


def test_a_table_that_prefers_paper_counts_nothing(olde):
    olde.press("Fighters", "Keep count", "Close").press("Roll Axe", faces=EIGHT_DAMAGE)
    assert "→" not in olde.text and set(healths(olde).values()) == {""}
    assert healths(olde.press("Take out", "Fighters", "Keep count", "Close"))["Orc B"] == 10


def test_wounds_travel_and_a_deleted_hit_is_gone_on_both_phones(olde):
    olde.press("Orc A").press("Roll Club", faces=FIVE_ON_BRAK)
    player = Tab(link_of(olde, "Brak"), now=olde.now).press("Add to this phone")
    assert healths(player) == {"Brak": 7}
    player.open(link_of(olde.press("Fix", "Delete"), "Brak"))
    assert "hit points 7/12, bruised → 12/12, healthy" in player.text
    assert healths(player.press("Update")) == {"Brak": 12}


def test_wounds_that_healed_long_ago_leave_the_ledger_and_do_not_return(olde):
    hurt(olde, "Brak", 4)
    old_backup = olde.backup()
    hurt(olde.press("Fighters", "Heal Brak", 4), "Brak", 3)
    olde.now += 30 * DAY
    olde.press("Fighters", "End the fight")
    for tab in (olde, olde.restore(old_backup)):
        assert (
            sum(bool(line.health) for line in who(tab, "Brak").ledger),
            healths(tab)["Brak"],
        ) == (1, 9)


def test_a_heros_log_includes_attacks_on_them(olde):
    olde.press("Roll Axe", "Orc A", "on Isa", "Roll Club", "Log")
    olde.do(filter_by_character, who(olde, "Isa").id)
    assert ("#2" in olde.text, "#1" in olde.text) == (True, False)


def test_a_hero_who_arrives_in_mid_fight_does_not_change_whose_go_it_is(olde):
    player = Tab(link_of(olde, "Brak"), now=olde.now).press("Add to this phone", "Fight")
    olde.press("Orc A").open(link_of(hurt(player, "Brak", 6), "Brak"))
    assert (healths(olde.press("Update"))["Brak"], olde.state.character.name) == (6, "Orc A")


def test_a_stun_check_is_owed_until_it_is_made_and_says_when_it_no_longer_counts(olde):
    olde.press("Roll Axe", faces=EIGHT_DAMAGE).press("New turn")
    assert "Orc A is stunned" in olde.press("Orc A: resist stun, CR 8", faces=[1, 1]).text
    fix(olde, 1, "Fix", "Change target", "Orc B")
    assert "no longer counts" in olde.text and olde.button("Orc B: resist stun")
    olde.press("Fighters", "Orc B", "They resisted", "Back", "Close")
    assert "resist stun," not in olde.text


def test_a_player_who_is_down_makes_no_defense_roll(olde):
    player = Tab(link_of(olde, "Brak"), now=olde.now).press("Add to this phone", "Fight")
    hurt(player, "Brak", 13)
    assert "Defense" not in player.text and "Brak: 12 → −1, down, dying" in player.text
    assert healths(player.press("Hit on CR 6 You are hit", 2)) == {"Brak": -3}


def test_a_spoken_number_can_be_fixed_and_later_cards_follow(olde):
    hurt(olde, "Orc A", 1).press("Roll Axe", faces=EIGHT_DAMAGE)
    fix(olde, 1, "Change the number", 2)
    assert "Orc A: 8 → 0, down" in olde.text


def test_a_fix_charges_nobody_else_for_turns_that_were_not_counted(olde):
    hurt(hurt(olde.press("New turn"), "Isa", 1), "Brak", 13).press(
        "Fighters", "Keep count", "Close"
    )
    olde.press("New turn", "New turn", "Fighters", "Keep count", "Close")
    fix(olde, 1, "Change the number", 2)
    assert healths(olde)["Brak"] == -1


def test_a_fix_that_is_undone_after_a_backup_can_be_made_again(olde):
    hurt(olde.press("New turn"), "Brak", 2).press(*["New turn"] * 3)
    for _ in range(2):
        fix(olde, 1, "Change the number", 13)
        assert healths(olde)["Brak"] == -4
        olde.backup()
        assert healths(olde.press("Undo"))["Brak"] == 10


def test_health_that_was_set_stays_so_after_an_earlier_fix(olde):
    hurt(olde, "Brak", 3).press("Fighters", "Brak", "Set", 5)
    fix(olde, 1, "Change the number", 8)
    assert healths(olde)["Brak"] == 5


def test_a_counted_hit_moves_with_its_damage_while_counting_is_off(olde):
    olde.press("Roll Axe", faces=EIGHT_DAMAGE).press("Fighters", "Keep count", "Close")
    assert "Resist" not in olde.text
    olde.press("Fix", "Change target", "Orc B", "Fighters", "Keep count", "Close")
    assert (healths(olde)["Orc A"], healths(olde)["Orc B"]) == (10, 2)


def test_a_backup_does_not_end_a_fight_that_undo_brought_back(olde):
    backup = olde.press("New turn", "Fighters", "End the fight").backup()
    assert healths(hurt(olde.press("Undo"), "Orc B", 3).restore(backup))["Orc B"] == 7


def test_fixing_a_spoken_hit_takes_off_soak_again(woin):
    woin.press("Fighters", "Sable", "Hit, less armour", 19).press("Fix", "Change the number", 9)
    assert "9, less SOAK 4 Sable: 30 → 25" in woin.text


def test_after_playing_on_the_other_side_going_down_is_announced(woin):
    hurt(woin, "Sable", 30).press("Play on", "Fighters", "Heal Sable", 5)
    for letter in "ABC":
        hurt(woin, f"Goblin {letter}", 20)
    assert "Every foe is down" in woin.text


def test_the_card_that_fells_a_hero_offers_aid_to_that_hero(olde):
    hurt(hurt(hurt(olde, "Orc B", 9), "Brak", 13), "Isa", 9)
    assert olde.button("Isa: first aid")


def test_set_says_a_figure_even_after_the_fight_has_ended(olde):
    hurt(olde, "Brak", 5).press("Fighters", "Brak", "Set", 4, "Fighters", "End the fight")
    assert "later rolls keep their outcomes" in olde.press("Log", "#1").text
    assert "Brak stays at 4/12" in olde.press("Delete").text
    assert ("Brak: 12 → 4" in olde.text, healths(olde)["Brak"]) == (True, 4)


def test_the_cards_of_a_foe_who_has_gone_follow_a_correction(olde):
    hurt(hurt(olde.press("New turn"), "Orc A", 4), "Orc A", 7).press("New turn")
    hurt(olde, "Orc A", 1).press("Fighters", "End the fight", "Log")
    assert "Orc A: −2 → −3" in olde.text
    olde.press("#1", "Change the number", 5)
    assert "Orc A: 5 → −2" in olde.text and "Orc A: −3 → −4" in olde.text
    olde.press("#1", "Delete")
    assert "Orc A: 10 → 3" in olde.text and "Orc A: 3 → 2" in olde.text
    assert "Orc A: −2 → −3" in olde.press("Undo", "Undo").text


def test_undo_in_another_tab_regrades_what_was_rolled_meanwhile(olde):
    olde.press("Roll Axe", faces=[5, 4, 3, 3]).press("Fix", "Delete")  # Brak stumbles
    other = Tab(store=olde.store, now=olde.now).press("Orc A")
    assert "Miss" in other.press("Roll Club", faces=[3, 3, 2, 3]).text
    assert "roll 2 is now Hit" in olde.press("Undo", faces=[6]).text
    assert (healths(olde)["Brak"], "Brak: 12 → 9" in olde.text) == (9, True)


@pytest.mark.parametrize("receiver", ["fixed", "played on"])
def test_a_merge_carries_one_phones_fix_on_to_the_others_later_rolls(olde, receiver):
    olde.press("Roll Axe", faces=[5, 4, 3, 3])  # Brak stumbles
    other = Tab(now=olde.now).restore(olde.backup()).press("Fight", "Orc A")
    other.press("Roll Club", faces=[3, 3, 2, 3, 6])
    olde.press("Fix", "+1", "+1", "+1", "Close")
    one, two = (olde, other) if receiver == "fixed" else (other, olde)
    assert "roll 2 is now Miss" in one.restore(two.backup()).text
    assert healths(one)["Brak"] == healths(two.restore(one.backup()))["Brak"] == 12


@pytest.mark.parametrize("clock", [120_000, -120_000, DAY])
def test_a_new_entry_comes_after_those_of_a_phone_with_another_clock(olde, clock):
    player = Tab(link_of(olde, "Brak"), now=olde.now + clock).press("Add to this phone", "Fight")
    hurt(player, "Brak", 4).press("Fighters", "Brak", "Set", 12)
    olde.open(link_of(player, "Brak"))
    assert "Brak: 12 → 8" in hurt(olde.press("Done"), "Brak", 4).text
    olde.press("Orc A").press("Roll Club", faces=FIVE_ON_BRAK)
    assert ("Brak: 8 → 3" in olde.text, healths(olde)["Brak"]) == (True, 3)


def test_with_the_clock_put_back_the_dying_still_lose_points(olde):
    olde.press("New turn").now += DAY
    hurt(olde, "Brak", 13).press("Log", "Export", "Delete", "Delete 1 roll", "Fight").now -= 2 * DAY
    assert healths(olde.press("New turn", "New turn"))["Brak"] == -3
    assert "Brak: −3 → 2" in olde.press("Fighters", "Heal Brak", 5, "Log").text


@pytest.mark.parametrize("is_ended", [False, True])
@pytest.mark.parametrize(("second", "restored"), [(1, 1), (3, 2)])
def test_binding_restores_what_the_fight_after_a_rest_took(olde, is_ended, second, restored):
    hurt(olde, "Brak", 9).press(*(["Fighters", "End the fight"] if is_ended else []))
    olde.press("Fighters", "Brak", "Rest").press("In comfort", faces=[7, 6])
    hurt(olde, "Brak", second).press(*(["Fighters", "End the fight"] if is_ended else []))
    olde.press("Fighters", "Brak", "First aid", "Someone succeeded")
    assert healths(olde)["Brak"] == 6 - second + restored


def test_binding_restores_nothing_of_a_trap_before_the_fight(olde):
    hurt(olde.press("Fighters", "End the fight"), "Brak", 7).press("New turn")
    hurt(olde, "Brak", 1).press("Fighters", "End the fight")
    assert healths(olde.press("Fighters", "Brak", "First aid", "Someone succeeded"))["Brak"] == 5


def test_the_hit_points_field_starts_from_what_the_stats_give(olde):
    hurt(olde, "Brak", 5).press("Fighters", "Brak", "Edit")
    assert olde.shows("Hit points") == ("12",)
    assert (olde.press("Raise Hit points").shows("Hit points"), healths(olde)["Brak"]) == (
        ("13",),
        8,
    )
    assert olde.press("Lower Hit points", "Raise Brawn").shows("Hit points") == ("13",)


@pytest.mark.parametrize(
    ("left", "maximum", "now"),
    [(7, 10, 5), (1, 10, 1), (-9, 8, -7), (-1, 20, 0), (-12, 14, -14), (-12, 8, -16), (7, 14, 9)],
)
def test_a_new_maximum_keeps_the_damage_but_fells_kills_and_wakes_nobody(olde, left, maximum, now):
    hurt(olde, "Brak", 12 - left).edit(who(olde, "Brak"), max_health=maximum)
    assert healths(olde)["Brak"] == now
    assert f"Brak: {now} → {now - 1}".replace("-", "−") in hurt(olde, "Brak", 1).text
    assert f"Brak: 12 → {left}".replace("-", "−") in olde.press("Log").text


def test_lowering_brawn_or_a_creatures_health_brings_nobody_down(olde, woin):
    hurt(olde, "Brak", 11).press("Fighters", "Brak", "Edit", "Lower Brawn")
    hurt(woin, "Goblin A", 15).press("Fighters", "Goblin A", "Edit", "Edit every").type(
        "HEALTH", 12
    )
    assert (healths(olde)["Brak"], healths(woin)["Goblin A"], healths(woin)["Goblin B"]) == (
        1,
        1,
        12,
    )
