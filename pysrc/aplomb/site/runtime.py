"""Prepares the site's Pyodide and PyScript: fetches, trims and compiles them ahead of time."""

import hashlib
import json
import re
import sys
from pathlib import Path

from aplomb.site import wheels
from aplomb.site.cache import SEAL, cached
from aplomb.site.scripts import bundled
from aplomb.site.tools import SOURCES, Files, check_node, digest, read_folder, run, write_folder

MICROPIP = "0.11.1"
MICROPIP_WHEEL = f"micropip-{MICROPIP}-py3-none-any.whl"
_HERE = Path(__file__).parent
WASM, STDLIB = "pyodide.asm.wasm", "python_stdlib.zip"
# The large files, which are served only as .xz.
PACKED = (WASM, STDLIB, MICROPIP_WHEEL)
# PyScript's other plugins, its editor and its terminal are switched off in pyscript.toml.
_PYSCRIPT = ("core.js", "core-*.js", "error-*.js", "toml-V*.js")
# micropip carries all of `packaging`, but never imports these parts.
_UNUSED = re.compile(r"/packaging/(licenses/.*|metadata)\.py$")
# These lines go at the end of Pyodide's package loader, to bring in mount.py.
_MOUNT = b"\nimport _mount\nunpack_buffer = _mount.wrap_unpack_buffer(unpack_buffer)\n"
# Python runs this as it starts.
_SITECUSTOMIZE = b"import _mount; _mount.import_from_zip(__spec__.loader.archive)"
# Pyodide gives an address to each of its 8,500 exports and to WebGL's functions, for the sake of
# compiled packages. We load none, so these edits to its script leave that work out.
LINKER_EDITS = {
    "updateGOT(origExports);": "",
    "if(entry.value==-1){": 'if(entry.value==-1&&!symName.startsWith("emscripten_gl")){',
}
# A change to any of these files means that the runtime must be compiled again.
_RECIPE = (
    "runtime.py",
    "wheels.py",
    "compile.mjs",
    "bytecode.py",
    "stdlib.txt",
    "mount.py",
    "scripts.py",
    "qr.mjs",
    "xz.mjs",
)


def downloads() -> Path:
    """Give a cached folder of the npm packages, with micropip, which npm's Pyodide lacks."""
    check_node()
    manifests = {
        name: (SOURCES / name).read_bytes() for name in ("package.json", "package-lock.json")
    }

    def fetch(folder: Path) -> None:
        write_folder(folder, manifests)
        run("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)
        flags = ("--no-deps", "--python-version", "3.14", "--only-binary", ":all:")
        run(sys.executable, "-m", "pip", "download", *flags, f"micropip=={MICROPIP}", cwd=folder)

    return cached(f"downloads-{MICROPIP}-{digest(manifests)}", fetch, "Fetching the runtime")


def lock_file(pyodide: Path, micropip: bytes) -> bytes:
    """Give Pyodide's list of packages, cut down to micropip, the only one that we serve."""
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    entry = lock["packages"]["micropip"]
    entry |= {"file_name": MICROPIP_WHEEL, "sha256": hashlib.sha256(micropip).hexdigest()}
    return json.dumps({"info": lock["info"], "packages": {"micropip": entry}}).encode()


def _is_shipped(path: str, modules: set[str]) -> bool:
    """Say whether stdlib.txt lists a file. That file says how its names are written."""
    parts = path.removesuffix(".py").removesuffix("/__init__").split("/")
    name = ".".join(parts)
    is_listed = name in modules or (f"{parts[0]}.*" in modules and f"-{name}" not in modules)
    return path.endswith(".py") and is_listed


def _without_linking(script: bytes) -> bytes:
    """Make the `LINKER_EDITS` to Pyodide's script."""
    for old, new in LINKER_EDITS.items():
        assert script.count(old.encode()) == 1, f"Pyodide has changed: {old}"
        script = script.replace(old.encode(), new.encode())
    return script


def _tune(packages: Path, folder: Path) -> None:
    """Write the trimmed and compiled runtime into a folder."""
    pyodide = packages / "node_modules/pyodide"
    pyscript = packages / "node_modules/@pyscript/core"
    lines = (_HERE / "stdlib.txt").read_text(encoding="utf-8").splitlines()
    modules = {name for line in lines for name in line.partition("#")[0].split()}
    library = wheels.unzipped((pyodide / "python_stdlib.zip").read_bytes())
    library |= read_folder(pyscript / "src/stdlib", "pyscript/*.py")
    library = {path: text for path, text in library.items() if _is_shipped(path, modules)}
    library["sitecustomize.py"] = _SITECUSTOMIZE
    library["html/entities.py"] = b"html5 = {}"  # it is imported, but nothing here parses HTML
    library["_mount.py"] = (_HERE / "mount.py").read_bytes()
    library["pyodide/_package_loader.py"] += _MOUNT
    micropip = wheels.unzipped((packages / MICROPIP_WHEEL).read_bytes())
    micropip = {path: text for path, text in micropip.items() if not _UNUSED.search(path)}
    files = {
        STDLIB: wheels.zipped(wheels.compiled(library, pyodide)),
        MICROPIP_WHEEL: wheels.wheel(wheels.compiled(micropip, pyodide)),
        "qr.js": bundled(_HERE / "qr.mjs", packages, module=True),
        "xz.js": bundled(_HERE / "xz.mjs", packages, module=True),
    }
    files["pyodide-lock.json"] = lock_file(pyodide, files[MICROPIP_WHEEL])
    for pattern in ("pyodide.mjs", "pyodide.asm.*"):
        files |= read_folder(pyodide, pattern)
    files["pyodide.asm.mjs"] = _without_linking(files["pyodide.asm.mjs"])
    for pattern in _PYSCRIPT:
        files |= read_folder(pyscript / "dist", pattern)
    write_folder(folder, files | {f"{name}.xz": wheels.packed(files[name]) for name in PACKED})


def tuned(packages: Path) -> Files:
    """Give the files of the trimmed and compiled runtime. Each of `PACKED` comes as .xz too."""
    inputs = {name: (_HERE / name).read_bytes() for name in _RECIPE}
    name = f"runtime-{digest(inputs | {'downloads': packages.name.encode()})}"
    folder = cached(name, lambda folder: _tune(packages, folder), "Compiling the runtime")
    return {name: content for name, content in read_folder(folder).items() if name != SEAL}
