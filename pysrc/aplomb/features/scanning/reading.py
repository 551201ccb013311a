"""What becomes of a code that the camera has read. Its link is opened as a pasted one is.

The text of a code is only ever searched for a link's keys. Its address is never visited.
"""

from typing import NamedTuple

from aplomb.app import OPEN_LINK, Announce, State, close_sheets
from aplomb.features.scanning.sheets import SCAN_SHEET
from aplomb.model.codes import ScannedCodes
from aplomb.model.immutable import replace
from aplomb.rules import AplombError
from aplomb.sharing import links
from aplomb.sharing.links import CodePart, Link
from aplomb.sharing.pasted import find_link
from aplomb.ui import CameraProblem

_NOT_OURS = "That is not an Aplomb code, so it was not opened. Try another."


class Scan(NamedTuple):
    """How scanning has gone since the sheet was opened."""

    checksum: str = ""  # of the set of codes that was seen last
    refusal: str = ""  # why a code was not opened; it stays until a new code is taken in
    problem: CameraProblem | None = None  # why the camera is off


def codes_scanned(state: State, checksum: str) -> list[bool]:
    """Say of each code in a set whether it has been read. The list is empty if none has."""
    scanned = state.records.get(ScannedCodes, checksum)
    return [bool(text) for text in scanned.texts] if scanned else []


def describe_progress(read: list[bool]) -> str:
    return f"{sum(read)} of {len(read)} codes scanned"


def _link_in(text: str) -> Link:
    """Give the link in a code's text. Refuse a damaged one with the reason, or a stranger's."""
    try:
        return find_link(text)
    except AplombError:
        # The app puts its keys after the #. Other sites use some of them before it, such as v.
        if links.read("#" + text.partition("#")[2]) is None:
            raise AplombError(_NOT_OURS) from None
        raise


def _open(state: State, link: Link) -> State:
    """Open a link. If it is one code of a set that lacks others, keep the camera on for them."""
    opened = OPEN_LINK.first(close_sheets(state), link, False) or state
    if not isinstance(link, CodePart) or all(read := codes_scanned(opened, link.checksum)):
        return opened
    waiting = replace(state, records=opened.records)
    if read == codes_scanned(state, link.checksum):  # the set has come round to this code again
        return waiting.with_sheet_input(state.sheet_input(Scan)._replace(checksum=link.checksum))
    waiting = waiting.with_sheet_input(Scan(link.checksum))
    return waiting.with_effect(Announce(describe_progress(read)))


def take_code(state: State, text: str) -> State:
    """Open the link in a code, or say why not and go on scanning."""
    if not state.sheets or state.sheets[-1].sheet is not SCAN_SHEET:
        return state
    try:
        return _open(state, _link_in(text))
    except AplombError as error:
        return state.with_sheet_input(state.sheet_input(Scan)._replace(refusal=str(error)))


def set_camera_problem(state: State, problem: CameraProblem | None) -> State:
    """Note why the camera is off. With None, the sheet asks for it again."""
    return state.with_sheet_input(Scan(state.sheet_input(Scan).checksum, problem=problem))
