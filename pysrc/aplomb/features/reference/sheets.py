"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app import Sheet

ABOUT_SHEET: Sheet[[]] = Sheet("about", "features.reference.about")
