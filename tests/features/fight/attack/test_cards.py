"""What an attack's card says, and the sheets that finish or correct it."""

from tests.features.fight.health.test_health import EIGHT_DAMAGE
from tests.features.fight.order.test_turns import SLOWED
from tests.features.fight.test_fight import card
from tests.fights import healths, who
from tests.reading import notice, reading, sheet, undo_names
from tests.tabletop import Tab

HIT = [4, 4, 4, 4, 4, 5, 5]  # with Sable's pistol on a goblin, for 3 damage


def test_a_hit_shows_its_damage_its_dice_and_what_is_called_for_next(olde):
    olde.press("Roll Axe", faces=EIGHT_DAMAGE)
    assert reading(olde, "stage") == (
        "{Roll 1: #1 · Brak ’s Axe on Orc A Critical Hit 8 damage Orc A: 10 → 2, wounded 8 7 = "
        "15 against 3 4 +2 = 9 top face 8 +2, less armour 2} [Resist stun, CR 8](primary) "
        "[Claim 1 CP] [Fix]"
    )
    assert (card(olde).attrs["data-tier"], card(olde).attrs["data-damage"]) == ("3", "8")
    assert undo_names(olde) == ("Undo attack", "Undo Brak’s attack, roll 1")
    assert sheet(olde.press("Fix")) == (
        "Fix roll 1: Critical Hit, 15 with +0. 8 damage: top face 8 +2, less armour 2. The same "
        "dice are graded again. [−1] [+1] [Change target] [Set the damage] [Their Armour] "
        "[Whose roll] [Which weapon] [Delete](danger)"
    )


def test_a_critical_hit_says_what_its_condition_does_at_each_level(woin):
    assert reading(woin.press("Roll Pistol", faces=SLOWED), "stage") == (
        "{Roll 1: #1 · Sable ’s Pistol on Goblin A Critical Hit 2 damage Goblin A: 20 → 18 "
        "Slowed (d6: 5) 6 6 6 1 1 = 20 against ranged DEFENSE 15 5 4 +2 = 11, less SOAK 9 −4 to "
        "melee and ranged DEFENSE; half SPEED. Three sixes make a critical} [LUC] [Fix] "
        "[About this roll]"
    )
    assert reading(woin.press("Roll Pistol", faces=SLOWED), "note") == (
        "Goblin A: 18 → 16 Slowed (d6: 5) Now severe: melee and ranged DEFENSE are 10; one "
        "action fewer; half SPEED. Three sixes make a critical"
    )
    assert sheet(woin.press("Fix")) == (
        "Fix roll 2: Critical Hit, 20 with +0. 2 damage: [5] [4] +2 = 11, less SOAK 9. −1 drops "
        "the last die. +1 brings it back, or throws one more. [−1 die] [+1 die] [Change target] "
        "[Set the damage] [Their SOAK] [Condition] [Whose roll] [Delete](danger)"
    )


def test_an_attack_on_nobody_asks_for_the_defense_and_then_the_armour():
    tab = Tab().press("Fight").press("Roll stat 8", faces=[5, 5, 4])
    assert reading(tab, "stage") == (
        "{Roll 1: #1 · Stat 8 Attack 5 5 = 10 4 1d6: 4 before armour Meets a Defense of 10 or "
        "less} Say: attack 10, damage 4 [Add their Defense](primary) [Fix] [About this roll]"
    )
    tab.press("Add their Defense").press(9, faces=[])
    assert reading(tab, "stage") == (
        "{Roll 1: #1 · Stat 8 Hit 4 before armour 5 5 = 10 against Defense 9 4 4, less their "
        "armour} [Armour] [Fix] [About this roll]"
    )
    assert reading(tab.press("Armour", 1), "stage") == (
        "{Roll 1: #1 · Stat 8 Hit 3 damage 5 5 = 10 against Defense 9 4 4, less armour 1} [Fix] "
        "[About this roll]"
    )
    assert (
        sheet(tab.press("Fix", "Their Armour"))
        == "Their Armour: [0…7](1 chosen) Another number <> [Set]"
    )
    assert "edited" in tab.press(2).text


def test_the_damage_can_be_set_and_put_back(woin):
    woin.press("Roll Pistol", faces=HIT).press("Fix", "Set the damage")
    assert sheet(woin) == (
        "Set the damage: #1 · Sable · Pistol · on Goblin A Give the damage that gets through. "
        "[0…35](3 chosen) Another number <> [Set]"
    )
    assert healths(woin.press(7))["Goblin A"] == 13
    assert reading(woin, "card-body") == (
        "{Roll 1: #1 · Sable ’s Pistol on Goblin A edited Hit 7 damage Goblin A: 20 → 13 4 4 4 4 "
        "4 = 20 against ranged DEFENSE 15 5 5 set by the GM, in place of 3}"
    )
    assert healths(woin.press("Fix", "Set the damage", "Back to what"))["Goblin A"] == 17


def test_luck_on_damage_shows_what_each_side_has_left(woin):
    woin.press("Roll Pistol", faces=HIT).press("LUC").press("Raise Add to it", faces=[3])
    assert sheet(woin) == (
        "LUC on this damage: 6 damage: [5] [5] [3 LUC] +2 = 15, less SOAK 9 Add to it Sable has "
        "2 left [Lower Add to it] <1> [Raise Add to it](lucky) Take off it Goblin A has 0 left "
        "[Lower Take off it] <0> [Raise Take off it](lucky) [Done](primary)"
    )
    woin.press("Raise Add to it", faces=[2]).press("Raise Add to it", faces=[1])
    assert woin.press("Raise Add to it").alert and who(woin, "Sable").luck_spent == 3


def test_a_foe_whose_health_is_not_counted_can_be_taken_out_by_a_hit(olde, woin):
    woin.edit(who(woin, "Goblin A"), max_health=0)
    assert (
        reading(woin.press("Roll Pistol", faces=HIT), "card-buttons")
        == "[LUC] [Take out] [Fix] [About this roll]"
    )
    assert undo_names(woin.press("Take out")) == ("Undo take out", "Undo taking out Goblin A")
    olde.press("Fighters", "Keep count", "Close").press("Roll Axe", faces=EIGHT_DAMAGE)
    assert (notice(olde.press("Take out")), undo_names(olde)) == (
        "Orc A is out of the fight.",
        ("Undo take out", "Undo taking out Orc A"),
    )
    assert "Take out" not in olde.text


def test_real_dice_begin_with_the_defense_which_the_phone_can_throw(olde):
    olde.press("Real dice")
    assert sheet(olde) == (
        "First, Orc A’s Defense: Throw 2d6!, and tap what the dice come to. The +2 is added "
        "here. [1…40] Another total <> [Set] [Roll it here]"
    )
    assert olde.type("Another total", 1, enter=True).shows("Another total") == (
        "1",
        "2d6! cannot come to 1.",
    )
    olde.press("Roll it here", "Axe").press(8, faces=[3, 4])
    assert olde.read.target == 9


def test_real_damage_dice_are_entered_a_face_at_a_time(woin):
    woin.press("Power", "Adjust", "Raise LUC on damage", "Done", "Real dice", 16)
    assert sheet(woin) == (
        "Hit: its damage: Throw 2d6 and 1d6 and 1 LUC, and tap each face. [1…6] So far: nothing "
        "[Roll it here]"
    )
    assert sheet(woin.press(5, 2)) == (
        "Hit: its damage: Throw 2d6 and 1d6 and 1 LUC, and tap each face. [1…6] So far: 5, 2 "
        "[Take back]"
    )
    woin.press("Take back", 4, 3, 2)
    assert reading(woin, "stage") == (
        "{Roll 1: #1 · Sable ’s Pistol on Goblin A entered Hit 7 damage Goblin A: 20 → 13 16 "
        "real dice = 16 against ranged DEFENSE 15 5 4 3 2 +2 = 16, less SOAK 9 1 on power} [LUC] "
        "[Fix] [About this roll]"
    )
    assert undo_names(woin) == ("Undo damage", "Undo entering roll 1’s damage")


def test_a_hit_with_real_dice_waits_for_its_damage_and_can_be_given_other_dice(olde):
    olde.press("Real dice", 7, "Axe", 9, "Close")
    assert reading(olde, "stage") == (
        "{Roll 1: #1 · Brak ’s Axe on Orc A entered Hit 9 real dice = 9 against 7 thrown +2 = 9} "
        "[Enter damage](primary) [Fix] [About this roll]"
    )
    assert "edited" not in olde.press("Enter damage", 5).text
    assert (
        sheet(olde.press("Fix", "Damage dice"))
        == "Hit: its damage: Throw 1d8, and tap each face. [1…8] So far: nothing"
    )
    assert "edited" in olde.press(6).text and healths(olde)["Orc A"] == 6


def test_fix_offers_every_other_fighter_or_a_number(olde):
    olde.press("Roll Axe", faces=EIGHT_DAMAGE).press("Fix", "Change target")
    assert sheet(olde) == (
        "Target of roll 1: {On: [Isa] [Orc A](chosen) [Orc B]} Or a number [1…40] Another number "
        "<> [Set]"
    )
    assert "edited" not in olde.press("Orc A", faces=[]).text


def test_fix_says_which_weapons_keep_the_dice(olde):
    olde.press("Roll Axe", faces=EIGHT_DAMAGE).press("Fix", "Which weapon")
    assert sheet(olde) == (
        "Which of Brak’s weapons?: [Axe 2d9!, 1d8 damage. The same dice.](chosen) [Fist 2d9!−2, "
        "1d9 damage. The same dice, but the damage must be thrown again.]"
    )


def test_a_weapon_against_another_defense_is_graded_against_that(woin):
    woin.press("Fighters", "Goblin A", "Edit").type("An attack", "Bite 5d6, 3d6", enter=True)
    woin.press("Done", "Act now", "Power").press("Roll Crossbow", faces=[5] * 4 + [2] * 4)
    assert woin.read.target == 18
    woin.press("Fix", "Which weapon").press("Bite", faces=[])
    assert (woin.read.target, healths(woin)["Sable"]) == (14, 26)


def test_a_defense_that_was_called_out_stays_when_the_attack_moves_to_a_foe_with_none(woin):
    woin.press("Fighters", "New foe").type("Name", "Thug").press("Done", "Close", "Other …", 13)
    woin.press("Roll Pistol", faces=HIT).press("Fix", "Change target").press("Thug", faces=[])
    assert woin.read.target == 13
    assert woin.press("Roll Pistol", faces=[1] * 5).read.target == 13


def test_the_defense_can_be_entered_again_before_another_weapons_real_dice(olde):
    olde.press("Real dice", 7, "Axe", "Each face", 5, 6, 5)
    olde.press("Fix", "Whose roll", "Isa", "Dagger")
    olde.press("Enter their Defense again", 8)
    assert "First, Orc A’s Defense" not in olde.text
    assert (olde.press(6, 6).read.target, olde.read.total) == (10, 12)
