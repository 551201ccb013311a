"""Putting the difference between two versions of a character, or of the settings, into words."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from aplomb.games.catalogue import GAMES
from aplomb.model.attempts import DamageFormula
from aplomb.model.characters import Character, NamedRoll
from aplomb.model.settings import TABLE_SETTINGS, Settings
from aplomb.model.words import number, quoted, signed
from aplomb.store import schema, stamps
from aplomb.store.changes import Path

NONE, PRESENT = "none", "present"
_NAMES = {
    **TABLE_SETTINGS,
    "awake": "keep awake",
    "out": "out of the fight",
    "foe": "a foe",
    "cap": "largest pool",
    "alias": "name",
    "printed": "printed dice",
    "stat": "rolled with",
    "defends": "a Defense",
    "aim": "aimed at",
    "harm": "damage type",
}


class Difference(NamedTuple):
    """One field, and its value in each version."""

    name: str
    old: str
    new: str
    why: str = ""  # if the change would be a puzzle without it


def _words(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if value is None or value == "":
        return NONE
    if isinstance(value, DamageFormula):
        return str(value)
    return quoted(value) if isinstance(value, str) else number(value)


def _plain_field(name: str, versions: Sequence[Any], field: str) -> Difference:
    """Describe a field that is known by its stored name."""
    attribute = schema.stored_fields(versions[0].__class__)[field].name
    old, new = (_words(getattr(version, attribute)) for version in versions)
    return Difference(name, old, new)


def _named_roll_field(versions: Sequence[Character], path: Path) -> Difference:
    game = GAMES[versions[0].game]
    found: list[NamedRoll | None] = [
        next((named for named in version.rolls if str(named.id) == path[1]), None)
        for version in versions
    ]
    old, new = found
    if old is None or new is None:
        title = next(named.title for named in found if named)
        return Difference(quoted(title), PRESENT if old else NONE, PRESENT if new else NONE)
    field = path[2]
    numbers = {"skill": game.skill_field, "bonus": game.bonus_field}
    if field not in numbers:
        return _plain_field(f"{old.title} {_NAMES.get(field, field)}", (old, new), field)
    names = numbers[field].names or {}
    was, now = (
        names.get(value, number(value)) for value in (getattr(old, field), getattr(new, field))
    )
    return Difference(f"{old.title} {numbers[field].title.lower()}", was, now)


def character_field(old: Character, new: Character, path: Path) -> Difference:
    versions, game = (old, new), GAMES[old.game]
    if path[0] == "rolls":
        return _named_roll_field(versions, path)
    if path[0] == "stats":
        was, now = (version.stat(path[1]) for version in versions)
        if path[2] == "modifier":
            return Difference(f"{was.title} modifier", signed(was.modifier), signed(now.modifier))
        name = was.title if path[2] == "value" else f"{was.title} {_NAMES[path[2]]}"
        return _plain_field(name, (was, now), path[2])
    if path[0] == "defences":
        place = int(path[1])
        titles = [each.title for each in game.combat.defences] if game.has_fights else []
        values = [(*version.defences, 0, 0, 0, 0)[place] for version in versions]
        title = titles[place] if place < len(titles) else "defence"
        return Difference(title, number(values[0]), number(values[1]))
    if path[0] in ("armour", "initiative") and game.has_fights:
        return _plain_field(getattr(game.combat, path[0]).title, versions, path[0])
    return _plain_field(_NAMES.get(path[0], path[0]), versions, path[0])


def _has_lost_a_claim(old: Character, new: Character) -> bool:
    claims = {line.id: line.counted_points for line in old.ledger if line.claim_changed}
    return any(
        line.counted_points < claims.get(line.id, 0) for line in new.ledger if line.id in claims
    )


def character_differences(old: Character, new: Character) -> list[Difference]:
    paths = [changes[0].path for changes in stamps.changes_by_part(old, new).values()]
    found = [character_field(old, new, path) for path in paths if path != ("refilled",)]
    why = " (a roll was fixed, deleted or unclaimed)" if _has_lost_a_claim(old, new) else ""
    found.append(Difference("CP", number(old.points), number(new.points), why))
    found.append(Difference("LUC spent", str(old.luck_spent), str(new.luck_spent)))
    return [each for each in dict.fromkeys(found) if each.old != each.new]


def settings_differences(old: Settings, new: Settings) -> list[Difference]:
    fields = [field for field in stamps.changes_by_part(old, new) if field != "id"]
    return [_plain_field(_NAMES.get(field, field), (old, new), field) for field in fields]
