"""Measures opening the page: bytes on a first visit, and time on a repeat one."""

import gzip
from contextlib import ExitStack
from statistics import median

from tests.bench import pages
from tests.bench.rig import rig

# How many starts are timed, by how many times the CPU is slowed. Quick ones vary the most.
RUNS = {1: 15, 4: 7}
# The empty page is Aplomb's own with its Python replaced, so that it has the same compiled
# WebAssembly. In a profile of its own, too little runs for Chromium to keep that.
RUN_NO_APP = """document.addEventListener("readystatechange", () => {
  document.querySelector("script[type=py]").textContent =
    "import js; js.dispatchEvent(js.Event.new('aplomb:ready'))";
}, { once: true });"""
# The mark that ends each phase of a start, and what happens in that phase.
PHASES = {
    "Loading Pyodide": "page, boot script, PyScript and its config",
    "wasm": "Pyodide's script; compiling the WebAssembly",
    "Loaded interpreter": "starting CPython; mounting our wheel",
    "ready": "PyScript's library, our imports, the first draw",
}


def report(playwright, files):
    sites = {"Aplomb": files, "stock": pages.stock(), "peer": pages.peer()}
    with ExitStack() as stack:
        rigs = {name: stack.enter_context(rig(playwright, each)) for name, each in sites.items()}
        first_visits = {name: each.first_visit() for name, each in rigs.items()}
        size, twice = first_visits["Aplomb"]
        static = [files[path] for path in files if path == "index.html" or "page-" in path]
        print(f"First visit, gzipped, to ready offline: {size / 1e6:.2f} MB (target 4.5)")
        print(f"  files downloaded twice: {twice}")
        print(f"Static page: {sum(len(gzip.compress(x)) for x in static) / 1e3:.1f} KB (target 50)")
        cases = {
            "Aplomb": (rigs["Aplomb"], "#cr=12", ""),
            "empty page": (rigs["Aplomb"], "#cr=12", RUN_NO_APP),
            "stock": (rigs["stock"], "", ""),
            "peer": (rigs["peer"], "", ""),
        }
        for slowed, count in RUNS.items():
            runs = {name: [] for name in cases}
            for _ in range(count + 1):
                for name, (phone, link, script) in cases.items():
                    with phone.tab(link, slowed, init_script=script) as page:
                        runs[name].append(page.evaluate("marks"))
            # The first run only warms the caches.
            _print_times(slowed, {name: marks[1:] for name, marks in runs.items()})


def _print_times(slowed, runs):
    ready = {name: median(run["ready"] for run in marks) for name, marks in runs.items()}
    print(f"\nRepeat open, CPU slowed {slowed}×, median of {RUNS[slowed]} (target 0.33× stock)")
    for name, time in ready.items():
        print(f"  {name:12}{time:7.0f} ms  {time / ready['stock']:.3f}× stock")
    paints = [run["paint"] for run in runs["Aplomb"]]
    print(f"  the screen is painted at {median(paints):.0f} ms")
    before = 0
    for mark, name in PHASES.items():
        at = median(run[mark] for run in runs["Aplomb"])
        print(f"    {at - before:6.0f} ms  {name}")
        before = at
