"""The sheets of this feature."""

from aplomb.app import Sheet

JOTTER_SHEET = Sheet("jotter", "features.jotter.views")
