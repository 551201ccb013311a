"""Keeping the history for Undo in storage, so that it outlasts a reload and every tab shares it.

The history is one text, with a line for each entry, and is written at every tap. So a large entry,
such as for clearing the log, has its reversals compressed under a key of their own.
"""

import base64
import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from aplomb.store import encoding
from aplomb.store.records import Store
from aplomb.store.undo.history import UndoEntry, UndoLabel

_KEY = "undo"
_LONGEST_LINE = 4_000
_MAX_AGE = 12 * 3_600_000  # milliseconds


class _LargeReversals(Mapping[str, Any]):
    """Reversals that are under a key of their own, and are read only if they are needed."""

    def __init__(self, store: Store, key: str) -> None:
        self._store, self.key = store, key

    @cached_property
    def _reversals(self) -> dict[str, Any]:
        with suppress(ValueError, TypeError, zlib.error):
            return dict(
                json.loads(zlib.decompress(base64.b64decode(self._store.get(self.key) or "")))
            )
        return {}

    def __getitem__(self, key: str) -> Any:
        return self._reversals[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._reversals)

    def __len__(self) -> int:
        return len(self._reversals)


def _as_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


class StoredHistory:
    """The history as one tab reads and writes it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._text: str | None = None  # as this tab last read or wrote it
        self._large_keys: set[str] = set()  # those that this text names
        # The entries that were written last, each with its line, by identity. A tap adds only one.
        self._lines: dict[int, tuple[UndoEntry, str]] = {}

    def read_if_changed(self, now: int) -> tuple[UndoEntry, ...] | None:
        """Give the recent entries, if another tab has written. A damaged history is dropped."""
        text = self._store.get(_KEY)
        if text == self._text:
            return None
        self._text, self._large_keys = text, set()
        entries = []
        try:
            for line in (text or "").splitlines():
                version, label, at, reversals, *rest = json.loads(line)
                if isinstance(reversals, str):
                    self._large_keys.add(reversals)
                    reversals = _LargeReversals(self._store, reversals)
                if version == encoding.VERSION and abs(now - at) < _MAX_AGE:
                    entries.append(UndoEntry(UndoLabel(*label), at, reversals, *rest))
        except (ValueError, TypeError):
            return ()
        return tuple(entries)

    def _as_line(self, entry: UndoEntry) -> str | None:
        """Give an entry's line, and store its reversals if they are large; None if that fails."""
        label, at, reversals, *rest = entry
        if isinstance(reversals, _LargeReversals):
            return _as_json([encoding.VERSION, label, at, reversals.key, *rest])
        line = _as_json([encoding.VERSION, *entry])
        if len(line) <= _LONGEST_LINE:
            return line
        data = zlib.compress(_as_json(reversals).encode(), 1)
        key = f"{_KEY}-{zlib.crc32(data):08x}"
        self._large_keys.add(key)
        if not self._store.set(key, base64.b64encode(data).decode()):
            return None
        return _as_json([encoding.VERSION, label, at, key, *rest])

    def write(self, entries: tuple[UndoEntry, ...]) -> None:
        """Store the entries. If they will not fit, store none, so that no stale one is left."""
        lines = {}
        for entry in reversed(entries):
            _, line = self._lines.get(id(entry)) or (entry, self._as_line(entry))
            if line is None:  # the entries before it cannot be undone without it
                break
            lines[id(entry)] = entry, line
        self._lines = lines
        self._text = "\n".join(line for _, line in reversed(lines.values())) or None
        if not self._store.set(_KEY, self._text):
            self._text, self._lines = None, {}
            self._store.set(_KEY, None)
        for key in [key for key in self._large_keys if _as_json(key) not in (self._text or "")]:
            self._store.set(key, None)
            self._large_keys.remove(key)
