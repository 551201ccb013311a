"""Which touches count, on real screens and a scripted clock."""

import pytest

from aplomb.page.touch import SEEN, Guard, Touch
from aplomb.shell.frame import draw_screen
from aplomb.ui.tree import name_of, walk_with_paths
from tests.tabletop import Tab


class Thumb:
    def __init__(self, link=""):
        self.tab, self.guard = Tab(link), Guard()

    def tap(self, name, at, point=(100, 100), takes=20):
        """Whether it counted. The page `takes` that long to draw the result."""
        tree, wanted = draw_screen(self.tab.state), self.tab.button(name)
        same = (
            path
            for path, each in walk_with_paths(tree)
            if each.tag == "button"
            and each.attrs == wanted.attrs
            and name_of(each) == name_of(wanted)
        )
        touch = Touch(at, point, max(same))
        if not self.guard.allows(touch, tree):
            return False
        self.tab.press(name)
        self.guard.changed(tree, at + takes, asked=True)
        self.guard.counted(touch, tree, at + takes)
        return True


@pytest.mark.parametrize(
    ("at", "point", "counts"),
    [
        (120, (100, 100), False),
        (120, (112, 88), False),
        (120, (144, 100), True),
        (20 + SEEN, (100, 100), True),
        (10, (144, 100), False),  # before the sheet was there
    ],
)
def test_a_tap_on_what_has_just_appeared(at, point, counts):
    thumb = Thumb()
    assert thumb.tap("Real dice", 0)
    assert thumb.tap(24, at, point) == counts


def test_on_a_slow_phone_the_time_runs_from_the_draw():
    thumb = Thumb()
    thumb.tap("Real dice", 0, takes=400)
    assert [thumb.tap(24, at) for at in (500, 700)] == [False, True]


def test_a_wide_button_is_not_pressed_twice_by_a_finger_that_slides():
    thumb = Thumb()
    assert [thumb.tap("Roll stat 8", at, (at, 0)) for at in (0, 120, 400)] == [True, False, True]


def test_every_quick_step_counts_even_on_a_phone_that_lags_behind():
    thumb = Thumb("#game=woin")
    for start, name, point in ((0, "+1", (0, 0)), (400, "Add LUC", (90, 0))):
        assert all(thumb.tap(name, start + 80 * n, point, takes=300) for n in range(4))
    assert thumb.tap("Roll pool 5", 800, (0, 90))
    assert len(thumb.tab.card.dice) == 13


def test_a_button_that_another_tab_has_just_changed_is_not_pressed():
    thumb = Thumb()
    for name in ("Briven", "Mirel"):
        thumb.tab.character(name)
    before = draw_screen(thumb.tab.press("Mirel", "Change character").state)
    Tab(store=thumb.tab.store).press(
        "Mirel", "Change character", "Edit Briven", "Delete", "Delete the character"
    )
    thumb.guard.changed(before, 1000, asked=False)
    assert [thumb.tap("Edit Mirel", at) for at in (1100, 1000 + SEEN)] == [False, True]
