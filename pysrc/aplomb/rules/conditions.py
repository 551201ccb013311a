"""The conditions of O.L.D./N.E.W.: which a Critical Hit inflicts, and what each does."""

from collections.abc import Mapping
from typing import NamedTuple

from aplomb.rules.resistance import standard_type

LEVELS = ("", "severe", "extreme")  # what a condition is called the first, second and third time
SHAKEN_OFF_FROM = 5  # the lowest face of a d6 that removes a condition
_LOWERED_DEFENSE = 10

# For each type of damage, what a Critical Hit inflicts, with how many faces of a d6 give it.
_CRITICALS = {
    "acid": [("Pained", 3), ("Burning", 3)],
    "ballistic": [("Bleeding", 4), ("Slowed", 2)],
    "blunt": [("Dazed", 2), ("Deaf", 1), ("Downed", 2), ("Drunk", 1)],
    "cold": [("Slowed", 3), ("Restrained", 3)],
    "electricity": [("Dazed", 3), ("Pained", 3)],
    "fire": [("Burning", 6)],
    "piercing": [("Bleeding", 3), ("Pained", 3)],
    "poison": [
        ("Poisoned and Sleeping", 1),
        ("Poisoned and Fatigued", 2),
        ("Poisoned and Sick", 3),
    ],
    "psionic": [("Dazed", 3), ("Confused", 3)],
    "slashing": [("Bleeding", 2), ("Blind", 2), ("Slowed", 2)],
    "sonic": [("Deaf", 3), ("Dazed", 2), ("Sick", 1)],
}
# The same, with an entry for each face.
CRITICALS = {
    damage_type: tuple(name for name, faces in conditions for _ in range(faces))
    for damage_type, conditions in _CRITICALS.items()
}

# What each condition does at each level. A level keeps the effects of those below it.
EFFECTS = {
    "Bleeding": (
        "1d6 damage as their turn starts",
        "2d6 damage as their turn starts",
        "2d6 damage a turn, and a dying countdown even while conscious",
    ),
    "Blind": (
        "sees 30 feet; half SPEED; no flank or crossfire",
        "no ranged attacks; −2d6 on anything by sight",
        "melee and ranged DEFENSE are 10",
    ),
    "Burning": (
        "1d6 fire damage a turn",
        "2d6 fire damage a turn",
        "3d6 fire damage a turn; 4d6 in metal armour",
    ),
    "Confused": (
        "drops things; cannot tell friend from foe",
        "a random condition each turn",
        "a random severe condition each turn",
    ),
    "Dazed": ("one action fewer; a hit knocks them prone", "no actions", "unconscious"),
    "Deaf": (
        "−1d6 to PERCEPTION and INITIATIVE",
        "−2d6 to PERCEPTION and INITIATIVE",
        "−3d6 to PERCEPTION and INITIATIVE",
    ),
    "Downed": ("prone", "melee and ranged DEFENSE are 10", "no actions"),
    "Drunk": ("one move a round", "wanders 1d6 squares", "no actions"),
    "Fatigued": ("one action fewer", "half their maximum HEALTH", "half SPEED; drops everything"),
    "Pained": ("1d6 damage for a second action", "1d6 damage for any action", "half SPEED"),
    "Poisoned": ("no healing", "1d6 poison damage a turn", "2d6 poison damage a turn, and Sick"),
    "Restrained": (
        "cannot move",
        "can only try to escape; melee and ranged DEFENSE are 10",
        "no actions",
    ),
    "Sick": ("one action fewer; no jumping", "−2d6 on every check", "half SPEED"),
    "Sleeping": ("one action a turn", "asleep", "cannot be woken"),
    "Slowed": (
        "half SPEED; −4 to melee and ranged DEFENSE",
        "melee and ranged DEFENSE are 10; one action fewer",
        "moves 5 feet",
    ),
}


class TurnDamage(NamedTuple):
    """What a condition deals as its sufferer's turn starts. No SOAK reduces it."""

    dice_by_level: tuple[int, int, int]
    damage_type: str = ""  # an immunity to it stops the damage


TURN_DAMAGE = {
    "Bleeding": TurnDamage((1, 2, 2)),
    "Burning": TurnDamage((1, 2, 3), "fire"),
    "Poisoned": TurnDamage((0, 1, 2), "poison"),
}
# The level from which each of these lowers melee and ranged DEFENSE to 10.
_LOWERS_DEFENSE_FROM = {"Slowed": 2, "Downed": 2, "Restrained": 2, "Blind": 3}


def critical_table(damage_type: str) -> tuple[str, ...]:
    """Give the condition for each face of a d6, or nothing for a type where the GM chooses."""
    return CRITICALS.get(standard_type(damage_type), ())


def physical_defense(defense: int, levels: Mapping[str, int]) -> int:
    """Give a melee or ranged DEFENSE under conditions, each at a level from 1 to 3."""
    lowered = max(1, defense - 4) if levels.get("Slowed") else defense
    if any(levels.get(name, 0) >= level for name, level in _LOWERS_DEFENSE_FROM.items()):
        return min(lowered, _LOWERED_DEFENSE)
    return lowered


def check_penalty(levels: Mapping[str, int]) -> int:
    """Give the dice that conditions add to every check: 0, or a penalty."""
    return -2 if levels.get("Sick", 0) >= 2 else 0


def stops_healing(levels: Mapping[str, int]) -> bool:
    return bool(levels.get("Poisoned"))
