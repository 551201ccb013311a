"""From the browser's events on the page's controls to the session's actions."""

from collections.abc import Callable
from typing import Any

import js

from aplomb.app.drafts import TextField
from aplomb.app.navigation import close_sheets
from aplomb.app.session import Session
from aplomb.app.state import Environment
from aplomb.app.taps import Tap
from aplomb.page import dom
from aplomb.page.touch import Guard, Touch
from aplomb.ui.tree import Dropdown, Element, Tree, elements_on_path


def _path(element: Any) -> tuple[int, ...]:
    """The index of each child on the way down to an element. Empty if it has left the page."""
    return tuple(js.aplombBoot.pathTo(element).to_py())


class Controls:
    """`tree` is what is on the screen, and `tapped` the touch that the next draw answers."""

    def __init__(
        self, root: dom.Node, tree: Tree, session: Session, environment: Callable[[], Environment]
    ) -> None:
        self._root, self._session, self._world = root, session, environment
        self.tree, self.guard = tree, Guard()
        self.tapped: Touch | None = None
        self._landed: float | None = None

    def drew(self, tree: Tree, *, asked: bool) -> None:
        now = js.performance.now()
        self.guard.changed(self.tree, now, asked=asked)
        if self.tapped:
            self.guard.counted(self.tapped, self.tree, now)
        self.tree, self.tapped = tree, None

    def replayed(self, path: tuple[int, ...]) -> None:
        """An early tap counts as made now, so that an impatient second one does not."""
        box = (
            dom.find(self._root, path).getBoundingClientRect()
            if len(elements_on_path(self.tree, path)) == len(path)
            else None
        )
        point = (box.left + box.width / 2, box.top + box.height / 2) if box else (0, 0)
        self.tapped = Touch(js.performance.now(), point, path)

    def on_pointer(self, event: Any) -> None:
        self._landed = event.timeStamp

    def _touch(self, event: Any) -> Touch:
        target = event.target.closest("button") or event.target
        at, point = self._landed or event.timeStamp, (event.clientX, event.clientY)
        if not event.detail:  # by a key or a screen reader
            box = target.getBoundingClientRect()
            at, point = event.timeStamp, (box.left + box.width / 2, box.top + box.height / 2)
        return Touch(at, point, _path(target))

    def on_press(self, event: Any) -> None:
        """A tap that will not count must not take the focus or raise the keyboard either."""
        if not self.guard.allows(self._touch(event), self.tree):
            event.preventDefault()

    def on_click(self, event: Any) -> bool:
        touch, self._landed = self._touch(event), None
        if not self.guard.allows(touch, self.tree):
            event.preventDefault()
            return False
        found = elements_on_path(self.tree, touch.path)
        if not found:
            return False
        control = found[-1]
        if isinstance(control.on, Tap):
            self._session.apply(control.on.run, self._world())
        elif control.tag == "dialog":  # its backdrop
            self._session.apply(close_sheets, self._world())
        elif "data-select" in control.attrs:
            event.target.select()
        if control.tag in ("button", "dialog", "a"):
            self.tapped = touch
        return self.tapped is not None

    def _holder(self, element: Any) -> Element | None:
        found = elements_on_path(self.tree, _path(element))
        return next((each for each in reversed(found) if each.on), None)

    def on_input(self, event: Any) -> None:
        self.guard.forget()
        holder, text = self._holder(event.target), event.target.value
        if holder and isinstance(holder.on, TextField):
            self._session.type(holder.on, text, self._world())
        elif holder and isinstance(holder.on, Dropdown):
            self._session.apply(holder.on.on_choose(text).run, self._world())

    def on_submit(self, event: Any) -> None:
        event.preventDefault()
        holder = self._holder(event.target)
        if holder and isinstance(holder.on, TextField):
            text = event.target.querySelector("input, textarea").value
            self._session.submit(holder.on, text, self._world())
