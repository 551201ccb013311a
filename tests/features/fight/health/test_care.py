"""The sheets and cards for hurting, healing, first aid, rest and dying."""

import pytest

from tests.features.fight.health.test_health import DAY, hurt
from tests.features.fight.test_fight import card
from tests.fights import healths, who
from tests.reading import notice, reading, sheet, undo_names
from tests.tabletop import Tab


def test_hurting_asks_for_a_number_and_its_card_shows_the_damage(olde):
    assert sheet(olde.press("Fighters", "Hurt Brak")) == (
        "Hurt Brak: 12/12, healthy [1…32] Another number <> [Set] Nothing is taken off for armour."
    )
    assert (
        reading(olde.press(4), "stage")
        == "{Roll 1: #1 · Brak Hurt 4 damage Brak: 12 → 8, bruised} [Fix]"
    )
    assert (card(olde).attrs["data-damage"], undo_names(olde)) == (
        "4",
        ("Undo hurt", "Undo hurting Brak"),
    )
    assert (
        sheet(olde.press("Fix", "Change the number"))
        == "Fix roll 1: How many points is it, after any armour? [0…31] Another number <> [Set]"
    )


def test_healing_shows_only_what_was_restored(olde):
    assert (
        sheet(olde.press("Fighters", "Heal Brak"))
        == "Heal Brak: 12/12, healthy [1…32] Another number <> [Set]"
    )
    hurt(olde.press("Back", "Close"), "Brak", 4).press("Fighters", "Heal Brak")
    assert (
        sheet(olde)
        == "Heal Brak: 8/12, bruised [1…32] Another number <> [Set] [Heal it all] [First aid]"
    )
    assert (
        reading(olde.press(9), "stage")
        == "{Roll 2: #2 · Brak Healed 4 healed Brak: 8 → 12, healthy} [Fix]"
    )
    assert undo_names(olde) == ("Undo heal", "Undo healing Brak")
    assert "data-damage" not in card(olde).attrs


def test_healing_the_dead_says_that_they_were_dead(olde):
    hurt(olde, "Isa", 16).press("Fighters", "Heal Isa", 1)
    assert notice(olde) == "Isa was dead. Undo this if they are to stay so."


def test_health_can_be_set_up_to_its_maximum(olde):
    assert (
        sheet(olde.press("Fighters", "Brak", "Set"))
        == "Brak’s hit points: 12/12, healthy [0…12] Another number <> [Set] Below 0 [−1…−12]"
    )
    assert olde.type("Another number", 13, enter=True).shows("Another number") == (
        "13",
        "Brak has 12 at most. Edit them to raise that.",
    )
    assert (
        reading(olde.press(12), "stage")
        == "{Roll 1: #1 · Brak Set to 12 Brak: still 12, healthy} [Fix]"
    )
    assert undo_names(olde) == ("Undo health", "Undo setting Brak’s health")


@pytest.mark.parametrize("way", ["Hurt", "Heal", "Hit, less armour"])
def test_a_number_below_nothing_is_refused(olde, way):
    olde.press("Fighters", "Brak", way).type("Another number", -1, enter=True)
    assert olde.shows("Another number") == ("-1", "Give a number that is 0 or more.")
    assert olde.type("Another number", 0, enter=True).card.number == 1


def test_a_spoken_hit_asks_what_sort_it_was(olde, woin):
    assert sheet(olde.press("Fighters", "Brak", "Hit, less armour")) == (
        "Brak is hit: {Sort of hit: [Less armour 3](chosen) [But at least 2] [Past armour]} Tap "
        "the damage as it is called out. Defense 2d6!+1 · armour 3. [1…32] Another number <> "
        "[Set]"
    )
    assert sheet(woin.press("Fighters", "Sable", "Hit, less armour", "2 sixes")) == (
        "Sable is hit: {Sort of hit: [Ordinary](chosen) [Poison, sonic or acid] "
        "[Mental or psionic]} {Sixes: [0 sixes] [1 six] [2 sixes](chosen) [3 sixes] [4 sixes]} "
        "Tap the damage as it is called out. DEFENSE 14/18/11/10 · SOAK 4. [1…32] Another number "
        "<> [Set] [A stun weapon It starts no countdown.]"
    )
    assert reading(woin.press(3), "stage") == (
        "{Roll 1: #1 · Sable Hit 2 damage 3, less SOAK 4, but 2 sixes get through Sable: 30 → "
        "28} [LUC] [Fix]"
    )
    assert undo_names(woin) == ("Undo hit", "Undo the hit on Sable")
    assert sheet(woin.press("Fix", "Change the number")) == (
        "Fix roll 1: What was called out? Armour is taken off as before. [0…31] Another number "
        "<> [Set]"
    )
    assert healths(woin.press(1))["Sable"] == 28


def test_first_aid_lists_those_on_the_same_side_who_can_give_it(olde):
    hurt(olde, "Brak", 3).press("Fighters", "Brak", "First aid")
    assert sheet(olde) == (
        "First aid for Brak: Binding wounds restores 1. It is tried once, after the fight. Who "
        "gives it? [Brak Healing 2d5!−2 against 9 · 20%] [Isa Healing 2d8!−2 against 6 · 67%] "
        "[Someone succeeded With real dice or on another phone, against 6.]"
    )
    assert reading(olde.press("Isa", faces=[4, 5]), "stage") == (
        "{Roll 2: #2 · Isa · Healing · First aid for Brak Easy, CR 6 Success Total 7 4 5 −2 "
        "Untrained Brak: 9 → 10, bruised 1 rank} worst best [Fix] [About | About this roll]"
    )
    assert undo_names(olde) == ("Undo first aid", "Undo first aid for Brak")
    assert "It is tried once, after the fight, and has been tried. Who" in (
        olde.press("Fighters", "Brak", "First aid").text
    )


def test_first_aid_for_the_dying_can_be_rolled_elsewhere(olde):
    assert sheet(hurt(olde, "Isa", 9).press("Isa: first aid")) == (
        "First aid for Isa: A success stops them dying, and restores nothing. Who gives it? "
        "[Brak Healing 2d5!−2 against 9 · 20%] [Someone succeeded With real dice or on another "
        "phone, against 9.]"
    )
    assert (
        reading(olde.press("Someone succeeded"), "stage")
        == "{Roll 2: #2 · Isa First aid rolled elsewhere Isa: still −1, down, stable} [Fix]"
    )
    assert undo_names(olde) == ("Undo first aid", "Undo first aid for Isa")


def test_a_rest_in_olde_is_a_check_once_a_day(olde):
    assert sheet(hurt(olde, "Brak", 6).press("Fighters", "Brak", "Rest")) == (
        "Brak rests: A Brawn check restores 1 for each rank of success. It is once a day. "
        "Caregiver Their Healing check adds +1 for each rank of success. {Caregiver: "
        "[Nobody](chosen) [Isa]} The night [In comfort CR 6] [Fair conditions CR 9] "
        "[Hard conditions CR 12] [No rest CR 15]"
    )
    assert reading(olde.press("Fair conditions", faces=[5, 4]), "card-body") == (
        "{Roll 2: #2 · Brak · Brawn · Rest Moderate, CR 9 Success Total 9 5 4 Brak: 6 → 7, "
        "bruised 1 rank}"
    )
    assert undo_names(olde) == ("Undo rest", "Undo Brak’s rest")
    olde.press("Fighters", "Brak", "Rest")
    assert "It is once a day, and they have rested this evening. Caregiver" in olde.text
    olde.now += DAY
    assert "It is once a day. Caregiver" in olde.press("Back", "Rest").text


def test_a_rest_in_woin_regains_the_end_dice_and_offers_luck(woin):
    hurt(woin, "Sable", 9).press("Adjust", "Spend one", "Done", "Fighters", "Sable", "Rest")
    assert sheet(woin) == (
        "Sable rests: The END dice are regained. It resets a countdown, and ends what is "
        "persistent. It is once a day. [Roll END](primary) [Refill LUC]"
    )
    assert reading(woin.press("Roll END", faces=[3, 4]), "stage") == (
        "{Roll 2: #2 · Sable Rest 7 healed 3 4 END 2d6 Sable: 21 → 28} [Refill LUC](primary) [Fix]"
    )


def test_a_dying_hero_rolls_their_countdown_and_the_dice_lost_can_be_fixed(woin):
    assert (
        reading(hurt(woin, "Sable", 31), "card-buttons") == "[Roll countdown, 2d6](primary) [Fix]"
    )
    assert sheet(woin.press("Fighters", "Sable")) == (
        "Sable: −1/30, dying, 2 dice left DEFENSE 14/18/11/10 · SOAK 4 [Hurt] [Heal] "
        "[Hit, less armour] [Set] [First aid](primary) [Roll countdown] [Add a condition] "
        "[Act now] [Sheet] [Edit] Who rolls for them? {Who rolls: [This phone](chosen) "
        "[Their player, with real dice] [Their player, on their own phone]} [In the fight](on)"
    )
    assert reading(woin.press("Roll countdown", faces=[5, 6]), "stage") == (
        "{Roll 2: #2 · Sable Dying countdown 5 6 a 6 leaves the pool Sable: still −1, dying, 1 "
        "die left} [Roll countdown, 1d6](primary) [Fix]"
    )
    assert (
        sheet(woin.press("Fix", "Change the number"))
        == "Fix roll 2: How many dice leave the countdown? [0…31] Another number <> [Set]"
    )
    assert "dying, 2 dice left" in woin.press(0).text


def test_a_foe_who_is_down_can_be_given_a_countdown(woin):
    woin.edit(who(woin, "Goblin A"), stats=who(woin, "Sable").stats)
    hurt(woin, "Goblin A", 20).press("Fighters", "Goblin A")
    assert sheet(woin) == (
        "Goblin A: 0/20, down DEFENSE 12/15/10/11 · SOAK 9 [Hurt] [Heal] [Hit, less armour] "
        "[Set] [Rest] [Start countdown] [Add a condition] [Act now] [Sheet] [Edit] Attacks "
        "Crossbow 5d6 · 3d6 · on ranged DEFENSE [In the fight](on)"
    )
    assert (
        reading(woin.press("Start countdown"), "stage")
        == "{Roll 2: #2 · Goblin A Dying Goblin A: still 0, dying, 2 dice left} [Fix]"
    )
    assert undo_names(woin) == ("Undo dying", "Undo starting Goblin A’s countdown")


def test_the_poisoned_are_told_how_to_be_healed_all_the_same(woin):
    hurt(woin, "Sable", 3).press("Fighters", "Sable", "Add a condition", "Poisoned", "Rest")
    assert woin.press("Roll END").alert == (
        "Sable is Poisoned, and cannot be healed. To overrule that, remove the condition or use "
        "Set."
    )


def test_a_characters_editor_says_how_they_stand(olde):
    hurt(olde, "Brak", 3).press("Fighters", "Brak", "Edit")
    assert olde.press("Health 9/12, bruised").button("Hit, less armour")


def test_a_correction_after_the_fight_says_how_far_it_reaches(olde):
    assert "has ended" not in hurt(olde, "Brak", 3).press("Fix").text
    olde.press("Close", "Fighters", "End the fight", "Log", "#1")
    assert reading(olde, "hint") == (
        "Brak: 12 → 9, bruised That fight has ended. Health follows a correction, but later "
        "rolls keep their outcomes."
    )


def test_only_a_rest_offers_to_refill_luck(woin):
    woin.press("Adjust", "Spend one", "Done")
    assert "Refill" not in hurt(woin, "Sable", 3).text
    woin.press("Adjust", "Refill LUC", "Done", "Fighters", "Sable", "Rest")
    assert "Refill" not in woin.text + woin.press("Roll END").text


def test_first_aid_says_so_if_another_tab_has_healed_its_patient(olde):
    hurt(olde, "Brak", 3).press("Fighters", "Heal Brak", "First aid")
    give = olde.button("Isa").on
    Tab(store=olde.store, now=olde.now).press("Fighters", "Heal Brak", 3)
    olde.session.catch_up_with_other_tabs(olde.world())
    assert sheet(olde) == "First aid: It can do nothing for Brak now."
    olde.apply(give.run)
    assert olde.alert == "First aid can do nothing for Brak now."


def test_someone_with_the_longest_name_can_be_given_first_aid(olde):
    olde.edit(who(olde, "Isa"), name="I" * 120)
    hurt(olde, "I" * 120, 3).press("Fighters", "I" * 120, "First aid").press("Brak", faces=[4, 4])
    assert (olde.alert, healths(olde)["I" * 120]) == ("", 6)
