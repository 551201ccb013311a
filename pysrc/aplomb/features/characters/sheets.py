"""The sheets of this feature, with the arguments that each takes."""

from typing import NamedTuple

from aplomb.app.sheets import Sheet


class Destination(NamedTuple):
    """Where foes are added: to a scene's step, or with no scene, to the fight in progress."""

    scene: str = ""  # the scene's id
    step_index: int = 0


THE_FIGHT = Destination()

# A `str` is a character's id, and an `int` is the index of one of their named rolls or numbers.
CHARACTERS_SHEET: Sheet[[]] = Sheet("roster", "features.characters.list_sheets")
CHARACTER_SHEET: Sheet[[str]] = Sheet("character", "features.characters.editor")
NAMED_ROLL_SHEET: Sheet[[str, int]] = Sheet("named-roll", "features.characters.roll_editor")
WEAPON_SHEET: Sheet[[str, int]] = Sheet("weapon", "features.characters.roll_editor")
NUMBERS_SHEET: Sheet[[str, int]] = Sheet("numbers", "features.characters.editor")
DELETE_CHARACTER_SHEET: Sheet[[str]] = Sheet("delete-character", "features.characters.list_sheets")
SHARE_CHARACTER_SHEET: Sheet[[str]] = Sheet(
    "share-character", "features.characters.list_sheets", sends_records=True
)
PASTE_SHEET: Sheet[[Destination]] = Sheet("paste", "features.characters.paste_sheet")
CREATURES_SHEET: Sheet[[Destination]] = Sheet("creatures", "features.characters.creature_sheets")
HOW_MANY_SHEET: Sheet[[Destination, str]] = Sheet("how-many", "features.characters.creature_sheets")
SKILL_LIST_SHEET: Sheet[[str]] = Sheet("skill-list", "features.characters.list_pickers")
WEAPON_LIST_SHEET: Sheet[[str]] = Sheet("weapon-list", "features.characters.list_pickers")
SPEND_SHEET: Sheet[[str]] = Sheet("spend", "features.characters.spending")
