"""What Aplomb is measured against: stock PyScript, a JavaScript roller, and an empty page."""

import json
from pathlib import Path

from aplomb.site import runtime, wheels
from aplomb.site.tools import read_folder, run

CHECKOUT = Path(__file__).parents[2]
WORKER = """
addEventListener("install", (e) => e.waitUntil(caches.open("all").then((c) => c.addAll(FILES))));
addEventListener("activate", (e) => e.waitUntil(clients.claim()));
addEventListener("fetch", (e) =>
  e.respondWith(caches.match(e.request).then((copy) => copy || fetch(e.request))));
"""
HEAD = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><p id="out"></p>
<script>
navigator.serviceWorker.register("sw.js");
navigator.serviceWorker.ready.then(() => document.documentElement.dataset.offline = "ready");
</script>"""
STOCK = """<script type="module" src="core.js"></script>
<script type="py" config="pyscript.toml">
from pyscript import document
import onedie
document.getElementById("out").textContent = onedie.roll()
document.documentElement.setAttribute("data-ready", "")
</script>"""
PEER = """import { DiceRoll } from "@dice-roller/rpg-dice-roller";
document.getElementById("out").textContent = new DiceRoll("2d8!").total;
document.documentElement.setAttribute("data-ready", "");"""


def _page(body, files):
    """Add an index.html to these files, and a service worker that caches them all."""
    worker = f"const FILES = {json.dumps(['./', *files])};{WORKER}"
    return files | {"index.html": (HEAD + body).encode(), "sw.js": worker.encode()}


def stock():
    """Make a site that rolls one die in PyScript as it comes, with nothing trimmed or compiled."""
    packages = runtime.downloads()
    pyodide = packages / "node_modules/pyodide"
    files = read_folder(packages / "node_modules/@pyscript/core/dist", "*.js")
    for pattern in ("pyodide.mjs", "pyodide.asm.*", "*.zip"):
        files |= read_folder(pyodide, pattern)
    micropip = (packages / runtime.MICROPIP_WHEEL).read_bytes()
    module = {"onedie.py": b"import random\ndef roll():\n    return random.randint(1, 6)\n"}
    wheel = "onedie-1-py3-none-any.whl"
    files |= {
        runtime.MICROPIP_WHEEL: micropip,
        "pyodide-lock.json": runtime.lock_file(pyodide, micropip),
        wheel: wheels.wheel(module | wheels.metadata("onedie", "1")),
        "pyscript.toml": f'interpreter = "./pyodide.mjs"\npackages = ["./{wheel}"]\n'.encode(),
    }
    return _page(STOCK, files)


def peer():
    """Make a site that rolls with a JavaScript dice library, and has no Python at all."""
    build = (
        "require('esbuild').buildSync({ stdin: { contents: process.argv[1], resolveDir: '.' }"
        ", bundle: true, minify: true, external: ['crypto'] })"
    )
    bundle = run("node", "-e", build, PEER, cwd=CHECKOUT)
    return _page('<script src="peer.js"></script>', {"peer.js": bundle.encode()})
