"""What gets through a character's SOAK, when the damage was rolled on another phone."""

from aplomb.games.woin.resistances import protection_against, read_immune, read_vuln
from aplomb.model.attempts import AttackSpec
from aplomb.model.characters import Character
from aplomb.model.words import plural
from aplomb.rules import resistance, woin

# One type of damage stands for each group that SOAK treats alike.
_USUAL_SORTS = {"": "Ordinary", "poison": "Poison, sonic or acid", "psionic": "Mental or psionic"}


def hit_sorts(character: Character) -> dict[str, str]:
    """Name the usual sorts of hit, and each type that this character has a VULN or IMMUNE for."""
    lines = (read_vuln(character.vuln), read_immune(character.immune))
    names = {resistance.standard_type(name) for line in lines for name, _ in line.applied}
    own_types = sorted(names & set(resistance.DAMAGE_TYPES))
    sorts = dict(_USUAL_SORTS)
    if not {"poison", "sonic", "acid"}.isdisjoint(own_types):  # the three now differ
        own_types += ["poison", "sonic", "acid"]
    return sorts | {name: name.capitalize() for name in own_types}


def damage_taken(character: Character, sort: str, damage: int, sixes: int) -> tuple[int, str]:
    """Give what gets through, and why. The damage includes any dice for a VULN."""
    aim = resistance.MENTAL if sort == "psionic" else ""
    attack = AttackSpec(None, sort, aim, character.armour, resistance=character.resistance)
    protection = protection_against(attack)
    if protection.immune:
        return 0, f"immune to {sort}"
    working = f"{damage}, less SOAK {protection.soak}" if protection.soak else f"{damage}, no SOAK"
    if sixes > max(0, damage - protection.soak):
        working += f", but {plural(sixes, 'six gets', 'sixes get')} through"
    return woin.damage(damage, sixes, protection.soak), working
