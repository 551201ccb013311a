"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app import Sheet

SUMMARY_SHEET: Sheet[[]] = Sheet("summary", "features.log.summary_sheets")
EVENING_SHEET: Sheet[[]] = Sheet("evening", "features.log.summary_sheets")
CLEAR_LOG_SHEET: Sheet[[]] = Sheet("clear-log", "features.log.view")


EXPORT_SHEET: Sheet[[]] = Sheet("export", "features.log.view")
