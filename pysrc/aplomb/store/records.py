"""A saved thing as text: its key, its format version, and the checks that it passes to be read."""

import json
import re
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from aplomb.games.catalogue import check_challenge, check_fuse, check_step, game_named
from aplomb.games.game import Field, Game
from aplomb.games.mechanics import Pools
from aplomb.model import Bookmark, Character, NamedRoll, PlainRoll, Roll, Scene, Seat, Settings
from aplomb.model.rolls import ClearedRoll, DeletedRoll
from aplomb.model.seat import THEMES
from aplomb.model.words import quoted
from aplomb.rules import AplombError
from aplomb.store import schema

VERSION = 3
# Deeper than any record or backup, and far short of what would overflow a browser's stack.
_DEEPEST = 14
_TIMED = re.compile(r"[0-9]{13}-")

if TYPE_CHECKING:
    from aplomb.model.codes import ScannedCodes
    from aplomb.model.countdown import Countdown
    from aplomb.model.fight import Fight
    from aplomb.model.task import Task

Record: TypeAlias = (
    "Roll | PlainRoll | ClearedRoll | DeletedRoll | Character | Scene | Bookmark | Settings | Seat"
    " | Task | Countdown | Fight | ScannedCodes"
)
# The kinds that are not needed at start-up, with the module and the class of each.
_LATER = {
    "task": ("task", "Task"),
    "countdown": ("countdown", "Countdown"),
    "fight": ("fight", "Fight"),
    "scannedcodes": ("codes", "ScannedCodes"),
}
KINDS: dict[str, type[Record]] = {
    kind.__name__.lower(): kind
    for kind in (Roll, ClearedRoll, DeletedRoll, Character, Scene, Bookmark, Settings, Seat)
}


class NewerError(AplombError):
    """Something made by a later version of Aplomb."""


def family(kind: type) -> str:
    """The start of a kind's keys in every format. Plain dice are in the log with other rolls."""
    return f"{(Roll if kind is PlainRoll else kind).__name__.lower()}:"


def prefix(kind: type, version: int = VERSION) -> str:
    """Give the start of a kind's keys in one format.

    Rolls keep their keys for ever. Everything else moves to new keys with each format, so that a
    tab which still runs an earlier release cannot overwrite it.
    """
    if kind in (Roll, PlainRoll) or version == 1:
        return family(kind)
    return f"{family(kind)}v{version}:"


def key_of(record: Record) -> str:
    return prefix(type(record)) + record.id


def keys_in_every_format(record: Record) -> list[str]:
    """A record keeps its key of an earlier format for as long as storage is too full to move it."""
    return [prefix(type(record), version) + record.id for version in range(VERSION, 0, -1)]


def to_json(record: Record) -> dict[str, Any]:
    return {"v": VERSION, **schema.encode(record)}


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
    if type(value) is not int or value < 1:
        raise AplombError(f"Its format version, v, is missing or is not from 1 to {VERSION}.")


def version(text: str) -> int:
    """Of a record that can be read."""
    return int(parse_json(text)["v"])


def _kind(name: str) -> "type[Record]":
    if name in _LATER:
        module, class_name = _LATER[name]
        return cast("type[Record]", getattr(import_module(f"aplomb.model.{module}"), class_name))
    if name not in KINDS:
        raise AplombError("It is of an unknown kind.")
    return KINDS[name]


def from_json(key: str, value: Any) -> Record:
    if not isinstance(value, dict):
        raise AplombError("It is not a record.")
    check_version(value.get("v"))
    kind = _kind(key.partition(":")[0])
    held = {name: value[name] for name in value if name != "v"}
    if value["v"] == VERSION:
        shape: type[Record] = PlainRoll if kind is Roll and "game" in held else kind
        record: Record = schema.decode(shape, held)
    else:
        from aplomb.store import format1, format2  # not needed at start-up

        record = (format1 if value["v"] == 1 else format2).decode(kind, held)
    if key != prefix(kind, value["v"]) + record.id or not re.fullmatch(r"[a-z0-9-]+", record.id):
        raise AplombError("Its id does not match its key.")
    _check(record)
    return record


@lru_cache(maxsize=4096)
def read(key: str, text: str) -> Record:
    return from_json(key, parse_json(text))


def _check(record: Record) -> None:
    """What a field's type cannot say, because it depends on the game."""
    match record:
        case Roll() | PlainRoll():
            _check_roll(record)
        case ClearedRoll():
            _check_roll(record.roll)
        case Character():
            _check_character(record)
        case Scene():
            if len({step.id for step in record.steps} - {0}) != len(record.steps):
                raise AplombError("The ids of its steps are missing or repeated.")
            for step in record.steps:
                check_step(step)
        case Seat():
            check_challenge(record.challenge)
            if record.played:
                check_step(record.played)
            if record.aside:
                check_challenge(record.aside.challenge)
            for fight in record.fights:
                _check_weapon(game_named(fight.game), fight.weapon)
        case _ if fuse := getattr(record, "fuse", None):
            check_fuse(fuse)
        case _ if challenge := getattr(record, "challenge", None):
            if not check_challenge(challenge).needs:
                raise AplombError("It is a task that needs no successes.")
        case Settings() if record.theme not in THEMES:
            raise AplombError(f"There is no theme {quoted(record.theme)}.")


def _check_roll(roll: Roll | PlainRoll) -> None:
    if not _TIMED.match(roll.id):
        raise AplombError("Its id does not start with a time.")
    if isinstance(roll, PlainRoll):
        game_named(roll.game)
        if not roll.dice:
            raise AplombError("It is a damage roll with no dice.")
        return
    challenge = check_challenge(roll.attempt.challenge, rolled=True)
    if roll.attempt.blow and challenge.kind != game_named(challenge.game).combat.attack:
        raise AplombError("It deals damage, but is no attack.")
    if roll.attempt.size is not None:
        game_named(challenge.game).handful(roll.attempt)


def _check_weapon(game: Game, weapon: NamedRoll | None) -> None:
    if weapon and weapon.aim and weapon.aim not in game.aims:
        raise AplombError(f"{game.name} has no DEFENSE {quoted(weapon.aim)}.")


def _check_field(field: Field, value: int) -> None:
    field.limit.check(value)
    if field.names and value not in field.names:
        raise AplombError(f"{field.limit.name} cannot be {value}.")


def _check_character(character: Character) -> None:
    game = game_named(character.game)
    if [stat.name for stat in character.stats] != list(game.stats):
        raise AplombError(f"A character in {game.name} has {', '.join(game.stats)}.")
    ids = [named.id for named in character.rolls]
    if ids != sorted(set(ids) - {0}):
        raise AplombError("The ids of its named rolls are missing or out of order.")
    lines = [line.id for line in character.ledger]
    if lines != sorted(set(lines)) or not all(map(_TIMED.match, lines)):
        raise AplombError("The ids in its ledger are not times in order.")
    for stat in character.stats:
        game.stat_limit.check(stat.value)
    for named in character.rolls:
        _check_weapon(game, named)
        if named.stat not in game.stats and (named.stat or not game.mechanic(Pools)):
            raise AplombError(f"{game.name} has no stat {quoted(named.stat)}.")
        _check_field(game.skill_field, named.skill)
        _check_field(game.bonus_field, named.bonus)
