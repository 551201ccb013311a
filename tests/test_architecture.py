"""The rules that docs/architecture.md gives for the code, as tests."""

import ast
import graphlib
import re
import subprocess
import sys

import pytest

from aplomb.games.catalogue import GAMES
from aplomb.model import immutable
from aplomb.model.attempts import Challenge
from aplomb.sharing.step_keys import PRIVATE_FIELDS, STEP_KEYS
from aplomb.shell.features import FEATURES
from aplomb.site.tools import PACKAGE, SOURCES

# Each folder imports only from itself and from those before it.
FOLDERS = (
    "rules",
    "model",
    "games",
    "store",
    "sharing",
    "app",
    "ui",
    "features",
    "shell",
    "page",
    "site",
)
# The packages from outside the standard library that a folder may use.
OUTSIDERS = {"page": {"js", "pyscript", "pyodide"}, "site": {"ifaddr", "segno", "pyodide"}}


def module_name(path):
    parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


TREES = {module_name(path): ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py")}


def imports_of(module):
    """Give every module that this one imports, wherever in the file the import stands."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in TREES else node.module


def folder_of(module):
    return next((each for each in FOLDERS if f"{module}.".startswith(f"aplomb.{each}.")), None)


def test_every_module_is_in_a_listed_folder():
    assert {module for module in TREES if not folder_of(module)} == {"aplomb"}


@pytest.mark.parametrize("folder", FOLDERS)
def test_imports_point_one_way(folder):
    earlier = FOLDERS[: FOLDERS.index(folder) + 1]
    allowed_packages = {*sys.stdlib_module_names, *OUTSIDERS.get(folder, ())}
    wrong = [
        (module, imported)
        for module in TREES
        if folder_of(module) == folder
        for imported in imports_of(module)
        if imported != "aplomb"
        and folder_of(imported) not in earlier
        and imported.partition(".")[0] not in allowed_packages
    ]
    assert wrong == []


def test_no_modules_import_each_other_in_a_cycle():
    graph = {module: {each for each in imports_of(module) if each in TREES} for module in TREES}
    assert set(graphlib.TopologicalSorter(graph).static_order()) == set(TREES)


def test_only_one_module_puts_off_loading():
    found = set()
    for module, tree in TREES.items():
        for node in ast.walk(tree):
            is_ours = isinstance(node, ast.ImportFrom) and node.module.startswith("aplomb")
            if (is_ours and node not in tree.body) or getattr(node, "id", "") == "import_module":
                found.add(module)
    assert found == {"aplomb.shell.loading"}


def feature_of(module):
    return module.split(".")[2] if module.startswith("aplomb.features.") else None


def features_imported_by(modules):
    return {feature_of(each) for module in modules for each in imports_of(module)} - {None}


def test_every_feature_is_listed_and_none_import_each_other_in_a_cycle():
    assert set(map(feature_of, TREES)) - {None} == set(FEATURES)
    graph = {
        name: features_imported_by(each for each in TREES if feature_of(each) == name) - {name}
        for name in FEATURES
    }
    assert next(iter(graphlib.TopologicalSorter(graph).static_order())) == "rolling"
    assert graph["rolling"] == set()


def test_the_shell_and_the_page_import_no_feature_but_rolling():
    outer = [module for module in TREES if folder_of(module) in ("shell", "page")]
    assert features_imported_by(outer) == {"rolling"}


def names_used_by(module):
    nodes = ast.walk(TREES[module])
    return {getattr(node, "attr", None) or getattr(node, "id", "") for node in nodes}


def test_rolling_knows_no_attack():
    used = {
        name
        for module in TREES
        if feature_of(module) == "rolling"
        for name in names_used_by(module)
    }
    assert {name for name in used if re.search("attack|weapon|combat", name, re.I)} == set()


def test_every_attempt_that_a_feature_makes_comes_from_one_place():
    builders = {module for module in TREES if "RollRequest" in names_used_by(module)}
    assert set(filter(feature_of, builders)) == {"aplomb.features.rolling.planning"}


def test_each_field_of_a_challenge_travels_in_links_or_is_declared_private():
    travelling = {key.field for key in STEP_KEYS if key.field}
    fields = {field.name for field in immutable.fields(Challenge)}
    assert (fields - travelling, travelling - fields) == (PRIVATE_FIELDS, set())


def compared_with(tree):
    """Give every constant that stands in a comparison."""
    comparisons = [node for node in ast.walk(tree) if isinstance(node, ast.Compare)]
    inside = [node for each in comparisons for node in ast.walk(each)]
    return {node.value for node in inside if isinstance(node, ast.Constant)}


def test_beyond_its_own_folder_nothing_names_a_game_or_a_kind():
    """Neither by importing it nor by spelling its key. `model` has the two defaults."""
    keys = {*GAMES, *(kind.key for game in GAMES.values() for kind in game.kinds)}
    homes = ("rules", "games.olde", "games.woin", "games.resist", "games.catalogue")
    found = set()
    for module, tree in TREES.items():
        if module.removeprefix("aplomb.").startswith(homes):
            continue
        # "check" and "attack" are ordinary words too, for a feature and for fields.
        spelt = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
        found |= {(module, key) for key in spelt & (keys - {"check", "attack"})}
        found |= {(module, key) for key in compared_with(tree) & keys}
        for imported in imports_of(module):
            found |= {(module, key) for key in set(imported.split(".")) & set(GAMES)}
    assert found == {("aplomb.model.table", "olde")}


MISTAKES = """\
from aplomb.app.session import Session
from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check import sheets
from aplomb.features.rolling.setup import adjust_next_roll
from aplomb.features.rolling.state import with_check
from aplomb.ui.sheets import opens

def tried(state: State, session: Session) -> None:
    do(adjust_next_roll, 1)
    do(adjust_next_roll, "1", 2)  # mistake
    do(adjust_next_roll, "1")  # mistake
    opens(sheets.POOL_SHEET)
    opens("pool")  # mistake
    opens(sheets.POL_SHEET)  # mistake
    opens(sheets.CALL_SHEET)  # mistake
    state.with_table(scene="")
    state.with_table(scen="")  # mistake
    state.with_table(scene=1)  # mistake
    with_check(state, modifier=1)
    with_check(state, scene="")  # mistake
    state.with_effect("vibrate")
    state.with_effect("vibrat")  # mistake
    state.records.store.get("seat:1")
    state.records.store.set("seat:1", None)  # mistake
    session.state = state  # mistake
"""


def test_the_type_checker_rejects_each_mistake_and_nothing_else(tmp_path):
    (tmp_path / "mistakes.py").write_text(MISTAKES)
    command = [sys.executable, "-m", "mypy", tmp_path / "mistakes.py"]
    said = subprocess.run(command, cwd=SOURCES, capture_output=True, text=True, check=False).stdout
    rejected = {int(line.split(":")[1]) for line in said.splitlines() if ": error:" in line}
    marked = {number for number, line in enumerate(MISTAKES.splitlines(), 1) if "# mistake" in line}
    assert rejected == marked, said


START = """
import sys
from aplomb.shell import loading
loading.put_off_loading()
from aplomb.app.session import Storage
from aplomb.app.state import Device, Environment
from aplomb.shell.frame import draw_screen
from aplomb.shell.session import AppSession
from aplomb.store.records import MemoryStore
session = AppSession(Storage(MemoryStore(), MemoryStore(), MemoryStore()), Device())
session.open_address(sys.argv[1], Environment(now=10**12, token="a"))
draw_screen(session.state)
print(*(name for name, module in sys.modules.items() if type(module) is type(sys)))
"""


def loaded_at_start(link):
    """Start the app as the page does, in a new interpreter, and give the modules that have run."""
    return subprocess.check_output([sys.executable, "-c", START, link], text=True).split()


@pytest.mark.parametrize("link", ["", "#cr=12", "#game=woin&cr=16"])
def test_a_start_on_a_check_loads_only_the_declarations_of_other_features(link):
    loaded = [each for each in loaded_at_start(link) if each.startswith("aplomb")]
    assert "aplomb.features.rolling.card_view" in loaded
    others = [each for each in loaded if feature_of(each) not in (None, "rolling", "check")]
    is_light = re.compile(r"aplomb\.features\.\w+(\.(feature|sheets|places|attack|order|health))?")
    for_links = {"links.opening", "links.link_settings", "scenes.playing", "secrets.following"}
    heavy = {
        each.removeprefix("aplomb.features.") for each in others if not is_light.fullmatch(each)
    }
    assert heavy <= for_links
    unwanted = re.compile(r".*(\w_sheets?$|combat|blocks|migrations\.format|merge\.)")
    assert [*filter(unwanted.match, loaded)] == []


def test_a_start_on_a_fight_loads_the_fight_and_no_sheet_or_other_feature():
    loaded = loaded_at_start("#kind=fight")
    unwanted = re.compile(
        r"aplomb.*(\w_sheets?|party\.card|log\.view|backup\.actions|blocks|format)"
    )
    assert "aplomb.features.fight.view" in loaded
    assert [*filter(unwanted.match, loaded)] == []
