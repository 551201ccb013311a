"""The saved records, as a value: what the store holds, under the changes not yet written to it.

Reading always goes to the store, so a tab builds on what other tabs have saved. Changes that
the store refuses stay pending, so the log, the card and a backup still have them.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from aplomb.model import fight
from aplomb.model.rolls import LoggedRoll, Roll
from aplomb.model.settings import Settings
from aplomb.model.table import TableState
from aplomb.rules import AplombError
from aplomb.store import encoding
from aplomb.store.encoding import Record

R = TypeVar("R", bound="Record")
Own = TypeVar("Own", TableState, Settings, "fight.Fight")
Changes = Mapping[str, str | None]


class ReadOnlyStore(Protocol):
    """As much of a store as a shelf may use: it cannot write."""

    def get(self, key: str) -> str | None: ...

    def keys(self, prefix: str) -> Sequence[str]:
        """In sorted order."""


class Store(ReadOnlyStore, Protocol):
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


class Records(NamedTuple):
    store: ReadOnlyStore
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
            return None if text is None else encoding.read(key, text)
        except AplombError:
            return None

    def read_error(self, key: str) -> str:
        """Why a record that exists cannot be read."""
        text = self.text(key)
        try:
            if text is not None:
                encoding.read(key, text)
        except AplombError as error:
            return str(error)
        return ""

    def get(self, kind: type[R], record_id: str) -> R | None:
        record = self.read(encoding.key_prefix(kind) + record_id) if record_id else None
        return record if isinstance(record, kind) else None

    def need(self, kind: type[R], record_id: str) -> R:
        record = self.get(kind, record_id)
        if record is None:
            raise AplombError(f"That {kind.KIND} is no longer on this phone.")
        return record

    def get_roll(self, roll_id: str) -> LoggedRoll | None:
        """Find any sort of roll in the log."""
        record = self.read(encoding.key_prefix(Roll) + roll_id)
        return record if isinstance(record, LoggedRoll) else None

    def need_roll(self, roll_id: str) -> LoggedRoll:
        return self.get_roll(roll_id) or self.need(Roll, roll_id)

    def all(self, kind: type[R]) -> list[R]:
        found = map(self.read, self.keys(encoding.key_prefix(kind)))
        return [each for each in found if isinstance(each, kind)]

    def single(self, kind: type[Own], stem: str = "") -> Own:
        """The one record of its kind. An unreadable one is stepped over, never overwritten."""
        slot = 1
        while self.read_error(f"{encoding.key_prefix(kind)}{stem}{slot}"):
            slot += 1
        return self.get(kind, f"{stem}{slot}") or kind(f"{stem}{slot}")

    def with_changes(self, changes: Changes) -> "Records":
        return Records(self.store, {**self.pending, **changes})

    def changed_since(self, earlier: "Records") -> list[str]:
        return [key for key, text in self.pending.items() if text != earlier.text(key)]

    def with_record(self, record: Record) -> "Records":
        """Reading it back first means that nothing is ever saved that would be refused."""
        key, text = encoding.key_of(record), encoding.write(record)
        encoding.read(key, text)
        return self.with_changes({key: text})
