"""Turns the browser's events on the page's controls into the session's actions."""

from collections.abc import Callable
from typing import Any

import js

from aplomb.app import Environment, Tap, close_sheets
from aplomb.app.drafts import TextField
from aplomb.app.session import Session
from aplomb.page import dom
from aplomb.page.touch import Guard, Touch
from aplomb.ui import Dropdown, Handler, Tree, elements_on_path

# Each object that crosses from JavaScript costs time, so these are looked up once.
_path_as_array = js.aplombBoot.pathTo
_call_closest = js.Element.prototype.closest.call


def _path_to(element: Any) -> tuple[int, ...]:
    """Give the index of each child on the way down to an element; none if it has left the page."""
    return tuple(_path_as_array(element).to_py())


def _centre_of(element: Any) -> tuple[float, float]:
    box = element.getBoundingClientRect()
    return box.left + box.width / 2, box.top + box.height / 2


class Controls:
    """Finds the control that an event is for, and runs its action if the touch counts."""

    def __init__(
        self, root: dom.Node, tree: Tree, session: Session, environment: Callable[[], Environment]
    ) -> None:
        self._root = root
        self._session = session
        self._environment = environment
        self.tree = tree  # what is on the screen
        self.guard = Guard()
        self.tapped: Touch | None = None  # the touch that the next draw answers
        self._pointer_down_at: float | None = None

    def note_draw(self, tree: Tree, *, asked: bool) -> None:
        """Note that `tree` is on the screen. `asked` is whether the player caused the change."""
        now = js.performance.now()
        if asked or tree != self.tree:
            self.guard.changed(self.tree, now, asked=asked)
        if self.tapped:
            self.guard.counted(self.tapped, self.tree, now)
        self.tree = tree
        self.tapped = None

    def note_early_tap(self, path: tuple[int, ...]) -> None:
        """Treat an early tap as made this instant, so that an impatient second one is ignored."""
        is_on_screen = len(elements_on_path(self.tree, path)) == len(path)
        point = _centre_of(dom.find(self._root, path)) if is_on_screen else (0, 0)
        self.tapped = Touch(js.performance.now(), point, path)

    def _touch_of(self, event: Any) -> Touch:
        target = event.target
        target = _call_closest(target, "button, [data-do]") or target
        if not event.detail:  # pressed by a key or a screen reader, so there is no finger
            return Touch(event.timeStamp, _centre_of(target), _path_to(target))
        landed_at = self._pointer_down_at or event.timeStamp
        return Touch(landed_at, (event.clientX, event.clientY), _path_to(target))

    def _handler_of(self, target: Any) -> Handler | None:
        """Give the `on` of an element, or else of its nearest ancestor that has one."""
        elements = elements_on_path(self.tree, _path_to(target))
        for element in elements[::-1]:
            if element.on:
                return element.on
        return None

    def on_pointer_down(self, event: Any) -> None:
        self._pointer_down_at = event.timeStamp

    def on_mouse_down(self, event: Any) -> None:
        """Keep a tap that will not count from taking the focus or raising the keyboard."""
        if not self.guard.allows(self._touch_of(event), self.tree):
            event.preventDefault()

    def on_click(self, event: Any) -> bool:
        """Run the action of the control that was clicked, and say whether to draw again."""
        touch = self._touch_of(event)
        self._pointer_down_at = None
        if not self.guard.allows(touch, self.tree):
            event.preventDefault()
            return False
        elements = elements_on_path(self.tree, touch.path)
        if not elements:
            return False
        control = elements[-1]
        if isinstance(control.on, Tap):
            self._session.apply(control.on.run, self._environment())
        elif control.tag == "dialog":  # the click was on its backdrop
            self._session.apply(close_sheets, self._environment())
        elif "data-select" in control.attrs:
            event.target.select()
        if control.tag in ("button", "dialog", "a") or "data-do" in control.attrs:
            self.tapped = touch
        return self.tapped is not None

    def on_input(self, event: Any) -> None:
        self.guard.forget_last_touch()
        handler = self._handler_of(event.target)
        text = event.target.value
        if isinstance(handler, TextField):
            self._session.type(handler, text, self._environment())
        elif isinstance(handler, Dropdown):
            self._session.apply(handler.on_choose(text).run, self._environment())

    def on_submit(self, event: Any) -> None:
        event.preventDefault()
        handler = self._handler_of(event.target)
        if isinstance(handler, TextField):
            text = event.target.querySelector("input, textarea").value
            self._session.submit(handler, text, self._environment())
