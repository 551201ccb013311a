"""Reading records of format 2. What needs other records as well is finished in `upgrade.py`."""

import zlib
from dataclasses import dataclass, replace
from typing import Any

from aplomb.model import Character, Line, NamedRoll, PlainRoll, Roll, Scene, Seat, Settings, ledger
from aplomb.model.countdown import Countdown, CountdownEvent, DiceAdded, Stopped
from aplomb.model.events import Rolled
from aplomb.model.fields import Id, Label, Luck, Moment, Pool, Stamp, Target, moment_of
from aplomb.model.fight import Fight, FightEvent, Place, StanceKept, Stunned, Surprised, TurnStarted
from aplomb.model.rolls import Stance
from aplomb.model.scenes import Edit, Fuse, sid_from_id
from aplomb.model.seat import ShownRolls
from aplomb.rules.limits import Limit
from aplomb.store import scenes, schema, stamps

Json = dict[str, Any]


@dataclass(frozen=True)
class OldFighter:
    id: Id = ""
    target: Id = ""
    number: Target | None = None
    weapon: Id = ""
    once: Stance = Stance()
    kept: Stance = Stance()
    luck: Luck = 0
    damage_luck: Luck = 0
    stunned: bool = False
    surprised: bool = False
    fumble: Id = ""


@dataclass(frozen=True)
class OldFight:
    id: Id
    turn: int = 0
    order: tuple[Place, ...] = ()
    fighters: tuple[OldFighter, ...] = ()
    numbers: tuple[Target, ...] = ()
    weapon: NamedRoll | None = None
    staged: Id = ""


@dataclass(frozen=True)
class OldCountdown:
    id: Id
    name: Label = ""
    fuse: Fuse = Fuse()
    dice: Pool = 0
    stopped: bool = False
    last: Id = ""


@dataclass(frozen=True)
class OldBookmark:
    scene: Id
    steps: tuple[Moment, ...]  # the step in play, and those after it


@dataclass(frozen=True)
class OldStowedTask:
    step: Id
    rolls: tuple[Id, ...]


@dataclass(frozen=True)
class OldProgress:
    """The fields of a seat that are now records of their own, or are gone."""

    bookmarks: tuple[OldBookmark, ...] = ()
    tally: tuple[Id, ...] = ()
    stowed: tuple[OldStowedTask, ...] = ()
    as_gm: bool | None = None
    blow: Id = ""
    cards: tuple[Id, ...] = ()
    tried: bool = False
    party: bool = False


def take(value: Json, name: str, kind: Any, default: Any) -> Any:
    """Remove a field that the current format lacks, and give its checked value."""
    return schema.decode(kind, value.pop(name)) if name in value else default


def dated(record: stamps.S, changed: int) -> stamps.S:
    """Turn a record's one time of change into the stamp that covers all its fields."""
    if not changed:
        return record
    return stamps.with_times(record, stamps.times_of(record) | {stamps.EVERY_FIELD: changed})


def read_roll(value: Json) -> Roll | PlainRoll:
    changed = take(value, "changed", Moment, 0)
    if "game" in value:
        return dated(schema.decode(PlainRoll, value), changed)
    claimed = Limit("A claim", 0, 2).check(take(value, "claimed", int, 0))
    roll = schema.decode(Roll, value)
    if claimed:
        roll = replace(roll, claimed=True, stamps=(Stamp(stamps.CLAIM, max(1, changed)),))
    return dated(roll, changed)


def _line(line: Line) -> Line:
    """Format 2 told a change by hand from a claim only by its having no time of change."""
    is_total = line.id == ledger.OPENING_TOTAL or line.id.endswith(ledger.LUCK_TOTAL)
    if is_total or line.gone or line.luck or line.id.endswith("-evening"):
        return line
    if line.changed:
        return replace(line, claim_changed=line.changed, unclaimed=not line.points)
    by_hand = f"{ledger.BY_HAND}{zlib.crc32(line.id.encode()):08x}"
    return replace(line, id=by_hand, changed=moment_of(line.id))


def _character(value: Json) -> Character:
    changed = take(value, "changed", Moment, 0)
    take(value, "copied", bool, False)
    character = schema.decode(Character, value)
    times = {}
    for part, at in stamps.times_of(character).items():
        if "." in part or part == "defences":  # one stamp dated every field of a stat or a roll
            times[f"{part}.*"] = at
        if not part.startswith(("stats.", "defences")):
            times[part] = at
    lines = [_line(line) if line.id[:13].isdecimal() else line for line in character.ledger]
    character = ledger.merge_lines(replace(character, ledger=()), lines)
    return dated(stamps.with_times(character, times), changed)


def read_scene(value: Json) -> Scene:
    changed = take(value, "changed", Moment, 0)
    edit_times = [stamp.at for stamp in take(value, "stamps", tuple[Stamp, ...], ())]
    source, revision = take(value, "source", Id, ""), take(value, "revision", Moment, 0)
    scene = schema.decode(Scene, value | {"sid": ""})
    latest = max([changed, *edit_times])
    scene = replace(scene, sid=source or sid_from_id(scene.id))
    scene = scenes.with_private_times(scene, dict.fromkeys(scenes.private_parts(scene), latest))
    if not source:
        return replace(scene, edits=(Edit("", latest, own=True),))
    edits = [Edit("", revision)] if revision else []
    if latest:  # either edited here, or updated by a link; taking it for an edit loses nothing
        edits.append(Edit(sid_from_id(scene.id), latest, own=True))
    return replace(scene, edits=tuple(edits))


def _settings(value: Json) -> Settings:
    changed = take(value, "changed", Moment, 0)
    return dated(schema.decode(Settings, value), changed)


def _with_help_as_records(holder: Any) -> Any:
    """A setup's help was a list of the ids of rolls."""
    setup = holder.get("setup") if isinstance(holder, dict) else None
    if not (isinstance(setup, dict) and isinstance(setup.get("help"), list)):
        return holder
    return holder | {"setup": setup | {"help": [{"roll": each} for each in setup["help"]]}}


def split_seat(value: Json) -> tuple[Seat, OldProgress]:
    names = [name for name in value if name in OldProgress.__dataclass_fields__]
    progress = schema.decode(OldProgress, {name: value.pop(name) for name in names})
    if isinstance(value.get("setups"), list):
        value["setups"] = [_with_help_as_records(each) for each in value["setups"]]
    if "aside" in value:
        value["aside"] = _with_help_as_records(value["aside"])
    seat = schema.decode(Seat, value)
    if progress.cards:
        shown = ShownRolls(progress.cards, party=progress.party)
        seat = replace(seat, shown=(shown,), asked=0 if progress.tried else 1)
    return replace(seat, keeps_secrets=seat.challenge.secret and seat.challenge.aimed), progress


def countdown_from(old: OldCountdown, left_in_last_roll: int = 0) -> Countdown:
    events: list[CountdownEvent] = []
    if difference := old.dice + left_in_last_roll - old.fuse.dice:
        events.append(DiceAdded(1, difference))
    if old.last:
        events.append(Rolled(2, old.last))
    if old.stopped:
        events.append(Stopped(3))
    return Countdown(old.id, old.name, old.fuse, source=old.id, events=tuple(events))


def fight_from(old: OldFight, card: str = "") -> Fight:
    """`card` is the attack that was on show."""
    events: list[FightEvent] = []
    if old.turn or old.order:
        # The order was saved ready sorted, so its ties are settled by that.
        places = [replace(place, tie_break=-index) for index, place in enumerate(old.order)]
        events.append(TurnStarted(1, max(1, old.turn), tuple(places)))
    for fighter in old.fighters:
        if fighter.kept != Stance():
            events.append(StanceKept(len(events) + 1, fighter.id, fighter.kept))
        if fighter.stunned:
            events.append(Stunned(len(events) + 1, fighter.id))
        if fighter.surprised:
            events.append(Surprised(len(events) + 1, fighter.id))
    rolls = {card, *(fighter.fumble for fighter in old.fighters)} - {""}
    events += [Rolled(len(events) + place, roll) for place, roll in enumerate(sorted(rolls), 1)]
    began = zlib.crc32(repr(old).encode()) if events else 0
    return Fight(old.id, tuple(events), began, source=old.staged)


def decode(kind: type, value: Json) -> Any:
    if kind is Seat:
        return split_seat(value)[0]
    if kind is Countdown:
        return countdown_from(schema.decode(OldCountdown, value))
    if kind is Fight:
        return fight_from(schema.decode(OldFight, value))
    readers = {Roll: read_roll, Character: _character, Scene: read_scene, Settings: _settings}
    return readers[kind](value) if kind in readers else schema.decode(kind, value)
