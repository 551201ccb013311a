"""Keeps the address bar and the Back button in step with the screen.

The first sheet or view to open adds one history entry, for Back to take away. Closing it by hand
leaves that entry for the next sheet: `history.back()` is asynchronous, and a reload that overtook
it would find a stale address.
"""

from contextlib import suppress

from pyodide.ffi import JsException
from pyscript import window

# What `history.state` holds in each of our two history entries.
_TABLE = "table"
_LAYER = "layer"  # the entry that is added for a sheet or a view


class AddressBar:
    """Writes the table's link into the address bar, and notices when someone else changes it."""

    def __init__(self) -> None:
        self._entry = _LAYER if window.history.state == _LAYER else _TABLE
        self._written_link = ""
        self._ignored_link = ""

    @property
    def base(self) -> str:
        """The page's address without any link."""
        return str(window.location.origin + window.location.pathname)

    def read_navigation(self) -> str | None:
        """Give the address that the tab has moved to.

        Give "" if the move was Back from a sheet or a view, and None if the tab has not moved.
        """
        href = str(window.location.href)
        entry = window.history.state
        previous_entry = self._entry
        self._entry = _LAYER if entry == _LAYER else _TABLE
        if previous_entry == _LAYER and entry == _TABLE:
            self._written_link = ""
            return ""
        is_as_written = self._written_link and href == self.base + self._written_link
        if is_as_written and entry in (_TABLE, _LAYER):
            return None
        self._written_link = ""
        return href

    def freeze(self, link: str) -> None:
        """Leave the address alone for as long as the table's link is `link`.

        This keeps an address that only a later version can read, so that an update can reopen it.
        """
        self._ignored_link = link

    def show(self, link: str, *, can_go_back: bool) -> None:
        """Put a link in the address bar, and add the history entry for Back if one is needed."""
        if link == self._ignored_link:
            return
        self._ignored_link = ""
        with suppress(JsException):  # Safari limits how often a page may do this
            if link != self._written_link:
                window.history.replaceState(self._entry, "", self.base + link)
                self._written_link = link
            if can_go_back and self._entry == _TABLE:
                window.history.pushState(_LAYER, "")
                self._entry = _LAYER
