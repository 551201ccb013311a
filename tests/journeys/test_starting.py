import gzip
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests import chromium

KEPT = """async () => (await (await caches.open((await caches.keys())[0])).keys())
  .map(({ url }) => url.split("/").pop())"""
# Part of a file's path, what the host does to it, and a word that the message must have.
RUNTIME_FAULTS = [
    ("pyodide.asm.wasm", "missing", "missing"),
    ("pyodide.asm.wasm", "damaged", "damaged"),
    ("python_stdlib.zip", "damaged", "damaged"),
    ("pyodide.asm.mjs", "damaged", "damaged"),
    ("pyscript.toml", "damaged", "damaged"),
    ("python_stdlib.zip", "dropped", "connection dropped"),
    ("/aplomb-", "missing", "missing"),
    ("pyodide-lock", "missing", "missing"),
    ("pyscript.toml", "missing", "missing"),
    ("/error-", "missing", "missing"),
    ("core.js", "dropped", "connection dropped"),
]


def test_a_first_visit_is_small_and_downloads_nothing_twice(player, host, files):
    player.open().offline_ready()
    assert sum(size for _, size in host.sent) <= 4_500_000
    assert max(Counter(path for path, size in host.sent if size).values()) == 1
    kept = player.page.evaluate(KEPT)
    assert ("pyodide.asm.wasm" in kept, [name for name in kept if ".xz" in name]) == (True, [])
    static = [text for path, text in files.items() if path == "index.html" or "page-" in path]
    assert sum(len(gzip.compress(text)) for text in static) <= 50_000


def test_it_starts_while_chromium_samples_the_heap(phones, playwright):
    # Chromium does so in a random share of its processes, though far less densely.
    always = "stable-probability/1.0/nonstable-probability/1.0/renderer-sampling-rate-bytes/20000"
    with chromium.launch(
        playwright, f"--enable-features=HeapProfilerReporting:{always}"
    ) as browser:
        player = phones.new(browser=browser).open("#cr=12")
        player.roll(8)
        player.sees(number=1)


def test_the_policy_forbids_eval_and_other_origins(phones, player, files):
    phones.allow("Content Security Policy")
    assert b"'unsafe-eval'" not in files["index.html"]
    refused = player.open().page.evaluate("""() => new Promise((resolve) => {
      const seen = [];
      document.addEventListener("securitypolicyviolation", (event) => {
        if (seen.push(event.effectiveDirective) === 2) resolve(seen.sort());
      });
      setTimeout("1");
      fetch(location.href.replace("127.0.0.1", "localhost")).catch(() => {});
    })""")
    assert refused == ["connect-src", "script-src"]


@pytest.mark.parametrize(
    ("script", "named"),
    [
        ("delete window.WebAssembly", "WebAssembly"),
        ("delete WebAssembly.Tag", "too old"),
        ("indexedDB.open = () => { throw new DOMException('No', 'SecurityError'); }", "storage"),
        ("WebAssembly.instantiate = async () => { throw new RangeError(); }", "memory"),
        ("Object.defineProperty(window, 'matchMedia', { value: null })", "could not start"),
    ],
)
def test_a_browser_that_cannot_start_is_told_why(phones, host, script, named):
    phones.allow(".*")
    player = phones.new(script)
    player.page.goto(player.url)
    expect(player.alert).to_contain_text(named)
    expect(player.page.get_by_role("button", name="Try again")).to_be_visible()
    expect(player.page.locator("body")).not_to_contain_text("Traceback")
    player.tap("Read the tables")
    expect(player.page.get_by_role("cell", name="Trivial")).to_be_in_viewport()


@pytest.mark.parametrize(("file", "fault", "named"), RUNTIME_FAULTS)
def test_a_part_of_the_runtime_that_does_not_arrive_is_named(phones, host, file, fault, named):
    phones.allow(".*")
    host.faults[file] = fault
    player = phones.new()
    player.page.goto(player.url)
    expect(player.alert).to_contain_text(named)
    expect(player.button("Try again")).to_be_visible()


@pytest.mark.parametrize(
    ("script_fault", "style_fault", "is_runtime_damaged"),
    [("dropped", "missing", False), ("damaged", "damaged", True)],
)
def test_each_retry_gets_past_the_files_that_the_host_has_mended(
    phones, host, script_fault, style_fault, is_runtime_damaged
):
    phones.allow(".*")
    runtime_faults = {
        file: fault
        for file, fault, _ in RUNTIME_FAULTS
        if (fault == "damaged") == is_runtime_damaged
    }
    host.faults |= {"boot.js": script_fault, "styles.css": style_fault} | runtime_faults
    player = phones.new()
    player.page.goto(player.url + "#cr=12")
    for named, mended in (
        ("script is missing or damaged", ["boot.js"]),
        ("styles are missing or damaged", ["styles.css"]),
        (re.compile("A file|A part|The connection"), runtime_faults),
    ):
        expect(player.alert).to_contain_text(named)
        player.page.wait_for_load_state("networkidle")
        for file in mended:
            del host.faults[file]
        player.tap("Try again")
    player.ready().faces("olde", 12)


def test_with_no_signal_a_retry_keeps_the_links_tables_on_the_screen(phones, host):
    phones.allow(".*")
    host.faults["asm.wasm"] = "dropped"
    player = phones.new()
    player.page.goto(player.url + "#game=woin&cr=16")
    expect(player.alert).to_contain_text("connection dropped")
    player.page.context.set_offline(True)
    player.tap("Try again")
    expect(player.button("No signal yet")).to_be_enabled()
    player.tap("Read the tables")
    expect(player.page.get_by_role("heading", name="O.L.D./N.E.W.", exact=True)).to_be_in_viewport()
    host.faults.clear()
    player.page.context.set_offline(False)
    player.tap("No signal yet").ready().faces("woin", 16)


@pytest.mark.parametrize(
    ("file", "named"), [("asm.wasm", "stalled"), ("boot.js", "script"), ("styles.css", "styles")]
)
def test_a_stalled_download_does_not_spin_for_ever(phones, host, file, named):
    phones.allow(".*")
    host.faults[file] = "silent"
    player = phones.new()
    player.page.clock.install()
    player.page.goto(player.url, wait_until="commit")
    for _ in range(50):
        player.page.wait_for_timeout(200)
        player.page.clock.fast_forward(31_000)
        if player.alert.count():
            break
    expect(player.alert).to_contain_text(named)
    expect(player.button("Try again")).to_be_visible()
