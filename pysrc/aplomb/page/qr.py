"""Loads the library that writes and reads QR codes, and draws the code that a sheet shows."""

from collections.abc import Coroutine
from typing import Any

import js
from pyodide.ffi import JsException
from pyscript import document, js_import
from pyscript.ffi import to_js

# The library leaves a code's light squares clear, and a high-contrast theme would show through.
_WHITE_GROUND = '<rect width="100%" height="100%" fill="#fff"/>'


async def load_library() -> Any:
    """Give the module that is built from site/qr.mjs, or None if it cannot be fetched."""
    path = document.querySelector("meta[name=aplomb-qr]").content
    try:
        (library,) = await js_import(js.URL.new(path, document.baseURI).href)
    except JsException:
        return None
    return library


class CodeDrawer:
    """Makes an `img` element show the QR code for its `data-qr` attribute."""

    def __init__(self) -> None:
        self._library: Any = None
        self._drawn = ""  # the text of the code that was drawn last

    def update(self, image: Any) -> Coroutine[Any, Any, None] | None:
        """Draw the code at once if the library has been loaded. If not, give what is to await."""
        if self._library is None:
            return self._load_and_draw(image)
        self._draw(image)
        return None

    async def _load_and_draw(self, image: Any) -> None:
        self._library = await load_library()
        if self._library is None:
            image.alt = "The QR code needs a connection the first time."
        else:
            self._draw(image)

    def _draw(self, image: Any) -> None:
        text = image.getAttribute("data-qr")
        if text == self._drawn and image.hasAttribute("src"):
            return
        self._drawn = text
        svg = self._library.encodeQR(text, "svg", to_js({"border": 4, "ecc": "low"}))
        svg = svg.replace("<path", f"{_WHITE_GROUND}<path", 1)
        image.src = f"data:image/svg+xml,{js.encodeURIComponent(svg)}"
