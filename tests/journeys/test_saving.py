import csv
import io
import json

from playwright.sync_api import expect

from aplomb.features.rolling.making import roll_check
from tests import campaign
from tests.player import LAPTOP
from tests.tabletop import Tab

FILL_STORAGE = """() => {
  for (let size = 1 << 22, n = 0; size; ) {
    try { localStorage.setItem(`other${n++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("No", "SecurityError"); } });
}"""


def entries(player):
    return player.page.locator("[data-log-entry]")


def downloaded(player, *taps):
    with player.page.expect_download() as started:
        player.tap(*taps)
    return started.value.path().read_bytes()


def restore(player, content):
    file = {"name": "backup.json", "mimeType": "application/json", "buffer": content}
    player.page.get_by_label("Restore a backup").set_input_files(file)


def test_a_characters_roll_damage_and_claim_survive_a_discarded_tab(phones, player):
    player.open("#kind=attack&cr=6").make_character("Briven", Brawn=8)
    player.tap("Briven", "Edit Briven", "Add weapons", "Type another")
    player.fill("Name", "Axe")
    player.tap("Journeyman", "d10", "Done", "Done", "Close")
    player.load(8, 7, 7)
    player.roll("Axe")
    player.settle()
    player.tap("Claim 2 CP")
    again = phones.another_tab(player)
    player.page.close()
    again.open().faces("olde", 6)
    again.sees(outcome="legendary-hit", total=15, damage=20)
    again.tap("Fix", "−1", "Close", "Briven", "Change character")
    expect(again.sheet).to_contain_text("Olde · 1 CP")
    again.tap("No character")
    expect(again.page.locator('[data-roll="8"]')).to_be_visible()


def test_several_roll_side_by_side_and_the_log_filters_them(player):
    player.open("#cr=9")
    for name in ("Briven", "Mirel"):
        player.make_character(name)
    player.load(7, 6, 6, 1, 2)
    player.tap("Mirel", "Change character", "Party check", "Savvy")
    expect(player.page.locator(".line")).to_contain_text(["Solid", "Critical Failure"])
    player.sees(number=2)
    player.tap("Log")
    expect(entries(player)).to_contain_text(["Mirel", "Briven"])
    player.page.get_by_label("Character", exact=True).select_option(label="Briven")
    player.page.get_by_label("Day").select_option(index=1)
    expect(entries(player)).to_have_count(1)
    player.tap("Summary")
    expect(player.sheet.get_by_role("row", name="Solid Success 1 0.1")).to_be_visible()
    player.tap("Close", "Export", "Delete", "Delete 1 roll")
    expect(entries(player)).to_contain_text(["Mirel"])
    player.tap("Undo")
    expect(entries(player)).to_have_count(2)


def test_two_tabs_see_each_others_rolls_and_keep_their_own_place(phones):
    one = phones.new(viewport=LAPTOP).open("#cr=9")
    two = phones.another_tab(one).open("#game=woin&cr=16")
    for count, tab in enumerate((one, two, one, two), 1):
        tab.roll(5)
        for each in (one, two):
            expect(entries(each)).to_have_count(count)
    one.reload().sees(number=3)
    one.faces("olde", 9)


def test_a_backup_restores_on_another_phone_and_the_log_exports(phones, player):
    player.open("#cr=9&label==1+1").make_character("Brívën")
    player.load(7, 1, 2)
    player.tap(*["−1"] * 6)
    player.roll("Brawn")
    table = downloaded(player, "Log", "Export", "CSV").decode("utf-8-sig")
    (row,) = csv.DictReader(io.StringIO(table))
    assert (row["Character"], row["Label"], row["Total"]) == ("Brívën", "'=1+1", "-3")
    backup = downloaded(player, "Close", "Menu", "Your data", "Back up")

    other = phones.new().open()
    other.tap("Menu", "Your data")
    for content, said in (
        (backup[:-9], "cut short"),
        (b"[" * 200_000, "nested"),
        (backup.decode().encode("utf-16"), "Brívën, a character"),
        (backup, "already here"),
    ):
        restore(other, content)
        expect(other.sheet).to_contain_text(said)
        if "character" in said:
            other.tap("Restore")
    other.reload().tap("Log")
    expect(entries(other)).to_contain_text(["Brívën · Brawn · =1+1"])


def test_a_damaged_record_is_reported_and_kept(player):
    player.open("#cr=9")
    player.roll(7)
    player.page.evaluate("localStorage.setItem('aplomb:character:x', '{\"v\":1,')")
    player.reload().sees(number=1)
    expect(player.alert).to_contain_text("1 saved record cannot be read")
    player.roll(7)
    assert player.page.evaluate("localStorage.getItem('aplomb:character:x')") == '{"v":1,'


def test_full_or_blocked_storage_is_said_and_rolling_goes_on(phones):
    full, blocked = phones.new().open(), phones.new(NO_STORAGE).open()
    full.page.evaluate(FILL_STORAGE)
    for player in (full, blocked):
        player.roll(7)
        expect(player.alert).to_contain_text("isn’t saving")
        player.roll(7)
        expect(player.page.get_by_role("button", name="Not saving")).to_be_visible()
        player.tap("Log")
        expect(entries(player)).to_have_count(2)
    full.page.evaluate("""() => {
      document.documentElement.setAttribute("data-update", "");
      dispatchEvent(new Event("aplomb:status"));
    }""")
    expect(full.page.get_by_text("Not saving", exact=True)).to_be_visible()
    expect(full.tap("Update").sheet).to_contain_text("refused to save")


def test_a_full_phone_backs_up_and_clears_old_rolls_and_saves_again(phones, player):
    def stored_rolls():
        keys = player.page.evaluate("Object.keys(localStorage)")
        return sum(key.startswith("aplomb:roll:") for key in keys)

    def health_on(phone):
        fighters = phone.page.locator("[data-fighter]")
        return fighters.evaluate_all("all => all.map(each => each.dataset.health)")

    player.having(campaign.third_year(rolls=7000, attacks=30))
    expect(player.page.locator("#app")).to_contain_text("is filling up")
    player.page.evaluate(FILL_STORAGE)
    player.roll("Fist")
    expect(player.alert).to_contain_text("isn’t saving")
    health = health_on(player)
    assert health and stored_rolls() == 7000

    backup = downloaded(player, "Menu", "Back up, then clear old rolls")
    assert (backup.count(b'"roll:'), stored_rolls()) == (7001, 7000)
    player.tap("It is saved: clear 6,501 old rolls")
    assert stored_rolls() == 500
    assert health_on(player.reload()) == health
    expect(player.page.get_by_text("Not saving")).to_have_count(0)

    other = phones.new().open().tap("Menu", "Your data")
    other.restore(backup)
    assert sorted(health_on(other.reload().tap("Fight"))) == sorted(health)


def test_settings_reach_the_phone_and_outlast_a_reload(phones):
    player = phones.new(
        """window.asked = [];
        navigator.storage.persist = async () => asked.push("persist");
        navigator.vibrate = () => asked.push("buzz");
        if (isSecureContext) navigator.wakeLock.request = async () => {
          asked.push("awake");
          return { release: async () => asked.push("asleep") };
        };"""
    ).open()
    player.tap("Menu", "Dark", "Keep the screen awake", "Vibrate on a roll")
    player.reload().roll(7)
    expect(player.page.locator("html")).to_have_attribute("data-theme", "dark")
    player.tap("Menu", "Keep the screen awake")
    player.page.wait_for_function("() => asked.join() === 'awake,buzz,persist,asleep'")


def test_in_the_installed_iphone_app_files_leave_by_the_share_sheet(phones):
    player = phones.new(
        """navigator.standalone = true;
        window.shared = [];
        navigator.share = async ({ files: [f] }) => shared.push([f.type, await f.text()]);"""
    ).open()
    player.roll(7)
    player.tap("Log", "Export", "CSV", "Close", "Menu", "Your data", "Back up")
    player.page.wait_for_function("() => shared.length === 2")
    table, backup = player.page.evaluate("shared")
    assert (table[0], "Number,Time" in table[1]) == ("text/csv", True)
    assert (backup[0], len(json.loads(backup[1])["records"])) == ("application/json", 1)


def test_a_large_restore_costs_another_tab_a_redraw_or_two(phones):
    source = Tab("#cr=9")
    for _ in range(600):
        source.do(roll_check, 7)
    one = phones.new().open().tap("Menu", "Your data")
    two = phones.another_tab(one).open().tap("Log")
    two.page.evaluate("""() => {
      window.draws = 0;
      new MutationObserver(() => draws++).observe(app, { childList: true, subtree: true });
    }""")
    one.restore(source.backup())
    expect(entries(two).last).to_contain_text("#501 ")
    assert two.page.evaluate("draws") < 10
