"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app import Sheet
from aplomb.model.immutable import immutable


@immutable()
class Destination:
    """Where foes are added: to a scene's step, or with no scene, to the fight in progress."""

    scene: str = ""  # the scene's id
    step_index: int = 0


THE_FIGHT = Destination()


PASTE_SHEET: Sheet[[Destination]] = Sheet("paste", "features.creatures.paste_sheet")


CREATURES_SHEET: Sheet[[Destination]] = Sheet("creatures", "features.creatures.list_sheets")


HOW_MANY_SHEET: Sheet[[Destination, str]] = Sheet("how-many", "features.creatures.list_sheets")


DELETE_CREATURE_SHEET: Sheet[[str]] = Sheet("delete-creature", "features.creatures.editing")
