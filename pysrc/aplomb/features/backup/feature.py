"""What backups add to the app."""

from aplomb.app import OPEN_FILE, Feature, do
from aplomb.features.backup import actions, sheets, views
from aplomb.store import backup
from aplomb.ui import MENU_ENTRIES, MENU_WARNINGS, RESCUE_BUTTONS, button, list_button, opens

FEATURE = Feature(
    adds=[
        OPEN_FILE.add(lambda state, data: actions.offer_backup(state, backup.read(data))),
        MENU_WARNINGS.add(lambda state: views.room_section(state)),
        MENU_ENTRIES.add(
            lambda _: list_button("Your data", "Back up and restore", opens(sheets.DATA_SHEET))
        ),
        RESCUE_BUTTONS.add(lambda _: button("primary", do(actions.back_up), "Back up")),
    ]
)
