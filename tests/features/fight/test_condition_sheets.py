"""Adding conditions, their levels, and what the card then offers."""

from tests.features.fight.order.test_turns import SLOWED, in_order, tag
from tests.fights import healths
from tests.reading import notice, reading, sheet, undo_names


def test_a_condition_goes_no_higher_than_extreme(woin):
    tag(woin, "Goblin A", "Slowed", "Slowed", "Slowed", "Slowed")
    assert woin.button("on Goblin A, Slowed (extreme)")
    woin.press("Roll Pistol", faces=SLOWED)
    assert woin.button("on Goblin A, Slowed (extreme)")
    assert "Now extreme: " in woin.text


def test_a_condition_that_has_no_levels_stays_as_it_is(olde):
    assert tag(olde, "Brak", "Prone", "Prone").button("Brak, 12/12, Prone")


def test_each_game_offers_its_own_conditions(olde, woin):
    olde.press("Fighters", "Brak", "Add a condition")
    assert sheet(olde) == (
        "A condition for Brak: {Conditions: [Bleeding] [Prone] [Rooted] [Slowed] [Weapon broken] "
        "[Weapon dropped]} <Entangled> [Add]"
    )
    woin.press("Fighters", "Sable", "Add a condition")
    assert sheet(woin) == (
        "A condition for Sable: {Conditions: [Afraid] [Angry] [Bleeding] [Blind] [Burning] "
        "[Charmed] [Confused] [Cursed] [Dazed] [Deaf] [Disarmed] [Downed] [Drunk] [Exposed] "
        "[Fatigued] [Forgetful] [Manic] [Pained] [Placid] [Poisoned] [Restrained] [Sick] "
        "[Sleeping] [Slowed]} Adding one again makes it severe, and then extreme. <Entangled> "
        "[Add]"
    )


def test_a_typed_condition_is_the_games_own_if_it_has_that_name(woin):
    woin.press("Fighters", "Sable")
    for name in (" slowed ", "SLOWED", "Tangled"):
        woin.press("Add a condition").type("Another condition", name, enter=True)
    assert undo_names(woin) == ("Undo condition", "Undo adding Tangled")
    assert sheet(woin) == (
        "Sable: 30/30 · Slowed (severe) · Tangled DEFENSE 10/10/11/10 · SOAK 4 [Hurt] [Heal] "
        "[Hit, less armour] [Set] Slowed (severe) melee and ranged DEFENSE are 10; one action "
        "fewer; half SPEED [Shake off | Shake off Slowed] [Persistent | Persistent Slowed] "
        "[Remove | Remove Slowed] Tangled [Shake off | Shake off Tangled] "
        "[Persistent | Persistent Tangled] [Remove | Remove Tangled] [Add a condition] [Act now] "
        "[Sheet] [Edit] Who rolls for them? {Who rolls: [This phone](chosen) "
        "[Their player, with real dice] [Their player, on their own phone]} [In the fight](on)"
    )
    assert undo_names(woin.press("Remove Tangled")) == ("Undo condition", "Undo removing Tangled")


def test_two_conditions_that_deal_damage_are_both_told(woin):
    tag(in_order(woin), "Goblin A", "Burning", "Bleeding", "Bleeding")
    woin.press("Next", faces=[2, 3, 4])
    assert notice(woin) == "Goblin A takes 5 for Bleeding and 4 for Burning."
    assert reading(woin, "stage") == (
        "{Roll 2: #2 · Goblin A Burning 4 damage 4 1d6, no SOAK Goblin A: 15 → 11} "
        "[Shake off…](primary) [Fix]"
    )
    assert reading(woin, "order") == (
        "{The order: {Who acts: [Sable 18 · 30/30 | Sable 18, 30/30] [Goblin A 2 actions · 11/20 "
        "| Goblin A 2 actions, 11/20, Burning, Bleeding (severe)](chosen, foe) "
        "[Goblin B 9 · 20/20 | Goblin B 9, 20/20](foe) "
        "[Goblin C 3 · 20/20 | Goblin C 3, 20/20](foe)} Goblin A: Burning, Bleeding (severe)}"
    )


def test_a_condition_that_is_gained_in_ones_own_go_can_be_rolled_and_shaken_off(woin):
    tag(in_order(woin), "Sable", "Burning").press("Fighters", "Hurt Goblin A", 1)
    assert reading(woin, "card-buttons") == "[Sable: Roll Burning](primary) [Fix]"
    assert healths(woin.press("Sable: Roll Burning", faces=[4]))["Sable"] == 26
    assert reading(woin, "card-buttons") == "[Shake off Burning](primary) [Fix]"
    woin.press("Shake off Burning", faces=[5])
    assert (
        reading(woin, "stage") == "{Roll 3: #3 · Sable No longer Burning 5 Shake off, on 5–6} [Fix]"
    )
    assert undo_names(woin) == ("Undo shake off", "Undo Sable’s try at Burning")


def test_a_critical_hits_condition_can_be_chosen_and_put_back(woin):
    woin.press("Roll Pistol", faces=SLOWED).press("Fix", "Condition", "Dazed")
    assert undo_names(woin) == ("Undo condition", "Undo choosing roll 1’s condition")
    woin.press("Fix", "Condition")
    assert sheet(woin) == (
        "The Critical Hit’s condition: {Conditions: [Afraid] [Angry] [Bleeding] [Blind] "
        "[Burning] [Charmed] [Confused] [Cursed] [Dazed](chosen) [Deaf] [Disarmed] [Downed] "
        "[Drunk] [Exposed] [Fatigued] [Forgetful] [Manic] [Pained] [Placid] [Poisoned] "
        "[Restrained] [Sick] [Sleeping] [Slowed]} [Back to what was rolled]"
    )
    assert woin.press("Back to what was rolled").button("on Goblin A, Slowed")


def test_the_gm_chooses_what_follows_a_very_bad_miss(olde):
    olde.press("Roll Axe", faces=[5, 5, 1, 2])
    assert reading(olde, "stage") == (
        "{Roll 1: #1 · Brak ’s Axe on Orc A Disastrous Miss 0 damage 1 2 = 3 against 5 5 +2 = 12 "
        "GM’s pick: weapon broken, or the defender deals damage back} [Broken | Weapon broken] "
        "[Damage back] [Claim 2 CP] [Fix]"
    )
    olde.press("Damage back", faces=[6])
    assert undo_names(olde) == ("Undo choice", "Undo the choice for roll 1")
    assert reading(olde, "stage") == (
        "{Roll 2: #2 · Brak Damage back 3 damage 6 6, less armour 3 Brak: 12 → 9, bruised} [Fix]"
    )


def test_damage_back_is_dealt_once_and_with_the_weapon_last_used(olde):
    olde.press("Orc A").press("Roll Fist", faces=[3, 3, 3, 3]).press("Brak")
    olde.press("Roll Axe", faces=[5, 5, 1, 2]).press("Damage back", faces=[7])
    assert reading(olde, "hand") == "7 half of 7 is 4, less armour 3"
    olde.press("Log", "#2", "Fix", "Weapon broken", "#2", "Fix").press("Damage back", faces=[])


def test_rising_costs_two_ap(olde):
    tag(olde.press("New turn", faces=[5, 4, 2, 1]), "Brak", "Prone").press("Rise, 2 AP")
    assert olde.button("Brak 3 AP, 12/12")
    assert undo_names(olde) == ("Undo rise", "Undo rise")


def test_a_hero_with_a_dying_ally_can_give_aid_or_shake_off_a_condition(woin):
    woin.press("Fighters", "New hero").type("Name", "Kade").type("HEALTH", 5).press("Done")
    tag(woin.press("Hurt Kade", 8), "Sable", "Pained").press("Sable")
    assert (
        reading(woin, "card-buttons")
        == "[Kade: first aid](primary) [Shake off | Shake off Pained] [Fix]"
    )
    assert "No longer Pained" in woin.press("Shake off Pained", faces=[6]).text
