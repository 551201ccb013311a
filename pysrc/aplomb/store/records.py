"""The saved records, as a value: what the store holds, under the changes not yet written to it.

Reading always goes to the store, so a tab builds on what other tabs have saved. Changes that
the store refuses stay pending, so the log, the card and a backup still have them.
"""

import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeVar, cast

from aplomb.model import Character, LoggedRoll, Roll
from aplomb.rules import AplombError
from aplomb.store import encoding
from aplomb.store.kinds import Record

R = TypeVar("R", bound="Record")
# The new text for each key, or None to remove it.
Changes = Mapping[str, str | None]
# The start of the key of a damaged record that a good one has replaced.
SET_ASIDE = "damaged:"


class ReadOnlyStore(Protocol):
    """The part of a store that `Records` may use, which cannot write."""

    def get(self, key: str) -> str | None: ...

    def get_all(self, keys: Sequence[str]) -> Iterable[str | None]: ...

    def keys(self, prefix: str) -> Sequence[str]:
        """List the keys that start with `prefix`, in sorted order."""


class Store(ReadOnlyStore, Protocol):
    """Somewhere to keep text by key, such as the browser's local storage."""

    def set(self, key: str, text: str | None) -> bool:
        """Write the text, or remove the key if it is None. Give False if the store refuses."""


class MemoryStore:
    """A store that lasts as long as the process."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    def get(self, key: str) -> str | None:
        return self.texts.get(key)

    def get_all(self, keys: Sequence[str]) -> Iterable[str | None]:
        return map(self.texts.get, keys)

    def keys(self, prefix: str) -> Sequence[str]:
        return sorted(key for key in self.texts if key.startswith(prefix))

    def set(self, key: str, text: str | None) -> bool:
        if text is None:
            self.texts.pop(key, None)
        else:
            self.texts[key] = text
        return True


@lru_cache(maxsize=1024)  # each tap in a fight asks for them all, and changes one or two
def _read_fighter(key: str, text: str | None) -> Character | None:
    """Read a character, unless they are out of the fight or are unreadable."""
    if text is None or encoding.peek(Character, text, "out_of_fight"):
        return None
    try:
        return cast(Character, encoding.read(key, text))
    except AplombError:
        return None


class Records(NamedTuple):
    """A store as it will be once the pending changes are written to it."""

    store: ReadOnlyStore
    pending: Changes

    def text(self, key: str) -> str | None:
        return self.pending[key] if key in self.pending else self.store.get(key)

    def texts(self, keys: Sequence[str]) -> list[str | None]:
        """Give the text at each of many keys, far more quickly than one at a time."""
        return list(map(self.pending.get, keys, self.store.get_all(keys)))

    def keys(self, prefix: str) -> Sequence[str]:
        """List the keys that start with `prefix`, in sorted order."""
        keys = self.store.keys(prefix)
        changed = {key for key in self.pending if key.startswith(prefix)}
        if not changed:
            return keys
        added = [key for key in changed if self.pending[key] is not None]
        if len(changed) > 1:
            return sorted([key for key in keys if key not in changed] + added)
        (key,) = changed  # a tap usually changes one roll among thousands
        return [*keys[: bisect_left(keys, key)], *added, *keys[bisect_right(keys, key) :]]

    def read(self, key: str) -> "Record | None":
        """Give the record at a key, or None if it is absent or unreadable; see `read_error`."""
        text = self.text(key)
        try:
            return None if text is None else encoding.read(key, text)
        except AplombError:
            return None

    def read_error(self, key: str) -> str:
        """Say why the record at a key cannot be read. It is empty if it can be, or is absent."""
        text = self.text(key)
        try:
            if text is not None:
                encoding.read(key, text)
        except AplombError as error:
            return str(error)
        return ""

    def get(self, kind: type[R], record_id: str) -> R | None:
        """Find a record by its id, or give None if it is absent or unreadable."""
        record = self.read(encoding.key_prefix(kind) + record_id) if record_id else None
        return record if isinstance(record, kind) else None

    def need(self, kind: type[R], record_id: str) -> R:
        """Find a record by its id, or refuse if it is gone."""
        record = self.get(kind, record_id)
        if record is None:
            raise AplombError(f"That {kind.KIND} is no longer on this phone.")
        return record

    def get_roll(self, roll_id: str) -> LoggedRoll | None:
        """Find any sort of roll in the log."""
        record = self.read(encoding.key_prefix(Roll) + roll_id)
        return record if isinstance(record, LoggedRoll) else None

    def need_roll(self, roll_id: str) -> LoggedRoll:
        """Find any sort of roll in the log, or refuse if it is gone."""
        return self.get_roll(roll_id) or self.need(Roll, roll_id)

    def all(self, kind: type[R]) -> list[R]:
        """List every readable record of a kind, in the order of their ids."""
        records = map(self.read, self.keys(encoding.key_prefix(kind)))
        return [record for record in records if isinstance(record, kind)]

    def fighters(self) -> list[Character]:
        """List the characters who are in a fight. The rest, and their ledgers, are not read."""
        keys = self.keys(encoding.key_prefix(Character))
        return [each for each in map(_read_fighter, keys, self.texts(keys)) if each]

    def single(self, kind: type[R], id_prefix: str = "") -> R:
        """Give the one record of its kind, or a blank one if none is saved.

        Its id is `id_prefix` and a number. That is 1, unless unreadable records have had to be
        stepped over so that they were not overwritten.
        """
        prefix = encoding.key_prefix(kind) + id_prefix
        if isinstance(record := self.read(f"{prefix}1"), kind):
            return record
        for key in self.keys(prefix):
            if isinstance(record := self.read(key), kind):
                return record
        number = 1
        while self.text(f"{prefix}{number}") is not None:
            number += 1
        return cast(Callable[[str], R], kind)(f"{id_prefix}{number}")

    def with_damaged_set_aside(self, keys: Iterable[str]) -> "Records":
        """Move any unreadable text at these keys to a key of its own, to make way for a record."""
        changes: dict[str, str | None] = {}
        for key in keys:
            if (text := self.text(key)) is not None and self.read_error(key):
                checksum = zlib.crc32(text.encode(errors="replace"))
                changes |= {key: None, f"{SET_ASIDE}{key}:{checksum:08x}": text}
        return self.with_changes(changes)

    def with_changes(self, changes: Changes) -> "Records":
        return Records(self.store, {**self.pending, **changes})

    def changed_since(self, earlier: "Records") -> list[str]:
        """List the keys whose pending text differs from what `earlier` has."""
        return [key for key, text in self.pending.items() if text != earlier.text(key)]

    def with_record(self, record: Record) -> "Records":
        """Add or replace a record. It is read back first, so that an invalid one is refused."""
        return self.with_changes({encoding.key_of(record): encoding.write_checked(record)})
