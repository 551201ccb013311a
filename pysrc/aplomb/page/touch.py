"""Makes sure that one touch does one thing, and only to a control that the player has seen.

Nothing here knows of any one control, so it holds for all of them. A button that is meant to be
tapped quickly, such as + or −, is marked `data-steps`. Times are in milliseconds.
"""

from collections import deque
from math import dist

from aplomb.app import Tap
from aplomb.model.immutable import immutable
from aplomb.ui import Element, Tree, elements_on_path, name_of

# It takes this long to see a change and mean the next tap.
SEEN = 250
# A second tap within this many pixels of the first is by a finger that has not moved.
_SAME_SPOT = 24


@immutable()
class Touch:
    """When and where a finger landed, and the path in the tree to what it landed on."""

    at: float
    point: tuple[float, float]
    path: tuple[int, ...]


@immutable()
class _Redraw:
    """One change of the screen."""

    at: float
    before: Tree
    asked: bool  # whether the player caused it


def _button_at(tree: Tree, path: tuple[int, ...]) -> Element | None:
    elements = elements_on_path(tree, path)
    if elements and len(elements) == len(path) and elements[-1].tag == "button":
        return elements[-1]
    return None


def _keys_on_path(tree: Tree, path: tuple[int, ...]) -> list[object]:
    """Give the keys on the way down to an element, which tell one sheet from another."""
    return [element.key for element in elements_on_path(tree, path)]


def _is_same_button(path: tuple[int, ...], before: Tree, after: Tree) -> bool:
    """Say whether a path leads to the same button on two screens, or to a button on neither."""
    old, new = _button_at(before, path), _button_at(after, path)
    if old is None or new is None or _keys_on_path(before, path) != _keys_on_path(after, path):
        return old is new
    if old.on == new.on:
        return True
    if isinstance(old.on, Tap) and isinstance(new.on, Tap) and old.on.action is new.on.action:
        # Only the action's arguments differ, as they do after each tap on +.
        return "data-steps" in new.attrs or name_of(old) == name_of(new)
    return False


class Guard:
    """Remembers the last touch and the latest redraws, to tell whether a new touch was meant."""

    def __init__(self) -> None:
        self._redraws: deque[_Redraw] = deque(maxlen=8)
        # The last touch that counted, the screen that it was on, and when its result was drawn.
        self._last: tuple[Touch, Tree, float] | None = None

    def changed(self, before: Tree, at: float, *, asked: bool) -> None:
        """Note that the screen has been drawn again. `asked` is whether the player caused that."""
        self._redraws.append(_Redraw(at, before, asked))

    def counted(self, touch: Touch, tree: Tree, drawn_at: float) -> None:
        """Note that a touch on `tree` did something, and when the result was on the screen."""
        self._last = touch, tree, drawn_at

    def forget_last_touch(self) -> None:
        """Keep the next tap from being taken for half of a double tap, as after a key or Back."""
        self._last = None

    def allows(self, touch: Touch, tree: Tree) -> bool:
        """Say whether a touch counts, given that `tree` is on the screen."""
        if self._last:
            last_touch, last_tree, drawn_at = self._last
            if touch.at < drawn_at + SEEN:
                button = _button_at(tree, touch.path)
                is_same_path = last_touch.path == touch.path
                if button and is_same_path and _is_same_button(touch.path, last_tree, tree):
                    return "data-steps" in button.attrs
                if dist(last_touch.point, touch.point) <= _SAME_SPOT:
                    return False
        for redraw in self._redraws:
            seen_at = redraw.at
            # A finger that moves on to what its own tap brings up knows what is coming. A button
            # that changes for any other reason takes time to notice.
            if not redraw.asked and _button_at(redraw.before, touch.path):
                seen_at += SEEN
            if touch.at < seen_at and not _is_same_button(touch.path, redraw.before, tree):
                return False
        return True
