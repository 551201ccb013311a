"""What a character's stats and skills give them in a fight in Dungeons of Olde."""

from aplomb.model import Character
from aplomb.rules import olde


def rank_in(character: Character, skill: str) -> int:
    """Give a character's rank with a weapon's skill. Only a hero suffers for lacking it."""
    if own := character.skill_named(skill):
        return own.skill
    return 0 if character.foe else min(olde.SKILL_RANKS)


def die_sides(character: Character, stat_name: str) -> int:
    """Give the sides of the die that a character rolls for a stat, with any modifier."""
    stat = character.stat(stat_name)
    return olde.die_size(stat.value, stat.modifier)


def full_hit_points(character: Character) -> int:
    """Give a character's hit points when they are unhurt."""
    brawn, nerve = character.stat("Brawn").value, character.stat("Nerve").value
    return character.max_health or olde.hit_points(brawn, nerve)
