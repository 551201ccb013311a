"""Reading records of format 1."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from aplomb.games.catalogue import GAMES
from aplomb.model import Character, Line, PlainRoll, Roll, Scene, Seat, Settings, ledger
from aplomb.model.characters import number_rolls
from aplomb.model.fields import SCENE, Moment, moment_of
from aplomb.model.scenes import number_steps
from aplomb.rules.limits import ADJUSTMENT, Limit
from aplomb.store import format2, rolls, schema, stamps
from aplomb.store.format2 import Json, OldBookmark, OldProgress, take

# Plain dice were stored as an attempt of this kind.
_PLAIN = "damage"


def _luck_total(refilled: int, changed: int, dice: int) -> list[Line]:
    if not dice:
        return []
    return [Line(f"{refilled:013}{ledger.LUCK_TOTAL}", changed, luck=dice)]


def _character(value: Json) -> Character:
    changed = take(value, "changed", Moment, 0)
    points, luck = take(value, "points", int, 0), take(value, "luck_spent", int, 0)
    character = number_rolls(schema.decode(Character, value), 1)
    # A Defense was a named roll.
    defences = [named.skill + named.bonus for named in character.rolls if named.defends]
    if defences and abs(defences[0]) <= ADJUSTMENT.high:
        character = replace(character, defences=(defences[0],))
    lines = [
        Line(ledger.OPENING_TOTAL, changed, points=points),
        *_luck_total(changed, changed, luck),
    ]
    checked = schema.decode(tuple[Line, ...], schema.encode(tuple(lines)))
    character = ledger.merge_lines(replace(character, refilled=changed), checked)
    return format2.dated(character, changed)


def _settings(value: Json) -> Settings:
    """Only what differs from the default was ever chosen, so only that is stamped."""
    changed = take(value, "changed", Moment, 0)
    settings = schema.decode(Settings, value)
    chosen = stamps.changes_by_part(Settings(settings.id), settings)
    return stamps.with_times(settings, dict.fromkeys(chosen, max(1, changed)))


def split_seat(value: Json) -> tuple[Seat, OldProgress]:
    """A seat had one setup, whoever was chosen, and the index of its scene's step."""
    setups = [{"setup": value.pop("setup"), "game": ""}] if "setup" in value else []
    step = Limit("A step", 0, SCENE.most).check(take(value, "step", int, 0))
    seat, progress = format2.split_seat(value | {"setups": setups})
    if seat.scene:
        bookmark = OldBookmark(seat.scene, tuple(range(step + 1, SCENE.most + 1)))
        progress = replace(progress, bookmarks=(bookmark,))
    game, character = seat.challenge.game, seat.character
    owned = tuple(replace(each, game=game, character=character) for each in seat.setups)
    return replace(seat, setups=owned), progress


def _scene(value: Json) -> Scene:
    steps = value.pop("challenges", [])
    if isinstance(steps, list):
        steps = [{"challenge": each} for each in steps]
    return number_steps(format2.read_scene(value | {"steps": steps}))


def _roll(value: Json) -> Roll | PlainRoll:
    roll = format2.read_roll(value)
    if isinstance(roll, PlainRoll):
        return roll
    attempt, challenge = roll.attempt, roll.attempt.challenge
    if challenge.kind == _PLAIN and not challenge.aimed and attempt.size is None:
        return PlainRoll(
            roll.id,
            roll.number,
            roll.at,
            game=challenge.game,
            dice=roll.dice,
            bonus=attempt.adjustment,
            character=roll.character,
            who=roll.who,
            stamps=roll.stamps,
        )
    if challenge.game not in GAMES:
        return roll
    # Whoever rolled first in an opposed attempt was stored as its instigator.
    first = GAMES[challenge.game].kind(challenge.kind).unaimed
    if first is None or challenge.aimed:
        return roll
    return replace(roll, attempt=replace(attempt, challenge=replace(challenge, kind=first)))


def decode(kind: type, value: Json) -> Any:
    if kind is Seat:
        return split_seat(value)[0]
    readers = {Character: _character, Settings: _settings, Scene: _scene, Roll: _roll}
    return readers[kind](value) if kind in readers else schema.decode(kind, value)


def itemised(character: Character, newest_first: Iterable[Roll]) -> Character:
    """Move into lines of their own what these rolls put in a character's two totals."""
    points, luck, refilled = character.points, character.luck_spent, character.refilled
    changed = stamps.times_of(character).get(stamps.EVERY_FIELD, 0)
    lines = []
    since_refill = True
    for roll in newest_first:
        if roll.character != character.id:
            continue
        line = rolls.line_for(roll, character.id)
        since_refill = since_refill and line.luck <= luck
        if line.luck and since_refill:
            luck -= line.luck
            refilled = min(refilled, moment_of(roll.id))
        elif line.luck:
            refilled = max(refilled, moment_of(roll.id) + 1)
        if roll.claimed or (line.luck and since_refill):
            lines.append(line)
            points -= line.counted_points
    lines += [Line(ledger.OPENING_TOTAL, changed, points=points)]
    lines += _luck_total(refilled, changed, luck)
    return ledger.merge_lines(replace(character, ledger=(), refilled=refilled), lines)
