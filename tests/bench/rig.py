"""A page with its own server and its own browser profile on disk, as a phone has."""

import tempfile
from contextlib import contextmanager

from tests import chromium
from tests.hosting import Host
from tests.player import PHONE

# Notes in `window.marks` when each phase of the start is reached.
MARKS = """window.marks = {};
const mark = (name) => { marks[name] ??= performance.now(); };
addEventListener("py:progress", (event) => mark(event.detail));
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
    """One phone to take measurements on, and the host that it visits."""

    def __init__(self, context, host):
        self.context = context
        self.host = host

    @contextmanager
    def tab(self, link="", slowed=1, viewport=PHONE, init_script=""):
        """Open a page with the CPU `slowed` that many times, and wait until it is ready."""
        page = self.context.new_page()
        page.set_default_timeout(180_000)
        page.set_viewport_size(viewport)
        if init_script:
            page.add_init_script(init_script)
        page.devtools = self.context.new_cdp_session(page)
        page.devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowed})
        page.goto(self.host.url + link, wait_until="commit")
        page.wait_for_function("() => window.marks?.ready", polling=250)
        yield page
        page.close()

    def first_visit(self):
        """Visit until ready offline. Give the bytes sent, and how many files were sent again."""
        with self.tab() as page:
            page.wait_for_selector('html[data-offline="ready"]', state="attached")
        paths = [path for path, size in self.host.sent if size]
        return sum(size for _, size in self.host.sent), len(paths) - len(set(paths))

    def fill(self, tab):
        """Copy all that a `Tab` has saved to the phone, and give its size in characters."""
        items = [[f"aplomb:{key}", text] for key, text in tab.store.texts.items()]
        with self.tab() as page:
            page.wait_for_timeout(500)  # until it has saved its snapshots, which are now stale
            page.evaluate("localStorage.clear()")
            store = "all => all.forEach(([key, text]) => localStorage.setItem(key, text))"
            page.evaluate(store, items)
        return sum(len(key) + len(text) for key, text in items)


@contextmanager
def rig(playwright, files):
    """Give a `Rig` for the site with these files, and clear it away afterwards."""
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
