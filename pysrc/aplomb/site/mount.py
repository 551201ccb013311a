"""Runs inside Pyodide, at the end of its package loader.

Python's files live in memory, so every start would unpack our wheel again. It is imported from
where it lies instead. On a first visit micropip installs it, and this is not called for it.
"""

import importlib
import marshal
import sys
import zipfile
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

_ZIP_HEADER, _PYC_HEADER = 30, 16  # in bytes; a file's name follows its zip header


class _WheelImporter:
    """Imports from our wheel, which holds only bytecode and is not compressed.

    Python's own zip importer opens the file and unmarshals the code twice for each module, which
    took a quarter of the time of our imports.
    """

    def __init__(self, wheel: Path) -> None:
        self._wheel = wheel
        content = memoryview(wheel.read_bytes())
        self._code = {}
        with zipfile.ZipFile(wheel) as archive:
            for file in archive.infolist():
                start = file.header_offset + _ZIP_HEADER + len(file.filename)
                self._code[file.filename] = content[start + _PYC_HEADER : start + file.file_size]

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        path = name.replace(".", "/")
        for file, is_package in ((f"{path}.pyc", False), (f"{path}/__init__.pyc", True)):
            if file in self._code:
                loader: Any = self
                origin = f"{self._wheel}/{file}"
                spec = ModuleSpec(name, loader, origin=origin, is_package=is_package)
                spec.has_location = True
                spec.loader_state = self._code[file]
                return spec
        return None

    def create_module(self, _: ModuleSpec) -> None:
        """Let Python make an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        exec(marshal.loads(module.__spec__.loader_state), vars(module))


def mounting(unpack: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap Pyodide's function that unpacks a package, so that it leaves our wheel as it is."""

    def unpack_buffer(buffer: Any, *, filename: str = "", **options: Any) -> Any:
        from pyodide.ffi import to_js

        name = filename.rpartition("/")[2]
        if not name.startswith("aplomb-"):
            return unpack(buffer, filename=filename, **options)
        wheel = Path(options["extract_dir"]) / name
        with wheel.open("wb") as file:
            buffer.to_file(file)
        sys.meta_path.insert(0, _WheelImporter(wheel))
        # Skip Pyodide's next call to this, which would make Python read the library's index again.
        plain = importlib.invalidate_caches
        vars(importlib)["invalidate_caches"] = lambda: vars(importlib).update(
            invalidate_caches=plain
        )
        return to_js([])  # the wheel's shared libraries, of which there are none

    return unpack_buffer
