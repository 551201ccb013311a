"""Reading format 1. Its rolls are read where they lie; the rest moves to new keys at start-up."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from aplomb.games.catalogue import GAMES
from aplomb.model import Character, Line, PlainRoll, Roll, Scene, Seat, Settings, ledger
from aplomb.model.fields import SCENE, Stamp, moment_of, new_id
from aplomb.model.seat import Bookmark
from aplomb.model.stamps import numbered, parts
from aplomb.rules.limits import ADJUSTMENT, Limit
from aplomb.store import schema

# The line for the CP that a character had in format 1, beyond the claims in their log.
OPENING = new_id(0, "opening")
_PLAIN = "damage"


def _character(value: dict[str, Any]) -> Character:
    sums = {"points": value.pop("points", 0), "luck": value.pop("luck_spent", 0)}
    who, had = schema.decode(Character, value), schema.decode(Line, {"id": OPENING, **sums})
    guards = tuple(each.skill + each.bonus for each in who.rolls if each.defends)[:1]
    who = replace(who, defences=guards) if guards and abs(guards[0]) <= ADJUSTMENT.high else who
    opening = Line(OPENING, who.changed, points=had.points)
    spent = [Line(new_id(who.changed, "spent"), who.changed, luck=had.luck)] if had.luck else []
    return ledger.entered(replace(numbered(who, 1), refilled=who.changed), [opening, *spent])


def _settings(value: dict[str, Any]) -> Settings:
    """Only what differs from the default was ever chosen."""
    settings = schema.decode(Settings, value)
    default = parts(Settings(settings.id))
    chosen = sorted(part for part, held in parts(settings).items() if held != default[part])
    stamps = tuple(Stamp(part, max(1, settings.changed)) for part in chosen)
    return replace(settings, changed=0, stamps=stamps)


def _seat(value: dict[str, Any]) -> Seat:
    setups = [{"setup": value.pop("setup"), "game": ""}] if "setup" in value else []
    step = schema.decode(int, value.pop("step", 0))
    seat = schema.decode(Seat, value | {"setups": setups})
    if seat.scene:
        steps = tuple(range(Limit("A step", 0, SCENE.most).check(step) + 1, SCENE.most + 1))
        seat = replace(seat, bookmarks=(Bookmark(seat.scene, steps),))
    game, who = seat.challenge.game, seat.character
    return replace(seat, setups=tuple(replace(s, game=game, character=who) for s in seat.setups))


def _scene(value: dict[str, Any]) -> Scene:
    challenges = value.pop("challenges", [])
    steps = (
        [{"challenge": each} for each in challenges] if isinstance(challenges, list) else challenges
    )
    return numbered(schema.decode(Scene, value | {"steps": steps}), 1)


def _roll(value: dict[str, Any]) -> Roll | PlainRoll:
    roll = schema.decode(Roll, value)
    attempt, challenge = roll.attempt, roll.attempt.challenge
    if (challenge.kind, challenge.aimed, attempt.size) == (_PLAIN, False, None):
        thrown = (challenge.game, roll.dice, attempt.adjustment)
        owner = (roll.character, roll.who, roll.changed)
        return PlainRoll(roll.id, roll.number, roll.at, *thrown, *owner)
    if challenge.game not in GAMES:
        return roll
    # Whoever rolled first in an opposed attempt was stored as its instigator.
    first = GAMES[challenge.game].kind(challenge.kind).unaimed
    if first is None or challenge.aimed:
        return roll
    return replace(roll, attempt=replace(attempt, challenge=replace(challenge, kind=first)))


def decode(kind: type, value: dict[str, Any]) -> Any:
    readers = {Character: _character, Settings: _settings, Seat: _seat, Scene: _scene, Roll: _roll}
    return readers[kind](value) if kind in readers else schema.decode(kind, value)


def itemised(who: Character, rolls: Iterable[Roll]) -> Character:
    """Move into lines of their own what these rolls, newest first, put in the two totals."""
    points, luck, refilled = who.points, who.luck_spent, who.refilled
    lines, counting = [], True
    for roll in (roll for roll in rolls if roll.character == who.id):
        used = roll.attempt.luck
        counting = counting and used <= luck
        if used and counting:
            luck, refilled = luck - used, min(refilled, moment_of(roll.id))
        elif used:
            refilled = max(refilled, moment_of(roll.id) + 1)
        if roll.claimed or (used and counting):
            lines.append(Line(roll.id, roll.changed, points=roll.claimed, luck=used))
            points -= roll.claimed
    lines.append(Line(OPENING, who.changed, points=points))
    lines += [Line(new_id(refilled, "spent"), who.changed, luck=luck)] if luck else []
    return ledger.entered(replace(who, ledger=(), refilled=refilled), lines)
