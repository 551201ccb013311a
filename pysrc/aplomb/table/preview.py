"""What a merge would add, change and keep, in words."""

from collections import Counter
from typing import Any, NamedTuple

from aplomb.model import Character, NamedRoll, Roll, Settings, Stat
from aplomb.model.stamps import Stamped, parts
from aplomb.model.words import number, plural, quoted, signed
from aplomb.store import records
from aplomb.store.merging import Merge
from aplomb.store.shelf import Shelf

_NAMES = {
    "fail_forward": "failing forward",
    "exceptional": "exceptional outcomes",
    "out": "out of the fight",
    "awake": "keep awake",
}
_UNSEEN = ("refilled", "copied", "issued", "source", "revision")


class Preview(NamedTuple):
    adds: list[str]
    changes: list[str]
    keeps: list[str]


def _seen(record: Stamped) -> dict[str, Any]:
    found = {part: value for part, value in parts(record).items() if part not in _UNSEEN}
    if isinstance(record, Character):
        found |= {"CP": record.points, "LUC spent": record.luck_spent}
    return found


def _value(value: Any) -> str:
    if isinstance(value, Stat):
        return f"{value.value} ({signed(value.modifier)})" if value.modifier else str(value.value)
    if isinstance(value, bool):
        return "on" if value else "off"
    return quoted(value) if isinstance(value, str) else number(value)


def _part(part: str, old: Any, new: Any, form: str) -> str:
    if isinstance(either := new or old, NamedRoll):
        return f"{'no ' * (new is None)}{quoted(either.title)}"
    name = either.name if isinstance(either, Stat) else _NAMES.get(part, part)
    if isinstance(either, tuple) or old is None or new is None:
        return name
    return form.format(name=name, old=_value(old), new=_value(new))


def _title(record: Stamped) -> str:
    return "Settings" if isinstance(record, Settings) else record.title


def _differences(title: str, old: Stamped, new: Stamped, form: str) -> list[str]:
    was, now = _seen(old), _seen(new)
    told = [
        _part(part, was.get(part), now.get(part), form)
        for part in was | now
        if was.get(part) != now.get(part)
    ]
    return [f"{title}: {', '.join(told)}"] if told else []


def preview(shelf: Shelf, merge: Merge) -> Preview:
    after, found = shelf.change(merge.changes), Preview([], [], [])
    copies = {true: copy for copy, true in merge.twins.items()}
    rolls: Counter[str] = Counter()
    for key, text in merge.changes.items():
        if key.startswith(records.prefix(Roll)):
            rolls["added" if shelf.text(key) is None else "changed" if text else "gone"] += 1
        elif text and after.fault(key):
            rolls["unreadable"] += 1
        elif isinstance(new := after.read(key), Stamped):
            old = shelf.read(key) or shelf.get(Character, copies.get(new.id, ""))
            old = shelf.own(Settings) if isinstance(new, Settings) else old
            if isinstance(old, Stamped):
                found.changes.extend(_differences(_title(old), old, new, "{name} {old} → {new}"))
            else:
                found.adds.append(f"{_title(new)}, a {type(new).__name__.lower()}")
    for theirs in merge.incoming:
        key = records.key_of(theirs)
        if isinstance(theirs, Stamped) and isinstance(kept := after.read(key), Stamped):
            found.keeps.extend(_differences(_title(kept), theirs, kept, "{name} {new}, not {old}"))
        elif key not in merge.changes and (ours := after.read(key)) != theirs:
            rolls["kept" if ours else "left"] += 1
    for lines, sort, noun, rest in (
        (found.adds, "added", "roll", ""),
        (found.adds, "unreadable", "record", " that cannot be read"),
        (found.changes, "changed", "roll", ", fixed or claimed there"),
        (found.changes, "gone", "roll", " deleted, as on that phone"),
        (found.keeps, "kept", "roll", ", fixed or claimed here"),
        (found.keeps, "left", "roll", " deleted, as on this phone"),
    ):
        lines.extend([plural(rolls[sort], noun) + rest] if rolls[sort] else [])
    return found
