"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app import Sheet
from aplomb.model import Step

SHARE_SHEET: Sheet[[]] = Sheet("share", "features.links.share_sheet")
CHARACTER_ARRIVAL_SHEET: Sheet[[]] = Sheet("arrival", "features.links.character_sheet")
SCENE_ARRIVAL_SHEET: Sheet[[]] = Sheet("scene-arrival", "features.links.arrival_sheets")
GM_SCENE_ARRIVAL_SHEET: Sheet[[]] = Sheet("gm-scene-arrival", "features.links.gm_scene_sheet")
# This takes the checksum of a set of QR codes.
MORE_CODES_SHEET: Sheet[[str]] = Sheet("more-codes", "features.links.arrival_sheets")


# This takes the step of a link that holds the other side's total.
WHICH_CONTEST_SHEET: Sheet[[Step]] = Sheet("which-contest", "features.links.arrival_sheets")
