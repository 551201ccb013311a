"""The shell's own sheets, which hold parts of several features."""

from aplomb.app.sheets import Sheet

GAME_SHEET: Sheet[[]] = Sheet("game", "shell.challenge_sheets")
CHALLENGE_SHEET: Sheet[[]] = Sheet("challenge", "shell.challenge_sheets")
MENU_SHEET: Sheet[[]] = Sheet("menu", "shell.menu")
UPDATE_SHEET: Sheet[[]] = Sheet("update", "shell.menu")
ABOUT_SHEET: Sheet[[]] = Sheet("about", "shell.menu")
