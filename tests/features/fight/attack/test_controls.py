"""Setting up an attack: its target, its adjustments, its weapon and its LUC."""

from tests.features.fight.health.test_health import hurt
from tests.features.fight.order.test_turns import in_order, tag
from tests.reading import reading, sheet, undo_names
from tests.tabletop import Tab


def test_the_controls_offer_each_opponent_and_each_weapon(olde, woin):
    assert reading(olde, "controls") == (
        "{Next attack: {Target: [on Orc A 10/10 | on Orc A, 10/10](chosen, foe) "
        "[Orc B 10/10 | on Orc B, 10/10](foe) [Other …]} [−1: take off a point] [Adjust +0] "
        "[+1: add a point] [Axe 2d9! 57% | Roll Axe 2d9!, 57%] "
        "[Fist 2d9!−2 44% | Roll Fist 2d9!−2, 44%] [Other rolls] [Real dice]}"
    )
    assert reading(woin, "controls") == (
        "{Next attack: {Target: [on Goblin A 20/20 | on Goblin A, 20/20](chosen, foe) "
        "[Goblin B 20/20 | on Goblin B, 20/20](foe) [Goblin C 20/20 | on Goblin C, 20/20](foe) "
        "[Other …]} [−1: take off a die] [Adjust +0] [+1: add a die] [Power 0] "
        "[LUC 3 left](lucky) [Pistol 5d6 78% | Roll Pistol 5d6, 78%] [Other rolls] [Real dice]}"
    )


def test_with_no_character_the_controls_offer_a_number_a_defense_and_any_weapon():
    tab = Tab().press("Fight")
    assert reading(tab, "targets") == "{Target: [To beat …](chosen) [Or Defend]}"
    assert reading(tab, "tools") == "[1d6 Brawn | Weapon: 1d6 Brawn] [Real dice]"
    assert reading(tab.press("Or Defend"), "targets") == "{Target: [To beat …] [Or Defend](chosen)}"


def test_the_last_three_numbers_to_beat_keep_their_buttons():
    tab = Tab().press("Fight")
    for number in (5, 7, 9, 7, 11):
        tab.press("To beat", number)
    assert (
        reading(tab, "targets")
        == "{Target: [Defense 7] [Defense 9] [Defense 11](chosen) [To beat …] [Or Defend]}"
    )
    assert tab.press("Defense 7").press("Roll stat 8", faces=[1, 2]).read.target == 7
    assert (
        reading(tab.press("To beat", "Not known yet"), "targets")
        == "{Target: [Defense 7] [Defense 9] [Defense 11] [To beat …](chosen) [Or Defend]}"
    )


def test_an_ally_or_a_number_can_be_the_target_in_place_of_a_foe(olde):
    olde.press("Other …")
    assert sheet(olde) == (
        "Someone else, or a Defense: {On: [Isa]} [1…40] Another number <> [Set] "
        "[Not known yet: I roll first]"
    )
    assert reading(olde.press("Isa"), "targets") == (
        "{Target: [Orc A 10/10 | on Orc A, 10/10](foe) [Orc B 10/10 | on Orc B, 10/10](foe) "
        "[on Isa 8/8 | on Isa, 8/8](chosen) [Other …]}"
    )
    assert reading(olde.press("Other …", 11), "targets") == (
        "{Target: [Orc A 10/10 | on Orc A, 10/10](foe) [Orc B 10/10 | on Orc B, 10/10](foe) "
        "[To beat 11](chosen)}"
    )
    assert olde.press("Roll Axe", faces=[4, 5]).press("Roll Axe", faces=[4, 5]).read.target == 11


def test_a_targets_button_shows_the_first_of_their_troubles(woin):
    tag(tag(woin, "Goblin A", "Slowed", "Slowed"), "Goblin B", "Blind", "Deaf")
    assert reading(woin, "targets") == (
        "{Target: [on Goblin A Slowed 20/20 | on Goblin A, Slowed (severe), 20/20](chosen, foe) "
        "[Goblin B Blind… 20/20 | on Goblin B, Blind, Deaf, 20/20](foe) "
        "[Goblin C 20/20 | on Goblin C, 20/20](foe) [Other …]}"
    )


def test_a_player_alone_sees_what_hits_them(olde, woin):
    for tab in (olde, woin):
        tab.press("Menu", "I am the GM", "Close")
    woin.press("Fighters", "End the fight")
    assert (
        reading(woin, "targets")
        == "{Target: [To beat …](chosen) [DEFENSE 14/18/11/10 You are hit]}"
    )
    olde.press("Fighters", "End the fight", "Fighters", "Brak", "Stunned", "Back", "Close")
    assert reading(olde, "targets") == "{Target: [To beat …](chosen) [Hit on CR 6 You are hit]}"


def test_the_adjustments_of_each_game(olde, woin):
    assert sheet(olde.press("Adjust")) == (
        "Brak’s attack: [Partial sight −3] [Minimal sight −6] [Range doubled −3] Anything else "
        "points [Lower Anything else] <0> [Raise Anything else] "
        "[Orc A is stunned Hit on CR 6, and no AP, until they recover.] [Done](primary)"
    )
    assert sheet(woin.press("Adjust")) == (
        "Sable’s attack: [Cover −2] [Darkness −2] [Into a melee −2] [Range −1] "
        "[Higher ground +1] [Flank +1] [Crossfire +1] [Prone, in melee +2] [Prone, at range −1] "
        "Anything else dice [Lower Anything else] <0> [Raise Anything else] Power each die spent "
        "adds 1d6 damage [Lower Power] <0> [Raise Power] LUC on the attack 3 left in the pool "
        "[Lower LUC on the attack] <0> [Raise LUC on the attack](lucky) LUC on damage spent only "
        "on a hit [Lower LUC on damage] <0> [Raise LUC on damage](lucky) "
        "[Give one back](disabled) [Spend one] [Refill LUC](disabled) [Done](primary)"
    )


def test_adjustments_that_are_kept_are_listed_until_they_are_cleared(woin):
    woin.press("Adjust", "Cover", "Raise Anything else", "Raise Power", "Keep for every attack")
    assert undo_names(woin) == ("Undo keep", "Undo keeping the adjustment")
    assert reading(woin, "adjustments") == (
        "[−1: take off a die] [Cover · kept −1 | Adjust Cover kept −1](chosen) [+1: add a die] "
        "[Power 1](chosen) [LUC 3 left](lucky)"
    )
    assert "Kept for every attack: Cover −2, +1 die, power 1 [Clear]" in sheet(woin.press("Adjust"))
    assert undo_names(woin.press("Clear")) == ("Undo clear", "Undo clearing the adjustment")
    assert "Kept" not in woin.text


def test_a_position_that_was_kept_comes_off_with_one_more_tap(woin):
    woin.press("Adjust", "Cover", "Keep for every attack", "Adjust", "Cover", "Done")
    assert woin.button("Adjust +0")


def test_luck_goes_round_to_none_once_it_is_all_set_aside(woin):
    woin.press("Adjust", "Raise LUC on damage", "Done", "LUC")
    assert (
        reading(woin, "adjustments")
        == "[−1: take off a die] [Adjust +0] [+1: add a die] [Power 0] [LUC 2 of 3](chosen)(lucky)"
    )
    assert (
        reading(woin.press("LUC"), "adjustments")
        == "[−1: take off a die] [Adjust +0] [+1: add a die] [Power 0] [LUC 3 of 3](chosen)(lucky)"
    )
    assert woin.press("Adjust", "Raise LUC on the attack").alert
    assert woin.press("Done", "LUC").button("LUC 1 of 3")


def test_move_and_pass_follow_the_ap_that_are_left(olde):
    olde.press("New turn", faces=[1, 2, 1, 1, 3, 2, 1])
    assert (
        reading(olde, "adjustments")
        == "[−1: take off a point] [Adjust +0] [+1: add a point] [Move free] [Pass]"
    )
    olde.press("Move", "Move", "Move")
    assert (
        reading(olde, "adjustments")
        == "[−1: take off a point] [Adjust +0] [+1: add a point] [Move](disabled) [Next]"
    )
    assert undo_names(olde) == ("Undo move", "Undo move")


def test_the_plain_buttons_attack_with_the_weapon_that_is_chosen():
    tab = Tab().press("Fight", "Weapon", "Finesse", "d10")
    assert sheet(tab) == (
        "Weapon: For the plain roll buttons. A character’s own weapons are one tap each. {Rolled "
        "with: [Brawn] [Finesse](chosen)} Damage {Damage dice: [d3] [d4] [d6] [d8] [d10](chosen) "
        "[d12]} Plus [Lower Plus] <0> [Raise Plus] [Other rolls] [Done](primary)"
    )
    assert tab.press("Done").button("Weapon: 1d10 Finesse")
    assert sheet(tab.press("Adjust")).startswith("The next attack: ")


def test_a_target_who_goes_down_gives_way_to_the_next_opponent(woin):
    in_order(woin).press("on Goblin B").press("Roll Pistol", faces=[1] * 5)
    assert "(chosen, foe) [Goblin C" in reading(hurt(woin, "Goblin B", 20), "targets")


def test_a_defense_roll_uses_up_only_its_own_adjustment(olde):
    olde.press("Other …", "Not known yet", "+1", "Adjust", "Partial sight", "Done")
    olde.press("Roll Defense", faces=[3, 3])
    assert (olde.read.total, reading(olde, "adjustments")) == (
        8,
        "[−1: take off a point] [Partial sight −3 | Adjust Partial sight −3](chosen) "
        "[+1: add a point]",
    )
    assert undo_names(olde) == ("Undo Defense", "Undo Brak’s Defense, roll 1")
