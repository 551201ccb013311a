"""Keeps the player's place as the screen changes: the open sheet, its scroll, and the focus."""

from typing import Any

from pyscript import document
from pyscript.ffi import to_js

from aplomb.app import OpenSheet
from aplomb.model.immutable import immutable
from aplomb.page import dom
from aplomb.ui import Tree, elements_on_path, walk_with_paths

_WITHOUT_SCROLLING = to_js({"preventScroll": True})
# What takes the focus when no sheet is open and there is no button to go back to.
_MAIN_CONTENT = "main:not([data-view=roll]) .side, [data-view=roll] .stage :is([tabindex], button)"


@immutable()
class _CoveredScreen:
    """Where the player was on a screen that a sheet covers."""

    scroll: float
    opener: tuple[int, ...]  # the path to the control that opened the sheet


class FocusKeeper:
    """Opens and closes the dialog, and moves the focus, on either side of each DOM patch."""

    def __init__(self, root: dom.Node) -> None:
        self._root = root
        self.dialog = document.getElementById("sheet")
        self._sheets: tuple[OpenSheet, ...] = ()
        self._covered: list[_CoveredScreen] = []  # one under each open sheet
        # These three carry what `before_patch` has learnt to `after_patch`.
        self._uncovered: _CoveredScreen | None = None
        self._focused: Any = None
        self._tapped_path: tuple[int, ...] = ()

    def before_patch(self, sheets: tuple[OpenSheet, ...], tapped_path: tuple[int, ...]) -> None:
        """Remember the player's place, and close the dialog if `sheets` is about to be empty.

        Safari does not focus a button that is tapped, so the place is the tapped control's path.
        """
        focused = document.activeElement
        self._focused = focused if focused and focused.tagName != "BODY" else None
        self._tapped_path = tapped_path
        self._uncovered = None
        if len(sheets) > len(self._covered):
            body = self.dialog.querySelector(".sheet-body")
            self._covered.append(_CoveredScreen(body.scrollTop if body else 0, tapped_path))
        while len(self._covered) > len(sheets):
            self._uncovered = self._covered.pop()
        if self._sheets and not sheets:
            self.dialog.close()

    def after_patch(self, sheets: tuple[OpenSheet, ...], tree: Tree) -> None:
        """Open the dialog if there is a sheet, and put the scroll and focus where they belong."""
        sheets_changed = sheets != self._sheets
        self._sheets = sheets
        if sheets and not self.dialog.open:
            self.dialog.showModal()
        if self._uncovered:
            if sheets:
                self.dialog.querySelector(".sheet-body").scrollTop = self._uncovered.scroll
            self._focus_near(tree, self._uncovered.opener)
        elif sheets_changed:
            self._focus_near(tree, ())
        elif self._focused and not self._focused.isConnected:
            self._focus_near(tree, self._tapped_path)

    def focus_invalid_field(self) -> None:
        self.dialog.querySelector("[aria-invalid]").focus()

    def _focus_near(self, tree: Tree, path: tuple[int, ...]) -> None:
        """Focus a button at or near `path`, or else the sheet's title or the main content."""
        button_path = self._find_button(tree, path)
        element = dom.find(self._root, button_path) if button_path else None
        if not element:
            element = document.querySelector("#sheet-title" if self._sheets else _MAIN_CONTENT)
        element.focus(_WITHOUT_SCROLLING)

    def _find_button(self, tree: Tree, path: tuple[int, ...]) -> tuple[int, ...]:
        """Give the path of the button at `path`, or in a sheet of the next; empty if none."""
        is_in_sheet = path[:1] == (len(tree) - 1,)  # the dialog is the last part of the screen
        if is_in_sheet != bool(self._sheets):
            return ()
        if is_in_sheet:
            for candidate, element in walk_with_paths(tree):
                if candidate >= path and element.tag == "button":
                    return candidate
            return ()
        elements = elements_on_path(tree, path)
        is_button = elements and len(elements) == len(path) and elements[-1].tag == "button"
        return path if is_button else ()
