"""What the odds add to the app."""

from aplomb.app import Feature, do, show_view
from aplomb.features.odds import view
from aplomb.ui import SIDE_PANEL, TABS, Tab

_TAB = Tab("odds", do(show_view, "odds"), lambda state: view.odds_view(state))

FEATURE = Feature(
    adds=[
        TABS.add(lambda _: _TAB),
        SIDE_PANEL.add(lambda state: view.odds_summary(state)),
    ]
)
