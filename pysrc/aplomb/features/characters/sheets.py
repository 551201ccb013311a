"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app import Sheet

# A `str` is a character's id, and an `int` is the index of one of their named rolls or numbers.
CHARACTERS_SHEET: Sheet[[]] = Sheet("roster", "features.characters.list_sheets")
OVERVIEW_SHEET: Sheet[[str]] = Sheet("overview", "features.characters.overview")
CHARACTER_SHEET: Sheet[[str]] = Sheet("character", "features.characters.editor")
NAMED_ROLL_SHEET: Sheet[[str, int]] = Sheet("named-roll", "features.characters.roll_editor")
WEAPON_SHEET: Sheet[[str, int]] = Sheet("weapon", "features.characters.roll_editor")
# Its second argument is the answers so far.
MAKING_SHEET: Sheet[[str, tuple[str, ...]]] = Sheet("making", "features.characters.making")
NUMBERS_SHEET: Sheet[[str, int]] = Sheet("numbers", "features.characters.editor")
DELETE_CHARACTER_SHEET: Sheet[[str]] = Sheet("delete-character", "features.characters.list_sheets")
SHARE_CHARACTER_SHEET: Sheet[[str]] = Sheet(
    "share-character", "features.characters.list_sheets", sends_records=True
)
SKILL_LIST_SHEET: Sheet[[str]] = Sheet("skill-list", "features.characters.list_pickers")
WEAPON_LIST_SHEET: Sheet[[str]] = Sheet("weapon-list", "features.characters.list_pickers")
SPEND_SHEET: Sheet[[str]] = Sheet("spend", "features.characters.spending")
