"""Tabs with fighters or a party ready to play, made through the screen."""

from functools import cache

from aplomb.features.fight.state import current_fight
from aplomb.games.catalogue import GAMES
from aplomb.model.characters import Character, NamedRoll
from aplomb.model.immutable import replace
from aplomb.shell.frame import draw_screen
from aplomb.store.records import MemoryStore
from tests.tabletop import Tab, walk


def pick_numbers(tab, *numbers):
    """Fill in the numbers of the character being edited, in the order that they are asked."""
    return tab.press("Pick the numbers", *numbers)


def olde():
    """Set up Brak and Isa against two orcs, with Brak to act."""
    tab = Tab("#cr=9").as_gm().press("Fight")
    for name, numbers, (weapon, stat, damage_die) in (
        ("Brak", (9, 6, 5, 7, 1, 3), ("Axe", "Brawn", "d8")),
        ("Isa", (5, 8, 8, 6, 0, 1), ("Dagger", "Finesse", "d4")),
        ("Orc", (7, 6, 6, 2, 2), ("Club", "Brawn", "d6")),
    ):
        is_foe = name == "Orc"
        tab.press("Fighters", "New foe" if is_foe else "New hero").type("Name", name)
        pick_numbers(tab, *numbers).press("Add weapons", "Type another").type("Name", weapon)
        tab.press(stat, damage_die, "Done", *(("Add several", 2) if is_foe else ("Done",)), "Close")
    return tab.press("Brak")


def woin():
    """Set up Sable against three goblins, with Sable to act."""
    tab = Tab("#game=woin&cr=9&ff=1").as_gm().press("Fight", "Fighters", "New hero")
    tab.type("Name", "Sable")
    pick_numbers(tab, 4, 10, 4, 6, 4, 4, 4, 6, 14, 18, 11, 10, 4, 30).press("Add a weapon")
    tab.type("Name", "Pistol").press("AGI", 1, "2d6", "Raise Plus", "Raise Plus", "Ballistic")
    tab.press("Done", "Done", "New foe").type("Name", "Goblin")
    pick_numbers(tab, 12, 15, 10, 11, 9, 20, 3).type("An attack", "Crossbow 5d6, 3d6", enter=True)
    return tab.press("Add several", 3, "Close")


def six(game):
    """Set up a party of six, every other one of whom has Stealth."""
    tab = Tab(f"#game={game}&cr=9").as_gm()
    for index, name in enumerate(("Ash", "Briven", "Cordelia", "Dunstan", "Eve", "Fenwick")):
        tab.character(name)
        character = tab.state.character
        stealth = NamedRoll("Stealth", character.stats[1].name, 1)
        tab.edit(character, rolls=(stealth,) if index % 2 == 0 else ())
    return tab


@cache
def _prepared(make):
    return make()


def copy_of(make):
    """Give a new phone as one of the functions above leaves it, without all the taps."""
    store, made = MemoryStore(), _prepared(make)
    store.texts = dict(made.store.texts)
    return Tab(store=store, now=made.now)


def who(tab, name):
    return next(each for each in tab.state.records.all(Character) if each.name == name)


def healths(tab):
    """Give what each fighter has left, as the page's hooks show it."""
    _, main, *_ = draw_screen(tab.state.with_table(fighting=True))
    found = (each.attrs for each in walk([main]) if "data-fighter" in each.attrs)
    return {each["data-name"]: each["data-health"] and int(each["data-health"]) for each in found}


def tag(tab, name, *names):
    """Add conditions to a fighter by hand."""
    tab.press("Fighters", name)
    for condition in names:
        tab.press("Add a condition", condition)
    return tab.press("Back", "Close")


def has(tab, name):
    """Give the level of each of a fighter's conditions."""
    return current_fight(tab.state).conditions_of(who(tab, name))


def arm(tab, name, line):
    """Give a fighter one weapon, from the line that a GM would type."""
    weapon = GAMES["woin"].combat.stat_blocks.read_attack(line)
    tab.edit(who(tab, name), rolls=(replace(weapon, id=1),))
    return tab


def in_order(tab):
    """Roll initiative, so that Sable acts first and the goblins follow in order."""
    return tab.press("Initiative", faces=[6] * 3 + [5] * 3 + [4] * 3 + [3] * 3)
