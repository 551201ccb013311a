"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app.sheets import Sheet

FIGHTERS_SHEET: Sheet[[]] = Sheet("cast", "features.fight.fighter_sheets")
ORDER_SHEET: Sheet[[]] = Sheet("order", "features.fight.fighter_sheets")
ADJUST_ATTACK_SHEET: Sheet[[]] = Sheet("stance", "features.fight.setup_sheets")
TARGET_NUMBER_SHEET: Sheet[[]] = Sheet("spoken", "features.fight.setup_sheets")
ANY_WEAPON_SHEET: Sheet[[]] = Sheet("any-weapon", "features.fight.setup_sheets")

# Each of these takes the id of a roll.
DAMAGE_DICE_SHEET: Sheet[[str]] = Sheet("wound", "features.fight.damage_sheets")
DAMAGE_LUCK_SHEET: Sheet[[str]] = Sheet("wound-luck", "features.fight.damage_sheets")
ARMOUR_SHEET: Sheet[[str]] = Sheet("armour", "features.fight.damage_sheets")
SET_DAMAGE_SHEET: Sheet[[str]] = Sheet("set-damage", "features.fight.damage_sheets")
