"""Puts the whole static site together. Each folder is named for a hash of what it holds."""

import json
import re
import tomllib
from html import escape
from pathlib import Path
from string import Template

from aplomb.features.reference.rules_view import rules_tables
from aplomb.games.catalogue import GAMES
from aplomb.model import Settings, TableState
from aplomb.shell.features import FEATURES
from aplomb.shell.frame import NO_SHEET
from aplomb.shell.session import blank_state
from aplomb.shell.snapshots import FRAME, encode, link_snapshots_as_json, table_snapshot
from aplomb.site import icons, licences, runtime, wheels
from aplomb.site.hints import hints
from aplomb.site.markup import markup
from aplomb.site.output import write_site
from aplomb.site.scripts import bundled
from aplomb.site.tools import SOURCES, Files, digest, integrity, read_folder
from aplomb.store import encoding

_STATIC = SOURCES / "static"
# The style sheets that come before those of the features, in the order in which they are joined.
_STYLES = ("base", "icons", "frame", "card", "controls", "sheets", "views", "widgets", "shell")
_FONTS = ("alegreya-sans-latin-500", "alegreya-sans-latin-800", "cinzel-latin-700")
# The scripts that every start needs. The QR library and the unpacker load only when they are used.
_STARTUP_MODULES = re.compile(r"^runtime-\w+/(?!qr\.|xz\.).*js$")


def _fill_template(path: Path, **values: str) -> bytes:
    """Read a file, and put these values in place of its `$name` placeholders."""
    return Template(path.read_text(encoding="utf-8")).substitute(values).encode()


def _read_fonts(packages: Path) -> Files:
    fonts = packages / "node_modules/@fontsource"
    return {
        f"{name}.woff2": next(fonts.glob(f"*/files/{name}-normal.woff2")).read_bytes()
        for name in _FONTS
    }


def _styles_and_boot_script(fonts_folder: str, packages: Path) -> Files:
    styles = [icons.styles().encode()]
    for name in (*_STYLES, *(f"features/{feature}" for feature in FEATURES), "starting"):
        if (path := _STATIC / f"styles/{name}.css").exists():  # not every feature has one
            styles.append(_fill_template(path, fonts=fonts_folder))
    boot = bundled(_STATIC / "scripts/boot.js", packages)
    return {"styles.css": b"".join(styles), "boot.js": boot}


def _service_worker(build_id: str, digests: dict[str, str]) -> bytes:
    constants = f'const BUILD = "{build_id}";\nconst DIGESTS = {json.dumps(digests)};\n'
    return constants.encode() + (_STATIC / "scripts/sw.js").read_bytes()


def _keys_of(kind: type[Settings | TableState]) -> list[str]:
    return [f"aplomb:{key}" for key in encoding.keys_in_every_format(kind("1"))]


def _first_paint_data() -> dict[str, object]:
    """Give what the boot script needs in order to draw a screen before Python has started."""
    blank = blank_state()
    games = json.loads(link_snapshots_as_json(blank))
    return {
        # These are for a phone that has saved none of its own.
        "snapshots": {"own": encode(table_snapshot(blank)), "games": games},
        "frame": encode(FRAME),
        "hints": hints(),
        # The storage keys of the table and of the settings, in each format, the newest first.
        "seats": _keys_of(TableState),
        "preferences": _keys_of(Settings),
    }


def _index_page(build_id: str, placeholders: dict[str, str], data: dict[str, object]) -> bytes:
    """Make index.html. `data` goes into it as JSON, which the scripts know as `build`."""
    as_json = json.dumps({"id": build_id} | data, separators=(",", ":"))
    escaped = as_json.replace("<", "\\u003c")  # so that nothing can end its script element
    return _fill_template(SOURCES / "index.html", **placeholders, id=build_id, build=escaped)


def site(address: str = "") -> Files:
    """Make every file of the site. `address` is where it will be hosted, for link previews."""
    packages = runtime.downloads()
    files: Files = {}
    unpacked: Files = {}  # those that are served only as .xz, in the form that the page will keep

    def add_folder(prefix: str, content: Files, only_packed: tuple[str, ...] = ()) -> str:
        """Add a folder to the site, and give its name."""
        served = {path: data for path, data in content.items() if path not in only_packed}
        name = f"{prefix}-{digest(served)}"
        files.update({f"{name}/{path}": data for path, data in served.items()})
        unpacked.update({f"{name}/{path}": content[path] for path in only_packed})
        return name

    runtime_folder = add_folder("runtime", runtime.tuned(packages), runtime.PACKED)

    wheel = wheels.browser_wheel(wheels.browser_sources(), packages / "node_modules/pyodide")
    app_files = {wheels.WHEEL: wheel, f"{wheels.WHEEL}.xz": wheels.packed(wheel)}
    wheel_path = f"{add_folder('app', app_files)}/{wheels.WHEEL}"

    icons_folder = add_folder("icons", read_folder(_STATIC / "icons"))
    fonts_folder = add_folder("fonts", _read_fonts(packages))
    page_folder = add_folder("page", _styles_and_boot_script(fonts_folder, packages))
    licences_folder = add_folder("licences", {"licences.txt": licences.notices(packages)})

    config = _fill_template(SOURCES / "pyscript.toml", runtime=runtime_folder, wheel=wheel_path)
    config_path = f"{add_folder('config', {'pyscript.toml': config})}/pyscript.toml"

    manifest = _fill_template(_STATIC / "manifest.webmanifest", icons=icons_folder)
    manifest_folder = add_folder("manifest", {"manifest.webmanifest": manifest})

    rescue_script = bundled(_STATIC / "scripts/rescue.js", packages)
    placeholders = {
        "address": escape(address.rstrip("/") + "/") if address else "",
        "icons": icons_folder,
        "styles": f"{page_folder}/styles.css",
        "boot": f"{page_folder}/boot.js",
        "rescue": rescue_script.decode(),
        "rescue_digest": integrity(rescue_script),
        "qr": f"{runtime_folder}/qr.js",
        "config": config_path,
        "manifest": f"{manifest_folder}/manifest.webmanifest",
        "licences": f"{licences_folder}/licences.txt",
        "plugins": json.dumps(tomllib.loads(config.decode())["plugins"]),
        "screen": markup((*FRAME, NO_SHEET)),
        "tables": markup(map(rules_tables, GAMES.values())),
    }
    digests = {path: integrity(content) for path, content in (files | unpacked).items()}
    script_data = {
        "core": f"{runtime_folder}/core.js",
        "wasm": f"{runtime_folder}/{runtime.WASM}",
        "xz": f"{runtime_folder}/xz.js",
        "modules": [path for path in files if _STARTUP_MODULES.search(path)],
        "settings": [config_path, f"{runtime_folder}/pyodide-lock.json"],
        "packed": {path: len(files[f"{path}.xz"]) for path in (*unpacked, wheel_path)},
        "digests": digests,
        **_first_paint_data(),
    }

    def top_files(build_id: str) -> Files:
        return {
            "sw.js": _service_worker(build_id, digests),
            "index.html": _index_page(build_id, placeholders, script_data),
        }

    # These two files hold the build's id, so it is the hash of them as they are without it.
    build_id = digest(top_files(""))
    return files | {".nojekyll": b""} | top_files(build_id)


def build(folder: Path, address: str = "") -> None:
    """Make the site, and write it into a folder."""
    write_site(folder, site(address))
