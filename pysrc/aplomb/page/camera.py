"""Shows the camera in a `video` element, and reports the QR codes that it sees."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import to_js

from aplomb.app import Tap
from aplomb.page import qr
from aplomb.ui import Camera, CameraProblem

# These are wishes, so any camera will do. A full code needs this much detail at arm's length.
_REAR_CAMERA = {"video": {"facingMode": "environment", "width": 1920, "height": 1080}}
# This gives several tries at each code of a playing set, and leaves time for taps.
_SECONDS_BETWEEN_FRAMES = 0.06
# What the browser's errors mean, by their names. Any other means that the camera has failed.
_PROBLEMS: dict[str, CameraProblem] = {
    "NotAllowedError": "refused",
    "SecurityError": "refused",
    "NotFoundError": "missing",
    "OverconstrainedError": "missing",
}


class Scanner:
    """One use of the camera, from asking for it until `stop`. `act` runs a tap's action."""

    def __init__(self, video: Any, camera: Camera, act: Callable[[Tap], None]) -> None:
        self._video = video
        self._camera = camera
        self._act = act
        self._track: Any = None
        self._is_stopped = False

    def stop(self) -> None:
        """Turn the camera off, and report nothing more."""
        self._is_stopped = True
        if self._track is not None:
            self._track.stop()

    async def run(self) -> None:
        """Scan until `stop` is called, or until there is a problem to report."""
        try:
            problem = await self._scan()
            if problem and not self._is_stopped:
                self._act(self._camera.on_problem(problem))
        finally:
            self.stop()

    async def _scan(self) -> CameraProblem | None:
        devices = getattr(window.navigator, "mediaDevices", None)
        if not devices:
            return "missing"
        library = await qr.load_library()
        if library is None:
            return "offline"
        if self._is_stopped:
            return None
        try:
            stream = await devices.getUserMedia(to_js(_REAR_CAMERA))
        except JsException as error:
            return _PROBLEMS.get(error.name, "failed")
        (self._track,) = stream.getVideoTracks()
        if self._is_stopped:  # the sheet was closed while the browser was asking for permission
            return None
        self._video.muted = True
        self._video.srcObject = stream
        with suppress(JsException):  # closing the sheet interrupts it
            await self._video.play()
        await self._read_frames(library)
        return "failed"

    async def _read_frames(self, library: Any) -> None:
        """Report each code once as it comes into view, for as long as the camera is on."""
        last_text = ""
        while self._track.readyState == "live":
            text = library.readFrame(self._video)
            if text and text != last_text:
                last_text = text
                self._act(self._camera.on_code(text))
            await asyncio.sleep(_SECONDS_BETWEEN_FRAMES)
