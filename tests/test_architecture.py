import ast
import re
import sys

import pytest

from aplomb.site.tools import PACKAGE

MAY_IMPORT = {
    "rules": {"rules"},
    "table": {"rules", "table"},
    "views": {"rules", "table", "views", "__version__"},
    "page": {"rules", "table", "views", "page", "js", "pyscript", "pyodide"},
    "site": {"table", "views", "site", "__version__", "ifaddr", "segno"},
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                first, *rest = (start + alias.name).split(".")
                if first not in sys.stdlib_module_names:
                    yield rest[0] if first == "aplomb" else first


@pytest.mark.parametrize(
    "layer", sorted(path.parent.name for path in PACKAGE.glob("*/__init__.py"))
)
def test_imports_point_one_way(layer):
    for path in (PACKAGE / layer).rglob("*.py"):
        assert set(imported(path)) <= MAY_IMPORT[layer], path


def test_no_code_branches_on_a_games_name():
    for path in PACKAGE.rglob("*.py"):
        assert not re.search(r'(==|!=|\bin) \(?"(olde|woin)"', path.read_text("utf-8")), path
