"""The one place where loading is put off, so that a start runs only what its screen shows.

A module of ours runs when something is first taken from it. So `from aplomb.features.fight import
view` costs almost nothing until `view.fight_table` is used, while importing that name itself runs
the module at once. Outside the browser nothing is put off, and all works the same.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class _WaitingModule(ModuleType):
    """An empty module that runs its code when it is first asked for something."""

    def __getattr__(self, attribute: str) -> Any:
        self.__class__ = ModuleType  # type: ignore[assignment]
        assert self.__spec__
        self.__loader__ = self.__spec__.loader = loader = self.__spec__.loader_state
        loader.exec_module(self)
        return getattr(self, attribute)


class _WaitingImporter:
    """Finds our modules as the other importers do, and leaves each one waiting."""

    def find_spec(self, name: str, *where: Any) -> ModuleSpec | None:
        for finder in sys.meta_path if name.startswith("aplomb.") else ():
            if finder is not self and (spec := finder.find_spec(name, *where)):
                spec.loader_state, spec.loader = spec.loader, self  # type: ignore[assignment]
                return spec
        return None

    def create_module(self, _: ModuleSpec) -> None:
        """Let Python make an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        module.__class__ = _WaitingModule


def put_off_loading() -> None:
    """Call this before anything else of ours is imported."""
    sys.meta_path.insert(0, _WaitingImporter())


def load(name: str) -> ModuleType:
    """Give a module of ours, and run it now if it has not run yet. `name` follows `aplomb.`."""
    module = import_module(f"aplomb.{name}")
    hasattr(module, "__all__")  # asking for anything that it lacks will do
    return module
