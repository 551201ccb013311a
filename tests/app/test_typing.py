"""A field shows what is in use, or is marked wrong; and new things wait for their first edit."""

import pytest

from aplomb.app.navigation import close_sheets, go_back
from aplomb.features.rolling.state import current_setup
from aplomb.model.characters import Character
from aplomb.model.scenes import Scene
from aplomb.store import log
from tests.tabletop import Tab


def editing(**stats):
    tab = Tab("#cr=9")
    tab.character("Briven", **stats)
    return tab.press("Briven", "Edit Briven")


def test_a_refused_number_is_marked_and_stops_the_roll_until_it_is_mended():
    tab = Tab().press("Other rolls", "Damage").type("Dice", 61)
    assert tab.shows("Dice") == ("61", "The number of plain dice must be from 1 to 60, not 61.")
    tab.press("Roll 1d6")
    assert (log.keys(tab.state.records), tab.session.take_effects()) == ([], ("focus_error",))
    tab.type("Dice", 2).press("Roll 2d6", faces=[1, 2])
    assert "Damage 2d6 1 2 3" in tab.text


def test_a_refused_number_leaves_none_of_its_first_digits_behind():
    tab = editing(Brawn=8).type("Brawn", 500, enter=True).press("Raise Savvy")
    assert tab.shows("Brawn") == ("500", "A stat must be from 1 to 100, not 500.")
    assert [stat.value for stat in tab.state.character.stats] == [8, 7, 8, 7]
    assert tab.press("Raise Brawn").shows("Brawn") == ("9",)
    assert tab.press("Lower Brawn").shows("Brawn") == ("8",)


def test_another_control_for_the_same_value_clears_the_mark():
    tab = Tab().press("Other rolls", "Damage").type("Sides", "x").press("d8")
    assert tab.shows("Sides") == ("8",)
    assert "Damage 1d8" in tab.press("Roll 1d8").text


@pytest.mark.parametrize("close", [go_back, close_sheets])
def test_closing_keeps_what_was_typed_and_says_what_it_could_not_keep(close):
    tab = editing(Brawn=8).type("Nerve", 12).type("Brawn", 500)
    tab.do(close)
    assert tab.alert == "Brawn is still 8. A stat must be from 1 to 100, not 500."
    tab.do(close_sheets)
    tab.press("Briven", "Edit Briven")
    assert (tab.shows("Brawn"), tab.shows("Nerve")) == (("8",), ("12",))


def test_words_that_are_too_long_wait_to_be_cut_and_are_not_sent():
    tab = Tab("#cr=9&label=Gate").press("Share").type("Label", "x" * 121).press("Send link")
    assert tab.session.take_effects() == ("focus_error",)
    assert "120 characters" in tab.press("Close").alert
    assert tab.press("Share").shows("Label")[0] == "x" * 121
    assert tab.state.table.challenge.label == "Gate"


def test_a_target_is_in_use_as_it_is_typed_and_an_emptied_field_takes_it_back():
    tab = Tab("#kind=opposed&vs=6").press("Their dice").type("Another number", 25).press("Done")
    assert tab.state.table.challenge.rival == 25
    tab.press("Their total")
    for text in ("5", "55", ""):
        tab.session.type(tab.field("Another").on, text, tab.world())
    assert (tab.state.table.challenge.rival, tab.shows("Another")) == (25, ("",))
    tab.type("Another", 1000, enter=True)
    assert "999" in tab.shows("Another")[1]
    assert tab.press(12).state.table.challenge.target == 12
    assert not tab.alert


def test_text_that_waits_for_its_button_outlasts_its_sheet_and_a_refusal():
    tab = (
        Tab().press("Menu", "Open a link").type("Paste", "#cr=banana").press("Back", "Open a link")
    )
    assert tab.shows("Paste") == ("#cr=banana",)
    assert "neither a whole number" in tab.type("Paste", "#cr=banana", enter=True).shows("Paste")[1]
    tab.type("Paste", "#cr=15", enter=True).press("Menu", "Open a link")
    assert (tab.state.table.challenge.target, tab.shows("Paste")) == (15, ("",))


@pytest.mark.parametrize(
    ("text", "value"),
    [("\uff0b\uff12", 2), ("\u30fc\uff13", -3), ("\u200f-\u0664\u200e", -4), (" – 12 ", -12)],
)
def test_signs_and_digits_from_any_keyboard(text, value):
    tab = Tab().press("Adjust").type("Adjustment", text)
    assert (current_setup(tab.state).adjustment, len(tab.shows("Adjustment"))) == (value, 1)


@pytest.mark.parametrize(
    "taps",
    [
        ("No character", "New character", "Close"),
        ("No character", "New character", "Add skills", "Type another", "Back", "Delete"),
        ("Menu", "Scenes", "New scene", "Add a step", "Back", "Back"),
    ],
)
def test_something_new_left_untouched_leaves_nothing_behind(taps):
    tab = Tab("#cr=9")
    saved = dict(tab.store.texts)
    for name in taps:
        assert (tab.press(name).store.texts, tab.state.notice) == (saved, None)


def test_the_first_edit_saves_it():
    tab = Tab().press("No character", "New character").type("Brawn", 500)
    assert not tab.state.records.all(Character)
    tab.press("Add skills", "Type another", "Journeyman", "Done", "Done")
    assert [named.skill for named in tab.state.character.rolls] == [1]
    tab.press("Menu", "Scenes", "New scene", "Add a step", "No target")
    assert len(tab.state.records.all(Scene)[0].steps) == 1
