"""SOAK, VULN and IMMUNE in O.L.D./N.E.W.: what a defender's nature does to an attack's damage."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

# The types of damage that have other names, by the name that the rules here use.
OTHER_NAMES = {
    "blunt": ("bludgeoning",),
    "cold": ("ice",),
    "electricity": ("lightning", "electric", "electrical"),
    "fire": ("heat",),
    "holy": ("good",),
    "necrotic": ("death",),
    "psionic": ("psychic",),
    "unholy": ("evil",),
}
_SAME_TYPES = {other: name for name, others in OTHER_NAMES.items() for other in others}
DAMAGE_TYPES = (
    *("acid", "ballistic", "blunt", "cold", "crushing", "cryo", "electricity", "fire", "force"),
    *("holy", "ion", "necrotic", "piercing", "poison", "psionic", "radiation", "slashing"),
    *("sonic", "unholy", *_SAME_TYPES),
)
# What a weapon is made of. It can match a VULN, but is no type of damage.
MATERIALS = ("cold iron", "silver", "magic", "magical")
MENTAL = "mental"  # among immunities, it stands for every attack on MENTAL DEFENSE
_PASS_ARMOUR = ("poison", "sonic", "acid", "psionic")


def standard_type(name: str) -> str:
    """Give the one name for a type of damage that has several, such as "fire" for "Heat"."""
    name = " ".join(name.lower().replace("-", " ").split())
    return _SAME_TYPES.get(name, name)


def without_materials(types: Sequence[str]) -> list[str]:
    return [name for name in types if standard_type(name) not in MATERIALS]


class Resistances(NamedTuple):
    """What protects a defender, and what hurts them more. Types go by their standard names."""

    natural_soak: int = 0
    armour_soak: int = 0
    vulnerabilities: Mapping[str, int] = {}  # the extra damage dice for each type
    immunities: frozenset[str] = frozenset()  # types of damage, conditions, and perhaps `MENTAL`
    # If there are any, the natural SOAK stops only these types; or with none of that, the armour.
    soak_types: frozenset[str] = frozenset()
    exposure: int = 0  # 1 halves the SOAK, and 2 takes it all


class Protection(NamedTuple):
    """What a defender's resistances come to against one attack."""

    immune: bool  # whether the attack deals nothing at all
    is_unfelt: bool  # whether they are immune to the attack itself, and so to its conditions too
    can_be_critical: bool
    any_soak_applies: bool  # False for a mental attack, and for psionic damage
    natural_applies: bool
    armour_applies: bool
    soak: int  # the better of the two that apply, since they never add up
    vulnerable_to: str  # the type that a VULN matched, or empty
    extra_dice: int


def protection(
    resistances: Resistances, types: Sequence[str], dice: int, *, mental: bool = False
) -> Protection:
    """Set an attack with these types of damage and this many damage dice against a defender.

    `mental` is whether it is aimed at MENTAL DEFENSE.
    """
    immunities, vulnerabilities = resistances.immunities, resistances.vulnerabilities
    matches = [name for name in map(standard_type, types) if name in vulnerabilities]
    types = [standard_type(name) for name in without_materials(types)] or [""]
    is_unfelt = mental and MENTAL in immunities
    immune = is_unfelt or all(name in immunities for name in types)
    vulnerable_to = "" if immune else max(matches, key=vulnerabilities.__getitem__, default="")

    has_soak = not mental and any(name != "psionic" for name in types)
    natural_applies = has_soak and not vulnerable_to
    armour_applies = has_soak and any(name not in _PASS_ARMOUR for name in types)
    if resistances.soak_types:
        is_named = resistances.soak_types.issuperset(types)
        names_psionic = is_named and "psionic" in types
        if resistances.natural_soak:
            natural_applies = is_named and (has_soak or names_psionic) and not vulnerable_to
        else:
            armour_applies = is_named and (has_soak or names_psionic)
        has_soak = has_soak or names_psionic
    natural = resistances.natural_soak if natural_applies else 0
    armour = resistances.armour_soak if armour_applies else 0
    return Protection(
        immune=immune,
        is_unfelt=is_unfelt,
        can_be_critical=not immune and types[0] not in immunities,  # the first gives its condition
        any_soak_applies=has_soak,
        natural_applies=natural_applies,
        armour_applies=armour_applies,
        soak=soak_left(max(natural, armour), resistances.exposure),
        vulnerable_to=vulnerable_to,
        extra_dice=min(dice, vulnerabilities.get(vulnerable_to, 0)),
    )


def soak_left(soak: int, exposure: int) -> int:
    """Give a SOAK whole, or halved and rounded up, or not at all."""
    return (soak, (soak + 1) // 2, 0)[exposure]
