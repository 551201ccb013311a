"""The saved records, as a value: what the store holds, under the changes not yet written to it.

Reading always goes to the store, so a tab builds on what other tabs have saved. Changes that
the store refuses stay pending, so the log, the card and a backup still have them.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar, cast

from aplomb.rules import AplombError
from aplomb.table import records
from aplomb.table.model import Seat, Settings
from aplomb.table.records import Record

R = TypeVar("R", bound=Record)
Own = TypeVar("Own", Seat, Settings)
Changes = Mapping[str, str | None]


class Store(Protocol):
    def get(self, key: str) -> str | None: ...

    def keys(self, prefix: str) -> Sequence[str]:
        """In sorted order."""

    def set(self, key: str, text: str | None) -> bool:
        """Write, or remove for None. False if the store refuses."""


class MemoryStore:
    """A store that lasts as long as the process."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    def get(self, key: str) -> str | None:
        return self.texts.get(key)

    def keys(self, prefix: str) -> Sequence[str]:
        return sorted(key for key in self.texts if key.startswith(prefix))

    def set(self, key: str, text: str | None) -> bool:
        if text is None:
            self.texts.pop(key, None)
        else:
            self.texts[key] = text
        return True


class Shelf(NamedTuple):
    store: Store
    pending: Changes

    def text(self, key: str) -> str | None:
        return self.pending[key] if key in self.pending else self.store.get(key)

    def keys(self, prefix: str) -> Sequence[str]:
        keys = self.store.keys(prefix)
        changed = {key for key in self.pending if key.startswith(prefix)}
        if not changed:
            return keys
        added = [key for key in changed if self.pending[key] is not None]
        return sorted([key for key in keys if key not in changed] + added)

    def read(self, key: str) -> Record | None:
        """None if it is absent or unreadable; `fault` tells which."""
        text = self.text(key)
        try:
            return None if text is None else records.read(key, text)
        except AplombError:
            return None

    def fault(self, key: str) -> str:
        """Why a record that exists cannot be read."""
        text = self.text(key)
        try:
            if text is not None:
                records.read(key, text)
        except AplombError as error:
            return str(error)
        return ""

    def get(self, kind: type[R], id: str) -> R | None:
        return cast(R | None, self.read(records.prefix(kind) + id)) if id else None

    def need(self, kind: type[R], id: str) -> R:
        record = self.get(kind, id)
        if record is None:
            raise AplombError(f"That {kind.__name__.lower()} is no longer on this phone.")
        return record

    def all(self, kind: type[R]) -> list[R]:
        return [cast(R, each) for each in map(self.read, self.keys(records.prefix(kind))) if each]

    def own(self, kind: type[Own]) -> Own:
        """The one record of its kind. An unreadable one is stepped over, never overwritten."""
        slot = 1
        while self.fault(f"{records.prefix(kind)}{slot}"):
            slot += 1
        return self.get(kind, str(slot)) or kind(str(slot))

    def change(self, changes: Changes) -> "Shelf":
        return Shelf(self.store, {**self.pending, **changes})

    def put(self, record: Record) -> "Shelf":
        """Reading it back first means that nothing is ever saved that would be refused."""
        key, text = records.key_of(record), records.write(record)
        records.read(key, text)
        return self.change({key: text})

    def commit(self) -> "Shelf":
        """Write what is pending, removals first to make room, and keep what would not go."""
        queue = sorted(self.pending.items(), key=lambda change: change[1] is not None)
        for done, (key, text) in enumerate(queue):
            if not self.store.set(key, text):
                return Shelf(self.store, dict(queue[done:]))
        return Shelf(self.store, {})

    def commit_whole(self, changes: Changes) -> bool:
        """Write all of these or none."""
        before: dict[str, str | None] = {}
        for key, text in changes.items():
            old = self.store.get(key)
            if not self.store.set(key, text):
                Shelf(self.store, before).commit()
                return False
            before[key] = old
        return True
