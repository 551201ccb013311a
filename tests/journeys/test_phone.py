"""The phone in the hand, with stand-ins for Safari's rules."""

from playwright.sync_api import expect

# Notes what each live region is filled with, and whether a sheet had closed in the same task.
LISTEN = """() => {
  window.heard = [];
  new MutationObserver((changes) => {
    const closed = changes.some((change) => change.attributeName === "open");
    for (const { target, type } of changes) {
      if (type === "childList" && target.matches("[aria-live]")) {
        heard.push([target.textContent, closed || Boolean(document.querySelector("dialog[open]"))]);
      }
    }
  }).observe(document.body, { childList: true, subtree: true, attributeFilter: ["open"] });
}"""
WAKE_LOCK = """window.locks = [];
navigator.wakeLock.request = async () => {
  if (window.event?.type !== "click") throw new DOMException("No", "NotAllowedError");
  const lock = { released: false, release: async () => { lock.released = true; } };
  locks.push(lock);
  return lock;
};"""
INSTALLED_ON_IOS_17 = """navigator.standalone = true;
Object.defineProperties(navigator, {
  maxTouchPoints: { value: 5 },
  userAgent: { value: "Mozilla/5.0 (iPhone; CPU iPhone OS 17_6 like Mac OS X) Version/17.6" },
});"""
OUTSIDE = """() => [...(document.querySelector("dialog[open]") || document)
  .querySelectorAll("button")]
  .filter((each) => {
    const { left, right, bottom } = each.getBoundingClientRect();
    const low = bottom > innerHeight - 21 && !each.closest(".sheet-body, .side");
    return each.checkVisibility() && (left < 59 || right > innerWidth - 59 || low);
  }).map((each) => each.textContent)"""


def test_a_result_that_follows_a_closing_sheet_is_spoken_once_it_has_closed(player):
    player.open("#cr=12").tap("Real dice").page.evaluate(LISTEN)
    player.tap(13).page.wait_for_function("() => heard.length")
    assert player.page.evaluate("heard") == [
        ["Roll 1: Success, total 13. Hard, CR 12. 1 rank", False]
    ]


def test_the_wake_lock_is_asked_for_again_on_a_tap(phones):
    player = phones.new(WAKE_LOCK).open().tap("Menu", "Keep the screen awake").reload()

    def held(*wanted):
        player.page.wait_for_function(
            "wanted => locks.map((lock) => !lock.released).join() === wanted.join()", arg=wanted
        )

    player.tap("Hard", "Easy")
    held(True)
    player.page.evaluate("locks[0].release()")
    player.tap("Hard")
    held(False, True)
    player.tap("Menu", "Keep the screen awake")
    held(False, False)


def test_on_its_side_every_control_is_inside_the_safe_area(phones):
    player = phones.new(viewport={"width": 852, "height": 393}, reduced_motion="reduce")
    insets = {"left": 59, "right": 59, "bottom": 21}
    devtools = player.page.context.new_cdp_session(player.page)
    devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    player.open("#cr=12").roll(8)
    for taps in ((), ("Fix",), ("Close", "More"), ("Close", "Menu"), ("Close", "Log")):
        assert player.tap(*taps).page.evaluate(OUTSIDE) == []


def test_an_older_installed_iphone_app_offers_neither_installing_nor_keeping_awake(phones):
    player = phones.new(INSTALLED_ON_IOS_17).open().offline_ready()
    player.roll(7)
    player.tap("Log", "Menu")
    expect(player.sheet).to_contain_text("Ready offline")
    expect(player.page.locator("#app")).not_to_contain_text("Home Screen")
    expect(player.sheet).not_to_contain_text("awake")
