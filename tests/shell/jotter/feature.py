"""A whole feature in one folder, made by the steps in docs/architecture.md and no others."""

from aplomb.features.jotter import sheets, state

from aplomb.app import Feature
from aplomb.store.kinds import RecordKind
from aplomb.ui import MENU_ENTRIES, list_button, opens

FEATURE = Feature(
    records=[RecordKind("jotting", lambda: state.Jotting)],
    adds=[MENU_ENTRIES.add(lambda _: list_button("Jotter", "", opens(sheets.JOTTER_SHEET)))],
)
