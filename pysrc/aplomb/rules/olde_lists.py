"""The skills and weapons of Dungeons of Olde, and what it costs to improve a hero."""

from typing import NamedTuple


class Skill(NamedTuple):
    """One of the game's own skills."""

    name: str
    stats: tuple[str, ...]  # where there are two, the better one is rolled
    is_common: bool = False  # every hero has it, at the lowest trained rank
    needs_training: bool = False  # it cannot be used untrained, unless the GM allows it


class Weapon(NamedTuple):
    """One of the game's own weapons."""

    name: str
    skill: str  # the skill whose rank its attacks add
    stat: str
    sides: int  # of its damage die


_SKILL_NAMES = {
    ("Brawn",): "Axes, Brawling, Leap, Lift/Shift, Maces, Shields, Swords",
    ("Finesse",): "Bows, Crossbows, Dodge, Escape, Fencing, Knives, Long Guns, Murder, Pistols, "
    "Pursuit, Quarterstaff, Sleight-of-hand, Sling, Sneak, Spears, Thrown Weapons, Tumble",
    ("Savvy",): "Alertness, Camouflage, Disable, Forage, Healing, Insight, Investigation, "
    "Knowledge, Language, Literacy, Pathfinding, Profession, Research, Tracking, Trivia, "
    "Veterinarian",
    ("Nerve",): "Command, Deception, Disguise, Drive, Entertain, Intimidate, Negotiate, Persuade, "
    "Train",
    ("Brawn", "Finesse"): "Climb, Ride, Swim",
    ("Brawn", "Nerve"): "Burst, Endure",
}
_COMMON = ("Alertness", "Leap", "Lift/Shift")
_NEED_TRAINING = ("Knowledge", "Language", "Literacy", "Profession", "Sling", "Train", "Trivia")
SKILLS = {
    name: Skill(name, stats, is_common=name in _COMMON, needs_training=name in _NEED_TRAINING)
    for stats, names in _SKILL_NAMES.items()
    for name in names.split(", ")
}

# The sides of each weapon's damage die, by the weapon's skill.
_WEAPON_DICE = {
    "Swords": {"Shortsword": 6, "Broadsword": 8, "Bastard sword": 10, "Greatsword": 12},
    "Maces": {"Baton": 4, "Club": 6, "Mace": 8, "Warhammer": 10, "Morningstar": 12},
    "Axes": {"Hatchet": 4, "Battle axe": 6, "Broad axe": 8, "Sparth axe": 10, "Poleaxe": 12},
    "Knives": {"Belt knife": 3, "Dagger": 4, "Sax": 6},
    "Fencing": {"Dagger": 4, "Shortsword": 6, "Backsword": 6, "Rapier": 8},
    "Spears": {"Javelin": 6, "Spear": 8, "Pike": 10},
    "Bows": {"Shortbow": 6, "Hunting bow": 8, "Longbow": 12},
    "Crossbows": {"Crossbow": 8, "Arbalest": 10},
    "Sling": {"Sling": 6},
    "Thrown Weapons": {"Throwing knife": 4, "Throwing axe": 6, "Javelin": 6, "Spear": 8},
}
WEAPONS = tuple(
    Weapon(name, skill, SKILLS[skill].stats[0], sides)
    for skill, dice in _WEAPON_DICE.items()
    for name, sides in dice.items()
)

WEAPON_SKILLS = (*_WEAPON_DICE, "Brawling", "Long Guns", "Pistols", "Quarterstaff", "Shields")

# The character points (CP) that one step up costs, by the value or the rank that it reaches.
STAT_COSTS = {4: 3, 5: 2, 6: 1, 7: 2, 8: 2, 9: 3, 10: 3, 11: 4, 12: 5}
RANK_COSTS = {0: 1, 1: 1, 2: 2, 3: 2, 4: 3, 5: 3}
