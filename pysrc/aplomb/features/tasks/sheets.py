"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app import Sheet

TASK_SHEET: Sheet[[]] = Sheet("task", "features.tasks.views")
TASK_TARGET_SHEET: Sheet[[]] = Sheet("task-target", "features.tasks.views")
