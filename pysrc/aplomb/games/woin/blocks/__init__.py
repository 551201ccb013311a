"""Reading pasted stat blocks. A number is read exactly or not at all, and a slip says which."""

from aplomb.games.woin.blocks.creature import Attack, Attribute, Creature, Skill, Slip
from aplomb.games.woin.blocks.reader import read

LOOKED_FOR = "a name, attributes such as “STR 6 (3d6)”, and DEFENSEs"

__all__ = ["LOOKED_FOR", "Attack", "Attribute", "Creature", "Skill", "Slip", "read"]
