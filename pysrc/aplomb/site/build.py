"""Puts the whole static site together. Each folder is named for a hash of what it holds."""

import json
import re
import tomllib
from html import escape
from pathlib import Path
from string import Template

from aplomb.games.catalogue import GAMES
from aplomb.shell.frame import NO_SHEET
from aplomb.shell.rules_view import rules_tables
from aplomb.shell.session import blank_state
from aplomb.shell.snapshots import FRAME, encode, link_snapshots_as_json, table_snapshot
from aplomb.site import icons, licences, runtime, wheels
from aplomb.site.hints import hints
from aplomb.site.markup import markup
from aplomb.site.output import write_site
from aplomb.site.scripts import bundled
from aplomb.site.tools import SOURCES, Files, digest, integrity, read_folder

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
    "undo",
    "views",
    "starting",
)
_FONTS = ("alegreya-sans-latin-500", "alegreya-sans-latin-800", "cinzel-latin-700")
_MODULES = re.compile(r"^runtime-\w+/(?!qr\.|xz\.).*js$")


def _filled(path: Path, **values: str) -> bytes:
    return Template(path.read_text(encoding="utf-8")).substitute(values).encode()


def _fonts(packages: Path) -> Files:
    fonts = packages / "node_modules/@fontsource"
    return {
        f"{name}.woff2": next(fonts.glob(f"*/files/{name}-normal.woff2")).read_bytes()
        for name in _FONTS
    }


def _page_files(fonts: str, packages: Path) -> Files:
    styles = [_filled(_STATIC / f"styles/{name}.css", fonts=fonts) for name in _STYLES]
    boot = bundled(_STATIC / "scripts/boot.js", packages)
    return {"styles.css": b"".join([icons.styles().encode(), *styles]), "boot.js": boot}


def _worker(build_id: str, digests: dict[str, str]) -> bytes:
    constants = f'const BUILD = "{build_id}";\nconst DIGESTS = {json.dumps(digests)};\n'
    return constants.encode() + (_STATIC / "scripts/sw.js").read_bytes()


def _first_paint() -> dict[str, object]:
    """What a phone with nothing saved is shown, and where to look for what is saved."""
    blank = blank_state()
    games = json.loads(link_snapshots_as_json(blank))
    return {
        "portraits": {"own": encode(table_snapshot(blank)), "games": games},
        "frame": encode(FRAME),
        "hints": hints(),
        "seats": ["aplomb:seat:v3:1", "aplomb:seat:v2:1", "aplomb:seat:1"],
        "themes": ["aplomb:settings:v3:1", "aplomb:settings:v2:1", "aplomb:settings:1"],
    }


def _as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def site(address: str = "") -> Files:
    """Every file of the site. `address` is where it will live, for link previews."""
    packages = runtime.downloads()
    files: Files = {}
    unpacked: Files = {}  # as the page will keep them

    def folder(name: str, content: Files, left_out: tuple[str, ...] = ()) -> str:
        shipped = {path: each for path, each in content.items() if path not in left_out}
        name = f"{name}-{digest(shipped)}"
        files.update({f"{name}/{path}": each for path, each in shipped.items()})
        unpacked.update({f"{name}/{path}": content[path] for path in left_out})
        return name

    engine = folder("runtime", runtime.tuned(packages), runtime.PACKED)
    whole = wheels.browser_wheel(wheels.browser_sources(), packages / "node_modules/pyodide")
    app = folder("app", {wheels.WHEEL: whole, f"{wheels.WHEEL}.xz": wheels.packed(whole)})
    wheel = f"{app}/{wheels.WHEEL}"
    pictures = folder("icons", read_folder(_STATIC / "icons"))
    page = folder("page", _page_files(folder("fonts", _fonts(packages)), packages))
    notices = folder("licences", {"licences.txt": licences.notices(packages)})
    toml = _filled(SOURCES / "pyscript.toml", runtime=engine, wheel=wheel)
    config = f"{folder('config', {'pyscript.toml': toml})}/pyscript.toml"
    manifest = {"manifest.webmanifest": _filled(_STATIC / "manifest.webmanifest", icons=pictures)}
    rescue = bundled(_STATIC / "scripts/rescue.js", packages)
    values = {
        "address": escape(address and address.rstrip("/") + "/"),
        "icons": pictures,
        "styles": f"{page}/styles.css",
        "boot": f"{page}/boot.js",
        "rescue": rescue.decode(),
        "rescue_digest": integrity(rescue),
        "qr": f"{engine}/qr.js",
        "config": config,
        "manifest": f"{folder('manifest', manifest)}/manifest.webmanifest",
        "licences": f"{notices}/licences.txt",
        "plugins": json.dumps(tomllib.loads(toml.decode())["plugins"]),
        "screen": markup((*FRAME, NO_SHEET)),
        "tables": markup(map(rules_tables, GAMES.values())),
    }
    digests = {path: integrity(content) for path, content in (files | unpacked).items()}
    build = {
        "core": f"{engine}/core.js",
        "wasm": f"{engine}/{runtime.WASM}",
        "xz": f"{engine}/xz.js",
        "modules": [path for path in files if _MODULES.search(path)],
        "settings": [config, f"{engine}/pyodide-lock.json"],
        "packed": {path: len(files[f"{path}.xz"]) for path in (*unpacked, wheel)},
        "digests": digests,
        **_first_paint(),
    }

    def index(record_id: str) -> bytes:
        return _filled(
            SOURCES / "index.html",
            **values,
            id=record_id,
            build=_as_json({"id": record_id} | build),
        )

    build_id = digest({"index.html": index(""), "sw.js": _worker("", digests)})
    return files | {
        ".nojekyll": b"",
        "sw.js": _worker(build_id, digests),
        "index.html": index(build_id),
    }


def build(folder: Path, address: str = "") -> None:
    write_site(folder, site(address))
