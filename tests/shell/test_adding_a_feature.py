"""A feature needs one folder, which is `jotter` here, and one line in the list."""

from pathlib import Path

import pytest

import aplomb.features
from aplomb.shell import features
from tests.tabletop import Tab, walk


@pytest.fixture(autouse=True)
def with_the_jotter():
    with pytest.MonkeyPatch.context() as patch:
        folders = [*aplomb.features.__path__, str(Path(__file__).parent)]
        patch.setattr(aplomb.features, "__path__", folders)
        patch.setattr(features, "FEATURES", [*features.FEATURES, "jotter"])
        features.install_features()
        yield
    features.install_features()


def jot(tab, title, text):
    return tab.press("Menu", "Jotter").type(title, text).press("Back", "Close")


def jotted(tab):
    layer = tab.press("Menu", "Jotter").layer
    values = [each.attrs["value"] for each in walk(layer) if each.tag == "input"]
    tab.press("Back", "Close")
    return values


def test_its_sheet_is_in_the_menu_and_its_record_is_saved_and_can_be_undone():
    tab = jot(jot(Tab(), "Place", "The ford"), "Weather", "Sleet").reloaded()
    assert jotted(tab) == ["The ford", "Sleet"]
    assert jotted(tab.press("Undo")) == ["The ford", ""]


def test_its_record_is_checked_against_its_limits():
    assert "120 characters at most" in Tab().press("Menu", "Jotter").type("Place", "x" * 121).text


def test_its_record_goes_in_a_backup_and_merges_field_by_field():
    one = jot(Tab(), "Place", "The ford")
    assert "Adds Jotting" in Tab().offer(one.backup()).text
    other = jot(Tab(now=one.now), "Weather", "Sleet").offer(one.backup())
    assert "place none → “The ford”" in other.text
    assert jotted(other.press("Restore")) == ["The ford", "Sleet"]
