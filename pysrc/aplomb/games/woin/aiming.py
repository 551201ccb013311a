"""Guessing which DEFENSE an attack is aimed at, when it does not say."""

import re

_RANGED_WEAPON = re.compile(
    r"\b(?:(?:cross|long|short|hand)?bow|sling(?:shot)?|pistol|rifle|(?:shot|hand|rail)?gun|blaster"
    r"|revolver|musket|arbalest|javelin|dart|throw(?:n|ing)?)s?\b"
)


def guess_aim(name: str, detail: str = "") -> str:
    """Guess the DEFENSE for an attack that names none: ranged for a bow, say, or for a range."""
    is_ranged = _RANGED_WEAPON.search(name.lower()) or re.search(r"\brange", detail)
    return "ranged" if is_ranged else "melee"
