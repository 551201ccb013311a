"""Stuns in Dungeons of Olde: the checks against them, and their targets."""

import pytest

from tests.features.fight.health.test_health import hurt
from tests.fights import who
from tests.reading import reading, sheet, undo_names


@pytest.fixture
def tough(olde):
    """Brak has 30 hit points, and has been healed after each blow, so that he can take another."""
    olde.edit(who(olde, "Brak"), max_health=30)
    return olde


def stun(tab, damage):
    hurt(tab, "Brak", damage).press(f"Resist stun, CR {damage}", faces=[1, 2])
    return tab.press("Fighters", "Heal Brak", "Heal it all")


@pytest.mark.parametrize("blows", [(20, 16), (16, 20)])
def test_after_two_stunning_blows_recovery_is_against_the_higher_target(tough, blows):
    for damage in blows:
        stun(tough, damage)
    assert tough.press("Fighters", "Brak").button("Recover, CR 20")


def test_a_stun_by_hand_takes_the_highest_target_of_the_checks_that_were_owed(tough):
    hurt(hurt(tough, "Brak", 20).press("Fighters", "Heal Brak", 20), "Brak", 16)
    tough.press("Fighters", "Brak", "Stunned")
    assert tough.button("Recover, CR 20") and "Resist stun" not in tough.text


def test_a_fighters_sheet_offers_the_check_that_is_owed_and_then_the_recovery(olde):
    hurt(olde, "Brak", 7).press("Fighters", "Brak")
    assert sheet(olde) == (
        "Brak: 5/12, wounded · stun check Defense 2d6!+1 · armour 3 [Hurt] [Heal] "
        "[Hit, less armour] [Set] [First aid] [Rest] [Resist stun, CR 7](primary) "
        "[They resisted, with real dice] [Stunned Hit on CR 6, and no AP, until they recover.] "
        "[Add a condition] [Act now] [Sheet] [Edit] Who rolls for them? {Who rolls: "
        "[This phone](chosen) [Their player, with real dice] [Their player, on their own phone]} "
        "[In the fight](on)"
    )
    olde.press("Resist stun", faces=[1, 2])
    assert reading(olde, "stage") == (
        "{Roll 2: #2 · Brak · Brawn · Resist stun CR 7 Decisive Failure Total 3 1 2 Brak is "
        "stunned 2 ranks · a minor penalty} worst best [Fix] [About | About this roll]"
    )
    olde.press("Fighters", "Brak")
    assert sheet(olde) == (
        "Brak: 5/12, wounded · stunned Defense 2d6!+1 · armour 3 [Hurt] [Heal] "
        "[Hit, less armour] [Set] [First aid] [Rest] [Recover, CR 7] "
        "[Stunned Hit on CR 6, and no AP, until they recover.](on) [Add a condition] [Act now] "
        "[Sheet] [Edit] Who rolls for them? {Who rolls: [This phone](chosen) "
        "[Their player, with real dice] [Their player, on their own phone]} [In the fight](on)"
    )
    olde.press("Recover", faces=[3, 4])
    assert reading(olde, "stage") == (
        "{Roll 3: #3 · Brak · Brawn · Recover CR 7 Success Total 7 3 4 Brak recovers 1 rank} "
        "worst best [Fix] [About | About this roll]"
    )


def test_a_stun_with_no_target_ends_when_the_gm_says_so_in_a_later_turn(olde):
    olde.press("Adjust", "Orc A is stunned")
    assert undo_names(olde) == ("Undo stun", "Undo Orc A’s stun")
    olde.press("Done", "New turn", faces=[5, 4, 2])
    assert reading(olde, "stage") == (
        "{Turn 1 · AP: 5 Brak 4 Isa 2 Orc B(foe) 0 Orc A stunned(foe)} "
        "[Orc A: recovers](primary) [Change]"
    )
    olde.press("Orc A: recovers", faces=[3])
    assert undo_names(olde) == ("Undo recovery", "Undo Orc A’s recovery")
    assert olde.button("Orc A 3 AP")


def test_a_check_that_was_made_with_real_dice_is_no_longer_owed(olde):
    hurt(olde, "Brak", 7).press("Fighters", "Brak", "They resisted")
    assert undo_names(olde) == ("Undo check", "Undo Brak’s check")
    assert "Resist" not in olde.text
