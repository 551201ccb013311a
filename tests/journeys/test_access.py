from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import chromium, tour
from tests.player import LAPTOP, PHONE

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
VIOLATIONS = """async () => {
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""
MISFITS = """() => {
  const found = [];
  const scope = document.querySelector("dialog[open]") || document;
  for (const control of scope.querySelectorAll("button, .button, input, select, textarea")) {
    const box = control.getBoundingClientRect();
    if (!control.checkVisibility({ visibilityProperty: true }) || control.type === "file") continue;
    if (Math.min(box.width, box.height) < 43.9) found.push(`small: ${control.outerHTML}`);
    const outside = box.left < 0 || box.right > innerWidth;
    if (outside && !control.closest(".strip")) found.push(`off screen: ${control.outerHTML}`);
  }
  for (const box of document.querySelectorAll("html, .side, .sheet-body, .card-body")) {
    if (box.scrollWidth > box.clientWidth + 1) found.push(`too wide: ${box.className}`);
  }
  return found;
}"""
# Words that are cut off by a box which a finger is not meant to scroll. `data-cut` marks a name or
# label that may be, because a tap shows it whole.
CLIPPED = """() => {
  const found = [], range = new Range(), scrollers = ".sheet-body, .side, .strip .options, #app";
  const scope = document.querySelector("dialog[open]") || document.getElementById("app");
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const holder = text.parentElement;
    if (!text.data.trim() || holder.closest("[data-cut], .unseen, option, .die")) continue;
    if (!holder.checkVisibility({ visibilityProperty: true })) continue;
    range.selectNode(text);
    const words = range.getBoundingClientRect();
    const slack = parseFloat(getComputedStyle(holder).fontSize) * 0.3; // a line's empty edges
    for (let box = holder; !box.matches(scrollers); box = box.parentElement) {
      if (getComputedStyle(box).overflow === "visible" && box.tagName !== "BUTTON") continue;
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const across = words.left < left - 1 || words.right > right + 1;
      if (across || words.top < top - slack || words.bottom > bottom + slack) {
        found.push(`clipped by ${box.tagName}.${box.className}: ${text.data}`);
        break;
      }
    }
  }
  return found;
}"""


def misfits(page):
    return page.evaluate(MISFITS) + page.evaluate(CLIPPED)


def faults(player, walk, check):
    return "\n".join(f"{stop}: {each[:240]}" for stop in walk(player) for each in check())


@pytest.mark.parametrize("walk", tour.TOURS)
@pytest.mark.parametrize(("theme", "viewport"), [("dark", PHONE), ("light", LAPTOP)])
def test_every_screen_passes_axe_in_both_themes_with_controls_of_44_px(
    phones, walk, theme, viewport
):
    player = phones.new(AXE.read_text(encoding="utf-8"), viewport=viewport, reduced_motion="reduce")
    page = player.page

    def check():
        found = misfits(page)
        for scheme in ("dark", "light") if viewport is PHONE else (theme,):
            page.emulate_media(color_scheme=scheme)
            found += page.evaluate(VIOLATIONS)
        return found

    assert faults(player, walk, check) == ""


@pytest.mark.parametrize("walk", tour.TOURS)
def test_text_at_twice_the_size_breaks_nothing(phones, playwright, walk):
    with chromium.launch(playwright, "--blink-settings=defaultFontSize=32") as browser:
        player = phones.new(browser=browser, reduced_motion="reduce")
        assert faults(player, walk, lambda: misfits(player.page)) == ""


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_page_passes_axe_when_python_cannot_start(phones, host, theme):
    script = f"{AXE.read_text(encoding='utf-8')}\ndelete window.WebAssembly"
    player = phones.new(script, color_scheme=theme)
    player.page.goto(player.url)
    player.tap("Read the tables")
    assert not player.page.evaluate(VIOLATIONS)


def test_long_labels_move_no_control(player):
    player.page.emulate_media(reduced_motion="reduce")
    player.open("#cr=9")
    before = player.page.locator(".pad").bounding_box()
    for label in ("W" * 120, "مرحبا " * 20):
        player.open(f"#cr=9&label={label}").make_character(label)
        player.roll("Brawn")
        assert player.page.locator(".pad").bounding_box() == before
        assert not player.page.evaluate(MISFITS)


def test_a_keyboard_does_it_all_and_each_result_is_announced_once(player):
    page = player.open().page

    def tab_to(control):
        for _ in range(90):
            if control.evaluate("control => control === document.activeElement"):
                return control
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    more = tab_to(page.get_by_role("button", name="More"))
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(more).to_be_focused()
    page.keyboard.press("Enter")
    tab_to(page.get_by_role("button", name="10", exact=True))
    page.keyboard.press("Space")
    expect(more).to_be_focused()

    page.evaluate("""() => {
      window.heard = [];
      new MutationObserver((changes) => {
        for (const { target } of changes) {
          const live = target.closest("[aria-live], [role=status], [role=alert]");
          if (live) heard.push(live.textContent);
        }
      }).observe(document.body, { childList: true, subtree: true });
    }""")
    eight = tab_to(page.locator('[data-roll="8"]'))
    for _ in range(2):
        player.load(8, 5, 5)
        player.settle()
        page.keyboard.press("Enter")
        expect(eight).to_be_focused()
    result = "Success, total 10. CR 10. 1 rank"
    assert page.evaluate("heard") == [f"Roll 1: {result}", f"Roll 2: {result}"]


def test_a_repeated_result_still_rolls_unless_motion_is_reduced(player):
    page = player.open("#cr=9").page
    page.evaluate("window.moves = 0; addEventListener('animationstart', () => moves++)")
    for motion in ("no-preference", "no-preference", "reduce"):
        page.emulate_media(reduced_motion=motion)
        page.evaluate("moves = 0")
        player.load(8, 5, 5)
        player.roll(8)
        page.evaluate(
            "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        assert bool(page.evaluate("moves")) == (motion != "reduce")
