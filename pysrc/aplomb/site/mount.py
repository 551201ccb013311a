"""Runs inside Pyodide, and makes it import from the standard library and our wheel more quickly.

Python's files live in memory, so every start would unpack our wheel again. It is imported from
where it lies instead. On a first visit micropip installs it, and it is not mounted.
"""

import _imp
import marshal
import sys
import zipimport
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from io import FileIO
from types import ModuleType
from typing import Any

_ZIP_HEADER, _PYC_HEADER = 30, 16  # in bytes; a file's name follows its zip header


class _BytecodeImporter:
    """Imports from a zip that holds only bytecode and is not compressed.

    Python's own zip importer opens the file and unmarshals the code twice for each module, which
    takes about a quarter of the time of an import. Only its list of the files is used here.
    """

    def __init__(self, archive: str) -> None:
        self._archive = archive
        self._files = zipimport.zipimporter(archive)._get_files()  # type: ignore[attr-defined]
        # Not pathlib, which would load through the slow importer before this one is in place.
        with FileIO(archive) as file:
            self._content = memoryview(file.read())

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if _imp.is_frozen(name):  # the interpreter has its own copy, which is quicker still
            return None
        path = name.replace(".", "/")
        for file, is_package in ((f"{path}.pyc", False), (f"{path}/__init__.pyc", True)):
            if file in self._files:
                origin = f"{self._archive}/{file}"
                spec = ModuleSpec(name, self, origin=origin)  # type: ignore[arg-type]
                spec.has_location = True
                if is_package:
                    spec.submodule_search_locations = [f"{self._archive}/{path}"]
                return spec
        return None

    def create_module(self, _: ModuleSpec) -> None:
        """Let Python make an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        file = str(module.__spec__.origin).removeprefix(f"{self._archive}/")
        _, _, _, size, offset, *_ = self._files[file]
        start = offset + _ZIP_HEADER + len(file)
        exec(marshal.loads(self._content[start + _PYC_HEADER : start + size]), vars(module))


def import_from_zip(archive: str) -> None:
    """Import from this zip before looking anywhere else."""
    sys.meta_path.insert(0, _BytecodeImporter(archive))


def wrap_unpack_buffer(unpack: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap Pyodide's function that unpacks a package, so that it leaves our wheel as it is."""

    def unpack_buffer(buffer: Any, *, filename: str = "", **options: Any) -> Any:
        from pyodide.ffi import to_js

        name = filename.rpartition("/")[2]
        if not name.startswith("aplomb-"):
            return unpack(buffer, filename=filename, **options)
        wheel = f"{options['extract_dir']}/{name}"
        with FileIO(wheel, "w") as file:
            buffer.to_file(file)
        import_from_zip(wheel)
        return to_js([])  # the wheel's shared libraries, of which there are none

    return unpack_buffer
