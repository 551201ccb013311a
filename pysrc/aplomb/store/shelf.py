"""The saved records, as a value: what the store holds, under the changes not yet written to it.

Reading always goes to the store, so a tab builds on what other tabs have saved. Changes that
the store refuses stay pending, so the log, the card and a backup still have them.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from aplomb.model import Logged, PlainRoll, Roll, Seat, Settings
from aplomb.rules import AplombError
from aplomb.store import records
from aplomb.store.records import Record

if TYPE_CHECKING:
    from aplomb.model.fight import Fight

R = TypeVar("R", bound="Record")
Own = TypeVar("Own", Seat, Settings, "Fight")
Changes = Mapping[str, str | None]


class Source(Protocol):
    """As much of a store as a shelf may use: it cannot write."""

    def get(self, key: str) -> str | None: ...

    def keys(self, prefix: str) -> Sequence[str]:
        """In sorted order."""


class Store(Source, Protocol):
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
    store: Source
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

    def read(self, key: str) -> "Record | None":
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
        record = self.read(records.prefix(kind) + id) if id else None
        return record if isinstance(record, kind) else None

    def need(self, kind: type[R], id: str) -> R:
        record = self.get(kind, id)
        if record is None:
            raise AplombError(f"That {kind.__name__.lower()} is no longer on this phone.")
        return record

    def logged(self, id: str) -> Logged:
        return self.get(PlainRoll, id) or self.need(Roll, id)

    def all(self, kind: type[R]) -> list[R]:
        found = map(self.read, self.keys(records.prefix(kind)))
        return [each for each in found if isinstance(each, kind)]

    def own(self, kind: type[Own], stem: str = "") -> Own:
        """The one record of its kind. An unreadable one is stepped over, never overwritten."""
        slot = 1
        while self.fault(f"{records.prefix(kind)}{stem}{slot}"):
            slot += 1
        return self.get(kind, f"{stem}{slot}") or kind(f"{stem}{slot}")

    def change(self, changes: Changes) -> "Shelf":
        return Shelf(self.store, {**self.pending, **changes})

    def changed_since(self, earlier: "Shelf") -> list[str]:
        return [key for key, text in self.pending.items() if text != earlier.text(key)]

    def put(self, record: Record) -> "Shelf":
        """Reading it back first means that nothing is ever saved that would be refused."""
        key, text = records.key_of(record), records.write(record)
        records.read(key, text)
        return self.change({key: text})
