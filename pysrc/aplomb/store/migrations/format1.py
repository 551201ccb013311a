"""Reading records of format 1, the earliest. Where format 2 is the same, its readers are used."""

from typing import Any

from aplomb.games.catalogue import GAMES
from aplomb.model import (
    ASSISTANT,
    SCENE_STEPS,
    Character,
    DamageRoll,
    PlainRoll,
    Roll,
    Scene,
    Settings,
    TableState,
    Time,
    assign_roll_ids,
    assign_step_ids,
    ledger,
)
from aplomb.model.immutable import replace
from aplomb.rules.limits import ADJUSTMENT, Limit
from aplomb.store import schema, stamps
from aplomb.store.migrations import format2, format3
from aplomb.store.migrations.format2 import OldBookmark, OldProgress
from aplomb.store.migrations.format3 import Json, OldLine, take_field

# Format 1 stored a roll of plain dice as an attempt of this kind.
_PLAIN_DICE_KIND = "damage"


def with_totals(
    character: Character, points: int, luck_spent: int, refilled: int, changed: int
) -> Character:
    """Give a character a ledger that holds these bare totals of CP, and of LUC since a refill."""
    lines = [OldLine(ledger.OPENING_TOTAL, changed, points=points)]
    if luck_spent:
        lines.append(OldLine(f"{refilled:013}{format3.LUCK_TOTAL}", changed, luck=luck_spent))
    return format3.with_ledger(character, lines, refilled)


def _read_character(value: Json) -> Character:
    """Read a character, and turn their totals of CP and LUC into a ledger."""
    changed = take_field(value, "changed", Time, 0)
    points = take_field(value, "points", int, 0)
    luck_spent = take_field(value, "luck_spent", int, 0)
    character = assign_roll_ids(schema.decode(Character, value), 1)
    # Format 1 stored a Defense only as a named roll.
    defences = [named.skill + named.bonus for named in character.rolls if named.defends]
    if defences and abs(defences[0]) <= ADJUSTMENT.high:
        character = replace(character, defences=(defences[0],))
    character = with_totals(character, points, luck_spent, refilled=changed, changed=changed)
    return format2.stamp_every_field(character, changed)


def _read_settings(value: Json) -> Settings:
    """Read the settings. Only those that differ from the default were chosen, and get a stamp."""
    changed = take_field(value, "changed", Time, 0)
    settings = schema.decode(Settings, value)
    chosen = stamps.changes_by_part(Settings(settings.id), settings)
    return stamps.with_times(settings, dict.fromkeys(chosen, max(1, changed)))


def read_table(value: Json) -> tuple[TableState, OldProgress]:
    """Read a table, and apart from it the progress that belongs in other records.

    Format 1 stored one setup for whoever was chosen, and the index of the scene's step in play.
    """
    setups = [{"setup": value.pop("setup"), "game": ""}] if "setup" in value else []
    step_index = Limit("A step", 0, SCENE_STEPS.most).check(take_field(value, "step", int, 0))
    table, progress = format2.read_table(value | {"setups": setups})
    if table.scene:
        # `_read_scene` numbers the steps from 1.
        remaining_step_ids = tuple(range(step_index + 1, SCENE_STEPS.most + 1))
        progress = replace(progress, bookmarks=(OldBookmark(table.scene, remaining_step_ids),))
    nobody = ASSISTANT if table.helping else ""
    owned_setups = tuple(
        pending
        if pending.game  # it is the setup of an attempt that assistants are rolling for
        else replace(pending, game=table.challenge.game, character=table.character or nobody)
        for pending in table.check.setups
    )
    check = replace(table.check, setups=owned_setups)
    return replace(table, check=check), progress


def _read_scene(value: Json) -> Scene:
    """Read a scene, whose steps were stored as bare challenges with no ids."""
    steps = value.pop("challenges", [])
    if isinstance(steps, list):
        steps = [{"challenge": challenge} for challenge in steps]
    return assign_step_ids(format2.read_scene(value | {"steps": steps}))


def _read_roll(value: Json) -> Roll | PlainRoll:
    roll = format2.read_roll(value)
    if isinstance(roll, PlainRoll):
        return roll
    attempt = roll.attempt
    challenge = attempt.challenge
    if challenge.kind == _PLAIN_DICE_KIND and not challenge.has_target and attempt.size is None:
        return DamageRoll(
            id=roll.id,
            number=roll.number,
            at=roll.at,
            game=challenge.game,
            dice=roll.dice,
            bonus=attempt.adjustment,
            character=roll.character,
            character_name=roll.character_name,
            stamps=roll.stamps,
        )
    if challenge.game not in GAMES:
        return roll
    # Whoever rolled first in an opposed attempt, with no target, was stored as its instigator.
    kind_without_target = GAMES[challenge.game].kind(challenge.kind).kind_without_target
    if kind_without_target is None or challenge.has_target:
        return roll
    challenge = replace(challenge, kind=kind_without_target)
    attempt = replace(attempt, challenge=challenge)
    return replace(roll, attempt=attempt)


def decode(kind: type, value: Json) -> Any:
    """Turn the JSON of a format 1 record into a `kind`, or refuse with the reason."""
    if kind is TableState:
        table, _ = read_table(value)
        return table
    readers = {
        Character: _read_character,
        Settings: _read_settings,
        Scene: _read_scene,
        Roll: _read_roll,
    }
    return readers[kind](value) if kind in readers else schema.decode(kind, value)
