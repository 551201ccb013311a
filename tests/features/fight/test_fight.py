"""A fight leaves no sum to the table."""

import pytest

from aplomb.features.fight.state import current_fight, fighters_in_order
from aplomb.features.log.export import as_csv
from aplomb.games import cards
from aplomb.model.attempts import DamageFormula
from aplomb.store import log
from tests.fights import who
from tests.tabletop import Tab, walk, words


def card(tab):
    (found,) = [each for each in walk(tab.layer) if "data-card" in each.attrs]
    return found


def dealt(tab):
    return card(tab).attrs["data-outcome"], card(tab).attrs.get("data-damage")


def rule(tab):
    return cards.read(current_fight(tab.state).latest_roll).damage_result.working


def order(tab):
    return [each.name for each in fighters_in_order(tab.state)]


def test_one_tap_rolls_defence_attack_and_damage_and_fix_keeps_the_dice(olde):
    olde.press("Roll Axe", faces=[3, 4, 9, 2, 7, 5])
    assert (dealt(olde), rule(olde)) == (("legendary-hit", "14"), "twice 8, less armour 2")
    assert "Brak ’s Axe on Orc A" in words([card(olde)])
    olde.press("Fix")
    for steps, damage, said in (
        (1, "8", "top face 8 +2, less armour 2"),
        (3, "5", "5 +2, less armour 2"),
        (3, "3", "5, less armour 2"),
    ):
        olde.press(*["−1"] * steps, faces=[])
        assert (f"{damage} damage" in olde.text, rule(olde)) == (True, said)
    assert dealt(olde.press("−1", "−1", "−1", "Close")) == ("miss", None)
    assert dealt(olde.press("Fix").press("+1", faces=[]).press("Close")) == ("hit", "3")
    assert len(log.keys(olde.state.records)) == 1
    assert as_csv(log.newest_first(olde.state.records)).endswith(",Orc A,3\r\n")


def test_a_miss_throws_no_damage_until_a_fix_makes_it_a_hit(olde):
    olde.press("Roll Axe", faces=[3, 4, 4, 4])
    assert "Miss 0 damage" in olde.text
    assert dealt(olde.press("Fix").press("+1", faces=[6]).press("Close")) == ("hit", "4")


@pytest.mark.parametrize(
    ("attack", "damage", "said"),
    [
        ([2, 2], "0", "1, less armour 2"),
        ([3, 4], "2", "1, less armour 2, but at least 2"),
        ([5, 5], "2", "1, past armour, but at least 2"),
        ([7, 6], "4", "top face 4, past armour"),
    ],
)
def test_a_finesse_weapon(olde, attack, damage, said):
    olde.press("Isa").press("Roll Dagger", faces=[1, 1, *attack, 1])
    assert (dealt(olde)[1], rule(olde)) == (damage, said)


def test_a_fist_on_a_stunned_target(olde):
    olde.press("Adjust", "Orc A is stunned", "Done").press("Roll Fist", faces=[4, 4, 7])
    assert (dealt(olde), rule(olde)) == (("hit", "2"), "half of 7 is 4, less armour 2")
    assert "Defense 6, stunned" in olde.text


def test_cp_go_to_the_hero_on_either_side_and_never_to_a_foe(olde):
    olde.press("Orc A", "on Isa").press("Roll Club", faces=[1, 1, 4, 5, 3])
    olde.press("Claim 1 CP for Isa")
    assert (who(olde, "Isa").points, who(olde, "Orc A").points) == (1, 0)
    assert (
        "Claim" not in olde.press("Other …", "Orc B").press("Roll Club", faces=[1, 1, 6, 6, 3]).text
    )
    assert "Claim" not in olde.press("Roll", "Easy").press("Roll Brawn", faces=[7, 6, 6]).text


def test_action_points_sort_everyone_with_surprise_in_the_first_turn_only(olde):
    olde.press("Surprise", "Orc B", "Done").press("New turn", faces=[6, 1, 7, 2])
    assert (order(olde), olde.state.character.name) == (["Isa", "Brak", "Orc A", "Orc B"], "Isa")
    assert "Orc B 1 AP, 10/10" in [each.attrs.get("aria-label") for each in walk(olde.layer)]
    olde.press("New turn", faces=[1, 2, 4, 4, 1, 5])
    assert order(olde.reloaded()) == ["Orc B", "Orc A", "Brak", "Isa"]
    assert order(olde.press("Undo new turn"))[0] == "Isa"


def test_initiative_is_rolled_once_and_a_latecomer_joins_it(woin):
    woin.press("Initiative", faces=[2, 2, 2, *[1, 1, 4], *[6, 6, 6], *[1, 1, 1]])
    assert order(woin) == ["Goblin B", "Sable", "Goblin A", "Goblin C"]
    woin.press("New round", faces=[]).press("Fighters", "Creatures", "Goblin")
    assert order(woin.press(1, faces=[3, 3, 3]).press("Close"))[:2] == ["Goblin B", "Goblin D"]
    assert "Round 2" in woin.text
    assert order(woin.press("Change", "Sable Initiative", 30))[0] == "Sable"


def test_each_fighter_remembers_their_target_and_what_they_keep(woin):
    woin.press(
        "on Goblin C", "Adjust", "Cover", "Done", "Goblin A", "+1", "+1", "Adjust", "Keep for", "−1"
    )
    for count in (6, 7):
        woin.press("Roll Crossbow")
        assert len(card(woin).attrs["data-throws"].split()) == count
        assert card(woin).attrs["data-target"] == "18"
    woin = woin.reloaded().press(
        "Adjust", "Clear", "Done", "Sable", "Roll", "Routine", "Roll AGI", "Fight"
    )
    woin.press("Roll Pistol", faces=[1, 1, 1])
    assert "on Goblin C" in words([card(woin)])
    assert "−2 dice (cover)" in woin.text


def test_power_soak_and_sixes(woin):
    woin.press("Power").press("Roll Pistol", faces=[4, 4, 4, 3, 6, 1, 5])
    assert (dealt(woin), rule(woin)) == (("hit", "5"), "+2 = 14, less SOAK 9")
    woin.press("Roll Pistol", faces=[3, 3, 3, 3, 3, 6, 1])
    assert (dealt(woin)[1], rule(woin)) == ("1", "+2 = 9, less SOAK 9, but 1 six gets through")
    assert dealt(woin.press("Roll Pistol", faces=[1] * 5)) == ("miss", None)
    assert "Power 0" in woin.press(*["Power"] * 5).text
    assert (
        "cannot spend 6" in woin.press("Adjust").type("Power", 6).press("Done", "Roll Pistol").alert
    )


def test_a_critical_names_its_condition_and_adds_no_damage(woin):
    woin.press("Roll Pistol", faces=[6, 6, 6, 1, 1, 5, 4, 5])
    assert (dealt(woin), "Slowed (d6: 5)" in woin.text) == (("critical-hit", "2"), True)
    woin.press("Goblin A").press("Roll Crossbow", faces=[6, 6, 6, 1, 1, 1, 1, 1])
    assert "the GM picks a condition" in woin.text


def test_luck_on_damage_and_against_it_is_spent_only_on_a_hit(woin):
    woin.press("Adjust", "Raise LUC on damage", "Done").press("Roll Pistol", faces=[1] * 5)
    assert who(woin, "Sable").luck_spent == 0
    woin.press("Adjust", "Raise LUC on damage", "Done")
    woin.press("Roll Pistol", faces=[4, 4, 4, 4, 4, 5, 4, 6, 2])
    assert (dealt(woin)[1], who(woin, "Sable").luck_spent) == ("10", 1)
    woin.press("Goblin A").press("Roll Crossbow", faces=[4] * 8).press("LUC")
    woin.press("Raise Take off it", faces=[5]).press("Lower Take off it")
    woin.press("Raise Take off it", faces=[]).press("Done")
    assert (dealt(woin)[1], who(woin, "Sable").luck_spent) == ("3", 2)
    assert who(woin.press("Fix", "Delete"), "Sable").luck_spent == 1


def test_real_dice_from_the_defence_to_the_damage(olde):
    olde.press("Real dice", 7, "Axe", 13).press(5, faces=[])
    assert (dealt(olde), card(olde).attrs["data-target"]) == (("solid-hit", "5"), "9")
    assert dealt(olde.press("Fix", "Damage dice", 8))[1] == "8"
    olde.press("Real dice", 7, 9, "Close")
    assert dealt(olde.press("Enter damage").press("Roll it here", faces=[4])) == ("hit", "2")


def test_with_no_character_a_spoken_number_gives_damage_before_armour():
    tab = Tab().press("Fight", "Weapon", "Finesse", "d8", "Done", "To beat", 9)
    for faces, said in (([5, 4, 3], "3 before armour"), ([7, 5, 1], "but at least 2")):
        assert said in tab.press("Roll stat 8", faces=faces).text
    assert "2 damage" in tab.press("Armour", 3).text
    assert "5, past armour" in tab.press("Roll stat 9", faces=[8, 7, 5]).text
    tab.press("Or Defend").press("Roll stat 6", faces=[2, 3]).press("Add their attack", 5)
    assert "You are hit" in tab.text
    tab.press("To beat", "Not known yet").press("Roll stat 8", faces=[5, 5, 6])
    assert dealt(tab.press("Add their Defense").press(10, faces=[])) == ("hit", "6")


def test_under_a_released_attack_link_a_weapon_attacks_and_a_stat_checks(olde):
    olde.open("#kind=attack&cr=4")
    assert dealt(olde.press("Roll Axe", faces=[8, 7, 1])) == ("legendary-hit", "16")
    assert olde.press("Roll Nerve", faces=[1, 2]).result == ("Reaches Trivial", 3)
    olde.open("#kind=defend")
    assert olde.press("Roll Defense", faces=[1, 2]).result == ("Defense", 4)


def test_a_weapon_under_a_check_never_fails_forward(woin):
    woin.press("Roll", "Pool").press("Roll Pistol", faces=[1] * 7).press("Add their DEFENSE", 9)
    assert woin.result == ("Miss", 5)


def test_foes_stay_out_of_the_players_lists_and_can_leave_and_return(olde):
    assert "Orc" not in olde.press("Roll", "Brak", "Change character").text
    assert "Orc" not in olde.press("Party check").text
    olde.press("Back", "Back", "Close", "Fight").press("Roll Axe", faces=[1, 1, 8, 8, 5])
    assert "on Orc B" in words([card(olde.press("Roll Axe"))])
    assert order(olde.press("Fighters", "End the fight")) == ["Brak", "Isa"]
    assert len(order(olde.press("Undo"))) == 4


def test_a_fight_holds_forty(olde):
    olde.press("Fighters", "Creatures", "Orc", 36, "Creatures", "Orc", 1)
    assert ("to 40, not 41" in olde.alert, len(set(order(olde)))) == (True, 40)


def test_an_effect_roll_explodes(olde):
    olde.press("Other rolls", "Effect roll").press("Savvy effect 2d5!", faces=[5, 5, 1, 2])
    assert "Savvy effect 2d5! 5 5 1 2 13" in olde.text


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Crossbow 5d6, 3d6", ("Crossbow", 5, DamageFormula(3), "ranged", "")),
        (
            "Bite: 4D6 (2d6 − 1 Piercing damage)",
            ("Bite", 4, DamageFormula(2, 6, -1), "melee", "piercing"),
        ),
        ("Roar 4d6 mental", ("Roar", 4, None, "mental", "")),
    ],
)
def test_an_attack_as_printed(woin, text, read):
    woin.press("Fighters", "Goblin A", "Edit").type("An attack", text, enter=True)
    got = who(woin, "Goblin A").rolls[-1]
    assert (got.name, got.printed_dice, got.damage, got.defence_name, got.damage_type) == read


@pytest.mark.parametrize(
    "text", ["Claw", "Claw 4d6, 2d8", "Claw 4d6+1", "Claw 61d6", "Claw 4d6 2d6*2"]
)
def test_an_attack_that_cannot_be_read_is_refused(woin, text):
    woin.press("Fighters", "Goblin A", "Edit").type("An attack", text, enter=True)
    assert (len(woin.shows("An attack")), len(who(woin, "Goblin A").rolls)) == (2, 1)


def test_an_attack_that_is_typed_and_not_added_is_kept_or_said_to_be_lost(woin):
    woin.press("Fighters", "Goblin A", "Edit").type("An attack", "Club 4d6, 2d6").press("Done")
    assert len(who(woin, "Goblin A").rolls) == 2
    assert "no dice to hit with" in woin.press("Edit").type("An attack", "Claw").press("Done").alert


def test_a_stumble_costs_two_defense_until_the_turn_ends(olde):
    olde.press("New turn", "Brak").press("Roll Axe", faces=[3, 4, 2, 3])
    olde.press("Orc A", "on Brak, stumbled").press("Roll Club", faces=[3, 3, 2, 2])
    assert card(olde).attrs["data-target"] == "5"
    assert "stumbled" not in olde.press("New turn", "Orc A").text


def test_a_foe_with_numbers_missing_holds_nobody_up_and_learns_them(woin):
    woin.press("Fighters", "New foe").type("Name", "Thug").press("Done", "Close", "Initiative")
    assert (order(woin)[-1], "Thug" in woin.state.notice.text) == ("Thug", True)
    woin.press("Sable", "on Thug", "Roll Pistol", "Add their DEFENSE", 10)
    assert woin.state.notice.text == "Thug’s ranged DEFENSE is 10 until this fight ends."
    woin.press("Roll Pistol")
    assert (card(woin).attrs["data-target"], who(woin, "Thug").defences) == ("10", ())
    woin.press("Undo", "Fix", "Change target", 14, "Roll Pistol")
    assert card(woin).attrs["data-target"] == "14"
    assert "Add their DEFENSE" in woin.press("Undo", "Fix", "Delete", "Roll Pistol").text


def test_real_dice_ask_for_no_die_that_does_not_count(olde):
    assert dealt(olde.press("Real dice", 2, 14)) == ("legendary-hit", "14")


def test_an_attack_links_number_comes_into_the_fight():
    assert dealt(
        Tab("#kind=attack&cr=12").press("Fight").press("Roll stat 8", faces=[6, 6, 3])
    ) == ("hit", "3")


CLEAN_MISS = [3, 4, 2, 3]  # against an orc's Defense of 9


def stumbled(tab):
    state = current_fight(tab.state)
    return [each.name for each in fighters_in_order(tab.state) if state.stumble(each.id)]


def test_a_stumble_counts_before_the_first_turn_and_on_the_fighters_own_defense(olde):
    assert stumbled(olde.press("Roll Axe", faces=CLEAN_MISS)) == ["Brak"]
    olde.press("Other …", "Not known yet").press("Roll Defense", faces=[3, 3])
    assert card(olde).attrs["data-total"] == "5"
    olde.open("#kind=defend")
    assert olde.press("Roll Defense", faces=[3, 3]).result == ("Defense", 5)


def test_a_stumble_with_nobody_to_apply_it_to_is_left_to_the_gm():
    tab = Tab().press("Fight", "To beat", 9).press("Roll stat 8", faces=[2, 3])
    assert "(left to the GM)" in tab.text


def test_a_second_fight_never_gets_the_first_ones_order(olde):
    olde.press("New turn", "New turn", "Fighters", "End the fight")
    assert "Turn" not in olde.press("New turn", "Undo new turn").text


def test_defend_stays_on_and_takes_only_its_own_adjustment():
    tab = Tab().press("Fight", "+1", "+1", "Adjust", "Keep for", "Or Defend", "−1")
    for total in (5, 6):
        assert f"Defense Total {total}" in tab.press("Roll stat 6", faces=[3, 3]).text


def test_after_a_look_at_an_empty_fight_odds_shows_the_check(olde):
    assert "to succeed" in Tab("#cr=12").press("Fight", "Odds").text
    assert "to hit" in olde.press("Odds").text
    assert "to succeed" in olde.press("The check").text


@pytest.mark.parametrize(
    ("link", "name"), [("#kind=attack&cr=9", "Undo attack"), ("#kind=defend", "Undo Defense")]
)
def test_undo_names_a_bare_numbers_roll_by_its_kind(link, name):
    assert name in Tab(link).press("Roll stat 6").text


def test_the_odds_go_back_to_the_attack_for_the_next_fighter(olde):
    assert "to succeed" in olde.press("Odds", "The check").text
    assert "Dagger on Orc A 52% to hit" in olde.press("Isa", "Odds").text


def test_ending_a_fight_clears_plain_dice_from_beneath_the_card(olde):
    olde.press("Other rolls", "Damage").press("Roll 1d6", faces=[4])
    assert "#1" in olde.text
    assert "#1" not in olde.press("Fight", "Fighters", "End the fight").text
