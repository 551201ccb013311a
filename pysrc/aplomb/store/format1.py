"""Reading records of format 1."""

from dataclasses import replace
from typing import Any

from aplomb.games.catalogue import GAMES
from aplomb.model import ledger
from aplomb.model.characters import Character, LedgerLine, assign_roll_ids
from aplomb.model.fields import SCENE_STEPS, Time
from aplomb.model.rolls import DamageRoll, PlainRoll, Roll
from aplomb.model.scenes import Scene, assign_step_ids
from aplomb.model.settings import Settings
from aplomb.model.table import TableState
from aplomb.rules.limits import ADJUSTMENT, Limit
from aplomb.store import format2, schema, stamps
from aplomb.store.format2 import Json, OldBookmark, OldProgress, take_field

# Plain dice were stored as an attempt of this kind.
_PLAIN = "damage"


def luck_total(refilled: int, changed: int, dice: int) -> list[LedgerLine]:
    if not dice:
        return []
    return [LedgerLine(f"{refilled:013}{ledger.LUCK_TOTAL}", changed, luck=dice)]


def _character(value: Json) -> Character:
    changed = take_field(value, "changed", Time, 0)
    points, luck = take_field(value, "points", int, 0), take_field(value, "luck_spent", int, 0)
    character = assign_roll_ids(schema.decode(Character, value), 1)
    # A Defense was a named roll.
    defences = [named.skill + named.bonus for named in character.rolls if named.defends]
    if defences and abs(defences[0]) <= ADJUSTMENT.high:
        character = replace(character, defences=(defences[0],))
    lines = [
        LedgerLine(ledger.OPENING_TOTAL, changed, points=points),
        *luck_total(changed, changed, luck),
    ]
    checked = schema.decode(tuple[LedgerLine, ...], schema.encode(tuple(lines)))
    character = ledger.merge_lines(replace(character, refilled=changed), checked)
    return format2.with_date(character, changed)


def _settings(value: Json) -> Settings:
    """Only what differs from the default was ever chosen, so only that is stamped."""
    changed = take_field(value, "changed", Time, 0)
    settings = schema.decode(Settings, value)
    chosen = stamps.changes_by_part(Settings(settings.id), settings)
    return stamps.with_times(settings, dict.fromkeys(chosen, max(1, changed)))


def split_seat(value: Json) -> tuple[TableState, OldProgress]:
    """A seat had one setup, whoever was chosen, and the index of its scene's step."""
    setups = [{"setup": value.pop("setup"), "game": ""}] if "setup" in value else []
    step = Limit("A step", 0, SCENE_STEPS.most).check(take_field(value, "step", int, 0))
    table, progress = format2.split_seat(value | {"setups": setups})
    if table.scene:
        bookmark = OldBookmark(table.scene, tuple(range(step + 1, SCENE_STEPS.most + 1)))
        progress = replace(progress, bookmarks=(bookmark,))
    game, character = table.challenge.game, table.character
    owned = tuple(replace(each, game=game, character=character) for each in table.check.setups)
    return replace(table, check=replace(table.check, setups=owned)), progress


def _scene(value: Json) -> Scene:
    steps = value.pop("challenges", [])
    if isinstance(steps, list):
        steps = [{"challenge": each} for each in steps]
    return assign_step_ids(format2.read_scene(value | {"steps": steps}))


def _roll(value: Json) -> Roll | PlainRoll:
    roll = format2.read_roll(value)
    if isinstance(roll, PlainRoll):
        return roll
    attempt, challenge = roll.attempt, roll.attempt.challenge
    if challenge.kind == _PLAIN and not challenge.has_target and attempt.size is None:
        return DamageRoll(
            roll.id,
            roll.number,
            roll.at,
            game=challenge.game,
            dice=roll.dice,
            bonus=attempt.adjustment,
            character=roll.character,
            character_name=roll.character_name,
            stamps=roll.stamps,
        )
    if challenge.game not in GAMES:
        return roll
    # Whoever rolled first in an opposed attempt was stored as its instigator.
    first = GAMES[challenge.game].kind(challenge.kind).kind_without_target
    if first is None or challenge.has_target:
        return roll
    return replace(roll, attempt=replace(attempt, challenge=replace(challenge, kind=first)))


def decode(kind: type, value: Json) -> Any:
    if kind is TableState:
        return split_seat(value)[0]
    readers = {Character: _character, Settings: _settings, Scene: _scene, Roll: _roll}
    return readers[kind](value) if kind in readers else schema.decode(kind, value)
