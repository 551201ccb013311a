"""What the reference adds to the app."""

from aplomb.app import Feature, do, show_view
from aplomb.features.reference import rules_view
from aplomb.features.reference.sheets import ABOUT_SHEET
from aplomb.ui import MENU_ENTRIES, TABS, Tab, list_button, opens

_TAB = Tab("rules", do(show_view, "rules"), lambda state: rules_view.rules_view(state))

FEATURE = Feature(
    adds=[
        TABS.add(lambda _: _TAB, position=2),
        MENU_ENTRIES.add(
            lambda _: list_button("About", "Credits and licences", opens(ABOUT_SHEET))
        ),
    ]
)
