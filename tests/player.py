"""Drives the page in a browser as a person would: by tapping what can be seen."""

import json
import math
import re
import time
from contextlib import contextmanager

from playwright.sync_api import expect

from aplomb.store.records import MemoryStore
from tests.tabletop import Tab

PHONE = {"width": 360, "height": 560}
LAPTOP = {"width": 1280, "height": 800}
# A little longer than the page takes a second tap on one spot for an accident.
_DOUBLE_TAP_MS = 260
expect.set_options(timeout=20_000)

# Rigs the browser's random source from outside, so that the page needs no hook for tests.
# Dice that a test has not loaded come from a fixed seed, so that a journey is the same each time.
LOADED_DICE = """
window.loadedBytes = [];
const fair = crypto.getRandomValues.bind(crypto);
let seed = 2026;
const seeded = () => (seed = (seed * 48271) % 2147483647) >> 23;
crypto.getRandomValues = (view) =>
  view.length === 1 ? view.fill(loadedBytes.shift() ?? seeded()) : fair(view);
"""
# Runs Python code in the page's interpreter, and gives the value of its last expression.
PYTHON = """async (code) => {
  const { core } = JSON.parse(document.getElementById("build").textContent);
  const { whenDefined } = await import(new URL(core, location.href).href);
  return (await whenDefined("py")).interpreter.runPython(code);
}"""
# Says whether a control can be tapped without scrolling.
IN_REACH = """(control) => {
  const box = control.getBoundingClientRect();
  const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  return control.contains(top) && box.bottom <= innerHeight + 17 && !scrollY;
}"""
# Brings a control into view, and gives the point at its centre.
_SCROLL_TO_MIDDLE = """(control) => {
  control.scrollIntoViewIfNeeded();
  const box = control.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}"""


class Player:
    """A person at one tab, whose taps are counted and whose dice can be loaded."""

    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.taps = 0
        self.must_reach = False  # whether having to scroll to a control fails the test
        self._last_press = None  # its time, its point, and a description of its control
        page.set_default_timeout(60_000)
        page.add_init_script(LOADED_DICE)
        self.card = page.locator("[data-card]")
        self.challenge = page.locator("[data-challenge]")
        self.alert = page.get_by_role("alert")
        self.sheet = page.locator("dialog[open]")

    def open(self, link=""):
        """Go to a link or to a whole address, and wait until the app is ready."""
        was_open = self.page.url.startswith(self.url)
        self.page.goto(link if link.startswith("http") else self.url + link)
        if was_open:  # the screen may have changed under the finger
            self.settle()
        return self.ready()

    def ready(self):
        """Wait until Python has started and drawn the screen."""
        self.page.wait_for_selector("html[data-ready]", state="attached")
        return self

    def having(self, tab):
        """Open the page on a phone that holds what this tab has saved."""
        once = "sessionStorage.filled ||= (Object.assign(localStorage, %s), 1)"
        texts = {f"aplomb:{key}": text for key, text in tab.store.texts.items()}
        self.page.add_init_script(once % json.dumps(texts))
        return self.open()

    def as_tab(self):
        """Give a `Tab` on a phone that holds what this one has saved."""
        store = MemoryStore()
        saved = self.page.evaluate("({ ...localStorage })").items()
        store.texts = {key[7:]: text for key, text in saved if key.startswith("aplomb:")}
        return Tab(store=store, now=self.page.evaluate("Date.now()"))

    @contextmanager
    def counting(self, most, scrolling=False):
        """Check that the block takes at most `most` taps, with no scrolling unless allowed."""
        self.settle()
        self.taps = 0
        self.must_reach = not scrolling
        yield
        self.must_reach = False
        assert 0 < self.taps <= most

    def reload(self):
        self.page.reload()
        return self.ready()

    def offline_ready(self):
        """Wait until the app has been stored for use offline."""
        self.page.wait_for_selector('html[data-offline="ready"]', state="attached")
        return self

    def press(self, control):
        """Click a control, waiting first if the page would take that for a double tap."""
        if self.must_reach:
            assert control.evaluate(IN_REACH), f"{control} needs scrolling"
        self.taps += 1
        point = control.evaluate(_SCROLL_TO_MIDDLE)
        if self._last_press:
            last_time, last_point, last_control = self._last_press
            if math.dist(point, last_point) < 44 or last_control == str(control):
                elapsed_ms = 1000 * (time.monotonic() - last_time)
                self.page.wait_for_timeout(max(0, _DOUBLE_TAP_MS - elapsed_ms))
        control.click()
        self._last_press = (time.monotonic(), point, str(control))

    def middle(self, control):
        """Give the point at the centre of a control."""
        box = control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def double_tap(self, control):
        """Press twice on one spot, 120 ms apart, whatever comes to lie there."""
        self.settle()
        control.scroll_into_view_if_needed()
        x, y = self.middle(control)
        devtools = self.page.context.new_cdp_session(self.page)
        start = time.time()
        for count, at in ((1, start), (2, start + 0.12)):
            time.sleep(max(0, at - time.time()))
            for kind in ("mousePressed", "mouseReleased"):
                press = {"x": x, "y": y, "button": "left", "clickCount": count, "timestamp": at}
                devtools.send("Input.dispatchMouseEvent", {"type": kind, **press})
        self.settle()

    def within(self):
        """Give the open sheet, or else the whole page, as the place to look for controls."""
        return self.sheet if self.sheet.count() else self.page

    def button(self, name):
        """Find a button or a switch by the start of its name. Of several, give the last."""
        name = str(name)
        place = self.within()
        # These are also how the names of other buttons start.
        must_be_whole = name.isdigit() or (name in ("Roll", "LUC") and place is self.page)
        escaped = re.escape(name).replace("/", r"\/")  # Playwright puts it between slashes
        pattern = re.compile(f"^{escaped}" + ("$" if must_be_whole else r"(?!\w)"))
        named = place.get_by_role("button", name=pattern)
        return named.or_(place.get_by_role("switch", name=pattern)).last

    def tap(self, *names):
        """Tap each of these buttons in turn, unfolding the Roll tab if need be."""
        for name in names:
            more = self.page.get_by_role("button", name="All controls")
            if not self.sheet.count() and not self.button(name).count() and more.count():
                self.settle()
                self.press(more)
            self.press(self.button(name))
        return self

    def field(self, label):
        return self.within().get_by_role("textbox", name=label, exact=True)

    def fill(self, label, text, enter=False):
        field = self.field(label)
        self.taps += 1
        field.fill(str(text))
        if enter:
            field.press("Enter")

    def load(self, sides, *faces):
        """Make the next dice, which must have this many sides, show these faces."""
        shift = 8 - sides.bit_length()  # Python takes a face from a random byte's top bits
        random_bytes = [(face - 1) << shift for face in faces]
        self.page.evaluate("bytes => loadedBytes.push(...bytes)", random_bytes)

    def settle(self):
        """Wait until the next tap cannot be taken for half of a double tap."""
        self.page.wait_for_timeout(_DOUBLE_TAP_MS)

    def roll(self, size):
        """Tap a roll button, given by its number or by the name of its stat or roll."""
        if isinstance(size, int):
            self.press(self.within().locator(f'[data-roll="{size}"]'))
        else:
            self.tap(f"Roll {size}")

    def sees(self, **data):
        """Expect the card to have these `data-` attributes."""
        for name, value in data.items():
            expect(self.card).to_have_attribute(f"data-{name}", str(value))

    def faces(self, game, target):
        """Expect the challenge on the table to be of this game, with this target."""
        expect(self.challenge).to_have_attribute("data-game", game)
        expect(self.challenge).to_have_attribute("data-target", str(target))

    def restore(self, *backups):
        """Restore each backup in turn. The Your data sheet must be open."""
        for content in backups:
            file = {"name": "backup.json", "mimeType": "application/json", "buffer": content}
            self.page.get_by_label("Restore a backup").set_input_files(file)
            self.button("Cancel").wait_for()
            self.settle()
            self.tap("Restore")

    def make_character(self, name, **stats):
        is_chosen = self.page.locator(".who small").count()
        self.page.locator(".who").click()
        if is_chosen:
            self.tap("Change character")
        self.tap("New character")
        self.fill("Name", name)
        for stat, value in stats.items():
            self.fill(stat, value, enter=True)
        self.tap("Done")
