"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app import Sheet, Tap

REAL_DICE_SHEET: Sheet[[]] = Sheet("real", "features.rolling.real_dice_sheet")


# This takes the `ref` of a skill's roll choice.
ATTRIBUTE_SHEET: Sheet[[str]] = Sheet("skill", "features.rolling.roll_buttons")


# Each of these takes the id of a roll.
DETAILS_SHEET: Sheet[[str]] = Sheet("details", "features.rolling.details_sheet")


PASS_ON_SHEET: Sheet[[str]] = Sheet("share-total", "features.rolling.details_sheet")


OUTCOME_SHEET: Sheet[[str]] = Sheet("outcome", "features.rolling.outcomes")
FIX_SHEET: Sheet[[str]] = Sheet("fix", "features.rolling.fix_sheets")


FIX_TARGET_SHEET: Sheet[[str]] = Sheet("fix-target", "features.rolling.fix_sheets")


FIX_OWNER_SHEET: Sheet[[str]] = Sheet("fix-owner", "features.rolling.fix_sheets")


# This takes the id of a roll, and the id of the character whose it is to be.
FIX_CHOICE_SHEET: Sheet[[str, str]] = Sheet("fix-pick", "features.rolling.fix_sheets")


# This takes a fix that needs real dice, and the faces that have been entered for it so far.
FIX_DIE_SHEET: Sheet[[Tap, tuple[int, ...]]] = Sheet("fix-die", "features.rolling.fix_sheets")


# This takes the `ref` of a roll button.
TARGETS_SHEET: Sheet[[int | str]] = Sheet("targets", "features.rolling.roll_buttons")
