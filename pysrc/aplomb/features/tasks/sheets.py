"""The sheets of this feature, with the arguments that each takes."""

from aplomb.app import Sheet

TASK_SHEET: Sheet[[]] = Sheet("task", "features.tasks.task_sheets")
TASK_TARGET_SHEET: Sheet[[]] = Sheet("task-target", "features.tasks.task_sheets")


TASK_CALL_SHEET: Sheet[[]] = Sheet("task-call", "features.tasks.task_sheets")
# This takes the id of a roll, and the total that has now arrived for the one that it answered.
CHANGED_TOTAL_SHEET: Sheet[[str, int]] = Sheet("changed-total", "features.tasks.task_sheets")
