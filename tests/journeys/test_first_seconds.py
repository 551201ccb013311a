"""What is on the screen, and what a tap does, before Python has started."""

import pytest
from playwright.sync_api import expect

from tests import fights
from tests.tabletop import Tab

# Python waits at the gate for as long as `localStorage.gate` is set.
GATE = """const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...all) => {
  while (localStorage.gate) await new Promise((resolve) => setTimeout(resolve, 20));
  return instantiate(...all);
};
window.gamesSeen = new Set();
new MutationObserver(() => gamesSeen.add(document.querySelector("[data-game]")?.dataset.game))
  .observe(document, { subtree: true, childList: true, attributes: true });"""
LAYOUT_SHIFT = """window.shifted = 0;
new PerformanceObserver((list) => list.getEntries().forEach((each) => { shifted += each.value; }))
  .observe({ type: "layout-shift", buffered: true });"""
FRAME = """() => [".top", ".challenge", ".stage", ".targets", ".adjustments", ".pad", ".tabs"]
  .map((part) => JSON.stringify(document.querySelector(part).getBoundingClientRect()))"""
TAMPER = """const saved = JSON.parse(localStorage["aplomb-portraits"]);
saved.own[0][2].push(["script", { type: "py" }, "import js; js.document.title = 'ran'"]);
localStorage["aplomb-portraits"] = JSON.stringify(saved);"""
NAME = '<script type="py">1</script>'


def held(phones, player, link="", script=""):
    """A new tab, as when a phone has discarded the last, in which Python has not started."""
    player.settle()
    player.page.evaluate("localStorage.gate = 1")
    tab = phones.another_tab(player)
    tab.page.add_init_script(GATE + script)
    player.page.close()
    tab.page.goto(tab.url + link)
    return tab


def released(player):
    player.page.evaluate("delete localStorage.gate")
    return player.ready()


def says(player, text):
    expect(player.page.locator("#early")).to_contain_text(text)


def games_seen(player):
    return player.page.evaluate("[...gamesSeen].filter(Boolean)")


def sable():
    tab = Tab("#game=woin&cr=16&label=Airlock")
    tab.character(NAME, AGI=10)
    return tab.press("Roll AGI")


@pytest.mark.parametrize(
    ("link", "game"), [("#cr=12&label=Gate", "olde"), ("?cr=difficult", "woin")]
)
def test_a_first_visit_shows_progress_and_tables_holds_a_tap_and_ends_without_a_jump(
    phones, host, link, game
):
    host.faults["pyodide.asm.wasm"] = "slow"
    player = phones.new(LAYOUT_SHIFT + GATE)
    page = player.page
    page.goto(host.url + link)
    page.wait_for_function("() => document.querySelector('progress').value > 0.1")
    assert page.locator("progress").evaluate("bar => bar.value") < 0.5
    page.evaluate("document.fonts.ready")
    before, shifted = page.evaluate(FRAME), page.evaluate("shifted")
    for text in ("Catastrophic Failure", "Mythical"):
        expect(page.locator("#tables")).to_contain_text(text)
    player.roll(8)
    says(player, "One moment")
    page.wait_for_timeout(600)  # a shift just after a tap would be excused
    host.released.set()
    player.offline_ready().sees(number=1, target=12 if game == "olde" else 16)
    assert (page.evaluate(FRAME), games_seen(player)) == (before, [game])
    assert page.evaluate("shifted") - shifted < 0.02


def test_a_discarded_tab_comes_back_as_it_was_and_impatient_taps_roll_once(phones, player):
    player.having(sable())
    before = player.page.locator("main").inner_text()
    player = held(phones, player)
    assert player.page.locator("main").inner_text() == before
    expect(player.page.locator(".who bdi")).to_have_text(NAME)
    expect(player.page.locator("#boot")).to_be_hidden()
    player.tap("+1", "+1", "Roll AGI", "Roll AGI")
    released(player).sees(number=2, target=16)
    expect(player.card).to_contain_text("+2 dice")
    expect(player.page.locator("#early")).to_be_empty()
    assert games_seen(player) == ["woin"]


def test_a_change_of_mind_replaces_the_roll_that_waits(phones, player):
    player = held(phones, player.having(Tab().press("Hard")))
    outlined = player.page.locator("button[data-held]")
    says(player.tap("Roll stat 7", "Heroic"), "“Roll stat 7” is taken back")
    player.tap("Easy", "+1", "+1", "Roll stat 4", "Roll stat 6", "Log")
    says(player, "“Log” did not count. Got it: Easy 6, +1 ×2, Roll stat 6.")
    expect(outlined).to_have_count(3)
    released(player).sees(number=1, target=6)
    expect(player.card).to_contain_text("Stat 6")
    expect(player.card).to_contain_text("+2")
    expect(outlined).to_have_count(0)
    expect(player.alert).to_have_count(0)


def test_a_link_keeps_the_players_buttons_or_shows_its_own_game(phones, player):
    player = held(phones, player.having(sable()), "#v=1&game=woin&cr=21&ff=1&end")
    expect(player.page.locator("#app")).not_to_contain_text("Airlock")
    player.roll("AGI")
    released(player).sees(number=2, target=21)
    expect(player.page.locator(".notice")).to_contain_text("turned failing forward on")
    player = held(phones, player, "#scene=Crypt&1.cr=9&2.kind=countdown&2.dice=3")
    player.roll(7)
    released(player).sees(number=3, target=9)
    assert games_seen(player) == ["olde"]


def test_a_tap_that_no_longer_means_the_same_is_visibly_refused(phones, player):
    tab = sable()
    player = held(phones, player.having(tab))
    player.roll("AGI")
    tab.press(NAME, "Edit").type("AGI", 3)
    key = next(key for key in tab.store.texts if key.startswith("character:"))
    player.page.evaluate(
        "([k, v]) => { localStorage[k] = v; }", [f"aplomb:{key}", tab.store.get(key)]
    )
    expect(released(player).alert).to_contain_text("“Roll AGI 4” did not count")
    player.sees(number=1)


def test_in_a_fight_an_early_tap_attacks(phones, player):
    player = held(phones, player.having(fights.olde().press("New turn", "Brak")))
    player.roll("Axe")
    expect(released(player).card).to_contain_text("Orc A")


def test_a_snapshot_that_was_tampered_with_is_not_drawn(phones, player):
    player = held(phones, player.having(sable()), script=TAMPER)
    assert games_seen(player) == []
    released(player).faces("woin", 16)
    assert player.page.title() == "Aplomb"
