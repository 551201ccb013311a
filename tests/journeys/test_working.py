"""A tap that keeps the page busy says so, although nothing can be drawn meanwhile."""

import base64
import io

import pytest
from PIL import Image

LABEL_COLOUR = (111, 74, 11)
# Stands in for a long action on a slow phone, and keeps the tap itself from changing the screen.
HOLD_UP_NEXT_TAP = """(milliseconds) => addEventListener("click", (event) => {
  event.stopPropagation();
  for (const end = performance.now() + milliseconds; performance.now() < end; );
}, { capture: true, once: true })"""


def shows_label(frame):
    image = Image.open(io.BytesIO(base64.b64decode(frame))).convert("RGB")
    middle = image.crop((130, 0, 230, image.height))
    counts = {colour: count for count, colour in middle.getcolors(middle.width * middle.height)}
    return counts.get(LABEL_COLOUR, 0) > 3000


@pytest.mark.parametrize(("before", "tap"), [((), "Log"), (("Menu", "About"), "Back")])
def test_a_label_is_seen_while_the_page_is_busy_and_goes_afterwards(player, before, tap):
    page = player.open("#game=olde").tap("Rules", *before).page
    player.settle()
    frames, devtools = [], page.context.new_cdp_session(page)

    def keep(frame):
        frames.append(frame["data"])
        devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    devtools.on("Page.screencastFrame", keep)
    devtools.send("Page.startScreencast", {"format": "png"})
    page.evaluate(HOLD_UP_NEXT_TAP, 2000)
    player.button(tap).click(delay=300)
    page.wait_for_timeout(600)
    devtools.send("Page.stopScreencast")
    seen = [shows_label(frame) for frame in frames]
    assert (seen[0], any(seen)) == (False, True)
    assert not shows_label(base64.b64encode(page.screenshot()))
