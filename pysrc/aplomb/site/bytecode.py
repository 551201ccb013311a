"""Run inside Pyodide by compile.mjs: replaces each source file under /work with its bytecode."""

import ast
import marshal
from importlib.util import MAGIC_NUMBER
from pathlib import Path

_UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def _without_signatures(tree: ast.Module) -> ast.Module:
    """Python 3.14 compiles a second function for each annotated one, and ours never read them."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return tree


def bytecode(name: str, source: bytes) -> bytes:
    package, tree = name.partition("/")[0], ast.parse(source)
    if package == "aplomb":
        tree = _without_signatures(tree)
    # Pyodide builds its proxies from docstrings, and a dataclass without one is slow to make.
    optimize = 1 if package in ("_pyodide", "pyodide", "aplomb") else 2
    return _UNCHECKED + marshal.dumps(compile(tree, name, "exec", optimize=optimize))


if __name__ == "__main__":
    for path in sorted(Path("/work").rglob("*.py")):
        compiled = bytecode(str(path.relative_to("/work")), path.read_bytes())
        path.with_suffix(".pyc").write_bytes(compiled)
        path.unlink()
