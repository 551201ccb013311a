"""The dice that a character's attributes give in O.L.D./N.E.W."""

from aplomb.model import Character
from aplomb.rules import woin


def attribute_dice(attribute: str, character: Character) -> int:
    """Give an attribute's dice: as a stat block printed them, or else from its score."""
    stat = character.stat(attribute)
    return woin.score_dice(stat.value) if stat.printed_dice is None else stat.printed_dice
