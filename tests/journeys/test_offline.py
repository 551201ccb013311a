import io
import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from aplomb.site import wheels
from aplomb.site.build import site
from tests.hosting import SUB_PATH

EMPTY_CACHES = "async () => { for (const name of await caches.keys()) await caches.delete(name); }"
CACHED_WHEELS = """async () => {
  const requests = await (await caches.open((await caches.keys())[0])).keys();
  return requests.filter((request) => request.url.includes("/app-")).length;
}"""
DAMAGE = """async (name) => {
  const cache = await caches.open((await caches.keys())[0]);
  const request = (await cache.keys()).find(({ url }) => url.endsWith(name));
  await cache.put(request, new Response("damaged"));
}"""
FAIL_ONCE = """if (sessionStorage.fail) {
  delete sessionStorage.fail;
  WebAssembly.instantiate = async () => { throw new RangeError(); };
}"""


@pytest.fixture(scope="session")
def build_b(wheel):
    """A site whose wheel differs in one word. It is as long as the old, so the bytecode holds."""
    modules = wheels.unzipped(wheel)
    path = "aplomb/shell/top_bar.pyc"
    modules[path] = modules[path].replace(b"Menu ", b"MenB ")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(wheels, "browser_wheel", lambda *_: wheels.wheel(modules))
        return site()


def runs(player, build):
    expect(player.page.locator(".menu")).to_contain_text({"A": "Menu", "B": "MenB"}[build])


def update_button(player):
    return player.page.get_by_role("button", name="Update")


def comes_back_online(player):
    player.page.evaluate("dispatchEvent(new Event('online'))")


def test_with_the_server_silent_or_stopped_a_new_link_loads_and_rolls(phones, host, player):
    host.no_store = True
    player.open().offline_ready()
    host.faults["/"] = "silent"
    player.open("?cr=9").offline_ready().roll(5)
    player.sees(number=1, target=9)
    assert not host.released.is_set()

    phones.stop_server()
    tab = phones.another_tab(player).open("?fbclid=x#cr=difficult")
    tab.faces("woin", 16)
    tab.roll(5)
    tab.sees(number=2, target=16)
    tab.offline_ready().tap("Odds", "Log", "Rules", "Menu", "About")
    with tab.page.expect_popup() as licences:
        tab.page.get_by_role("link", name="Licences").click()
    expect(licences.value.locator("body")).to_contain_text("Mozilla Public License")


def test_ready_offline_waits_for_every_file(phones, host, player):
    phones.allow("qr.js", "404")
    host.faults["qr.js"] = "missing"
    player.open()
    expect(player.page.get_by_role("button", name="Not yet offline")).to_be_visible()
    player.roll(5)
    player.sees(number=1)
    host.faults.clear()
    comes_back_online(player)
    player.offline_ready()
    expect(player.page.get_by_role("button", name="Not yet offline")).to_have_count(0)


def test_an_update_leaves_the_runtime_alone_and_waits_for_a_tap_in_each_tab(
    phones, host, player, build_b
):
    one = player.open("#cr=12").offline_ready()
    one.roll(8)
    host.publish(build_b)
    host.sent.clear()
    two = phones.another_tab(one).open("#cr=9")
    for tab in (one, two):
        expect(update_button(tab)).to_be_visible()
        runs(tab, "A")
    assert not [path for path, _ in host.sent if "runtime-" in path or path.endswith(".whl")]
    runs(two.reload(), "A")
    phones.stop_server()

    one.page.evaluate("window.sameLife = true")
    two.tap("Update")
    runs(two, "B")
    two.faces("olde", 9)
    one.roll(8)
    one.tap("Odds", "Roll")
    one.sees(number=2)
    assert one.page.evaluate("window.sameLife")
    runs(one, "A")
    one.tap("Update")
    runs(one, "B")
    one.sees(number=2, target=12)
    two.page.close()
    assert one.reload().offline_ready().page.evaluate(CACHED_WHEELS) == 1


def test_an_update_broken_off_halfway_leaves_the_old_build_whole(phones, host, player, build_b):
    phones.allow("ERR_", "integrity")
    player.open("#cr=12").offline_ready()
    host.publish(build_b)
    host.faults["/app-"] = "dropped"
    outcome = player.page.evaluate("""async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      if (!installing) return "redundant";
      return new Promise((resolve) => installing.addEventListener(
        "statechange", () => resolve(installing.state)));
    }""")
    assert outcome == "redundant"
    runs(player.reload().offline_ready(), "A")
    expect(update_button(player)).to_have_count(0)
    host.faults.clear()
    for _ in range(2):  # the first may only join the attempt that the reload began
        comes_back_online(player)
        player.page.wait_for_timeout(500)
    player.tap("Update")
    runs(player, "B")


def test_an_emptied_cache_is_filled_again_or_with_no_signal_is_owned_up_to(
    phones, host, player, files, build_b
):
    phones.allow("404")  # the old worker may ask for files that have gone
    host.no_store = True
    player.open("#cr=12").offline_ready()
    for name, build in (("A", files), ("B", build_b)):
        host.faults.clear()
        player.page.evaluate(EMPTY_CACHES)
        host.publish(build)
        runs(player.reload().offline_ready(), name)
        host.faults["/"] = "missing"
        runs(player.reload(), name)
        expect(update_button(player)).to_have_count(0)

    phones.stop_server()
    player.page.evaluate(EMPTY_CACHES)
    comes_back_online(player)
    expect(player.page.get_by_role("button", name="Not yet offline")).to_be_visible()
    player.page.reload()
    expect(player.alert).to_contain_text("cleared its copy")


def test_try_again_mends_a_damaged_copy_and_never_drops_a_good_one(phones, host):
    phones.allow(".*")
    host.no_store = True
    player = phones.new(FAIL_ONCE).open("#cr=12").offline_ready()
    player.page.evaluate(DAMAGE, "python_stdlib.zip")
    player.page.reload()
    player.tap("Try again").ready().offline_ready()
    host.faults["runtime-"] = "missing"  # the worker's script can be fetched, but no build can
    player.page.evaluate("sessionStorage.fail = 1")
    player.page.reload()
    player.tap("Try again").ready().offline_ready().faces("olde", 12)


def minified(page):
    page = re.sub(rb"<!--.*?-->|</(html|body|head)>", b"", page, flags=re.S)
    return re.sub(rb'id="([\w-]+)"', rb"id=\1", re.sub(rb"\s+", b" ", page)).replace(b">  <", b"><")


@pytest.mark.parametrize("way", ["no slash", "no folder index, minified"])
def test_on_other_hosts_it_starts_and_goes_offline(phones, host, player, files, way):
    host.no_store = True
    if way == "no slash":
        phones.allow("404", "MIME")  # the browser looks ahead, before the page can add the slash
        address, host.routes[SUB_PATH] = host.url[:-1], f"{SUB_PATH}/"
    else:
        address, host.routes[f"{SUB_PATH}/"] = f"{host.url}index.html", "/nothing"
        host.publish(files | {"index.html": minified(files["index.html"])})
    player.open(f"{address}#game=woin&cr=16").offline_ready()
    phones.stop_server()
    player.reload().roll(5)
    player.sees(number=1, target=16)


def test_it_is_installable_and_an_iphone_is_told_why(phones, files):
    iphone = phones.new("navigator.standalone = false", touch=True).open().offline_ready()
    session = iphone.page.context.new_cdp_session(iphone.page)
    manifest = session.send("Page.getAppManifest")
    assert not manifest["errors"]
    icons = json.loads(manifest["data"])["icons"]
    assert "maskable" in [icon.get("purpose") for icon in icons]
    for icon in icons:
        assert (
            "{}x{}".format(*Image.open(io.BytesIO(files[icon["src"].removeprefix("../")])).size)
            == icon["sizes"]
        )
    expect(iphone.page.locator("#app")).not_to_contain_text("Home Screen")
    iphone.roll(7)
    iphone.tap("Menu")
    expect(iphone.page.locator("#app")).to_contain_text("after seven days")
