"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app import Sheet

# A `str` is the id of a scene, and an `int` is the index of a step in it.
SCENES_SHEET: Sheet[[]] = Sheet("scenes", "features.scenes.scene_sheets")
SCENE_SHEET: Sheet[[str]] = Sheet("scene", "features.scenes.scene_sheets")
STEP_SHEET: Sheet[[str, int]] = Sheet("step", "features.scenes.step_sheet")
STEPS_SHEET: Sheet[[]] = Sheet("steps", "features.scenes.scene_sheets")
SHARE_SCENE_SHEET: Sheet[[str]] = Sheet(
    "share-scene", "features.scenes.sending_sheets", sends_records=True
)
SEND_SCENE_SHEET: Sheet[[str]] = Sheet(
    "send-scene", "features.scenes.sending_sheets", sends_records=True
)
NOTE_SHEET: Sheet[[]] = Sheet("note", "features.scenes.notes")
STEP_CALL_SHEET: Sheet[[str, int]] = Sheet("step-call", "features.scenes.step_sheet")
