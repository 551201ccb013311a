"""The kinds of record: those that everything builds on, and those that features declare."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Protocol

from aplomb.model import Character, ClearedRoll, Creature, DeletedRoll, Roll, Settings, TableState
from aplomb.model.immutable import immutable
from aplomb.model.players import Player
from aplomb.store import validation


class Record(Protocol):
    """Anything that is saved. It is an `@immutable` class, and its keys start with `KIND`."""

    KIND: ClassVar[str]
    __dataclass_fields__: ClassVar[dict[str, Any]]  # so that mypy allows `replace`

    @property
    def id(self) -> str: ...


@immutable()
class RecordKind:
    """How one kind of record is read, checked and merged."""

    name: str  # its `KIND`
    load: Callable[[], type[Record]]  # it gives the class, whose module can wait until then
    # It refuses a record that makes no sense, though each of its fields is within its limit.
    check: Callable[[Any], object] = lambda _: None
    # It takes a `Merging` and a record that has arrived, and gives the records to save, with that
    # one first. Without it, the record needs `stamps`: the later change to each field then stands,
    # and any `events` are joined. One with neither is replaced by the one that arrives.
    merge: Callable[[Any, Any], Sequence[Record]] | None = None
    is_backed_up: bool = True  # false if it only says where one phone has got to


_BASIC_KINDS = (
    RecordKind("roll", lambda: Roll, validation.check_roll),
    RecordKind("clearedroll", lambda: ClearedRoll, lambda each: validation.check_roll(each.roll)),
    RecordKind("deletedroll", lambda: DeletedRoll),
    RecordKind("character", lambda: Character, validation.check_character),
    RecordKind("creature", lambda: Creature, validation.check_character),
    RecordKind("settings", lambda: Settings, validation.check_settings),
    RecordKind("player", lambda: Player, validation.check_player, is_backed_up=False),
    RecordKind("seat", lambda: TableState, validation.check_table, is_backed_up=False),
)
KINDS = {kind.name: kind for kind in _BASIC_KINDS}


def declare(kinds: Iterable[RecordKind]) -> None:
    """Make these the kinds that there are, beside the basic ones."""
    KINDS.clear()
    KINDS.update({kind.name: kind for kind in (*_BASIC_KINDS, *kinds)})
