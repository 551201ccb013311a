"""Reading pasted stat blocks. A number is read exactly or not at all, and a slip says which."""

LOOKED_FOR = "a name, attributes such as “STR 6 (3d6)”, and DEFENSEs"

__all__ = ["LOOKED_FOR", "Attack", "Attribute", "Creature", "Skill", "Slip", "read"]
