"""Casts to play with, made through the screen."""

from aplomb.model.characters import NamedRoll
from tests.tabletop import Tab


def pick_numbers(tab, *numbers):
    return tab.press("Pick the numbers", *numbers)


def olde():
    """Brak and Isa against two orcs. Brak acts."""
    tab = Tab("#cr=9").press("Fight")
    for name, numbers, weapon in (
        ("Brak", (9, 6, 5, 7, 1, 3), ("Axe", "Brawn", "d8")),
        ("Isa", (5, 8, 8, 6, 0, 1), ("Dagger", "Finesse", "d4")),
        ("Orc", (7, 6, 2, 2), ("Club", "Brawn", "d6")),
    ):
        tab.press("Cast", "New foe" if name == "Orc" else "New hero").type("Name", name)
        pick_numbers(tab, *numbers).press("Add a weapon").type("Name", weapon[0])
        tab.press(*weapon[1:], "Done", "Two of these" if name == "Orc" else "Done", "Close")
    return tab.press("Brak")


def woin():
    """Sable against three goblins. Sable acts."""
    tab = Tab("#game=woin&cr=9&ff=1").press("Fight", "Cast", "New hero").type("Name", "Sable")
    pick_numbers(tab, 4, 10, 4, 6, 4, 4, 4, 6, 14, 18, 11, 10, 4).press("Add a weapon")
    tab.type("Name", "Pistol").press("AGI", 1, "2d6", "Raise Plus", "Raise Plus", "Ballistic")
    tab.press("Done", "Done", "New foe").type("Name", "Goblin")
    pick_numbers(tab, 12, 15, 10, 11, 9, 3).type("An attack", "Crossbow 5d6, 3d6", enter=True)
    return tab.press("Three of these", "Close")


def six(game):
    """A party, some of whom have Stealth."""
    tab = Tab(f"#game={game}&cr=9")
    for index, name in enumerate(("Ash", "Briven", "Cordelia", "Dunstan", "Eve", "Fenwick")):
        tab.character(name)
        character = tab.state.character
        tab.edit(
            character, rolls=(NamedRoll("Stealth", character.stats[1].name, 1),) * (index % 2 == 0)
        )
    return tab
