"""A page with its own server and its own browser profile on disk, as a phone has."""

import tempfile
from contextlib import contextmanager

from aplomb.features.check.rolling import roll_check
from tests import chromium
from tests.hosting import Host
from tests.player import PHONE
from tests.tabletop import EVENING, Tab

MARKS = """window.marks = {};
const mark = (name) => { marks[name] ??= performance.now(); };
addEventListener("py:progress", (event) => mark(event.detail));
addEventListener("py:ready", () => mark("script"), true);
new MutationObserver(() => mark("ready"))
  .observe(document, { subtree: true, attributeFilter: ["data-ready"] });
new PerformanceObserver((seen) => seen.getEntriesByName("first-contentful-paint")
  .forEach((each) => { marks.paint = each.startTime; })).observe({ type: "paint" });
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (module, imports) => {
  const instance = await instantiate(module, imports);
  if (imports?.env && !marks.wasm) {
    mark("wasm");
    window.wasmMemory = Object.values({ ...imports.env, ...instance.exports })
      .find((each) => each instanceof WebAssembly.Memory);
  }
  return instance;
};"""


class Rig:
    def __init__(self, context, host):
        self.context, self.host = context, host

    @contextmanager
    def tab(self, link="", slowed=1, viewport=PHONE):
        page = self.context.new_page()
        page.set_default_timeout(180_000)
        page.set_viewport_size(viewport)
        page.devtools = self.context.new_cdp_session(page)
        page.devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowed})
        page.goto(self.host.url + link, wait_until="commit")
        page.wait_for_function("() => window.marks?.ready", polling=250)
        yield page
        page.close()

    def first_visit(self):
        """Bytes sent by the time that the page is ready offline, and the paths sent twice."""
        with self.tab() as page:
            page.wait_for_selector('html[data-offline="ready"]', state="attached")
        paths = [path for path, size in self.host.sent if size]
        return sum(size for _, size in self.host.sent), len(paths) - len(set(paths))

    def fill_log(self, count):
        tab = Tab("#cr=12&label=Lift the portcullis", now=EVENING - 400 * 86_400_000)
        for index in range(count):
            if index == count // 2:
                tab.open("#game=woin&cr=16&label=Hack the airlock")
            tab.do(roll_check, 3 + index % 8, after=3_600_000)
        return self.fill(tab)

    def fill(self, tab):
        with self.tab() as page:
            store = "all => all.forEach(([key, text]) => localStorage.setItem(key, text))"
            page.evaluate(store, [[f"aplomb:{key}", text] for key, text in tab.store.texts.items()])
        return sum(len(key) + len(text) + 7 for key, text in tab.store.texts.items())


@contextmanager
def rig(playwright, files):
    host = Host(files)
    with (
        tempfile.TemporaryDirectory() as profile,
        playwright.chromium.launch_persistent_context(
            profile, executable_path=chromium.find(playwright)
        ) as context,
    ):
        context.add_init_script(MARKS)
        yield Rig(context, host)
    host.stop()
