"""Guessing which DEFENSE an attack is aimed at, when it does not say."""

import re

from aplomb.games.woin.traits import read_traits

_NAMED_DEFENSE = re.compile(r"\b(?:melee|ranged|mental)\b")
# Those in the first group may end a longer word, as in "crossbow" and "shotgun".
_RANGED_WEAPON = re.compile(
    r"(?:(?<!\bel)(?<!rain)bow|gun|pistol|rifle|blaster|cannon|launcher|thrower)s?\b"
    r"|\b(?:sling(?:shot)?|revolver|musket|carbine|arbalest|javelin|dart|arrow|grenade|laser"
    r"|phaser|ray|beam|throw(?:n|ing)?)s?\b"
)
# These make a melee weapon of a ranged one, as in "laser sword" and "rifle butt".
_HELD_WEAPON = re.compile(r"\b(?:sword|blade|sab(?:er|re)|whip|butt|bayonet)s?\b")


def guess_aim(name: str, detail: str = "") -> str:
    """Guess the DEFENSE for an attack that names none: vital for an area, ranged for a bow."""
    name = name.lower()
    if named := _NAMED_DEFENSE.search(name):
        return named[0]
    if read_traits(detail)[0].area:
        return "vital"
    if re.search(r"\b(?:range|rng|thrown?|throwing)\b", f"{name} {detail}"):
        return "ranged"
    return "ranged" if _RANGED_WEAPON.search(name) and not _HELD_WEAPON.search(name) else "melee"
