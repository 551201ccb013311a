"""The notices that must travel with the runtime and fonts in a built site."""

from pathlib import Path

from aplomb.site.runtime import MICROPIP, MICROPIP_WHEEL
from aplomb.site.wheels import unzipped

_SUMMARY = """Aplomb's site carries this software and these fonts.

PyScript (Apache-2.0), source at github.com/pyscript/pyscript, with the packages it bundles.
Pyodide (MPL-2.0), source at github.com/pyodide/pyodide. It contains CPython and its standard
  library (PSF-2.0, docs.python.org/3/license.html; Copyright 2001 Python Software Foundation),
  and Emscripten's runtime (MIT). The standard library is trimmed, and compiled to bytecode.
micropip (MPL-2.0), source at github.com/pyodide/micropip, compiled to bytecode.
uqr (MIT), which draws the QR codes.
Alegreya Sans and Cinzel (OFL-1.1).

The licence texts follow. The MPL-2.0 under micropip is Pyodide's licence too.
"""


def notices(packages: Path) -> bytes:
    micropip = unzipped((packages / MICROPIP_WHEEL).read_bytes())
    holders = {micropip[f"micropip-{MICROPIP}.dist-info/licenses/LICENSE"].decode(): ["micropip"]}
    modules = packages / "node_modules"
    for path in sorted([*modules.glob("*/LICENSE*"), *modules.glob("@*/*/LICENSE*")]):
        name = path.parent.relative_to(modules).as_posix()
        holders.setdefault(path.read_text(encoding="utf-8"), []).append(name)
    texts = [f"\n===== {', '.join(names)} =====\n\n{text}" for text, names in holders.items()]
    return (_SUMMARY + "".join(texts)).encode()
