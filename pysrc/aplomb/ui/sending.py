"""The controls that send a link to other phones: QR codes, Copy and Send link."""

from collections.abc import Sequence
from typing import NamedTuple

from aplomb.app import (
    COPY_SHEET,
    Send,
    State,
    do,
    do_with,
    request_effect,
)
from aplomb.games.catalogue import describe_step
from aplomb.model import Noted, without_notes
from aplomb.sharing import codes, links
from aplomb.sharing.links import SceneLink, StepLink
from aplomb.ui.sheets import SheetContent, draws
from aplomb.ui.tree import Child, Timer, h
from aplomb.ui.widgets import button, row, toggle, user_text

# A code with more bytes than this gets the whole width of the screen.
_SMALL_CODE = 134
# A camera gets several frames of each code, and the screen changes too slowly to count as flashing.
_SECONDS_FOR_EACH_CODE = 0.5


class ShownCode(NamedTuple):
    """Which of a link's several QR codes is on show, and whether they follow by themselves."""

    place: int = 0  # counted from 0; it wraps round at both ends
    is_playing: bool | None = None  # None until a button has been tapped


class SendsNotes(NamedTuple):
    """Whether the notes on characters' sheets have been asked for in a link."""

    is_on: bool | None = None  # None until the switch has been tapped


def _set_sends_notes(state: State, is_on: bool) -> State:
    return state.with_sheet_input(SendsNotes(is_on))


def notes_to_send(state: State, characters: Sequence[Noted]) -> tuple[list[Noted], Child]:
    """Give characters as they go into a link, and the switch that sends their notes with them.

    A foe's notes hold its abilities, so they go unless switched off. A hero's are their player's.
    """
    length = sum(len(each.prose) + len(each.own_notes) for each in characters)
    is_on = state.sheet_input(SendsNotes).is_on
    if is_on is None:
        is_on = all(each.foe for each in characters)
    sent = [each if is_on else without_notes(each) for each in characters]
    detail = f"{length:,} characters, which can take more QR codes."
    switch = toggle("Send abilities and notes too", detail, is_on, do_with(_set_sends_notes))
    return sent, switch if length else None


def _is_playing(state: State) -> bool:
    """Say whether a set of codes is playing. It does at first, unless motion is to be reduced."""
    chosen = state.sheet_input(ShownCode).is_playing
    return not state.device.reduces_motion if chosen is None else chosen


def _move_on(state: State, steps: int, is_playing: bool) -> State:
    """Go so many codes further through the set, and then play or hold still."""
    place = state.sheet_input(ShownCode).place + steps
    return state.with_sheet_input(ShownCode(place, is_playing))


def _draw_pager(position: str, *, is_playing: bool) -> Child:
    """Draw the controls of a set. Stepping pauses it, since a camera app needs a still code."""
    timer = Timer(_SECONDS_FOR_EACH_CODE, do(_move_on, 1, True)) if is_playing else None
    return h(
        "div.row.codes",
        button("narrow.play", do(_move_on, 0, not is_playing), "Pause" if is_playing else "Play"),
        # A screen reader would never stop talking if it followed a set that is playing.
        h("p", position, aria_live="off" if is_playing else "polite"),
        button("narrow", do(_move_on, -1, False), "Previous"),
        button("narrow", do(_move_on, 1, False), "Next code"),
        on=timer,
    )


def _draw_codes(state: State, texts: list[str]) -> Child:
    """Draw a link's QR code; or one of its several, with the buttons that lead to the rest."""
    if not texts:
        return h("p.hint", "This link is too long for QR codes.")
    index = state.sheet_input(ShownCode).place % len(texts)
    selector = "img.qr" if len(texts[0]) <= _SMALL_CODE else "img.qr.full"
    # The codes of a set share one element, so that there is no blank between them.
    picture = h(selector, alt="QR code of the link", data_qr=texts[index], key=texts[0])
    if len(texts) == 1:
        return picture
    return [picture, _draw_pager(f"{index + 1} of {len(texts)}", is_playing=_is_playing(state))]


def draw_sender(state: State, line: str, address: str, texts: list[str]) -> Child:
    """Draw the ways to send `address`. `line` describes it, and `texts` go in its QR codes."""
    return [
        h("div.sender", _draw_codes(state, texts), h("p", user_text(line))),
        row(
            button("", do(request_effect, Send(line, address, share=False)), "Copy"),
            button("primary", do(request_effect, Send(line, address)), "Send link"),
        ),
    ]


def link_sender(state: State, link: StepLink | SceneLink, line: str = "") -> Child:
    """Draw the ways to send a step or a scene. With no `line`, its first step describes it."""
    base = state.device.address
    line = line or describe_step(links.steps_in(link)[0])
    return draw_sender(state, line, links.write(link, base), codes.for_link(link, base))


@draws(COPY_SHEET)
def _draw_copy_sheet(state: State, text: str) -> SheetContent:
    field = h("textarea", readonly=True, rows=5, dir="auto", data_select=True, value=text)
    advice = "This browser will not copy for the page. Select the text and copy it."
    return SheetContent("Copy this", h("label.field.tall", h("small", advice), field))
