"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app import Sheet

SCAN_SHEET: Sheet[[]] = Sheet("scan", "features.scanning.scan_sheet")
