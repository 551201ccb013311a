"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app.sheets import Sheet

DATA_SHEET: Sheet[[]] = Sheet("data", "features.backup.views")
RESTORE_SHEET: Sheet[[]] = Sheet("restore", "features.backup.views")
