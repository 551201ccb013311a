"""Larger text, from the menu and from an iPhone's setting."""

import pytest

from tests.player import IN_REACH
from tests.tabletop import Tab

TEXT_SIZE = "getComputedStyle(document.documentElement).fontSize"
# Notes the size of text at the moment that the snapshot is drawn, long before Python runs.
NOTE_FIRST_SIZE = f"""new MutationObserver(() => {{
  if (document.querySelector(".controls button")) window.firstSize ??= {TEXT_SIZE};
}}).observe(document, {{ childList: true, subtree: true, attributes: true }})"""
# Stands in for the font that only Apple's browsers have, at this many pixels.
IPHONE = """Object.defineProperty(HTMLParagraphElement.prototype, "style", { get() {
  const style = Reflect.get(HTMLElement.prototype, "style", this);
  return Object.defineProperty(style, "font", { configurable: true, set(font) {
    style.cssText = font === "-apple-system-body" ? "font-size: %dpx" : `font: ${font}`;
  } });
} })"""


def test_a_size_applies_at_once_and_before_python_at_the_next_start(phones):
    player = phones.new(NOTE_FIRST_SIZE).open("#cr=9").tap("Menu", "150%")
    assert player.page.evaluate(TEXT_SIZE) == "24px"
    assert player.reload().page.evaluate("firstSize") == "24px"
    assert player.tap("Menu", "Phone’s").page.evaluate(TEXT_SIZE) == "16px"


@pytest.mark.parametrize(("theirs", "ours"), [(13, "16px"), (21, "19.84px"), (53, "24px")])
def test_an_iphones_setting_is_followed_from_100_to_150_percent(phones, theirs, ours):
    player = phones.new(IPHONE % theirs).open()
    assert player.page.evaluate(TEXT_SIZE) == ours
    assert player.tap("Menu", "125%").page.evaluate(TEXT_SIZE) == "20px"


@pytest.mark.parametrize("game", ["olde", "woin"])
def test_the_roll_buttons_and_tabs_stay_in_reach_at_150_percent(player, game):
    tab = Tab(f"#game={game}").as_gm().press("Fight", "Try a sample party", "Menu", "150%")
    page = player.having(tab).page

    def check():
        for _ in ("before a roll", "after it"):
            for width, height in ((390, 720), (360, 560)):
                page.set_viewport_size({"width": width, "height": height})
                player.settle()
                controls = page.locator(".controls button.roll, .tabs button").all()
                assert [each.inner_text() for each in controls if not each.evaluate(IN_REACH)] == []
                assert page.evaluate("document.documentElement.scrollWidth") == width
            player.press(page.locator(".controls button.roll").first)

    player.tap("New turn" if game == "olde" else "Initiative")
    check()
    player.open(f"#game={game}&cr=12&label=Lift the gate&needs=9")
    check()
    player.settle()
    page.locator(".who").click()
    player.tap("Change character", "No character")
    check()
