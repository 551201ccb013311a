"""Run inside Pyodide by compile.mjs: replaces each source file under /work with its bytecode."""

import ast
import marshal
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path

_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
# The header of a .pyc file that Python will not check against its source.
_UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Give a node and every statement inside it. Skipping expressions makes this much faster."""
    yield node
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        for child in getattr(node, field, ()):
            yield from _statements(child)


def _lean(tree: ast.Module) -> ast.Module:
    """Strip docstrings, and types in signatures: Python 3.14 compiles a function for each."""
    for node in _statements(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
            for argument in ast.iter_child_nodes(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
        # A docstring becomes a full stop, because a dataclass with none at all is slow to make.
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node):
            full_stop = ast.copy_location(ast.Expr(ast.Constant(".")), node.body[0])
            node.body[0] = ast.fix_missing_locations(full_stop)
    return tree


def _without_line_numbers(tree: ast.Module) -> ast.Module:
    """Put all of a library's code on line 1, which makes its bytecode much smaller.

    A traceback still names the library's file and function, and keeps the lines of our own code.
    """
    for node in ast.walk(tree):
        if "lineno" in node._attributes:
            vars(node).update(lineno=1, end_lineno=1, col_offset=0, end_col_offset=0)
    return tree


def _without_columns(tree: ast.Module) -> ast.Module:
    """Keep only the line of each piece of code. With no source to show, columns are never used."""
    for node in ast.walk(tree):
        if "lineno" in node._attributes:
            vars(node).update(end_lineno=vars(node)["lineno"], col_offset=-1, end_col_offset=-1)
    return tree


def bytecode(name: str, source: bytes) -> bytes:
    """Compile a source file to the content of its .pyc file. `name` is its path in the zip."""
    package = name.partition("/")[0]
    tree = ast.parse(source)
    tree = _without_columns(_lean(tree)) if package == "aplomb" else _without_line_numbers(tree)
    # Level 2 drops docstrings, but Pyodide builds its proxies from its own.
    optimize = 1 if package in ("_pyodide", "pyodide", "aplomb") else 2
    return _UNCHECKED + marshal.dumps(compile(tree, name, "exec", optimize=optimize))


if __name__ == "__main__":
    for path in sorted(Path("/work").rglob("*.py")):
        compiled = bytecode(str(path.relative_to("/work")), path.read_bytes())
        path.with_suffix(".pyc").write_bytes(compiled)
        path.unlink()
