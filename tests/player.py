"""A person at the page: taps what they can see, and counts the taps."""

import re

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 560}
LAPTOP = {"width": 1280, "height": 800}
expect.set_options(timeout=20_000)

# Loads the browser's random source from outside, so the page needs no way in of its own.
LOADED_DICE = """
window.loadedBytes = [];
const fair = crypto.getRandomValues.bind(crypto);
crypto.getRandomValues = (view) =>
  view.length === 1 && loadedBytes.length ? view.fill(loadedBytes.shift()) : fair(view);
"""
IN_REACH = """(control) => {
  const box = control.getBoundingClientRect();
  const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  return control.contains(top) && box.bottom <= innerHeight + 17 && !scrollY;
}"""


class Player:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.taps, self.must_reach = 0, False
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

    def reload(self):
        self.page.reload()
        return self.ready()

    def offline_ready(self):
        self.page.wait_for_selector('html[data-offline="ready"]', state="attached")
        return self

    def press(self, control):
        if self.must_reach:
            assert control.evaluate(IN_REACH), f"{control} needs scrolling"
        self.taps += 1
        control.click()

    def within(self):
        return self.sheet if self.sheet.count() else self.page

    def tap(self, *names):
        """Each button in turn, by the start of its name."""
        for name in map(str, names):
            pattern = re.compile(f"^{re.escape(name)}" + ("$" if name.isdigit() else r"(?!\w)"))
            place = self.within()
            named = place.get_by_role("button", name=pattern)
            self.press(named.or_(place.get_by_role("switch", name=pattern)).last)

    def fill(self, label, text, enter=False):
        field = self.within().get_by_role("textbox", name=label, exact=True)
        field.fill(str(text))
        if enter:
            field.press("Enter")

    def load(self, sides, *faces):
        """The next dice will show these faces. Python takes a face from a byte's top bits."""
        shift = 8 - sides.bit_length()
        self.page.evaluate("bytes => loadedBytes.push(...bytes)", [f - 1 << shift for f in faces])

    def settle(self):
        self.page.wait_for_timeout(260)  # sooner than this, a second roll is a bounce

    def roll(self, size):
        self.settle()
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

    def make_character(self, name, **stats):
        self.page.locator(".who").click()
        self.tap("New character")
        self.fill("Name", name)
        for stat, value in stats.items():
            self.fill(stat, value, enter=True)
        self.tap("Done")
