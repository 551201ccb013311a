"""Taking in what an earlier release has stored, whether long ago or from a tab that is still open.

Each record moves to a key that the earlier release never writes, and is merged with what is there.
"""

from collections.abc import Iterator
from dataclasses import replace

from aplomb.model import Character, Roll, Scene, Seat, Settings
from aplomb.model.stamps import merged
from aplomb.rules import AplombError
from aplomb.store import format1, records
from aplomb.store.records import Record
from aplomb.store.shelf import Shelf


def _costly_rolls(shelf: Shelf) -> Iterator[Roll]:
    """Those of format 1, newest first. Looking at the text spares reading the rest."""
    for key in reversed(shelf.keys(records.prefix(Roll))):
        text = shelf.text(key) or ""
        costly = '"claimed"' in text or '"luck"' in text
        if costly and isinstance(roll := shelf.read(key), Roll) and records.version(text) == 1:
            yield roll


def owned(shelf: Shelf, seat: Seat) -> Seat:
    """A character who sits this game out cannot be the one that format 1's setup was for."""
    games = {who.id: who.game for who in shelf.all(Character)}
    setups = [
        each if games.get(each.character) == each.game else replace(each, character="")
        for each in seat.setups
    ]
    return replace(seat, setups=tuple(setups))


def moves(shelf: Shelf) -> Iterator[tuple[str, Record]]:
    """Each old key, and the record that must be saved before it may be removed."""
    rolls: list[Roll] | None = None
    for kind in (Character, Scene, Settings, Seat):
        for key in shelf.keys(records.family(kind)):
            record = None if key.startswith(records.prefix(kind)) else shelf.read(key)
            if isinstance(record, Character):
                rolls = list(_costly_rolls(shelf)) if rolls is None else rolls
                record = format1.itemised(record, rolls)
            if isinstance(record, Seat):
                ours = shelf.own(Seat)
                saved = shelf.get(Seat, ours.id)
                record = saved or replace(owned(shelf, record), id=ours.id)
            elif isinstance(record, Settings):
                record = merged(shelf.own(Settings), record)
            elif isinstance(record, Character | Scene):
                if shelf.fault(records.key_of(record)):
                    continue
                record = merged(shelf.get(type(record), record.id) or record, record)
            if record is None:
                continue
            try:
                shelf = shelf.put(record)
            except AplombError:  # the merge is past a limit, so both stay where they are
                continue
            yield key, record
