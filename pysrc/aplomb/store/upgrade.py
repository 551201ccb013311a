"""Moving what an earlier release has stored to this format's keys, at start-up.

Rolls stay where they are. A record that has a successor already is merged with it: a tab that still
runs the earlier release may have written it again.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from aplomb.games import progress
from aplomb.model import Bookmark, Challenge, Character, PlainRoll, Roll, Scene, Seat, Settings
from aplomb.model.countdown import Countdown
from aplomb.model.events import Rolled, StartedAgain
from aplomb.model.fight import Fight
from aplomb.model.scenes import step_source
from aplomb.model.seat import TABLE_SETTINGS, AttackSetup, FightSetup
from aplomb.model.task import Task
from aplomb.store import format1, format2, merging, records, scenes, schema
from aplomb.store.format2 import OldBookmark, OldProgress
from aplomb.store.questions import Questions
from aplomb.store.shelf import Shelf

Move = Callable[[Shelf, str], Shelf]


def _old_keys(shelf: Shelf, kind: type) -> list[str]:
    """List the keys of earlier formats that can be moved. A damaged record is never overwritten."""
    found = []
    for key in shelf.keys(records.family(kind)):
        old = None if key.startswith(records.prefix(kind)) else shelf.read(key)
        if old and (kind in (Seat, Settings) or not shelf.fault(records.key_of(old))):
            found.append(key)
    return found


def _fields(text: str | None) -> tuple[int, dict[str, Any]]:
    """Give the format and the other fields of a record that is known to be readable."""
    fields = records.parse_json(text or "")
    return fields.pop("v"), fields


def _format_1_rolls(shelf: Shelf) -> list[Roll]:
    """List the rolls that a format 1 character's totals may include, newest first."""
    keys = reversed(shelf.keys(records.prefix(Roll)))
    found = [(shelf.read(key), shelf.text(key) or "") for key in keys]
    return [roll for roll, text in found if isinstance(roll, Roll) and records.version(text) == 1]


def _move_character(shelf: Shelf, key: str, old_rolls: list[Roll]) -> Shelf:
    character = shelf.read(key)
    assert isinstance(character, Character)
    if records.version(shelf.text(key) or "") == 1:
        character = format1.itemised(character, old_rolls)
    saved = shelf.get(Character, character.id)
    return shelf.put(merging.merge_record(saved, character, Questions({})))


def _move_scene(shelf: Shelf, key: str) -> Shelf:
    scene = shelf.read(key)
    assert isinstance(scene, Scene)
    saved = shelf.get(Scene, scene.id)
    if saved is None:
        return shelf.put(scene)
    spare_id = f"{scene.id}-{scene.revision}"
    for kept in scenes.merge(saved, scene, Questions({}), spare_id, by_link=False):
        shelf = shelf.put(kept)
    return shelf


def _move_settings(shelf: Shelf, key: str) -> Shelf:
    old, saved = shelf.read(key), shelf.own(Settings)
    assert isinstance(old, Settings)
    return shelf.put(merging.merge_record(saved, replace(old, id=saved.id), Questions({})))


def _move_countdown(shelf: Shelf, key: str) -> Shelf:
    old = schema.decode(format2.OldCountdown, _fields(shelf.text(key))[1])
    if shelf.get(Countdown, old.id):
        return shelf
    last = shelf.get(PlainRoll, old.last)
    return shelf.put(format2.countdown_from(old, len(last.dice) - last.staying if last else 0))


def _move_fight(shelf: Shelf, key: str, card: str) -> Shelf:
    old = schema.decode(format2.OldFight, _fields(shelf.text(key))[1])
    if shelf.get(Fight, old.id):
        return shelf
    game, roll = old.id.partition("-")[0], shelf.get(Roll, card)
    is_its_card = roll and roll.attempt.challenge.game == game
    shelf = shelf.put(format2.fight_from(old, card if is_its_card else ""))
    attacks = [
        AttackSetup(game, each.id, each.target, each.number, each.once, each.luck, each.damage_luck)
        for each in old.fighters
    ]
    seat = shelf.own(Seat)
    fights = (*seat.fights, FightSetup(game, old.numbers, old.weapon))
    return shelf.put(replace(seat, attacks=(*seat.attacks, *attacks), fights=fights))


def _bookmark(scene: Scene, old: OldBookmark, order: int) -> Bookmark:
    step_ids = [step.id for step in scene.steps]
    remaining = [step_id for step_id in old.steps if step_id in step_ids]
    position = step_ids.index(remaining[0]) if remaining else len(step_ids)
    return Bookmark(scene.id, old.steps[0] if old.steps else 0, tuple(step_ids[:position]), order)


def _task(shelf: Shelf, challenge: Challenge, roll_ids: tuple[str, ...], source: str) -> Task:
    """In format 2, a roll after the end of a task started it again."""
    task = Task(source or "format-2", progress.lasting_part(challenge), source)
    for roll_id in roll_ids:
        events = task.events
        if progress.task_score(task, lambda each: shelf.get(Roll, each)).is_over(challenge.needs):
            events += (StartedAgain(len(events) + 1),)
        task = replace(task, events=(*events, Rolled(len(events) + 1, roll_id)))
    return task


def read_old_seat(shelf: Shelf, text: str) -> tuple[Seat, OldProgress]:
    version, fields = _fields(text)
    seat, old = (format1 if version == 1 else format2).split_seat(fields)
    # Format 1 had one setup. A character who sits this game out cannot be the one it was for.
    games = {character.id: character.game for character in shelf.all(Character)}
    setups = [
        each
        if version > 1 or games.get(each.character) == each.game
        else replace(each, character="")
        for each in seat.setups
    ]
    return replace(seat, setups=tuple(setups)), old


def _move_seat(shelf: Shelf, key: str) -> Shelf:
    seat_id = shelf.own(Seat).id
    if shelf.get(Seat, seat_id):
        return shelf
    seat, old = read_old_seat(shelf, shelf.text(key) or "")
    for order, bookmark in enumerate(old.bookmarks, 1):
        if scene := shelf.get(Scene, bookmark.scene):
            shelf = shelf.put(_bookmark(scene, bookmark, order))
    stowed = {each.step: each.rolls for each in old.stowed if each.rolls}
    for scene in shelf.all(Scene):
        for step in scene.steps:
            source = step_source(scene, step)
            if source in stowed and step.challenge.needs:
                challenge = scenes.as_played(scene, step).challenge
                shelf = shelf.put(_task(shelf, challenge, stowed[source], source))
                if stowed[source] == old.tally:
                    seat = replace(seat, task=source)
    if seat.challenge.needs and not seat.task:
        task = _task(shelf, seat.challenge, old.tally, "")
        shelf, seat = shelf.put(task), replace(seat, task=task.id)
    if old.as_gm:
        shelf = shelf.put(replace(shelf.own(Settings), set_here=tuple(TABLE_SETTINGS)))
    return shelf.put(replace(seat, id=seat_id))


def own_seat(shelf: Shelf, text: str) -> Seat:
    """Read the seat that a tab kept for itself. What it set up for a fight was the phone's."""
    seat, phone = read_old_seat(shelf, text)[0], shelf.own(Seat)
    task = phone.task if phone.challenge == seat.challenge else ""
    return replace(seat, id=phone.id, task=task, attacks=phone.attacks, fights=phone.fights)


def moves(shelf: Shelf) -> list[tuple[str, Move]]:
    """List each old key, with the function that saves its successor."""
    characters = _old_keys(shelf, Character)
    has_format_1 = any(not key.startswith(records.prefix(Character, 2)) for key in characters)
    old_rolls = _format_1_rolls(shelf) if has_format_1 else []
    # A seat of format 2 is later than one of format 1, so it goes first.
    seats = sorted(_old_keys(shelf, Seat), reverse=True)
    card = read_old_seat(shelf, shelf.text(seats[0]) or "")[1].blow if seats else ""
    kinds: list[tuple[list[str], Move]] = [
        (characters, partial(_move_character, old_rolls=old_rolls)),
        (_old_keys(shelf, Scene), _move_scene),
        (_old_keys(shelf, Settings), _move_settings),
        (_old_keys(shelf, Countdown), _move_countdown),
        (seats, _move_seat),
        (_old_keys(shelf, Fight), partial(_move_fight, card=card)),
    ]
    return [(key, move) for keys, move in kinds for key in keys]
