"""Puts the whole static site together. Each folder is named for a hash of what it holds."""

import base64
import hashlib
import json
import re
import shutil
import tomllib
from html import escape
from pathlib import Path
from string import Template

from aplomb.games.catalogue import GAMES
from aplomb.site import licences, runtime, wheels
from aplomb.site.markup import markup
from aplomb.site.tools import SOURCES, BuildError, Files, digest, read_folder, write_folder
from aplomb.table.session import blank_state
from aplomb.views.rules import tables
from aplomb.views.screen import screen

_STATIC = SOURCES / "static"
_STYLES = (
    "base",
    "icons",
    "frame",
    "card",
    "earlier",
    "controls",
    "sheets",
    "fields",
    "fight",
    "party",
    "paste",
    "views",
)
_FONTS = ("alegreya-sans-latin-500", "alegreya-sans-latin-800", "cinzel-latin-700")
_MODULES = re.compile(r"^runtime-\w+/(?!qr\.).*js$")
_BUILT = b'<script type="application/json" id="build">{'
_HASHED = re.compile(r"(runtime|app|page|fonts|icons|licences)-[0-9a-f]{12}")


def _filled(path: Path, **values: str) -> bytes:
    return Template(path.read_text(encoding="utf-8")).substitute(values).encode()


def _fonts(packages: Path) -> Files:
    fonts = packages / "node_modules/@fontsource"
    return {
        f"{name}.woff2": next(fonts.glob(f"*/files/{name}-normal.woff2")).read_bytes()
        for name in _FONTS
    }


def _page_files(fonts: str) -> Files:
    styles = [_filled(_STATIC / f"styles/{name}.css", fonts=fonts) for name in _STYLES]
    scripts = [(_STATIC / f"scripts/{name}.js").read_bytes() for name in ("offline", "boot")]
    return {"styles.css": b"".join(styles), "boot.js": b'"use strict";{\n%b}\n' % b"".join(scripts)}


def _worker(build_id: str, files: Files) -> bytes:
    digests = {
        path: f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
        for path, content in files.items()
    }
    constants = f'const BUILD = "{build_id}";\nconst DIGESTS = {json.dumps(digests)};\n'
    return constants.encode() + (_STATIC / "scripts/sw.js").read_bytes()


def site(address: str = "") -> Files:
    """Every file of the site. `address` is where it will live, for link previews."""
    packages = runtime.downloads()
    files: Files = {}

    def folder(name: str, content: Files) -> str:
        name = f"{name}-{digest(content)}"
        files.update({f"{name}/{path}": each for path, each in content.items()})
        return name

    pyodide = packages / "node_modules/pyodide"
    app = {wheels.WHEEL: wheels.browser_wheel(wheels.browser_sources(), pyodide)}
    wheel = f"{folder('app', app)}/{wheels.WHEEL}"
    engine = folder("runtime", runtime.tuned(packages))
    icons = folder("icons", read_folder(_STATIC / "icons"))
    page = folder("page", _page_files(folder("fonts", _fonts(packages))))
    notices = folder("licences", {"licences.txt": licences.notices(packages)})
    # These keep a plain name, so a hash in the query tells one build's from another's.
    plain = {
        "pyscript.toml": _filled(SOURCES / "pyscript.toml", runtime=engine, wheel=wheel),
        "manifest.webmanifest": _filled(_STATIC / "manifest.webmanifest", icons=icons),
    }
    stamped = {name: f"{name}?v={digest({name: content})}" for name, content in plain.items()}
    offline = files | {stamped[name]: content for name, content in plain.items()}
    early = [f"{engine}/pyodide.asm.wasm", f"{engine}/{runtime.STDLIB}", wheel]
    early.append(stamped["pyscript.toml"])
    values = {
        "address": escape(address and address.rstrip("/") + "/"),
        "icons": icons,
        "styles": f"{page}/styles.css",
        "boot": f"{page}/boot.js",
        "qr": f"{engine}/qr.js",
        "config": stamped["pyscript.toml"],
        "manifest": stamped["manifest.webmanifest"],
        "licences": f"{notices}/licences.txt",
        "plugins": json.dumps(tomllib.loads(plain["pyscript.toml"].decode())["plugins"]),
        "screen": markup(screen(blank_state())),
        "tables": markup(map(tables, GAMES.values())),
    }
    template = SOURCES / "index.html"
    build_id = digest(files | {"index.html": _filled(template, **values, build="")})
    build = {
        "id": build_id,
        "core": f"{engine}/core.js",
        "wasm": early[0],
        "stdlib": early[1],
        "modules": [path for path in files if _MODULES.search(path)],
        "downloads": {path: len(offline[path]) for path in early},
    }
    return {
        **files,
        **plain,
        ".nojekyll": b"",
        "sw.js": _worker(build_id, offline),
        "index.html": _filled(template, **values, build=json.dumps(build)),
    }


def build(folder: Path, address: str = "") -> None:
    """Write the site, removing an earlier build's folders and nothing else."""
    index = folder / "index.html"
    if index.exists() and _BUILT not in index.read_bytes():
        raise BuildError(
            f"{folder} holds an index.html that is not a built Aplomb. Choose another folder."
        )
    files = site(address)
    write_folder(folder, files)
    current = {path.partition("/")[0] for path in files}
    for old in folder.iterdir():
        if _HASHED.fullmatch(old.name) and old.name not in current:
            shutil.rmtree(old)
