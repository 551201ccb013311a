"""What a character's skill adds to an attack in Dungeons of Olde."""

from aplomb.model.characters import Character
from aplomb.rules import olde


def rank_in(character: Character, skill: str) -> int:
    """Give a character's rank with a weapon's skill. Only a hero suffers for lacking it."""
    if own := character.skill_named(skill):
        return own.skill
    return 0 if character.foe else min(olde.SKILL_RANKS)
