"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app import Sheet

FIGHTERS_SHEET: Sheet[[]] = Sheet("cast", "features.fight.roster_sheets")
CAMP_SHEET: Sheet[[]] = Sheet("camp", "features.fight.health.camp")
ORDER_SHEET: Sheet[[]] = Sheet("order", "features.fight.order.score_sheets")
ADJUST_ATTACK_SHEET: Sheet[[]] = Sheet("stance", "features.fight.attack.setup_sheets")
TARGET_NUMBER_SHEET: Sheet[[]] = Sheet("spoken", "features.fight.attack.setup_sheets")
ANY_WEAPON_SHEET: Sheet[[]] = Sheet("any-weapon", "features.fight.attack.setup_sheets")

# Each of these takes the id of a roll.
DAMAGE_DICE_SHEET: Sheet[[str]] = Sheet("wound", "features.fight.attack.damage_sheets")
FIX_AMOUNT_SHEET: Sheet[[str]] = Sheet("fix-amount", "features.fight.health.amount_sheets")
HIT_LUCK_SHEET: Sheet[[str]] = Sheet("hit-luck", "features.fight.health.amount_sheets")

# Each of these takes the id of an attack, and that of one of its targets.
_DAMAGE_SHEETS = "features.fight.attack.damage_sheets"
DAMAGE_LUCK_SHEET: Sheet[[str, str]] = Sheet("wound-luck", _DAMAGE_SHEETS)
ARMOUR_SHEET: Sheet[[str, str]] = Sheet("armour", _DAMAGE_SHEETS)
SET_DAMAGE_SHEET: Sheet[[str, str]] = Sheet("set-damage", _DAMAGE_SHEETS)
CHOOSE_CONDITION_SHEET: Sheet[[str, str]] = Sheet("choose-condition", _DAMAGE_SHEETS)
AREA_TARGET_SHEET: Sheet[[str, str]] = Sheet("area-target", "features.fight.attack.area")
THEIR_DEFENCE_SHEET: Sheet[[str, str]] = Sheet("their-defence", "features.fight.attack.area")

# Each of these takes the id of a character.
FIGHTER_SHEET: Sheet[[str]] = Sheet("fighter", "features.fight.fighter_sheet")
SCORE_SHEET: Sheet[[str]] = Sheet("score", "features.fight.order.score_sheets")
HURT_SHEET: Sheet[[str]] = Sheet("hurt", "features.fight.health.amount_sheets")
HEAL_SHEET: Sheet[[str]] = Sheet("heal", "features.fight.health.amount_sheets")
SET_HEALTH_SHEET: Sheet[[str]] = Sheet("set-health", "features.fight.health.amount_sheets")
HIT_SHEET: Sheet[[str]] = Sheet("hit", "features.fight.health.amount_sheets")
TOLD_HIT_SHEET: Sheet[[str]] = Sheet("told-hit", "features.fight.health.amount_sheets")
FIRST_AID_SHEET: Sheet[[str]] = Sheet("first-aid", "features.fight.health.care_sheets")
REST_SHEET: Sheet[[str]] = Sheet("rest", "features.fight.health.rest")
CONDITIONS_SHEET: Sheet[[str]] = Sheet("conditions", "features.fight.fighter_sheet")


# This takes the ids of the creatures in a scene's step, and that step's source.
NEXT_FIGHT_SHEET: Sheet[[tuple[str, ...], str]] = Sheet(
    "next-fight", "features.fight.roster_sheets"
)
