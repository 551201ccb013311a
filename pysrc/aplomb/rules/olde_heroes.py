"""What a starting hero is made from in Dungeons of Olde: an array, a package and some gear."""

from typing import NamedTuple

# A hero takes the four values of one array, in any order over the four stats.
ARRAYS = (
    (7, 7, 7, 6),
    (8, 7, 7, 5),
    (8, 7, 6, 6),
    (8, 8, 5, 5),
    (8, 8, 7, 4),
    (8, 8, 8, 3),
    (9, 6, 6, 5),
    (9, 7, 5, 5),
    (9, 7, 6, 4),
    (9, 8, 5, 4),
    (10, 6, 5, 4),
    (10, 5, 5, 5),
    (10, 7, 4, 4),
    (11, 5, 4, 4),
    (12, 4, 4, 3),
)

APPRENTICE, JOURNEYMAN = 0, 1
# The choice that raises one of a hero's skills to Journeyman, and gives no new one.
RAISE_A_SKILL = "One skill at Journeyman"
KNOWLEDGE, KNOWLEDGE_FIELDS = "Knowledge", 5  # Scholarship gives that many fields of it
SHIELD_SKILL = "Shields"

_SKILL_SETS = {
    "Melee Combat": "Axes, Knives, Maces, Shields, Spears, Swords",
    "Ranged Combat": "Bows, Crossbows, Long Guns, Pistols",
    "Streetfighting": "Brawling, Knives, Thrown Weapons",
    "Swashbuckling": "Fencing, Knives, Swords",
    "Animal Handling": "Command, Drive, Ride, Train, Veterinarian",
    "Survival": "Alertness, Camouflage, Forage, Pathfinding, Tracking",
    "Stealth": "Alertness, Camouflage, Disable, Escape, Murder, Pursuit, Sleight-of-hand, Sneak",
    "Ministry": "Entertain, Healing, Literacy, Persuade, Profession (minister)",
    "Scholarship": "Literacy, Knowledge",
    "Might": "Burst, Climb, Endure, Leap, Lift/Shift, Pursuit, Ride, Swim",
    "Grace": "Climb, Dodge, Pursuit, Ride, Swim, Tumble",
    "Influence": "Deception, Disguise, Entertain, Intimidate, Negotiate, Persuade",
}


class Package(NamedTuple):
    """What one sort of hero starts with. Each name is that of a skill or of a set of skills."""

    gives: tuple[str, ...]
    choices: tuple[tuple[str, ...], ...] = ()  # the hero takes one name from each
    raises_a_skill: bool = True
    power: str = ""  # something that the game has no rules for yet


PACKAGES = {
    "Priest": Package(
        ("Ministry",),
        (
            ("Axes", "Knives", "Maces", "Quarterstaff", "Spears", "Swords"),
            ("Shields", RAISE_A_SKILL),
        ),
        raises_a_skill=False,
        power="Faith",
    ),
    "Ranger": Package(
        ("Survival", "Ranged Combat"),
        (("Axes", "Knives", "Maces", "Spears", "Swords"), ("Stealth", "Animal Handling")),
    ),
    "Rogue": Package(("Stealth", "Grace", "Streetfighting")),
    "Templar": Package(("Ministry", "Might", "Shields"), (("Axes", "Maces", "Swords"),)),
    "Troubadour": Package(("Influence", "Profession (performer)", "Grace", "Swashbuckling")),
    "Warrior": Package(("Might", "Melee Combat"), (("Bows", "Crossbows", "Thrown Weapons"),)),
    "Wizard": Package(
        ("Scholarship",),
        (("Knives", "Quarterstaff", "Swords"),),
        raises_a_skill=False,
        power="Wizardry",
    ),
}

# The points that each armour takes off damage, and that each shield adds to Defense.
ARMOUR = {
    "Leather": 1,
    "Gambeson": 2,
    "Hardened leather": 2,
    "Scale": 3,
    "Chainmail": 3,
    "Brigandine": 4,
    "Plate-and-mail": 5,
    "Full plate": 6,
}
SHIELDS = {"Buckler": 1, "Roundel": 1, "Targe": 2, "Heater": 2, "Kite": 3, "Pavise": 3, "Tower": 4}


def skills_in(name: str) -> list[str]:
    """List the skills in a set. The name of a single skill gives just that skill."""
    return _SKILL_SETS.get(name, name).split(", ")
