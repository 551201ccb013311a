"""Reading records of format 2. What needs other records as well is finished in `upgrade.py`."""

import zlib
from dataclasses import dataclass, replace
from typing import Any, ClassVar, cast

from aplomb.model import ledger
from aplomb.model.attempts import AttackAdjustments, DamageFormula
from aplomb.model.characters import Character, LedgerLine, NamedRoll
from aplomb.model.countdown import Countdown, CountdownEvent, DiceAdded, Stopped
from aplomb.model.events import Rolled
from aplomb.model.fields import Id, Label, Luck, Pool, Stamp, Target, Time, time_of_id
from aplomb.model.fight import (
    AdjustmentsKept,
    Fight,
    FightEvent,
    OrderPlace,
    Stunned,
    Surprised,
    TurnStarted,
)
from aplomb.model.rolls import PlainRoll, Roll
from aplomb.model.scenes import CountdownSpec, Edit, Scene, sid_from_id
from aplomb.model.settings import Settings
from aplomb.model.setups import ShownRolls
from aplomb.model.table import SecrecyState, TableState
from aplomb.rules.limits import Limit
from aplomb.store import scenes, schema, stamps

Json = dict[str, Any]


@dataclass(frozen=True)
class OldFighter:
    id: Id = ""
    target: Id = ""
    number: Target | None = None
    weapon: Id = ""
    once: AttackAdjustments = AttackAdjustments()
    kept: AttackAdjustments = AttackAdjustments()
    luck: Luck = 0
    damage_luck: Luck = 0
    stunned: bool = False
    surprised: bool = False
    fumble: Id = ""


@dataclass(frozen=True)
class OldFight:
    id: Id
    turn: int = 0
    order: tuple[OrderPlace, ...] = ()
    fighters: tuple[OldFighter, ...] = ()
    numbers: tuple[Target, ...] = ()
    weapon: NamedRoll | None = None
    staged: Id = ""


@dataclass(frozen=True)
class OldCountdown:
    STORED_AS: ClassVar = {"spec": "fuse"}

    id: Id
    name: Label = ""
    spec: CountdownSpec = CountdownSpec()
    dice: Pool = 0
    stopped: bool = False
    last: Id = ""


@dataclass(frozen=True)
class OldBookmark:
    scene: Id
    steps: tuple[Time, ...]  # the step in play, and those after it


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


def take_field(value: Json, name: str, kind: Any, default: Any) -> Any:
    """Remove a field that the current format lacks, and give its checked value."""
    return schema.decode(kind, value.pop(name)) if name in value else default


def with_date(record: stamps.S, changed: int) -> stamps.S:
    """Turn a record's one time of change into the stamp that covers all its fields."""
    if not changed:
        return record
    return stamps.with_times(record, stamps.times_by_part(record) | {stamps.EVERY_FIELD: changed})


def read_roll(value: Json) -> Roll | PlainRoll:
    changed = take_field(value, "changed", Time, 0)
    if "game" in value:
        return with_date(cast(PlainRoll, schema.decode_one_of(PlainRoll, value)), changed)
    take_field(value, "damage", DamageFormula, None)  # the dice that a card of format 1 offered
    claimed = Limit("A claim", 0, 2).check(take_field(value, "claimed", int, 0))
    roll = schema.decode(Roll, value)
    if claimed:
        roll = replace(roll, claimed=True, stamps=(Stamp(stamps.CLAIM, max(1, changed)),))
    return with_date(roll, changed)


def _line(line: LedgerLine) -> LedgerLine:
    """Format 2 told a change by hand from a claim only by its having no time of change."""
    is_total = line.id == ledger.OPENING_TOTAL or line.id.endswith(ledger.LUCK_TOTAL)
    if is_total or line.gone or line.luck or line.id.endswith("-evening"):
        return line
    if line.changed:
        return replace(line, claim_changed=line.changed, unclaimed=not line.points)
    by_hand = f"{ledger.BY_HAND}{zlib.crc32(line.id.encode()):08x}"
    return replace(line, id=by_hand, changed=time_of_id(line.id))


def _character(value: Json) -> Character:
    changed = take_field(value, "changed", Time, 0)
    take_field(value, "copied", bool, False)
    character = schema.decode(Character, value)
    times = {}
    for part, at in stamps.times_by_part(character).items():
        if "." in part or part == "defences":  # one stamp dated every field of a stat or a roll
            times[f"{part}.*"] = at
        if not part.startswith(("stats.", "defences")):
            times[part] = at
    lines = [_line(line) if line.id[:13].isdecimal() else line for line in character.ledger]
    character = ledger.merge_lines(replace(character, ledger=()), lines)
    return with_date(stamps.with_times(character, times), changed)


def read_scene(value: Json) -> Scene:
    changed = take_field(value, "changed", Time, 0)
    edit_times = [stamp.at for stamp in take_field(value, "stamps", tuple[Stamp, ...], ())]
    source, revision = take_field(value, "source", Id, ""), take_field(value, "revision", Time, 0)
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
    changed = take_field(value, "changed", Time, 0)
    return with_date(schema.decode(Settings, value), changed)


def _with_help_as_records(holder: Any) -> Any:
    """A setup's help was a list of the ids of rolls."""
    setup = holder.get("setup") if isinstance(holder, dict) else None
    if not (isinstance(setup, dict) and isinstance(setup.get("help"), list)):
        return holder
    return holder | {"setup": setup | {"help": [{"roll": each} for each in setup["help"]]}}


def split_seat(value: Json) -> tuple[TableState, OldProgress]:
    names = [name for name in value if name in OldProgress.__dataclass_fields__]
    progress = schema.decode(OldProgress, {name: value.pop(name) for name in names})
    if isinstance(value.get("setups"), list):
        value["setups"] = [_with_help_as_records(each) for each in value["setups"]]
    if "aside" in value:
        value["aside"] = _with_help_as_records(value["aside"])
    table = schema.decode(TableState, value)
    if progress.cards:
        shown = ShownRolls(progress.cards, party=progress.party)
        check = replace(table.check, shown=(shown,))
        table = replace(table, check=check, challenge_number=0 if progress.tried else 1)
    secrecy = SecrecyState(keeps_secrets=table.challenge.secret and table.challenge.has_target)
    return replace(table, secrecy=secrecy), progress


def countdown_from(old: OldCountdown, left_in_last_roll: int = 0) -> Countdown:
    events: list[CountdownEvent] = []
    if difference := old.dice + left_in_last_roll - old.spec.dice:
        events.append(DiceAdded(1, difference))
    if old.last:
        events.append(Rolled(2, old.last))
    if old.stopped:
        events.append(Stopped(3))
    return Countdown(old.id, old.name, old.spec, source=old.id, events=tuple(events))


def fight_from(old: OldFight, card: str = "") -> Fight:
    """`card` is the attack that was on show."""
    events: list[FightEvent] = []
    if old.turn or old.order:
        # The order was saved ready sorted, so its ties are settled by that.
        places = [replace(place, tie_break=-index) for index, place in enumerate(old.order)]
        events.append(TurnStarted(1, max(1, old.turn), tuple(places)))
    for fighter in old.fighters:
        if fighter.kept != AttackAdjustments():
            events.append(AdjustmentsKept(len(events) + 1, fighter.id, fighter.kept))
        if fighter.stunned:
            events.append(Stunned(len(events) + 1, fighter.id))
        if fighter.surprised:
            events.append(Surprised(len(events) + 1, fighter.id))
    rolls = {card, *(fighter.fumble for fighter in old.fighters)} - {""}
    events += [Rolled(len(events) + place, roll) for place, roll in enumerate(sorted(rolls), 1)]
    began = zlib.crc32(repr(old).encode()) if events else 0
    return Fight(old.id, tuple(events), began, source=old.staged)


def decode(kind: type, value: Json) -> Any:
    if kind is TableState:
        return split_seat(value)[0]
    if kind is Countdown:
        return countdown_from(schema.decode(OldCountdown, value))
    if kind is Fight:
        return fight_from(schema.decode(OldFight, value))
    readers = {Roll: read_roll, Character: _character, Scene: read_scene, Settings: _settings}
    return readers[kind](value) if kind in readers else schema.decode(kind, value)
