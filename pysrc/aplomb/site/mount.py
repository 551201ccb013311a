"""Runs inside Pyodide, at the end of its package loader.

Python's files live in memory, so every start would unpack our wheel again. It is imported from
where it lies instead. On a first visit micropip installs it, and this is not called for it.
"""

import importlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any


def mounting(unpack: Callable[..., Any]) -> Callable[..., Any]:
    def unpack_buffer(buffer: Any, *, filename: str = "", **options: Any) -> Any:
        from pyodide.ffi import to_js

        name = filename.rpartition("/")[2]
        if not name.startswith("aplomb-"):
            return unpack(buffer, filename=filename, **options)
        wheel = Path(options["extract_dir"]) / name
        with wheel.open("wb") as file:
            buffer.to_file(file)
        sys.path.append(str(wheel))
        # Skip Pyodide's next call to this, which would make Python read the library's index again.
        plain = importlib.invalidate_caches
        vars(importlib)["invalidate_caches"] = lambda: vars(importlib).update(
            invalidate_caches=plain
        )
        return to_js([])  # the wheel's shared libraries, of which there are none

    return unpack_buffer
