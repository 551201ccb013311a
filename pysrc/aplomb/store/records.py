"""A saved thing as text: its key, its format version, and the checks that it passes to be read."""

import json
import re
from dataclasses import replace
from functools import lru_cache
from typing import Any

from aplomb.games.catalogue import check_challenge, game_named
from aplomb.games.game import Field
from aplomb.model import Attempt, Challenge, Character, PlainRoll, Roll, Scene, Seat, Settings
from aplomb.model.seat import THEMES
from aplomb.model.words import quoted
from aplomb.rules import AplombError
from aplomb.store import schema

VERSION = 1
# Deeper than any record or backup, and far short of what would overflow a browser's stack.
_DEEPEST = 12
_PLAIN = "damage"

Record = Roll | PlainRoll | Character | Scene | Settings | Seat
KINDS: dict[str, type[Record]] = {
    kind.__name__.lower(): kind for kind in (Roll, Character, Scene, Settings, Seat)
}


class NewerError(AplombError):
    """Something made by a later version of Aplomb."""


def prefix(kind: type) -> str:
    """Plain dice are in the log with the other rolls."""
    return f"{(Roll if kind is PlainRoll else kind).__name__.lower()}:"


def key_of(record: Record) -> str:
    return prefix(type(record)) + record.id


def to_json(record: Record) -> dict[str, Any]:
    stored = _as_stored(record) if isinstance(record, PlainRoll) else record
    return {"v": VERSION, **schema.encode(stored)}


def _as_stored(plain: PlainRoll) -> Roll:
    """Format 1 writes plain dice in the shape of an attempt."""
    attempt = Attempt(Challenge(plain.game, _PLAIN), adjustment=plain.bonus)
    roll = Roll(plain.id, plain.number, plain.at, attempt, plain.dice, changed=plain.changed)
    return replace(roll, character=plain.character, who=plain.who)


def _as_read(roll: Roll) -> Roll | PlainRoll:
    attempt = roll.attempt
    if (attempt.challenge.kind, attempt.challenge.aimed, attempt.size) != (_PLAIN, False, None):
        return roll
    thrown = (attempt.challenge.game, roll.dice, attempt.adjustment)
    return PlainRoll(roll.id, roll.number, roll.at, *thrown, roll.character, roll.who, roll.changed)


def write(record: Record) -> str:
    return json.dumps(to_json(record), ensure_ascii=False, separators=(",", ":"))


def _whole_if_it_can_be(text: str) -> int | float:
    """Some tools write 12 back as 12.0."""
    value = float(text)
    return int(value) if value.is_integer() else value


def parse_json(text: str) -> Any:
    """`json.loads`, raising only our own error."""
    if text.count("[") + text.count("{") > 100:
        brackets = re.sub(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[^][{}"]+', "", text, flags=re.S)
        depth = 0
        for bracket in brackets:
            depth += 1 if bracket in "[{" else -1
            if depth > _DEEPEST:
                raise AplombError("It is nested too deeply.")
    try:
        return json.loads(text, parse_float=_whole_if_it_can_be)
    except json.JSONDecodeError as error:
        raise AplombError(f"It is not JSON, or is cut short, at line {error.lineno}.") from None
    except ValueError:
        raise AplombError("It holds a number that is far too long.") from None


def check_version(value: object) -> None:
    if type(value) is int and value > VERSION:
        raise NewerError("It comes from a newer version of Aplomb. Update the app to open it.")
    if type(value) is not int or value != VERSION:
        raise AplombError(f"Its format version, v, is missing or is not the number {VERSION}.")


def from_json(key: str, value: Any) -> Record:
    if not isinstance(value, dict):
        raise AplombError("It is not a record.")
    check_version(value.get("v"))
    kind = KINDS.get(key.partition(":")[0])
    if kind is None:
        raise AplombError("It is of an unknown kind.")
    record: Record = schema.decode(kind, {name: value[name] for name in value if name != "v"})
    if key_of(record) != key or not re.fullmatch(r"[a-z0-9-]+", record.id):
        raise AplombError("Its id does not match its key.")
    record = _as_read(record) if isinstance(record, Roll) else record
    _check(record)
    return record


@lru_cache(maxsize=256)
def read(key: str, text: str) -> Record:
    return from_json(key, parse_json(text))


def _check(record: Record) -> None:
    """What a field's type cannot say, because it depends on the game."""
    match record:
        case Roll() | PlainRoll():
            _check_roll(record)
        case Character():
            _check_character(record)
        case Scene():
            for challenge in record.challenges:
                check_challenge(challenge)
        case Seat():
            check_challenge(record.challenge)
            if record.aside:
                check_challenge(record.aside.challenge)
        case Settings() if record.theme not in THEMES:
            raise AplombError(f"There is no theme {quoted(record.theme)}.")


def _check_roll(roll: Roll | PlainRoll) -> None:
    if not re.match(r"[0-9]{13}-", roll.id):
        raise AplombError("Its id does not start with a time.")
    if isinstance(roll, PlainRoll):
        game_named(roll.game)
        if not roll.dice:
            raise AplombError("It is a damage roll with no dice.")
        return
    challenge = check_challenge(roll.attempt.challenge, rolled=True)
    if roll.attempt.size is not None:
        game_named(challenge.game).handful(roll.attempt)


def _check_field(field: Field, value: int) -> None:
    field.limit.check(value)
    if field.names and value not in field.names:
        raise AplombError(f"{field.limit.name} cannot be {value}.")


def _check_character(character: Character) -> None:
    game = game_named(character.game)
    if [stat.name for stat in character.stats] != list(game.stats):
        raise AplombError(f"A character in {game.name} has {', '.join(game.stats)}.")
    for stat in character.stats:
        game.stat_limit.check(stat.value)
    for named in character.rolls:
        if named.stat not in game.stats:
            raise AplombError(f"{game.name} has no stat {quoted(named.stat)}.")
        _check_field(game.skill_field, named.skill)
        _check_field(game.bonus_field, named.bonus)
