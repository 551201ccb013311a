"""The trimmed runtime must not break a rare path."""

import ast
import lzma
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from aplomb.site import runtime, wheels

CHECKOUT = Path(__file__).parent.parent
PURE = ("rules", "model", "games", "store", "sharing", "app", "features", "shell")
# These are slow there, and call on no part of the standard library that the rest do not.
SWEEPS = ("*_oracle.py", "*/test_whole_fight*", "*/test_contract.py", "*/test_markup.py")


def shipped_library(built):
    return lzma.decompress(next(built.glob(f"runtime-*/{runtime.STDLIB}.xz")).read_bytes())


def test_all_but_the_page_passes_inside_the_runtime_that_ships(built, tmp_path):
    shutil.copytree(next(built.glob("runtime-*")), tmp_path / "runtime")
    for packed in tmp_path.glob("runtime/*.xz"):
        packed.with_suffix("").write_bytes(lzma.decompress(packed.read_bytes()))
    command = [
        *("node", CHECKOUT / "tests/in_pyodide.mjs"),
        *(tmp_path / "runtime", next(built.glob("app-*/*.whl"))),
        *(CHECKOUT, sysconfig.get_path("purelib")),
        runtime.downloads() / "node_modules/pyodide/python_stdlib.zip",
        *(f"tests/{folder}" for folder in PURE),
        "--ignore-glob=*_properties.py",  # Hypothesis has a compiled part
        *(f"--ignore-glob={pattern}" for pattern in SWEEPS),
        "--assert=plain",  # rewriting them is slow there; CPython explains a failure
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]


def test_the_page_imports_only_what_ships(built):
    shipped = wheels.unzipped(shipped_library(built))
    names = {path.partition("/")[0].removesuffix(".pyc") for path in shipped}
    names |= {"aplomb", "js", "math", "zlib", *sys.builtin_module_names}  # not files in Pyodide
    for path, source in wheels.browser_sources().items():
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
                assert module.partition(".")[0] in names, path
