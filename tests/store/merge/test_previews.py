"""How a merge words what differs, before anything is changed."""

import pytest

from aplomb.features.characters.actions import add_points, set_points
from aplomb.features.fight.health import care
from aplomb.features.rolling.setup import refill_luck, spend_luck
from aplomb.model import DamageFormula, NamedRoll
from aplomb.model.immutable import replace
from tests import fights
from tests.reading import sheet
from tests.store.merge.test_merging import claim, only
from tests.store.merge.test_totals import choose, hurt, phones
from tests.tabletop import Tab


def changes_after(make, name, edit):
    """Edit a hero on one phone, and give what another says that the backup would change."""
    one = fights.copy_of(make)
    two = Tab(now=one.now).restore(one.backup())
    hero = fights.who(one, name)
    one.edit(hero, **edit(hero))
    return two.offer(one.backup()).text.partition(f"Changes {name}: ")[2].partition(" Cancel")[0]


def first_stat(**changes):
    return lambda hero: {"stats": (replace(hero.stats[0], **changes), *hero.stats[1:])}


def weapon(**changes):
    return lambda hero: {"rolls": (replace(hero.rolls[0], **changes), *hero.rolls[1:])}


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (lambda hero: {"armour": 5}, "Armour 3 → 5"),
        (lambda hero: {"max_health": 20}, "full health 12 → 20"),
        (lambda hero: {"out_of_fight": True}, "out of the fight off → on"),
        (first_stat(modifier=2), "Brawn modifier +0 → +2"),
        (weapon(damage=DamageFormula(2, 6, 1)), "Axe damage 1d8 → 2d6+1"),
        (weapon(stat="Finesse"), "Axe rolled with “Brawn” → “Finesse”"),
        (weapon(bonus=2), "Axe adjustment 0 → 2"),
        (weapon(skill=2), "Axe skill rank Apprentice → Foreman"),
        (lambda hero: {"rolls": hero.rolls[1:]}, "“Axe” is removed"),
        (
            lambda hero: {"rolls": (*hero.rolls, NamedRoll("Sneak", "Finesse", 3))},
            "“Sneak” (Master) is added",
        ),
    ],
)
def test_each_change_to_a_hero_of_olde_is_named_as_the_editor_names_it(edit, said):
    assert said == changes_after(fights.olde, "Brak", edit)


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (lambda hero: {"armour": 5}, "SOAK 4 → 5"),
        (lambda hero: {"initiative": 5}, "INITIATIVE 0 → 5"),
        (lambda hero: {"defences": (14, 19, 11, 10)}, "Ranged DEFENSE 18 → 19"),
        (lambda hero: {"defences": (14, 18, 11)}, "Vital DEFENSE 10 → 0"),
        (lambda hero: {"immune": "fire"}, "IMMUNE none → “fire”"),
        (lambda hero: {"actions": 3}, "ACTIONS 2 → 3"),
        (first_stat(alias="MIGHT"), "STR name none → “MIGHT”"),
        (weapon(damage_type="fire"), "Pistol damage type “ballistic” → “fire”"),
        (weapon(bonus=1), "Pistol gear Standard → High"),
        (
            lambda hero: {"rolls": (*hero.rolls, NamedRoll("climbing", "", 3))},
            "“climbing” (3) is added",
        ),
    ],
)
def test_each_change_to_a_hero_of_woin_is_named_as_the_editor_names_it(edit, said):
    assert said == changes_after(fights.woin, "Sable", edit)


def test_a_question_about_health_lists_what_each_phone_did():
    gm, player = phones()
    hurt(gm, 4).do(care.heal, only(gm).id, 1)
    hurt(player, 2).do(care.set_health, only(player).id, 5)
    assert sheet(gm.offer(player.backup())) == (
        "Restore this backup?: Both phones have changed Brak’s hit points. Which figure is "
        "right? {Both phones have changed Brak’s hit points. Which figure is right?: "
        "[9/12, bruised: as on this phone] [5/12, wounded: as on the other phone]} On this phone "
        "25 Dec, 19:00: hurt 4 25 Dec, 19:00: healed 1 On the other 25 Dec, 19:00: hurt 2 25 "
        "Dec, 19:00: set to 5 Adds 2 rolls [Cancel] [Restore](primary, disabled)"
    )


def test_a_question_about_cp_lists_where_each_came_from():
    gm, player = phones()
    claim(choose(gm)).press("Real dice", "Brawn", 12, "Claim")
    gm.do(add_points, only(gm), 1)
    player.do(set_points, only(player), 7)
    assert sheet(gm.offer(player.backup())) == (
        "Restore this backup?: Both phones have changed Brak’s CP. Which figure is right? {Both "
        "phones have changed Brak’s CP. Which figure is right?: [5 CP: as on this phone] "
        "[7 CP: as on the other phone] [12 CP: everything counted]} On this phone 25 Dec, 19:00: "
        "+1, by hand 25 Dec, 19:00: +2, claimed 25 Dec, 19:00: +2, claimed for real dice On the "
        "other 25 Dec, 19:00: set to 7 CP [Cancel] [Restore](primary, disabled)"
    )


def test_a_question_about_luck_lists_the_dice_spent_and_given_back():
    gm, player = phones(game="woin")
    gm.do(spend_luck, only(gm).id, 2)
    player.restore(gm.backup())
    gm.do(refill_luck, only(gm).id)
    player.do(spend_luck, only(player).id, 2)
    player.do(spend_luck, only(player).id, -1)
    assert sheet(gm.offer(player.backup())) == (
        "Restore this backup?: Both phones have changed Brak’s LUC. Which figure is right? {Both "
        "phones have changed Brak’s LUC. Which figure is right?: [4 of 4 left: as on this phone] "
        "[1 of 4 left: as on the other phone] [3 of 4 left: everything counted]} On this phone "
        "25 Dec, 19:00: refilled On the other 25 Dec, 19:00: 2 dice spent 25 Dec, 19:00: 1 die "
        "given back [Cancel] [Restore](primary, disabled)"
    )


def test_cp_that_fall_because_of_a_fix_are_explained():
    gm, player = phones()
    player.restore(claim(choose(gm)).backup())
    player.offer(gm.press("Fix", "−1").backup())
    assert "CP 2 → 1 (a roll was fixed, deleted or unclaimed) Roll 1" in player.text


def test_settings_that_differ_are_named():
    other = Tab("#game=woin&ff=1").press("Menu", "Dark")
    assert sheet(Tab().press("Fight", "Fighters", "Keep count").offer(other.backup())) == (
        "Restore this backup?: Changes Settings: failing forward off → on, theme “auto” → “dark” "
        "Keeps what is on this phone Settings: counting health off, not on [Cancel] "
        "[Restore](primary)"
    )
