import ast
import re
import subprocess
import sys

import pytest

from aplomb.games.catalogue import GAMES
from aplomb.site.tools import PACKAGE, SOURCES

# Each folder imports only from those before it.
FOLDERS = ("rules", "model", "games", "store", "sharing", "table", "views", "page", "site")
OUTSIDERS = {"page": {"js", "pyscript", "pyodide"}, "site": {"ifaddr", "segno", "pyodide"}}


def trees(*folders):
    for folder in folders:
        for path in (PACKAGE / folder).rglob("*.py"):
            yield path.relative_to(PACKAGE).as_posix(), ast.parse(path.read_bytes())


def imported(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                first, *rest = (start + alias.name).split(".")
                if first not in sys.stdlib_module_names:
                    yield rest[0] if first == "aplomb" else first


def test_the_folders_are_those_listed():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(FOLDERS)


@pytest.mark.parametrize("folder", FOLDERS)
def test_imports_point_one_way(folder):
    allowed = {*FOLDERS[: FOLDERS.index(folder) + 1], *OUTSIDERS.get(folder, ()), "__version__"}
    for path, tree in trees(folder):
        assert set(imported(tree)) <= allowed, path


def test_beyond_its_own_folder_nothing_names_a_game_or_a_kind():
    """Neither by importing it nor by spelling its key. `model` has the two defaults."""
    keys = {*GAMES, *(kind.key for game in GAMES.values() for kind in game.kinds)}
    homes = ("games/olde/", "games/woin/", "games/resist.py", "games/catalogue.py")
    found = set()
    for path, tree in trees(*FOLDERS[1:]):
        for node in ast.walk(tree) if not path.startswith(homes) else ():
            if isinstance(node, ast.Constant) and node.value in keys:
                found.add((path, node.value))
            elif isinstance(node, ast.ImportFrom):
                names = {*node.module.split("."), *(alias.name for alias in node.names)}
                found |= {(path, name) for name in names & set(GAMES)}
    assert found == {("model/rolls.py", "check"), ("model/seat.py", "olde")}


SLIPS = """\
from aplomb.table import sheets
from aplomb.table.actions.setup import adjust
from aplomb.table.session import Session
from aplomb.table.state import State
from aplomb.table.taps import do
from aplomb.views.panels import sheet

def tried(state: State, session: Session) -> None:
    do(adjust, 1)
    do(adjust, "1", 2)  # slip
    do(adjust, "1")  # slip
    sheet(sheets.SIZES)
    sheet("sizs")  # slip
    sheet(sheets.SIZS)  # slip
    sheet(sheets.FIX)  # slip
    state.seated(scene="")
    state.seated(scen="")  # slip
    state.seated(scene=1)  # slip
    state.choosing(secrt=True)  # slip
    state.causing("vibrate")
    state.causing("vibrat")  # slip
    state.shelf.store.get("seat:1")
    state.shelf.store.set("seat:1", None)  # slip
    session.state = state  # slip
"""


def test_the_type_checker_rejects_each_slip_and_nothing_else(tmp_path):
    (tmp_path / "slips.py").write_text(SLIPS)
    command = [sys.executable, "-m", "mypy", tmp_path / "slips.py"]
    said = subprocess.run(command, cwd=SOURCES, capture_output=True, text=True, check=False).stdout
    rejected = {int(line.split(":")[1]) for line in said.splitlines() if ": error:" in line}
    assert rejected == {n for n, line in enumerate(SLIPS.splitlines(), 1) if "# slip" in line}, said


def test_a_start_imports_nothing_of_fights_parties_or_stat_blocks():
    script = (
        "import sys; from aplomb.table.session import blank_state;"
        "from aplomb.views.screen import screen; screen(blank_state()); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    later = re.compile(r"aplomb.*(fight|combat|blow|cast|party|countdown|block|backup|format1)")
    assert ("aplomb.views.card" in loaded, [*filter(later.match, loaded)]) == (True, [])
