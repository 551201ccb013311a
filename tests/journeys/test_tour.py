"""Every screen: axe in both themes, fit on a phone, on a laptop and with text at twice the size,
and a double tap on each control. Walking is the slow part, so one walk serves them all."""

import time

import pytest

from tests import tour
from tests.inspections import AXE, DOUBLE_TAP_ALL, FIND_APP, VIOLATIONS, misfits
from tests.player import LAPTOP, PHONE, PYTHON

HAS_TEXT_SIZE = "size => getComputedStyle(document.documentElement).fontSize === `${size}px`"
FRAME = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def inspect(page, devtools, tried):
    def text_size(size):
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
        page.wait_for_function(HAS_TEXT_SIZE, arg=size, polling=5)

    if not page.evaluate("Boolean(window.remember)"):
        page.evaluate(PYTHON, FIND_APP)
    page.emulate_media(color_scheme="light")
    seen_at = 0
    if page.locator("dialog[open]").count():  # a sheet is laid out alike on any upright screen
        yield from (f"light: {each}" for each in page.evaluate(VIOLATIONS, ["color-contrast"]))
    else:
        page.set_viewport_size(LAPTOP)
        page.evaluate(FRAME)
        yield from (f"laptop: {each}" for each in misfits(page) + page.evaluate(VIOLATIONS))
        page.set_viewport_size(PHONE)
        page.evaluate(FRAME)
        seen_at = time.monotonic() + 0.25  # the screen has just changed under the finger
    page.emulate_media(color_scheme="dark")
    yield from (f"phone: {each}" for each in misfits(page) + page.evaluate(VIOLATIONS))
    text_size(32)
    yield from (f"large text: {each}" for each in misfits(page))
    text_size(16)
    time.sleep(max(0, seen_at - time.monotonic()))
    faults, worked = page.evaluate(DOUBLE_TAP_ALL, list(tried))
    tried |= worked
    yield from faults


@pytest.fixture(scope="module")
def tried():
    """The controls that have been double tapped, so need not be again, and whether each acted."""
    return {}


@pytest.mark.parametrize("walk", tour.TOURS)
def test_every_screen_is_accessible_fits_and_takes_a_double_tap_as_one(phones, tried, walk):
    player = phones.new(AXE.read_text(encoding="utf-8"), color_scheme="dark").open()
    page = player.page
    devtools = page.context.new_cdp_session(page)
    faults = [
        f"{stop}: {each[:240]}" for stop in walk(player) for each in inspect(page, devtools, tried)
    ]
    assert not faults, "\n".join(faults)
    assert sum(tried.values()) > 0.7 * len(tried) > 10
