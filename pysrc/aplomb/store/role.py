"""Recognising a GM's phone by what it holds."""

from collections.abc import Iterable

from aplomb.model import Character, Scene, Settings
from aplomb.model.immutable import replace
from aplomb.store.kinds import Record
from aplomb.store.records import Records


def _is_for_gm(record: Record | None) -> bool:
    if isinstance(record, Scene):
        return any(edit.own for edit in record.edits)
    return isinstance(record, Character) and record.foe


def note_role(records: Records, keys: Iterable[str]) -> Records:
    """Make this the GM's phone, if any of these keys holds a foe or a scene that it has edited."""
    settings = records.single(Settings)
    wanted = (key for key in keys if key.startswith(("character:", "creature:", "scene:")))
    if not settings.is_gm and any(_is_for_gm(records.read(key)) for key in wanted):
        return records.with_record(replace(settings, is_gm=True))
    return records
