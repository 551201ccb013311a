"""Finds out what the phone can do, and does it: sharing, copying, files and more."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, Literal

import js
from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import create_proxy, to_js

from aplomb.app import Device
from aplomb.page.user_agent import home_screen_app_can_stay_awake

# The media query for a screen with room for the side panel.
WIDE_SCREEN = "(min-width: 56em) and (min-height: 34em)"
REDUCED_MOTION = "(prefers-reduced-motion: reduce)"
_navigator = window.navigator


def _install_route() -> Literal["", "prompt", "ios", "menu"]:
    """Say how the app can be installed, or give "" if it is running as an installed app."""
    is_standalone = window.matchMedia("(display-mode: standalone)").matches
    # An installed iPhone app may not match the query, but it has the property.
    if is_standalone or getattr(_navigator, "standalone", False):
        return ""
    if getattr(window, "aplombInstall", None):
        return "prompt"
    # Only Safari on iPhone and iPad has this property and a touch screen.
    return "ios" if hasattr(_navigator, "standalone") and _navigator.maxTouchPoints else "menu"


def _can_stay_awake() -> bool:
    """Say whether a wake lock would keep the screen on."""
    if not getattr(_navigator, "wakeLock", None):
        return False
    # An app in a Mac's Dock is standalone too, but has no touch screen.
    if getattr(_navigator, "standalone", False) and _navigator.maxTouchPoints:
        return home_screen_app_can_stay_awake(_navigator.userAgent)
    return True


def read_device(address: str) -> Device:
    """Ask the browser what it can do. `address` is where the app is served from."""
    root = document.documentElement
    return Device(
        address=address,
        licences=document.querySelector("link[rel=license]").href,
        wide=bool(window.matchMedia(WIDE_SCREEN).matches),
        offline=root.getAttribute("data-offline") or "pending",
        update=bool(root.hasAttribute("data-update")),
        install=_install_route(),
        secure=bool(window.isSecureContext),
        can_paste=bool(getattr(getattr(_navigator, "clipboard", None), "readText", None)),
        can_vibrate=bool(getattr(_navigator, "vibrate", None)),
        can_stay_awake=_can_stay_awake(),
        reduces_motion=bool(window.matchMedia(REDUCED_MOTION).matches),
    )


async def share(text: str, link: str) -> bool:
    """Offer text by the phone's share sheet. Give False if there is none, or if it fails.

    A player who closes the share sheet has changed their mind, which is no failure.
    """
    if not getattr(_navigator, "share", None):
        return False
    content = {"text": text, "url": link} if link else {"text": text}
    try:
        await _navigator.share(to_js(content))
    except JsException as error:
        return bool(error.name == "AbortError")
    return True


async def copy(text: str) -> bool:
    """Put text on the clipboard, and say whether that worked."""
    if not getattr(_navigator, "clipboard", None):
        return False
    try:
        await _navigator.clipboard.writeText(text)
    except JsException:
        return False
    return True


async def read_clipboard() -> str | None:
    """Give the text on the clipboard, or None if the browser refuses."""
    try:
        return str(await _navigator.clipboard.readText())
    except JsException:
        return None


async def request_persistence() -> None:
    """Ask that the browser not evict the site's storage when the phone is short of room."""
    storage = getattr(_navigator, "storage", None)
    if storage and getattr(storage, "persist", None):
        with suppress(JsException):
            await storage.persist()


async def save_file(name: str, media_type: str, text: str) -> None:
    """Give the player a file: as a download, or by the share sheet where that is needed."""
    # In an installed iPhone app a download saves nothing.
    if getattr(_navigator, "standalone", False) and getattr(_navigator, "share", None):
        file = js.File.new(to_js([text]), name, to_js({"type": media_type}))
        try:
            await _navigator.share(to_js({"files": [file]}))
            return
        except JsException as error:
            if error.name == "AbortError":  # the player closed the share sheet
                return
    blob = js.Blob.new(to_js([text]), to_js({"type": f"{media_type};charset=utf-8"}))
    link = document.createElement("a")
    link.href = js.URL.createObjectURL(blob)
    link.download = name
    link.click()
    js.setTimeout(js.URL.revokeObjectURL.bind(js.URL, link.href), 60_000)


def scroll_to_card() -> None:
    """Bring the top of the card into view."""
    for scroller in document.querySelectorAll(".stage :is(.card-body, .party)"):
        scroller.scrollTop = 0
    if window.scrollY:  # with large text, the whole page scrolls
        document.querySelector(".stage").scrollIntoView(to_js({"block": "nearest"}))


def vibrate() -> None:
    if getattr(_navigator, "vibrate", None):
        _navigator.vibrate(25)


def after_paint(work: Callable[[], None]) -> Callable[[], None]:
    """Make a function that has `work` done just after the next frame is on the screen."""
    start_timer = js.setTimeout.bind(window, create_proxy(lambda _: work()), 20)
    return lambda: js.requestAnimationFrame(start_timer)


def signal(name: str) -> None:
    """Send an event to the scripts in static/scripts, for what only they can do."""
    window.dispatchEvent(js.Event.new(f"aplomb:{name}"))


class WakeLock:
    """Keeps the screen awake.

    Browsers drop the lock when the page is hidden, and may refuse it, so `update` is called often.
    """

    def __init__(self) -> None:
        self._lock: Any = None
        self._is_wanted = False
        self._is_changing = False

    def update(self, *, wanted: bool) -> Coroutine[Any, Any, None] | None:
        """Start to take or release the lock if that is needed, and give what is left to await.

        This is no coroutine itself, because Safari grants the lock only if asked during a tap.
        """
        self._is_wanted = wanted
        is_locked = self._lock is not None and not getattr(self._lock, "released", False)
        if self._is_changing or wanted == is_locked or not getattr(_navigator, "wakeLock", None):
            return None
        self._is_changing = True
        return self._finish_change(_navigator.wakeLock.request("screen") if wanted else None)

    async def _finish_change(self, request: Any) -> None:
        with suppress(JsException):  # refused at start-up, on a low battery, or while hidden
            if request is not None:
                self._lock = await request
            if not self._is_wanted:
                lock, self._lock = self._lock, None
                await lock.release()
        self._is_changing = False
