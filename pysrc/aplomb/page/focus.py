"""Keeps the player's place as the screen changes: the open sheet, its scroll, and the focus."""

from typing import Any, NamedTuple

from pyscript import document
from pyscript.ffi import to_js

from aplomb.app.sheets import OpenSheet
from aplomb.page import dom
from aplomb.ui.tree import Tree, elements_on_path, walk_with_paths

_STILL = to_js({"preventScroll": True})


class _Left(NamedTuple):
    """A screen that a sheet now covers, and the control that opened that sheet."""

    scroll: float
    opener: tuple[int, ...]


class FocusKeeper:
    def __init__(self, root: dom.Node) -> None:
        self._root, self.dialog = root, document.getElementById("sheet")
        self._sheets: tuple[OpenSheet, ...] = ()
        self._left: list[_Left] = []
        self._returning: _Left | None = None
        self._focused: Any = None
        self._path: tuple[int, ...] = ()

    def leave(self, sheets: tuple[OpenSheet, ...], tapped: tuple[int, ...]) -> None:
        """Call before patching. Safari focuses no button, so the `tapped` one stands in."""
        focused = document.activeElement
        self._focused = focused if focused and focused.tagName != "BODY" else None
        self._path, self._returning = tapped, None
        if len(sheets) > len(self._left):
            body = self.dialog.querySelector(".sheet-body")
            self._left.append(_Left(body.scrollTop if body else 0, tapped))
        while len(self._left) > len(sheets):
            self._returning = self._left.pop()
        if self._sheets and not sheets:
            self.dialog.close()

    def arrive(self, sheets: tuple[OpenSheet, ...], tree: Tree) -> None:
        moved, self._sheets = sheets != self._sheets, sheets
        if sheets and not self.dialog.open:
            self.dialog.showModal()
        if self._returning:
            if sheets:
                self.dialog.querySelector(".sheet-body").scrollTop = self._returning.scroll
            self._focus(tree, self._returning.opener)
        elif moved:
            self._focus(tree, ())
        elif self._focused and not self._focused.isConnected:
            self._focus(tree, self._path)

    def _focus(self, tree: Tree, path: tuple[int, ...]) -> None:
        """The button at `path`; in a sheet, the nearest to it; or else the heart of the screen."""
        found, in_sheet = elements_on_path(tree, path), path[:1] == (len(tree) - 1,)
        if in_sheet != bool(self._sheets):
            path = ()
        elif in_sheet:
            later = (
                at for at, each in walk_with_paths(tree) if at >= path and each.tag == "button"
            )
            path = next(later, ())
        elif len(found) < len(path) or not found or found[-1].tag != "button":
            path = ()
        heart = "main:not([data-view=roll]) .side, [data-view=roll] .stage :is([tabindex], button)"
        element = dom.find(self._root, path) if path else None
        (element or document.querySelector("#sheet-title" if self._sheets else heart)).focus(_STILL)

    def mend(self) -> None:
        self.dialog.querySelector("[aria-invalid]").focus()
