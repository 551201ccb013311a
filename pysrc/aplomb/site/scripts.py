"""Bundles the page's JavaScript with esbuild."""

import json
from pathlib import Path

from aplomb.site.tools import run

_BUNDLE = """
const { outputFiles } = require("esbuild").buildSync(JSON.parse(process.argv[1]));
process.stdout.write(outputFiles[0].text);
"""


def bundled(entry: Path, packages: Path, *, module: bool = False) -> bytes:
    """Minify a script and its imports into one file: a classic script, or else an ES module."""
    options = {
        "entryPoints": [str(entry)],
        "bundle": True,
        "write": False,
        "minify": True,
        "format": "esm" if module else "iife",
        "target": "es2017",
        "supported": {"dynamic-import": True},
        "nodePaths": [str(packages / "node_modules")],
    }
    return run("node", "-e", _BUNDLE.strip(), json.dumps(options), cwd=packages).strip().encode()
