from typing import NamedTuple

from aplomb.app.editing import send_settings
from aplomb.app.effects import Send
from aplomb.app.navigation import enter, request_effect
from aplomb.app.sheets import COPY_SHEET
from aplomb.app.state import State
from aplomb.app.taps import do, do_with
from aplomb.games.catalogue import describe_step
from aplomb.model.settings import TABLE_SETTINGS
from aplomb.sharing import codes, links, outgoing
from aplomb.sharing.links import SceneLink, StepLink
from aplomb.ui.sheets import SheetContent, draws
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import button, row, toggle, user_text

# A code with more bytes than this gets the whole width of the screen.
_SMALL_CODE = 134


class ShownCode(NamedTuple):
    """Which of a link's several QR codes is on show."""

    place: int = 0


def _codes(state: State, texts: list[str]) -> Child:
    """Draw a link's QR code; or one of its several, with the buttons that lead to the rest."""
    if not texts:
        return h("p.hint", "This link is too long for QR codes.")
    index = state.sheet_input(ShownCode).place % len(texts)
    code = texts[index]
    look = "img.qr" if len(code) <= _SMALL_CODE else "img.qr.full"
    picture = h(look, alt="QR code of the link", data_qr=code, key=code)
    if len(texts) == 1:
        return picture
    return [
        picture,
        h(
            "div.row.codes",
            button("narrow", do(enter, ShownCode(index - 1)), "Previous"),
            h(
                "p",
                f"Code {index + 1} of {len(texts)}",
                h("small", " Scan each in turn."),
                aria_live="polite",
            ),
            button("narrow.primary", do(enter, ShownCode(index + 1)), "Next code"),
        ),
    ]


def draw_sender(state: State, line: str, address: str, texts: list[str]) -> Child:
    return [
        h("div.sender", _codes(state, texts), h("p", user_text(line))),
        row(
            button("", do(request_effect, Send(line, address, share=False)), "Copy"),
            button("primary", do(request_effect, Send(line, address)), "Send link"),
        ),
    ]


def link_sender(state: State, link: StepLink | SceneLink, line: str = "") -> Child:
    base, line = state.device.address, line or describe_step(links.steps_in(link)[0])
    return draw_sender(state, line, links.write(link, base), codes.for_link(link, base))


def settings_switch(state: State, link: StepLink | SceneLink) -> Child:
    """Draw the switch that sends the table's settings, if any of them bears on this link."""
    settings = outgoing.settings_that_matter(links.steps_in(link), state.settings)
    if not settings:
        return None
    sent = {name: on for name, on in settings.items() if name in state.settings.set_here}
    told = [
        f"{TABLE_SETTINGS[name]} {'on' if on else 'off'}" for name, on in (sent or settings).items()
    ]
    why = f"Send the table’s settings: {', '.join(told)}."
    return toggle("I am the GM", why, bool(sent), do_with(send_settings, tuple(settings)))


@draws(COPY_SHEET)
def _copy(state: State, text: str) -> SheetContent:
    field = h("textarea", readonly=True, rows=5, dir="auto", data_select=True, value=text)
    why = "This browser will not copy for the page. Select the text and copy it."
    return SheetContent("Copy this", h("label.field.tall", h("small", why), field))
