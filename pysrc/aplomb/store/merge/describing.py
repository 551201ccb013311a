"""Putting into words how two versions of a character, a fight or the settings differ."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from aplomb.games.catalogue import GAMES
from aplomb.model import (
    TABLE_SETTINGS,
    Character,
    DamageFormula,
    LedgerLine,
    NamedRoll,
    Resistance,
    Stat,
    ledger,
    number,
    plural,
    quoted,
    signed,
)
from aplomb.model.fight import Fight, TurnStarted
from aplomb.store import log, schema, stamps
from aplomb.store.changes import Path
from aplomb.store.merge import named_rolls
from aplomb.store.totals import HEALTH_SET, LUCK_SET, POINTS_SET, Total, totals_of

NONE = "none"
PRESENT = "present"
NO_FIGHT = "no fight"
_FOES_NAMED = 3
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
    "prose": "pasted text",
    "own_notes": "notes",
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


def _title_with_rank(character: Character, named: NamedRoll) -> str:
    """Name a skill with its rank or score, as in "“Sneak” (Master)". A weapon has only its name."""
    if named.is_weapon or named.printed_dice is not None:
        return quoted(named.title)
    ranks = GAMES[character.game].skill_field.names or {}
    return f"{quoted(named.title)} ({ranks.get(named.skill, named.skill)})"


def _describe_named_roll(old: Character, new: Character, path: Path) -> Difference:
    """Describe a named roll that only one version has, or else one of its fields."""
    old_roll, new_roll = _find_named_roll(old, path[1]), _find_named_roll(new, path[1])
    if old_roll is None:
        assert new_roll
        return Difference(_title_with_rank(new, new_roll), NONE, PRESENT)
    if new_roll is None:
        return Difference(_title_with_rank(old, old_roll), PRESENT, NONE)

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
        defences = game.combat.fighters.defences if game.has_fights else ()
        title = defences[index].title if index < len(defences) else "defence"
        return Difference(title, _format_defence(old, index), _format_defence(new, index))
    if name in ("armour", "initiative", "max_health") and game.has_fights:  # as in the editor
        asked = next(
            each for field, each, _ in game.combat.fighters.other_numbers(new) if field == name
        )
        title = "full health" if name == "max_health" else asked.title
        return Difference(
            title, *(number(getattr(each, name) or asked.default) for each in (old, new))
        )
    if name in schema.stored_fields(Resistance):
        return _describe_field(_field_title(name), old.resistance, new.resistance, name)
    return _describe_field(_field_title(name), old, new, name)


def _has_lost_a_claim(old: Character, new: Character) -> bool:
    """Say whether any roll whose CP were claimed brings fewer CP in the new version."""
    claims = {line.id: line.counted_points for line in old.ledger if not line.by_hand}
    return any(line.counted_points < claims[line.id] for line in new.ledger if line.id in claims)


def _describe_points(line: LedgerLine) -> str:
    if not line.is_given:
        return f"{signed(-line.points)}, taken back"
    if line.id.endswith(ledger.AWARD):
        why = "for the evening"
    elif line.id.startswith(ledger.PURCHASE):
        why = "spent"
    elif line.id.startswith(ledger.EDITED_POINTS):
        why = "by hand"
    elif line.id == ledger.OPENING_TOTAL:
        why = "a total from an earlier version"
    else:
        why = "claimed for real dice" if line.by_hand else "claimed"
    return f"{signed(line.points)}, {why}"


def describe_line(total: Total, line: LedgerLine) -> str:
    """Say when a ledger line changed a total, and how, as in "25 Dec, 19:04: hurt 4"."""
    what = "an entry taken back"
    if total.is_reset(line):
        what = "wholly healed" if line.drops_wounds else "refilled"
    elif (figure := total.figure(line)) is not None:
        what = f"{'agreed on' if line.is_answer else 'set to'} {total.describe(figure)}"
    elif total.field == HEALTH_SET and line.health:
        what = line.health.WORDS.format(number(line.health.amount))
    elif total.field == POINTS_SET and line.points:
        what = _describe_points(line)
    elif total.field == LUCK_SET and line.luck:
        what = (
            f"{plural(abs(line.luck), 'die', 'dice')} {'spent' if line.luck > 0 else 'given back'}"
        )
    at = ledger.last_time(line)
    if at < stamps.EARLIEST_TIME:
        return f"No date: {what}"
    return f"{log.format_time(at, '%d %b, %H:%M').lstrip('0')}: {what}"


def character_differences(old: Character, new: Character) -> list[Difference]:
    """List what differs between two versions of a character, including CP, LUC and health."""
    old, new = named_rolls.with_shared_ids(old, new)
    paths = [changes[0].path for changes in stamps.changes_by_part(old, new).values()]
    differences = [describe_character_field(old, new, path) for path in paths]
    for old_total, total in zip(totals_of(old), totals_of(new), strict=True):
        if not any(map(total.is_touched_by, (*old.ledger, *new.ledger))):
            continue  # a new maximum or a larger pool is listed already
        words = (old_total.describe(old_total.value(old)), total.describe(total.value(new)))
        old_words, new_words = (each.removesuffix(f" {total.name}") for each in words)
        why = ""
        if total.field == POINTS_SET and _has_lost_a_claim(old, new):
            why = " (a roll was fixed, deleted or unclaimed)"
        differences.append(Difference(total.name, old_words, new_words, why))
    old_words, new_words = (
        ", ".join(sorted(each.persistent_conditions().elements())) or NONE for each in (old, new)
    )
    differences.append(Difference("Persistent conditions", old_words, new_words))
    return [each for each in dict.fromkeys(differences) if each.old != each.new]


def field_differences(old: Any, new: Any) -> list[Difference]:
    """List what differs between two versions of a record whose fields are plain values."""
    names = [name for name in stamps.changes_by_part(old, new) if name != "id"]
    return [_describe_field(_field_title(name), old, new, name) for name in names]


def foes_in(fight: Fight, records: Iterable[object]) -> list[Character]:
    """Pick out, from one phone's records, the foes who are in its fight."""
    characters = (each for each in records if type(each) is Character and each.game == fight.game)
    return [each for each in characters if each.foe and not each.out_of_fight]


def describe_fight(fight: Fight, records: Iterable[object]) -> str:
    """Describe a fight by its foes and its turn, as in "Orc A, Orc B and Ogre, turn 2"."""
    names = [foe.title for foe in foes_in(fight, records)]
    if len(names) > _FOES_NAMED + 1:
        names[_FOES_NAMED:] = [f"{len(names) - _FOES_NAMED} more"]
    foes = " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
    turns = [event.turn for event in fight.events if isinstance(event, TurnStarted)]
    turn = f"{GAMES[fight.game].combat.order.turn_name.lower()} {turns[-1]}" if turns else ""
    return ", ".join(filter(None, (foes, turn))) or NO_FIGHT
