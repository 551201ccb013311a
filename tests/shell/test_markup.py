"""Every sheet is drawn so that a browser can show it, and every button on it does something."""

import pytest

from tests.reading import faults_in
from tests.shell.test_screen import WAYS
from tests.tabletop import Tab


@pytest.mark.parametrize("sheet", WAYS, ids=lambda sheet: sheet.name)
def test_a_sheet_is_styled_and_named_and_its_buttons_work(sheet):
    tab = Tab("#scene=Crypt&1.kind=opposed")
    for name in ("Briven", "Mirel"):
        tab.character(name)
    tab.press("Roll Brawn", faces=[4, 5])
    for step in WAYS[sheet][0]:
        step(tab) if callable(step) else tab.press(step)
    assert faults_in(tab, tab.layer) == []
