"""Tells a screen reader what has happened, by writing into a live region."""

from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy

# A live region says nothing if it is filled as it appears, or as a modal sheet uncovers it.
_DELAY_MS = 150


class Announcer:
    """Gathers what is to be announced until the live region is ready for it."""

    def __init__(self) -> None:
        self._waiting: list[str] = []
        self._speak_proxy = create_proxy(self._speak)

    def say(self, texts: list[str], *, sheets_changed: bool) -> None:
        """Announce these at once, or after a moment if a sheet has just opened or closed."""
        is_scheduled = bool(self._waiting)
        self._waiting += texts
        if is_scheduled or not texts:
            return
        if sheets_changed:
            window.setTimeout(self._speak_proxy, _DELAY_MS)
        else:
            self._speak()

    def _speak(self, *_: Any) -> None:
        # While a sheet is open, a screen reader hears nothing from outside it.
        in_sheet = document.querySelector("dialog[open] .said")
        region = in_sheet or document.getElementById("announcer")
        region.textContent = " ".join(self._waiting)
        self._waiting = []
