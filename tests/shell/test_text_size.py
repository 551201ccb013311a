"""The size of text, which is a setting of one phone."""

from tests.tabletop import Tab


def test_it_lasts_through_a_reload_and_undo_takes_it_back():
    tab = Tab().press("Menu", "150%")
    assert tab.reloaded().state.settings.text_size == "150"
    assert tab.press("Undo").state.settings.text_size == "auto"


def test_a_backup_takes_it_to_no_other_phone():
    backup = Tab().press("Menu", "150%", "Dark").backup()
    for other, size in ((Tab(), "auto"), (Tab(now=10**12).press("Menu", "125%"), "125")):
        settings = other.restore(backup).state.settings
        assert (settings.theme, settings.text_size) == ("dark", size)
