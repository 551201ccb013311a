"""Making a hero by the book. The expected figures are worked out from the book's tables."""

from itertools import permutations

import pytest

from aplomb.games.catalogue import GAMES
from aplomb.games.making import Finishing
from aplomb.model import Character
from tests.reading import sheet
from tests.tabletop import Tab

START = ("No character", "New character", "Make a hero by the book")
MINISTRY = "Entertain, Healing, Literacy, Persuade, Profession (minister)"
MIGHT = "Burst, Climb, Endure, Leap, Lift/Shift, Pursuit, Ride, Swim"
GRACE = "Climb, Dodge, Pursuit, Ride, Swim, Tumble"
STEALTH = "Alertness, Camouflage, Disable, Escape, Murder, Pursuit, Sleight-of-hand, Sneak"
RANGER = "Alertness, Camouflage, Forage, Pathfinding, Tracking, Bows, Crossbows, Long Guns, Pistols"
# The taps from the package on; the skills; the one at Journeyman; armour; Defense; weapons' dice.
HEROES = [
    (
        "Priest, Maces, Shields, Scale, Heater, Mace d8",
        f"{MINISTRY}, Maces, Shields",
        "",
        3,
        2,
        [8],
    ),
    (
        "Priest, Spears, One skill, Spears, Gambeson, No shield, Pike",
        f"{MINISTRY}, Spears",
        "Spears",
        2,
        1,
        [10],
    ),
    (
        "Ranger, Swords, Stealth, Bows, Leather, Buckler, Broadsword, Longbow",
        f"{RANGER}, {STEALTH}, Swords",
        "Bows",
        1,
        1,
        [8, 12],
    ),
    (
        "Ranger, Axes, Animal Handling, Leap, Hardened leather, Roundel, Hatchet",
        f"{RANGER}, Axes, Command, Drive, Ride, Train, Veterinarian, Leap",
        "Leap",
        2,
        1,
        [4],
    ),
    (
        "Rogue, Knives, No armour, No shield, Sax, Throwing knife",
        f"Brawling, Knives, Thrown Weapons, {STEALTH}, {GRACE}",
        "Knives",
        0,
        1,
        [6, 4],
    ),
    (
        "Templar, Swords, Shields, Full plate, Tower, Bastard sword",
        f"Swords, Shields, {MIGHT}, {MINISTRY}",
        "Shields",
        6,
        5,
        [10],
    ),
    (
        "Troubadour, Fencing, Brigandine, Targe, Rapier",
        f"Fencing, Knives, Swords, {GRACE}, Deception, Disguise, Entertain, Intimidate, Negotiate, "
        "Persuade, Profession (performer)",
        "Fencing",
        4,
        3,
        [8],
    ),
    (
        "Warrior, Crossbows, Axes, Plate-and-mail, Kite, Poleaxe, Arbalest",
        f"Axes, Knives, Maces, Shields, Spears, Swords, Crossbows, {MIGHT}",
        "Axes",
        5,
        4,
        [12, 10],
    ),
    # With no weapon, the shield is held untrained: 3 − 2.
    ("Wizard, Quarterstaff, Chainmail, Pavise", "Quarterstaff, Literacy, Knowledge", "", 3, 1, []),
]


def _wizard():
    return Tab().press(*START, "7/7/7/6", 6, "Wizard", "Knives", "No armour", "No shield")


@pytest.mark.parametrize(("taps", "skills", "journeyman", "armour", "defence", "dice"), HEROES)
def test_each_package_gives_what_the_book_says_in_18_taps(
    taps, skills, journeyman, armour, defence, dice
):
    presses = [*START, "9/7/6/4", 6, 9, 4, *taps.split(", ")]
    tab = Tab().press(*presses).type("Name", "Hilde").press("Done")
    assert not tab.state.sheets
    assert len(presses) + 2 <= 18  # with the name's field, and Done
    hero = tab.reloaded().state.character
    assert (hero.name, [stat.value for stat in hero.stats]) == ("Hilde", [6, 9, 4, 7])
    assert sorted((each.name, each.skill) for each in hero.rolls if not each.is_weapon) == sorted(
        {(name, int(name == journeyman)) for name in skills.split(", ")}
    )
    assert (hero.armour, hero.defences) == (armour, (defence,))
    assert [each.damage.sides for each in hero.rolls if each.is_weapon] == dice


def test_every_array_can_be_placed_in_every_order():
    making = GAMES["olde"].hero_making()

    def stats_after(answers):
        step = making.after(answers)
        if "Wizard" in step.options:
            finish = making.after([*answers, "Wizard", "Knives", "No armour", "No shield"])
            return [tuple(finish(Finishing()).stats.values())]
        return [stats for each in step.options for stats in stats_after([*answers, each])]

    arrays = (
        "7/7/7/6 8/7/7/5 8/7/6/6 8/8/5/5 8/8/7/4 8/8/8/3 9/6/6/5 9/7/5/5 9/7/6/4 9/8/5/4 10/6/5/4 "
        "10/5/5/5 10/7/4/4 11/5/4/4 12/4/4/3"
    )
    orders = {each for array in arrays.split() for each in permutations(map(int, array.split("/")))}
    assert sorted(stats_after([])) == sorted(orders)


def test_back_takes_an_answer_back_and_nothing_is_saved_before_done():
    tab = _wizard().press("Dagger", "Back", "Back", "Back", "Back")
    assert sheet(tab).startswith("Choose a package: Brawn 6, Finesse 7, Savvy 7, Nerve 7.")
    tab.press("Rogue", "Sneak", "Leather", "No shield")
    assert not tab.state.records.all(Character)
    hero = tab.press("Done").state.character
    assert not (hero.skill_named("Literacy") or any(each.is_weapon for each in hero.rolls))
    assert not tab.press("Undo").state.records.all(Character)


def test_defense_follows_the_weapon_that_is_held_ready():
    tab = Tab().press(*START, "7/7/7/6", 6, "Warrior", "Bows", "Axes", "Scale", "Heater")
    assert "Defense +2: Heater +2, Shields +0 [Done]" in sheet(tab)
    assert "Defense +2: Heater +2, Swords +0 [" in sheet(tab.press("Broadsword", "Hatchet"))
    assert "Defense +3: Heater +2, Axes +1 [" in sheet(tab.press("Broadsword"))


def test_a_wizard_names_up_to_five_fields_of_knowledge():
    def knowledge(tab):
        rolls = tab.press("Done").state.character.rolls
        return [(each.name, each.stat) for each in rolls if each.name.startswith("Knowledge")]

    tab = _wizard()
    assert "also has Wizardry" in tab.text
    assert tab.type("Five", "a, b, c, d, e, f").shows("Five")[1].startswith("That is 6 fields")
    assert "120" in tab.type("Five", "x" * 120).shows("Five")[1]
    assert len(knowledge(tab.type("Five", "a, b, c, d, e"))) == 5
    assert knowledge(_wizard().type("Five", "herbs, Herbs ,")) == [
        ("Knowledge (Herbs)", "Savvy"),
        ("Knowledge", "Savvy"),
    ]


def test_only_a_new_hero_of_a_game_with_packages_is_offered_them():
    tab = Tab().press("No character", "New character").type("Name", "Pip")
    assert sheet(tab).startswith("Character: [Make a hero by the book")
    assert "by the book" not in tab.press("A foe").text
    assert "by the book" not in tab.press("A foe", "Add skills", "Sneak", "Done").text
    assert "by the book" not in Tab("#game=woin").press("No character", "New character").text


def test_the_armour_and_the_shield_are_named_in_the_notes():
    tab = Tab().press(*START, "7/7/7/6", 6)
    hero = tab.press("Priest", "Maces", "Shields", "Scale", "Heater", "Done").state.character
    assert hero.own_notes.endswith("\nArmour: Scale\nShield: Heater")
