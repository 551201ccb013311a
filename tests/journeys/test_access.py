import pytest
from playwright.sync_api import expect

from tests.inspections import AXE, MISFITS, VIOLATIONS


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
