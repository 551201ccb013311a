"""What the phone can do, and doing it: sharing, copying, files, QR codes, staying awake."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, Literal

import js
from pyodide.ffi import JsException
from pyscript import document, js_import, window
from pyscript.ffi import create_proxy, to_js

from aplomb.app.state import Device

WIDE = "(min-width: 56em) and (min-height: 34em)"
_navigator = window.navigator


def _install_route() -> Literal["", "prompt", "ios", "menu"]:
    # An installed iPhone app may not match the query, but it has the property.
    if window.matchMedia("(display-mode: standalone)").matches or getattr(
        _navigator, "standalone", False
    ):
        return ""
    if getattr(window, "aplombInstall", None):
        return "prompt"
    # Only Safari on iPhone and iPad has this property and a touch screen.
    return "ios" if hasattr(_navigator, "standalone") and _navigator.maxTouchPoints else "menu"


def device(address: str) -> Device:
    root = document.documentElement
    return Device(
        address=address,
        licences=document.querySelector("link[rel=license]").href,
        wide=bool(window.matchMedia(WIDE).matches),
        offline=root.getAttribute("data-offline") or "pending",
        update=bool(root.hasAttribute("data-update")),
        install=_install_route(),
        secure=bool(window.isSecureContext),
        can_paste=bool(getattr(getattr(_navigator, "clipboard", None), "readText", None)),
        can_vibrate=bool(getattr(_navigator, "vibrate", None)),
        can_stay_awake=bool(getattr(_navigator, "wakeLock", None)),
    )


async def share(text: str, link: str) -> bool:
    """False if there is no share sheet. A player who closes it has changed their mind."""
    if not getattr(_navigator, "share", None):
        return False
    try:
        await _navigator.share(to_js({"text": text, "url": link} if link else {"text": text}))
    except JsException as error:
        return bool(error.name == "AbortError")
    return True


async def copy(text: str) -> bool:
    if not getattr(_navigator, "clipboard", None):
        return False
    try:
        await _navigator.clipboard.writeText(text)
    except JsException:
        return False
    return True


async def clipboard() -> str | None:
    try:
        return str(await _navigator.clipboard.readText())
    except JsException:
        return None


async def persist() -> None:
    """Ask that the browser not evict the site's storage when the phone is short of room."""
    storage = getattr(_navigator, "storage", None)
    if storage and getattr(storage, "persist", None):
        with suppress(JsException):
            await storage.persist()


async def hand_over(name: str, media_type: str, text: str) -> None:
    """In an installed iPhone app a download saves nothing, so a file leaves by the share sheet."""
    if getattr(_navigator, "standalone", False) and getattr(_navigator, "share", None):
        file = js.File.new(to_js([text]), name, to_js({"type": media_type}))
        try:
            await _navigator.share(to_js({"files": [file]}))
            return
        except JsException as error:
            if error.name == "AbortError":
                return
    blob = js.Blob.new(to_js([text]), to_js({"type": f"{media_type};charset=utf-8"}))
    link = document.createElement("a")
    link.href, link.download = js.URL.createObjectURL(blob), name
    link.click()
    js.setTimeout(js.URL.revokeObjectURL.bind(js.URL, link.href), 60_000)


def reveal_card() -> None:
    """A new card starts at its top. With large text, it may also have scrolled away."""
    for scroller in document.querySelectorAll(".stage :is(.card-body, .party)"):
        scroller.scrollTop = 0
    if window.scrollY:
        document.querySelector(".stage").scrollIntoView(to_js({"block": "nearest"}))


def vibrate() -> None:
    if getattr(_navigator, "vibrate", None):
        _navigator.vibrate(25)


def after_paint(work: Callable[[], None]) -> Callable[[], None]:
    """Each call of the result has `work` done just after the next frame is on the screen."""
    later = js.setTimeout.bind(window, create_proxy(lambda _: work()), 20)
    return lambda: js.requestAnimationFrame(later)


def signal(name: str) -> None:
    """Ask the boot scripts for what only they can do."""
    window.dispatchEvent(js.Event.new(f"aplomb:{name}"))


async def draw_qr(image: Any) -> None:
    library = document.querySelector("meta[name=aplomb-qr]").content
    try:
        (encoder,) = await js_import(js.URL.new(library, document.baseURI).href)
    except JsException:
        image.alt = "The QR code needs a connection the first time."
        return
    svg = encoder.renderSVG(image.getAttribute("data-qr"), to_js({"border": 4, "ecc": "L"}))
    image.src = f"data:image/svg+xml,{js.encodeURIComponent(svg)}"


class WakeLock:
    """Browsers drop the lock when the page is hidden, and may refuse it, so keep asking."""

    def __init__(self) -> None:
        self._lock: Any = None
        self._wanted = self._asking = False

    def keep(self, wanted: bool) -> Coroutine[Any, Any, None] | None:
        """Asks at once, since Safari grants it only within a tap. Gives what is left to await."""
        self._wanted = wanted
        if self._asking or wanted == (
            self._lock is not None and not getattr(self._lock, "released", False)
        ):
            return None
        if not getattr(_navigator, "wakeLock", None):
            return None
        self._asking = True
        return self._settle(_navigator.wakeLock.request("screen") if wanted else None)

    async def _settle(self, request: Any) -> None:
        with suppress(JsException):  # refused at start-up, on a low battery, or while hidden
            if request is not None:
                self._lock = await request
            if not self._wanted:
                lock, self._lock = self._lock, None
                await lock.release()
        self._asking = False
