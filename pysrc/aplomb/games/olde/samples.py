"""A made-up party and its foes for Dungeons of Olde."""

from aplomb.model import Character, DamageFormula, NamedRoll, Stat
from aplomb.model.immutable import replace

_STATS = ("Brawn", "Finesse", "Savvy", "Nerve")
# The name; the four stats; Defense and armour; the weapon, its skill, stat and die; another skill.
_HEROES = (
    ("Brak", (9, 6, 5, 7), (1, 3), ("Broad axe", "Axes", "Brawn", 8), ("Intimidate", "Nerve")),
    ("Isa", (5, 9, 7, 6), (1, 1), ("Rapier", "Fencing", "Finesse", 8), ("Sneak", "Finesse")),
    ("Odo", (7, 6, 9, 6), (2, 2), ("Mace", "Maces", "Brawn", 8), ("Healing", "Savvy")),
    ("Wren", (6, 8, 6, 8), (0, 1), ("Shortbow", "Bows", "Finesse", 6), ("Tracking", "Savvy")),
)


def _character(game: str, name: str, values: tuple[int, ...], *rolls: NamedRoll) -> Character:
    stats = tuple(Stat(stat, value) for stat, value in zip(_STATS, values, strict=True))
    return Character("", game, name, stats, rolls)


def party_and_foes(game: str) -> list[tuple[Character, int]]:
    """List each sample, with how many of it join the fight. `game` is the game's key."""
    samples = []
    for name, values, (defence, armour), (weapon, skill, stat, sides), other_skill in _HEROES:
        hero = _character(
            game,
            name,
            values,
            NamedRoll(weapon, stat, damage=DamageFormula(1, sides), uses_skill=skill),
            NamedRoll(skill, stat, skill=1),
            NamedRoll(*other_skill, skill=1),
        )
        samples.append((replace(hero, defences=(defence,), armour=armour), 1))
    club = NamedRoll("Club", "Brawn", damage=DamageFormula(1, 6))
    orc = replace(_character(game, "Orc", (7, 6, 4, 6), club), foe=True, armour=1)
    maul = NamedRoll("Maul", "Brawn", damage=DamageFormula(1, 10))
    ogre = replace(_character(game, "Ogre", (10, 4, 3, 8), maul), foe=True, armour=2)
    return [*samples, (orc, 3), (ogre, 1)]
