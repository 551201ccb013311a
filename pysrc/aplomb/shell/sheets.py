"""The shell's own sheets."""

from aplomb.app import Sheet

MENU_SHEET: Sheet[[]] = Sheet("menu", "shell.menu")
UPDATE_SHEET: Sheet[[]] = Sheet("update", "shell.menu")
