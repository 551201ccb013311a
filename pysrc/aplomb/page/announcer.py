"""What a screen reader is told."""

from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy

# A live region says nothing if it is filled as it appears, or as a modal sheet uncovers it.
_SETTLE = 150


class Announcer:
    def __init__(self) -> None:
        self._waiting: list[str] = []
        self._later = create_proxy(self._speak)

    def say(self, texts: list[str], *, moved: bool) -> None:
        """`moved` is whether a sheet has just opened or closed."""
        busy, self._waiting = bool(self._waiting), self._waiting + texts
        if texts and not busy:
            window.setTimeout(self._later, _SETTLE) if moved else self._speak()

    def _speak(self, *_: Any) -> None:
        # While a sheet is open, a screen reader hears nothing from outside it.
        region = document.querySelector("dialog[open] .said") or document.getElementById(
            "announcer"
        )
        region.textContent, self._waiting = " ".join(self._waiting), []
