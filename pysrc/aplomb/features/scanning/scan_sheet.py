"""The Scan sheet: what the camera sees and how far a set has got, or why there is no camera."""

from aplomb.app import State, do, do_with
from aplomb.features.creatures.sheets import PASTE_SHEET, THE_FIGHT
from aplomb.features.scanning.reading import (
    Scan,
    codes_scanned,
    describe_progress,
    set_camera_problem,
    take_code,
)
from aplomb.features.scanning.sheets import SCAN_SHEET
from aplomb.ui import (
    Camera,
    CameraProblem,
    Child,
    SheetContent,
    button,
    draws,
    h,
    hint,
    opens,
    row,
)

_PROBLEMS: dict[CameraProblem, str] = {
    "refused": "Aplomb is not allowed to use the camera. Allow it in the browser’s settings for "
    "this site, or in the phone’s settings, and try again.",
    "missing": "This browser cannot find a camera.",
    "failed": "The camera is not working. Close any other app that is using it, and try again.",
    "offline": "Scanning needs a connection the first time. Reload the page when you have one.",
}
_PLAIN_HTTP = "On plain http, the browser will not let Aplomb use the camera."
_CAMERA = Camera(on_code=do_with(take_code), on_problem=do_with(set_camera_problem))


def _draw_without_camera(reason: str, *, can_try_again: bool) -> Child:
    """Say why there is no camera, and offer the other way to take in a link."""
    again = button("primary", do(set_camera_problem, None), "Try again") if can_try_again else None
    return [
        h("p", reason, role="alert"),
        hint("You can still use the phone’s own camera app, or paste a link that is sent to you."),
        row(button("", opens(PASTE_SHEET, THE_FIGHT), "Open a link"), again),
    ]


def _draw_progress(read: list[bool]) -> Child:
    """Draw how many codes of a set have been read, with a mark for each code."""
    marks = [h("i", data_read=is_read) for is_read in read]
    return [h("b", describe_progress(read)), h("div.scan-marks", marks, aria_hidden=True)]


def _draw_advice(scan: Scan, *, is_reading_a_set: bool) -> Child:
    if scan.refusal:
        return h("p.warn", scan.refusal, role="alert")
    if is_reading_a_set:
        return hint("Hold still for the rest. If the other phone is paused, tap Play on it.")
    return h("p", "Point the camera at an Aplomb code.")


@draws(SCAN_SHEET)
def _scan_sheet(state: State) -> SheetContent:
    scan = state.sheet_input(Scan)
    if not state.device.secure:
        return SheetContent("Scan", _draw_without_camera(_PLAIN_HTTP, can_try_again=False))
    if scan.problem:
        reason, can_try_again = _PROBLEMS[scan.problem], scan.problem != "offline"
        return SheetContent("Scan", _draw_without_camera(reason, can_try_again=can_try_again))
    read = codes_scanned(state, scan.checksum)
    # Without `playsinline`, an iPhone would take the picture to its full-screen player.
    video = h("video", on=_CAMERA, playsinline=True, aria_hidden=True)
    advice = _draw_advice(scan, is_reading_a_set=bool(read))
    return SheetContent(
        "Scan",
        h("div.viewfinder", video),
        h("div.scan-status", _draw_progress(read) if read else None, h("div", advice)),
    )
