"""The controls that send a link to other phones: QR codes, Copy and Send link."""

from typing import NamedTuple

from aplomb.app import (
    COPY_SHEET,
    Send,
    State,
    do,
    request_effect,
    set_sheet_input,
)
from aplomb.games.catalogue import describe_step
from aplomb.sharing import codes, links
from aplomb.sharing.links import SceneLink, StepLink
from aplomb.ui.sheets import SheetContent, draws
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import button, row, user_text

# A code with more bytes than this gets the whole width of the screen.
_SMALL_CODE = 134


class ShownCode(NamedTuple):
    """Which of a link's several QR codes is on show."""

    place: int = 0  # counted from 0; it wraps round at both ends


def _draw_codes(state: State, texts: list[str]) -> Child:
    """Draw a link's QR code; or one of its several, with the buttons that lead to the rest."""
    if not texts:
        return h("p.hint", "This link is too long for QR codes.")
    index = state.sheet_input(ShownCode).place % len(texts)
    code = texts[index]
    selector = "img.qr" if len(code) <= _SMALL_CODE else "img.qr.full"
    picture = h(selector, alt="QR code of the link", data_qr=code, key=code)
    if len(texts) == 1:
        return picture
    position = f"Code {index + 1} of {len(texts)}"
    pager = h(
        "div.row.codes",
        button("narrow", do(set_sheet_input, ShownCode(index - 1)), "Previous"),
        h("p", position, h("small", " Scan each in turn."), aria_live="polite"),
        button("narrow.primary", do(set_sheet_input, ShownCode(index + 1)), "Next code"),
    )
    return [picture, pager]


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
