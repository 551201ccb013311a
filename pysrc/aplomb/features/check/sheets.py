"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app import Sheet

TARGET_SHEET: Sheet[[]] = Sheet("target", "features.check.target_sheets")
RIVAL_SHEET: Sheet[[]] = Sheet("rival", "features.check.target_sheets")

ADJUST_SHEET: Sheet[[]] = Sheet("setup", "features.check.setup_sheets")
OTHER_ROLLS_SHEET: Sheet[[]] = Sheet("sizes", "features.check.setup_sheets")
POOL_SHEET: Sheet[[]] = Sheet("pool", "features.check.setup_sheets")
PLAIN_DICE_SHEET: Sheet[[]] = Sheet("damage", "features.check.setup_sheets")


# It takes whether to stay in the sheet beneath it afterwards.
CALL_SHEET: Sheet[[bool]] = Sheet("call", "features.check.call_sheet")
HELP_SHEET: Sheet[[]] = Sheet("help", "features.check.setup_sheets")
ANY_SIZE_SHEET: Sheet[[]] = Sheet("any-size", "features.check.setup_sheets")
EFFECT_SHEET: Sheet[[]] = Sheet("effect", "features.check.setup_sheets")


GAME_SHEET: Sheet[[]] = Sheet("game", "features.check.challenge_sheets")


CHALLENGE_SHEET: Sheet[[]] = Sheet("challenge", "features.check.challenge_sheets")


OTHER_SKILL_SHEET: Sheet[[]] = Sheet("other-skill", "features.check.call_sheet")
