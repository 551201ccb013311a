"""Putting the difference between two versions of a character, or of the settings, into words."""

from typing import Any, NamedTuple

from aplomb.games.catalogue import GAMES
from aplomb.model.attempts import DamageFormula
from aplomb.model.characters import Character, NamedRoll, Stat
from aplomb.model.settings import TABLE_SETTINGS, Settings
from aplomb.model.words import number, quoted, signed
from aplomb.store import schema, stamps
from aplomb.store.changes import Path

NONE = "none"
PRESENT = "present"
# These are times that only the ledger needs, and what they change is shown in their place.
UNSHOWN_FIELDS = (("refilled",), ("healed",))
# What a field is called on the screen, wherever that is not its stored name.
_FIELD_TITLES = {
    **TABLE_SETTINGS,
    "awake": "keep awake",
    "counts_health": "counting health",
    "out": "out of the fight",
    "foe": "a foe",
    "cap": "largest pool",
    "alias": "name",
    "printed": "printed dice",
    "stat": "rolled with",
    "defends": "a Defense",
    "aim": "aimed at",
    "harm": "damage type",
    "uses_skill": "skill",
    "last_stat": "last rolled with",
    "max_health": "full health",
    "natural_soak": "natural SOAK",
    "vuln": "VULN",
    "immune": "IMMUNE",
    "mindless": "immune to mental attacks",
    "actions": "ACTIONS",
}


class Difference(NamedTuple):
    """One field, and its value in each version, all as they are shown on the screen."""

    name: str
    old: str
    new: str
    why: str = ""  # an explanation, if the change would be puzzling without one


def _format_value(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if value is None or value == "":
        return NONE
    if isinstance(value, DamageFormula):
        return str(value)
    return quoted(value) if isinstance(value, str) else number(value)


def _field_title(stored_name: str) -> str:
    return _FIELD_TITLES.get(stored_name, stored_name)


def _describe_field(title: str, old: Any, new: Any, stored_name: str) -> Difference:
    """Describe one field of two versions of anything, under this title."""
    attribute = schema.stored_fields(old.__class__)[stored_name].name
    old_value, new_value = getattr(old, attribute), getattr(new, attribute)
    return Difference(title, _format_value(old_value), _format_value(new_value))


def _find_named_roll(character: Character, roll_id: str) -> NamedRoll | None:
    return next((named for named in character.rolls if str(named.id) == roll_id), None)


def _describe_named_roll(old: Character, new: Character, path: Path) -> Difference:
    """Describe a named roll that only one version has, or else one of its fields."""
    old_roll, new_roll = _find_named_roll(old, path[1]), _find_named_roll(new, path[1])
    if old_roll is None:
        assert new_roll
        return Difference(quoted(new_roll.title), NONE, PRESENT)
    if new_roll is None:
        return Difference(quoted(old_roll.title), PRESENT, NONE)

    name = path[2]
    if name not in ("skill", "bonus"):
        return _describe_field(f"{old_roll.title} {_field_title(name)}", old_roll, new_roll, name)
    # Each game has its own title for these two fields, and may have a word for each value.
    game = GAMES[old.game]
    field = game.skill_field if name == "skill" else game.bonus_field
    words = field.names or {}
    old_value, new_value = getattr(old_roll, name), getattr(new_roll, name)
    return Difference(
        f"{old_roll.title} {field.title.lower()}",
        words.get(old_value, number(old_value)),
        words.get(new_value, number(new_value)),
    )


def _describe_stat(old: Stat, new: Stat, stored_name: str) -> Difference:
    if stored_name == "modifier":
        return Difference(f"{old.title} modifier", signed(old.modifier), signed(new.modifier))
    title = old.title if stored_name == "value" else f"{old.title} {_FIELD_TITLES[stored_name]}"
    return _describe_field(title, old, new, stored_name)


def _format_defence(character: Character, index: int) -> str:
    return number(character.defences[index] if index < len(character.defences) else 0)


def describe_character_field(old: Character, new: Character, path: Path) -> Difference:
    """Describe how the field at `path` differs between two versions of a character."""
    game = GAMES[old.game]
    name = path[0]
    if name == "rolls":
        return _describe_named_roll(old, new, path)
    if name == "stats":
        return _describe_stat(old.stat(path[1]), new.stat(path[1]), path[2])
    if name == "defences":
        index = int(path[1])
        defences = game.combat.defences if game.has_fights else ()
        title = defences[index].title if index < len(defences) else "defence"
        return Difference(title, _format_defence(old, index), _format_defence(new, index))
    if name in ("armour", "initiative") and game.has_fights:
        return _describe_field(getattr(game.combat, name).title, old, new, name)
    return _describe_field(_field_title(name), old, new, name)


def _has_lost_a_claim(old: Character, new: Character) -> bool:
    """Say whether any roll whose CP were claimed brings fewer CP in the new version."""
    claims = {line.id: line.counted_points for line in old.ledger if line.claim_changed}
    return any(line.counted_points < claims[line.id] for line in new.ledger if line.id in claims)


def character_differences(old: Character, new: Character) -> list[Difference]:
    """List what differs between two versions of a character, including CP, LUC and health."""
    paths = [changes[0].path for changes in stamps.changes_by_part(old, new).values()]
    differences = [
        describe_character_field(old, new, path) for path in paths if path not in UNSHOWN_FIELDS
    ]
    why = " (a roll was fixed, deleted or unclaimed)" if _has_lost_a_claim(old, new) else ""
    differences.append(Difference("CP", number(old.points), number(new.points), why))
    differences.append(Difference("LUC spent", str(old.luck_spent), str(new.luck_spent)))
    if any(line.health for line in (*old.ledger, *new.ledger)):
        rules = GAMES[old.game].combat.health
        old_health, new_health = (rules.describe(rules.health_of(each)) for each in (old, new))
        differences.append(Difference(rules.name, old_health or "unhurt", new_health or "unhurt"))
    return [each for each in dict.fromkeys(differences) if each.old != each.new]


def settings_differences(old: Settings, new: Settings) -> list[Difference]:
    names = [name for name in stamps.changes_by_part(old, new) if name != "id"]
    return [_describe_field(_field_title(name), old, new, name) for name in names]
