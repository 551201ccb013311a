"""Runs inside Pyodide, before the rest of our package.

`dataclass` and `NamedTuple` write each class's methods as source, and compiling that is half the
time of our imports. So the build imports the package once, and ships what was compiled.
"""

import collections
import dataclasses
import marshal
from types import CodeType

compiled: dict[str, CodeType] = {}


def _code(source: str, mode: str) -> CodeType:
    if source not in compiled:
        compiled[source] = compile(source, "<string>", mode)
    return compiled[source]


def reuse(saved: bytes) -> None:
    compiled.update(marshal.loads(saved))
    vars(dataclasses)["exec"] = lambda source, *scopes: exec(_code(source, "exec"), *scopes)
    vars(collections)["eval"] = lambda source, *scopes: eval(_code(source, "eval"), *scopes)
