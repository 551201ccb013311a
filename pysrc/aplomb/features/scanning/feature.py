"""What scanning adds to the app."""

from aplomb.app import Feature
from aplomb.features.scanning.sheets import SCAN_SHEET
from aplomb.ui import MENU_ENTRIES, list_button, opens

FEATURE = Feature(
    adds=[MENU_ENTRIES.add(lambda _: list_button("Scan", "Read a QR code", opens(SCAN_SHEET)))]
)
