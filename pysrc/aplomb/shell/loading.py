"""The one place where loading is put off, so that a start imports only what its screen shows.

A module that is listed here is imported when something in it is first used. Modules that load at
start-up must therefore import it whole, as in `from aplomb.features.fight import view`, and take no
name from it until they need to. Outside the browser nothing is put off, and all works the same.
"""

import sys
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

# Each feature, in the order in which they may import each other, with its modules that can wait.
FEATURES = {
    "check": "details_sheet fix_sheets fixing fixing_owner real_dice real_dice_sheet secrets "
    "setup_sheets target_sheets",
    "tasks": "actions state views",
    "countdowns": "actions sheets views",
    "characters": "actions editor foes list_sheets mechanic_fields numbers paste_sheet pasting "
    "roll_editor samples",
    "party": "actions called_totals card_view sheet_views sheets",
    "fight": "actions attack_card corrections fixing for_check order planning regrading roster "
    "setup sheets state view",
    "scenes": "editing following sheets",
    "log": "view",
    "odds": "view",
    "backup": "actions state",
    "links": "receiving",
}
# The modules in other folders that can wait.
_OTHERS = (
    "rules.combat rules.olde_lists rules.tasks model.codes model.countdown model.fight model.task "
    "games.calls games.combat games.olde.charts games.olde.combat games.woin.blocks "
    "games.olde.samples games.woin.samples games.woin.blocks.typed games.woin.resistances "
    "games.woin.charts games.woin.combat games.woin.creatures "
    "games.health_cards store.refreshing store.reverting store.room "
    "store.creatures store.old_foes store.backup store.format1 "
    "store.format2 store.format3 store.upgrade sharing.packed shell.rules_view"
)


def waiting_modules() -> list[str]:
    """List the full names of all the modules that can wait."""
    names = _OTHERS.split()
    for feature, modules in FEATURES.items():
        names += [f"features.{feature}.{module}" for module in modules.split()]
    return [f"aplomb.{name}" for name in names]


class _WaitingModule(ModuleType):
    """An empty module that runs its code when it is first asked for something.

    The standard `LazyLoader` reads each module from the wheel at once, which is most of the cost.
    """

    def __getattr__(self, attribute: str) -> Any:
        name = self.__name__
        del sys.modules[name]
        spec = find_spec(name)
        assert spec and spec.loader
        sys.modules[name] = self
        self.__class__ = ModuleType  # type: ignore[assignment]
        self.__spec__ = spec
        if spec.submodule_search_locations is not None:
            self.__path__ = spec.submodule_search_locations
        spec.loader.exec_module(self)
        return getattr(self, attribute)


def put_off_loading() -> None:
    """Call this before anything else of ours is imported."""
    for name in waiting_modules():
        sys.modules.setdefault(name, _WaitingModule(name))


def load(name: str) -> None:
    """Run a module of ours now, if it has not run yet. `name` follows `aplomb.`."""
    hasattr(import_module(f"aplomb.{name}"), "__path__")  # asking for anything it lacks will do
