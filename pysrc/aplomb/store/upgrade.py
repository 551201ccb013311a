"""Moving what an earlier release has stored to this format's keys, at start-up.

Rolls stay where they are. A record that has a successor already is merged with it: a tab that still
runs the earlier release may have written it again.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from aplomb.games import progress
from aplomb.model.attempts import Challenge
from aplomb.model.characters import Character
from aplomb.model.countdown import Countdown
from aplomb.model.events import Rolled, StartedAgain
from aplomb.model.fight import Fight
from aplomb.model.rolls import CountdownRoll, Roll
from aplomb.model.scenes import Bookmark, Scene, step_source
from aplomb.model.settings import TABLE_SETTINGS, Settings
from aplomb.model.setups import AttackSetup, FightSetup, FightTabState
from aplomb.model.table import TableState
from aplomb.model.task import Task
from aplomb.store import encoding, format1, format2, merging, scenes, schema
from aplomb.store.format1_totals import itemise_totals
from aplomb.store.format2 import OldBookmark, OldProgress
from aplomb.store.questions import Questions
from aplomb.store.records import Records

Move = Callable[[Records, str], Records]


def _old_keys(records: Records, kind: type) -> list[str]:
    """List the keys of earlier formats that can be moved. A damaged record is never overwritten."""
    found = []
    for key in records.keys(encoding.kind_prefix(kind)):
        old = None if key.startswith(encoding.key_prefix(kind)) else records.read(key)
        if old and (kind in (TableState, Settings) or not records.read_error(encoding.key_of(old))):
            found.append(key)
    return found


def _fields(text: str | None) -> tuple[int, dict[str, Any]]:
    """Give the format and the other fields of a record that is known to be readable."""
    fields = encoding.parse_json(text or "")
    return fields.pop("v"), fields


def _format_1_rolls(records: Records) -> list[Roll]:
    """List the rolls that a format 1 character's totals may include, newest first."""
    keys = reversed(records.keys(encoding.key_prefix(Roll)))
    found = [(records.read(key), records.text(key) or "") for key in keys]
    return [roll for roll, text in found if isinstance(roll, Roll) and encoding.version(text) == 1]


def _move_character(records: Records, key: str, old_rolls: list[Roll]) -> Records:
    character = records.read(key)
    assert isinstance(character, Character)
    if encoding.version(records.text(key) or "") == 1:
        character = itemise_totals(character, old_rolls)
    saved = records.get(Character, character.id)
    return records.with_record(merging.merge_record(saved, character, Questions({})))


def _move_scene(records: Records, key: str) -> Records:
    scene = records.read(key)
    assert isinstance(scene, Scene)
    saved = records.get(Scene, scene.id)
    if saved is None:
        return records.with_record(scene)
    spare_id = f"{scene.id}-{scene.revision}"
    for kept in scenes.merge(saved, scene, Questions({}), spare_id, by_link=False):
        records = records.with_record(kept)
    return records


def _move_settings(records: Records, key: str) -> Records:
    old, saved = records.read(key), records.single(Settings)
    assert isinstance(old, Settings)
    return records.with_record(
        merging.merge_record(saved, replace(old, id=saved.id), Questions({}))
    )


def _move_countdown(records: Records, key: str) -> Records:
    old = schema.decode(format2.OldCountdown, _fields(records.text(key))[1])
    if records.get(Countdown, old.id):
        return records
    last = records.get(CountdownRoll, old.last)
    return records.with_record(
        format2.countdown_from(old, len(last.dice) - last.dice_left if last else 0)
    )


def _move_fight(records: Records, key: str, card: str) -> Records:
    old = schema.decode(format2.OldFight, _fields(records.text(key))[1])
    if records.get(Fight, old.id):
        return records
    game, roll = old.id.partition("-")[0], records.get(Roll, card)
    is_its_card = roll and roll.attempt.challenge.game == game
    records = records.with_record(format2.fight_from(old, card if is_its_card else ""))
    attacks = [
        AttackSetup(game, each.id, each.target, each.number, each.once, each.luck, each.damage_luck)
        for each in old.fighters
    ]
    table = records.single(TableState)
    fights = (*table.fight.fights, FightSetup(game, old.numbers, old.weapon))
    return records.with_record(
        replace(table, fight=FightTabState((*table.fight.attacks, *attacks), fights))
    )


def _bookmark(scene: Scene, old: OldBookmark, order: int) -> Bookmark:
    step_ids = [step.id for step in scene.steps]
    remaining = [step_id for step_id in old.steps if step_id in step_ids]
    position = step_ids.index(remaining[0]) if remaining else len(step_ids)
    return Bookmark(scene.id, old.steps[0] if old.steps else 0, tuple(step_ids[:position]), order)


def _task(records: Records, challenge: Challenge, roll_ids: tuple[str, ...], source: str) -> Task:
    """In format 2, a roll after the end of a task started it again."""
    task = Task(source or "format-2", progress.lasting_part(challenge), source)
    for roll_id in roll_ids:
        events = task.events
        if progress.task_score(task, lambda each: records.get(Roll, each)).is_over(challenge.needs):
            events += (StartedAgain(len(events) + 1),)
        task = replace(task, events=(*events, Rolled(len(events) + 1, roll_id)))
    return task


def read_old_seat(records: Records, text: str) -> tuple[TableState, OldProgress]:
    version, fields = _fields(text)
    table, old = (format1 if version == 1 else format2).split_seat(fields)
    # Format 1 had one setup. A character who sits this game out cannot be the one it was for.
    games = {character.id: character.game for character in records.all(Character)}
    setups = [
        each
        if version > 1 or games.get(each.character) == each.game
        else replace(each, character="")
        for each in table.check.setups
    ]
    return replace(table, check=replace(table.check, setups=tuple(setups))), old


def _move_seat(records: Records, key: str) -> Records:
    seat_id = records.single(TableState).id
    if records.get(TableState, seat_id):
        return records
    table, old = read_old_seat(records, records.text(key) or "")
    for order, bookmark in enumerate(old.bookmarks, 1):
        if scene := records.get(Scene, bookmark.scene):
            records = records.with_record(_bookmark(scene, bookmark, order))
    stowed = {each.step: each.rolls for each in old.stowed if each.rolls}
    for scene in records.all(Scene):
        for step in scene.steps:
            source = step_source(scene, step)
            if source in stowed and step.challenge.needs:
                challenge = scenes.step_as_played(scene, step).challenge
                records = records.with_record(_task(records, challenge, stowed[source], source))
                if stowed[source] == old.tally:
                    table = replace(table, task=source)
    if table.challenge.needs and not table.task:
        task = _task(records, table.challenge, old.tally, "")
        records, table = records.with_record(task), replace(table, task=task.id)
    if old.as_gm:
        records = records.with_record(
            replace(records.single(Settings), set_here=tuple(TABLE_SETTINGS))
        )
    return records.with_record(replace(table, id=seat_id))


def own_seat(records: Records, text: str) -> TableState:
    """Read the seat that a tab kept for itself. What it set up for a fight was the phone's."""
    table, phone = read_old_seat(records, text)[0], records.single(TableState)
    task = phone.task if phone.challenge == table.challenge else ""
    return replace(table, id=phone.id, task=task, fight=phone.fight)


def moves(records: Records) -> list[tuple[str, Move]]:
    """List each old key, with the function that saves its successor."""
    characters = _old_keys(records, Character)
    has_format_1 = any(not key.startswith(encoding.key_prefix(Character, 2)) for key in characters)
    old_rolls = _format_1_rolls(records) if has_format_1 else []
    # A seat of format 2 is later than one of format 1, so it goes first.
    seats = sorted(_old_keys(records, TableState), reverse=True)
    card = read_old_seat(records, records.text(seats[0]) or "")[1].blow if seats else ""
    kinds: list[tuple[list[str], Move]] = [
        (characters, partial(_move_character, old_rolls=old_rolls)),
        (_old_keys(records, Scene), _move_scene),
        (_old_keys(records, Settings), _move_settings),
        (_old_keys(records, Countdown), _move_countdown),
        (seats, _move_seat),
        (_old_keys(records, Fight), partial(_move_fight, card=card)),
    ]
    return [(key, move) for keys, move in kinds for key in keys]
