"""One touch does one thing, and only to a control that the player has had time to see.

Nothing here knows of any one control, so it holds for all of them.
"""

from collections import deque
from math import dist
from typing import NamedTuple

from aplomb.app.taps import Tap
from aplomb.ui.tree import Element, Tree, elements_on_path, name_of

# It takes this long, in milliseconds, to see a change and mean the next tap.
SEEN = 250
# A second tap within this many pixels of the first is by a finger that has not moved.
STILL = 24


class Touch(NamedTuple):
    """When and where a finger landed, and the path in the tree to what it landed on."""

    at: float
    point: tuple[float, float]
    path: tuple[int, ...]


class _Change(NamedTuple):
    at: float
    before: Tree
    asked: bool


def _control(tree: Tree, path: tuple[int, ...]) -> tuple[Element | None, list[object]]:
    """The button at a path, and the keys above it, which tell one sheet from another."""
    found = elements_on_path(tree, path)
    is_button = len(found) == len(path) > 0 and found[-1].tag == "button"
    return found[-1] if is_button else None, [each.key for each in found]


def _same(path: tuple[int, ...], then: Tree, now: Tree) -> bool:
    (old, old_keys), (new, new_keys) = _control(then, path), _control(now, path)
    if old is None or new is None or old_keys != new_keys:
        return old is new
    if old.on == new.on:
        return True
    alike = isinstance(old.on, Tap) and isinstance(new.on, Tap) and old.on.action is new.on.action
    return alike and ("data-steps" in new.attrs or name_of(old) == name_of(new))


class Guard:
    def __init__(self) -> None:
        self._changes: deque[_Change] = deque(maxlen=8)
        self._last: tuple[Touch, Tree, float] | None = None

    def changed(self, before: Tree, at: float, *, asked: bool) -> None:
        """The screen has been drawn again: because the player `asked`, or from outside."""
        self._changes.append(_Change(at, before, asked))

    def counted(self, touch: Touch, tree: Tree, drawn: float) -> None:
        """A touch on `tree` did something, which was on the screen by the time `drawn`."""
        self._last = touch, tree, drawn

    def forget(self) -> None:
        """After a key or Back, the next tap is no one's second."""
        self._last = None

    def allows(self, touch: Touch, tree: Tree) -> bool:
        if self._last and touch.at < self._last[2] + SEEN:
            first, then, _ = self._last
            control, _ = _control(tree, touch.path)
            again = bool(control) and first.path == touch.path and _same(touch.path, then, tree)
            if again or dist(first.point, touch.point) <= STILL:
                return again and control is not None and "data-steps" in control.attrs
        for at, before, asked in self._changes:
            # A finger that moves on to what its own tap brings up knows what is coming.
            surprise = not asked and _control(before, touch.path)[0] is not None
            if touch.at < at + SEEN * surprise and not _same(touch.path, before, tree):
                return False
        return True
