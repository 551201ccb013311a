"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app import Sheet

COUNTDOWNS_SHEET: Sheet[[]] = Sheet("countdowns", "features.countdowns.views")
# These two take the id of a countdown.
COUNTDOWN_SHEET: Sheet[[str]] = Sheet("countdown", "features.countdowns.views")
SHARE_COUNTDOWN_SHEET: Sheet[[str]] = Sheet("share-countdown", "features.countdowns.views")


RELAPSE_SHEET: Sheet[[str]] = Sheet("relapse", "features.countdowns.views")
