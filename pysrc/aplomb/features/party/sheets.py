"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app import Sheet

PARTY_SHEET: Sheet[[]] = Sheet("party", "features.party.sheet_views")
# It takes the name of the skill whose attribute it asks for.
PARTY_ATTRIBUTE_SHEET: Sheet[[str]] = Sheet("party-skill", "features.party.sheet_views")
PARTY_FIX_SHEET: Sheet[[]] = Sheet("party-fix", "features.party.sheet_views")
PARTY_TARGET_SHEET: Sheet[[]] = Sheet("party-target", "features.party.sheet_views")
CALLED_TOTALS_SHEET: Sheet[[]] = Sheet("called", "features.party.sheet_views")
