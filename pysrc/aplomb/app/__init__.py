"""The state, the actions on it and the session. It knows no feature.

What features build on can be imported from here.
"""

from aplomb.app.editing import (
    add_fight_event,
    choose_table_setting,
    delete_records,
    edit_record,
    next_event_id,
    replace_item,
    set_role,
    time_after,
    time_after_fight,
)
from aplomb.app.effects import Announce, Download, Effect, ReadClipboard, Send, WriteDirectly
from aplomb.app.feature import ADDRESS, AFTER_ACTION, OPEN_FILE, OPEN_LINK, Feature, Place, install
from aplomb.app.navigation import (
    close_sheets,
    dismiss_notice,
    go_back,
    open_sheet,
    request_effect,
    select,
    set_sheet_input,
    show_view,
    unfold,
)
from aplomb.app.sheets import COPY_SHEET, OpenSheet, Sheet
from aplomb.app.state import Device, Environment, Notice, State, StorageUse, table_part_changer
from aplomb.app.taps import Tap, do, do_with

__all__ = [
    "ADDRESS",
    "AFTER_ACTION",
    "COPY_SHEET",
    "OPEN_FILE",
    "OPEN_LINK",
    "Announce",
    "Device",
    "Download",
    "Effect",
    "Environment",
    "Feature",
    "Notice",
    "OpenSheet",
    "Place",
    "ReadClipboard",
    "Send",
    "Sheet",
    "State",
    "StorageUse",
    "Tap",
    "WriteDirectly",
    "add_fight_event",
    "choose_table_setting",
    "close_sheets",
    "delete_records",
    "dismiss_notice",
    "do",
    "do_with",
    "edit_record",
    "go_back",
    "install",
    "next_event_id",
    "open_sheet",
    "replace_item",
    "request_effect",
    "select",
    "set_role",
    "set_sheet_input",
    "show_view",
    "table_part_changer",
    "time_after",
    "time_after_fight",
    "unfold",
]
