"""A person at the page: taps what they can see, and counts the taps."""

import json
import math
import re
import time
from contextlib import contextmanager

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 560}
LAPTOP = {"width": 1280, "height": 800}
expect.set_options(timeout=20_000)

# Loads the browser's random source from outside, so the page needs no way in of its own.
# Dice that a test has not loaded come from a fixed seed, so that a journey is the same each time.
LOADED_DICE = """
window.loadedBytes = [];
const fair = crypto.getRandomValues.bind(crypto);
let seed = 2026;
const seeded = () => (seed = (seed * 48271) % 2147483647) >> 23;
crypto.getRandomValues = (view) =>
  view.length === 1 ? view.fill(loadedBytes.shift() ?? seeded()) : fair(view);
"""
PYTHON = """async (code) => {
  const { core } = JSON.parse(document.getElementById("build").textContent);
  const { whenDefined } = await import(new URL(core, location.href).href);
  return (await whenDefined("py")).interpreter.runPython(code);
}"""
IN_REACH = """(control) => {
  const box = control.getBoundingClientRect();
  const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  return control.contains(top) && box.bottom <= innerHeight + 17 && !scrollY;
}"""


class Player:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.taps, self.must_reach = 0, False
        self.last = (0, None, None)
        page.set_default_timeout(60_000)
        page.add_init_script(LOADED_DICE)
        self.card = page.locator("[data-card]")
        self.challenge = page.locator("[data-challenge]")
        self.alert = page.get_by_role("alert")
        self.sheet = page.locator("dialog[open]")

    def open(self, link=""):
        self.page.goto(link if link.startswith("http") else self.url + link)
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("html[data-ready]", state="attached")
        return self

    def having(self, tab):
        """Open the page on a phone that holds what this tab has saved."""
        once = "sessionStorage.filled ||= (Object.assign(localStorage, %s), 1)"
        texts = {f"aplomb:{key}": text for key, text in tab.store.texts.items()}
        self.page.add_init_script(once % json.dumps(texts))
        return self.open()

    @contextmanager
    def counting(self, most, scrolling=False):
        self.settle()
        self.taps, self.must_reach = 0, not scrolling
        yield
        self.must_reach = False
        assert 0 < self.taps <= most

    def reload(self):
        self.page.reload()
        return self.ready()

    def offline_ready(self):
        self.page.wait_for_selector('html[data-offline="ready"]', state="attached")
        return self

    def press(self, control):
        """A tap on the same spot as the last waits, or the page would take it for a slip."""
        if self.must_reach:
            assert control.evaluate(IN_REACH), f"{control} needs scrolling"
        self.taps += 1
        control.scroll_into_view_if_needed()
        point, (when, before, name) = self.middle(control), self.last
        if before and (math.dist(point, before) < 44 or name == str(control)):
            self.page.wait_for_timeout(max(0, 260 - 1000 * (time.monotonic() - when)))
        control.click()
        self.last = (time.monotonic(), point, str(control))

    def middle(self, control):
        box = control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def double_tap(self, control):
        """Two real presses on one spot, 120 ms apart, whatever comes to lie there."""
        self.settle()
        control.scroll_into_view_if_needed()
        x, y = self.middle(control)
        send, start = self.page.context.new_cdp_session(self.page).send, time.time()
        for count, at in ((1, start), (2, start + 0.12)):
            time.sleep(max(0, at - time.time()))
            for kind in ("mousePressed", "mouseReleased"):
                press = {"x": x, "y": y, "button": "left", "clickCount": count, "timestamp": at}
                send("Input.dispatchMouseEvent", {"type": kind, **press})
        self.settle()

    def within(self):
        return self.sheet if self.sheet.count() else self.page

    def button(self, name):
        """By the start of its name."""
        name, place = str(name), self.within()
        whole = name.isdigit() or (name in ("Roll", "LUC") and place is self.page)
        escaped = re.escape(name).replace("/", r"\/")  # Playwright puts it between slashes
        pattern = re.compile(f"^{escaped}" + ("$" if whole else r"(?!\w)"))
        named = place.get_by_role("button", name=pattern)
        return named.or_(place.get_by_role("switch", name=pattern)).last

    def tap(self, *names):
        for name in names:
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
        """The next dice will show these faces. Python takes a face from a byte's top bits."""
        shift = 8 - sides.bit_length()
        self.page.evaluate("bytes => loadedBytes.push(...bytes)", [f - 1 << shift for f in faces])

    def settle(self):
        self.page.wait_for_timeout(260)

    def roll(self, size):
        if isinstance(size, int):
            self.press(self.within().locator(f'[data-roll="{size}"]'))
        else:
            self.tap(f"Roll {size}")

    def sees(self, **hooks):
        for name, value in hooks.items():
            expect(self.card).to_have_attribute(f"data-{name}", str(value))

    def faces(self, game, target):
        expect(self.challenge).to_have_attribute("data-game", game)
        expect(self.challenge).to_have_attribute("data-target", str(target))

    def restore(self, *backups):
        for content in backups:
            file = {"name": "backup.json", "mimeType": "application/json", "buffer": content}
            self.page.get_by_label("Restore a backup").set_input_files(file)
            self.button("Cancel").wait_for()
            self.settle()
            self.tap("Restore")

    def make_character(self, name, **stats):
        self.page.locator(".who").click()
        self.tap("New character")
        self.fill("Name", name)
        for stat, value in stats.items():
            self.fill(stat, value, enter=True)
        self.tap("Done")
