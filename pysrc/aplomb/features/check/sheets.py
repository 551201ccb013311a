"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app.sheets import Sheet
from aplomb.app.taps import Tap

TARGET_SHEET: Sheet[[]] = Sheet("target", "features.check.target_sheets")
RIVAL_SHEET: Sheet[[]] = Sheet("rival", "features.check.target_sheets")

ADJUST_SHEET: Sheet[[]] = Sheet("setup", "features.check.setup_sheets")
OTHER_ROLLS_SHEET: Sheet[[]] = Sheet("sizes", "features.check.setup_sheets")
POOL_SHEET: Sheet[[]] = Sheet("pool", "features.check.setup_sheets")
PLAIN_DICE_SHEET: Sheet[[]] = Sheet("damage", "features.check.setup_sheets")
REAL_DICE_SHEET: Sheet[[]] = Sheet("real", "features.check.real_dice_sheet")
# This takes the `ref` of a skill's roll choice.
ATTRIBUTE_SHEET: Sheet[[str]] = Sheet("skill", "features.check.setup_sheets")

# Each of these takes the id of a roll.
DETAILS_SHEET: Sheet[[str]] = Sheet("details", "features.check.details_sheet")
PASS_ON_SHEET: Sheet[[str]] = Sheet("share-total", "features.check.details_sheet")
FIX_SHEET: Sheet[[str]] = Sheet("fix", "features.check.fix_sheets")
FIX_TARGET_SHEET: Sheet[[str]] = Sheet("fix-target", "features.check.fix_sheets")
FIX_OWNER_SHEET: Sheet[[str]] = Sheet("fix-owner", "features.check.fix_sheets")
# This takes the id of a roll, and the id of the character whose it is to be.
FIX_CHOICE_SHEET: Sheet[[str, str]] = Sheet("fix-pick", "features.check.fix_sheets")
# This takes a fix that needs real dice, and the faces that have been entered for it so far.
FIX_DIE_SHEET: Sheet[[Tap, tuple[int, ...]]] = Sheet("fix-die", "features.check.fix_sheets")


# It takes whether to stay in the sheet beneath it afterwards.
CALL_SHEET: Sheet[[bool]] = Sheet("call", "features.check.call_sheet")
HELP_SHEET: Sheet[[]] = Sheet("help", "features.check.setup_sheets")
ANY_SIZE_SHEET: Sheet[[]] = Sheet("any-size", "features.check.setup_sheets")
EFFECT_SHEET: Sheet[[]] = Sheet("effect", "features.check.setup_sheets")
