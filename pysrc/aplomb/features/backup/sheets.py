"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app import Sheet

DATA_SHEET: Sheet[[]] = Sheet("data", "features.backup.views")
RESTORE_SHEET: Sheet[[]] = Sheet("restore", "features.backup.views")
# It takes the keys of the old rolls, which are in the backup that has just been made.
MAKE_ROOM_SHEET: Sheet[[tuple[str, ...]]] = Sheet("make-room", "features.backup.views")
