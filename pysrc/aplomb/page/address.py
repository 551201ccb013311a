"""The address bar and the Back button.

The first sheet or view to open adds one history entry, for Back to take away. Closing it by hand
leaves that entry for the next sheet: `history.back()` is asynchronous, and a reload that overtook
it would find a stale address.
"""

from contextlib import suppress

from pyodide.ffi import JsException
from pyscript import window

_TABLE, _LAYER = "table", "layer"


class Address:
    def __init__(self) -> None:
        self._entry = _LAYER if window.history.state == _LAYER else _TABLE
        self._shown = self._held = ""

    @property
    def base(self) -> str:
        return str(window.location.origin + window.location.pathname)

    def arrived(self) -> str | None:
        """The address that the tab has moved to, "" for Back from a layer, None for no move."""
        href, state = str(window.location.href), window.history.state
        was, self._entry = self._entry, _LAYER if state == _LAYER else _TABLE
        if (was, state) == (_LAYER, _TABLE):
            self._shown = ""
            return ""
        if self._shown and href == self.base + self._shown and state in (_TABLE, _LAYER):
            return None
        self._shown = ""
        return href

    def hold(self, link: str) -> None:
        """Leave the address alone until the challenge changes, so that an update can reopen it."""
        self._held = link

    def follow(self, link: str, layered: bool) -> None:
        if link == self._held:
            return
        self._held = ""
        with suppress(JsException):  # Safari limits how often a page may do this
            if link != self._shown:
                window.history.replaceState(self._entry, "", self.base + link)
                self._shown = link
            if layered and self._entry == _TABLE:
                window.history.pushState(_LAYER, "")
                self._entry = _LAYER
