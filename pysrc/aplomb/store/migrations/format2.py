"""Reading records of format 2. What needs other records as well is finished in `upgrade.py`."""

import zlib
from typing import Any, ClassVar, cast

from aplomb.model import (
    CLAIM,
    AttackAdjustments,
    Character,
    CountdownSpec,
    DamageFormula,
    Edit,
    Id,
    Label,
    Luck,
    NamedRoll,
    PlainRoll,
    Pool,
    Roll,
    Rolled,
    Scene,
    SecrecyState,
    Settings,
    ShownRolls,
    Stamp,
    TableState,
    Target,
    Time,
    ledger,
    sid_from_id,
    time_of_id,
)
from aplomb.model.countdown import Countdown, CountdownEvent, DiceAdded, Stopped
from aplomb.model.fight import (
    AdjustmentsKept,
    Fight,
    FightEvent,
    OrderPlace,
    Stunned,
    Surprised,
    TurnStarted,
)
from aplomb.model.immutable import immutable, replace
from aplomb.rules.limits import Limit
from aplomb.store import scenes, schema, stamps
from aplomb.store.migrations import format3
from aplomb.store.migrations.format3 import Json, OldLine, take_field


@immutable()
class OldFighter:
    """One fighter's conditions and next attack, as format 2 stored them."""

    id: Id = ""
    target: Id = ""
    number: Target | None = None  # the number to beat, if the target is not a character
    weapon: Id = ""
    once: AttackAdjustments = AttackAdjustments()  # for the next attack only
    kept: AttackAdjustments = AttackAdjustments()  # for every attack
    luck: Luck = 0
    damage_luck: Luck = 0
    stunned: bool = False
    surprised: bool = False
    fumble: Id = ""  # the roll in which they fumbled, while that still affects them


@immutable()
class OldFight:
    """A fight as format 2 stored it: how it stood, and not the events that led there."""

    STORED_AS: ClassVar = {"source": "staged"}

    id: Id
    turn: int = 0
    order: tuple[OrderPlace, ...] = ()
    fighters: tuple[OldFighter, ...] = ()
    numbers: tuple[Target, ...] = ()  # the latest targets that were given as numbers
    weapon: NamedRoll | None = None  # what the plain roll buttons attack with
    source: Id = ""  # the scene's step that started it, if one did


@immutable()
class OldCountdown:
    """A countdown as format 2 stored it: how it stood, and not the events that led there."""

    STORED_AS: ClassVar = {"spec": "fuse", "dice_left": "dice", "last_roll": "last"}

    id: Id
    name: Label = ""
    spec: CountdownSpec = CountdownSpec()
    dice_left: Pool = 0
    stopped: bool = False
    last_roll: Id = ""


@immutable()
class OldBookmark:
    """How far a scene had been played."""

    scene: Id
    steps: tuple[Time, ...]  # the ids of the step in play, and of those after it


@immutable()
class OldTaskProgress:
    """The rolls made so far in the task of one step of a scene."""

    step: Id
    rolls: tuple[Id, ...]


@immutable()
class OldProgress:
    """The fields that format 2 stored in the table, and that `TableState` does not have."""

    STORED_AS: ClassVar = {
        "task_rolls": "tally",
        "step_tasks": "stowed",
        "shown_attack": "blow",
        "shown_rolls": "cards",
        "has_rolled": "tried",
    }

    bookmarks: tuple[OldBookmark, ...] = ()
    task_rolls: tuple[Id, ...] = ()  # the rolls in the task that is on the table
    step_tasks: tuple[OldTaskProgress, ...] = ()
    as_gm: bool | None = None  # whether this phone's links carry the table settings
    shown_attack: Id = ""  # the roll on the Fight tab's card
    shown_rolls: tuple[Id, ...] = ()  # the rolls on the Roll tab's card
    has_rolled: bool = False  # whether those rolls were for the challenge that is on the table
    party: bool = False  # whether they were a party's


def stamp_every_field(record: stamps.Stamped, changed: int) -> stamps.Stamped:
    """Turn a record's one time of change into the stamp that covers all its fields."""
    if not changed:
        return record
    return stamps.with_times(record, stamps.times_by_part(record) | {stamps.EVERY_FIELD: changed})


def read_roll(value: Json) -> Roll | PlainRoll:
    """Read a roll of format 1 or 2."""
    changed = take_field(value, "changed", Time, 0)
    if "game" in value:  # only plain dice have this field
        return stamp_every_field(cast(PlainRoll, schema.decode_one_of(PlainRoll, value)), changed)
    take_field(value, "damage", DamageFormula, None)  # the dice that a card of format 1 offered
    claimed_points = Limit("A claim", 0, 2).check(take_field(value, "claimed", int, 0))
    roll = schema.decode(Roll, value)
    if claimed_points:
        roll = replace(roll, claimed=True, stamps=(Stamp(CLAIM, max(1, changed)),))
    return stamp_every_field(format3.with_defenders_claim(roll), changed)


def _upgrade_ledger_line(line: OldLine) -> OldLine:
    """Mark a line as a claim of a roll's CP or as a change by hand, if it is either.

    In format 2, all that told them apart was that a change by hand had no time of change.
    """
    if not line.id[:13].isdecimal():  # validation will refuse it
        return line
    is_total = line.id == ledger.OPENING_TOTAL or line.id.endswith(format3.LUCK_TOTAL)
    if is_total or line.roll_deleted or line.luck or line.id.endswith(ledger.AWARD):
        return line
    if line.changed:
        return replace(line, claim_changed=line.changed, unclaimed=not line.points)
    by_hand_id = f"{ledger.EDITED_POINTS}{zlib.crc32(line.id.encode()):08x}"
    return replace(line, id=by_hand_id, changed=time_of_id(line.id))


def _read_character(value: Json) -> Character:
    changed = take_field(value, "changed", Time, 0)
    take_field(value, "copied", bool, default=False)
    lines = take_field(value, "ledger", tuple[OldLine, ...], ())
    refilled = take_field(value, "refilled", Time, 0)
    character = schema.decode(Character, value)
    times = {}
    for part, at in stamps.times_by_part(character).items():
        if "." in part or part == "defences":  # one stamp dated every field of a stat or a roll
            times[f"{part}.*"] = at
        if not part.startswith(("stats.", "defences")):
            times[part] = at
    character = stamp_every_field(stamps.with_times(character, times), changed)
    return format3.with_ledger(character, [*map(_upgrade_ledger_line, lines)], refilled)


def read_scene(value: Json) -> Scene:
    """Read a scene, and work out its `edits` from the times that were stored in their place."""
    changed = take_field(value, "changed", Time, 0)
    edit_times = [stamp.at for stamp in take_field(value, "stamps", tuple[Stamp, ...], ())]
    # Only a scene that came by a link has these two.
    link_sid = take_field(value, "source", Id, "")
    link_revision = take_field(value, "revision", Time, 0)
    scene = schema.decode(Scene, value | {"sid": ""})
    last_changed = max([changed, *edit_times])
    scene = replace(scene, sid=link_sid or sid_from_id(scene.id))
    private_times = dict.fromkeys(scenes.private_parts(scene), last_changed)
    scene = scenes.with_private_times(scene, private_times)
    if not link_sid:
        return replace(scene, edits=(Edit("", last_changed, own=True),))
    edits = [Edit("", link_revision)] if link_revision else []
    if (
        last_changed
    ):  # either edited here, or updated by a link; taking it for an edit loses nothing
        edits.append(Edit(sid_from_id(scene.id), last_changed, own=True))
    return replace(scene, edits=tuple(edits))


def _read_settings(value: Json) -> Settings:
    changed = take_field(value, "changed", Time, 0)
    return stamp_every_field(schema.decode(Settings, value), changed)


def _upgrade_help(parent: Any) -> Any:
    """Turn the roll ids in `parent["setup"]["help"]` into the JSON of `AssistantRoll`s.

    JSON of any other shape is left as it is, for the schema to accept or refuse.
    """
    setup = parent.get("setup") if isinstance(parent, dict) else None
    if not (isinstance(setup, dict) and isinstance(setup.get("help"), list)):
        return parent
    assistant_rolls = [{"roll": roll_id} for roll_id in setup["help"]]
    return parent | {"setup": setup | {"help": assistant_rolls}}


def read_table(value: Json) -> tuple[TableState, OldProgress]:
    """Read a table, and apart from it the progress that belongs in other records."""
    progress_names = [name for name in value if name in schema.stored_fields(OldProgress)]
    progress = schema.decode(OldProgress, {name: value.pop(name) for name in progress_names})
    if isinstance(value.get("setups"), list):
        value["setups"] = [_upgrade_help(pending) for pending in value["setups"]]
    if "aside" in value:  # the suspended attempt
        value["aside"] = _upgrade_help(value["aside"])
    table = format3.read_table(value)
    if progress.shown_rolls:
        shown = ShownRolls(progress.shown_rolls, party=progress.party)
        check = replace(table.check, shown=(shown,))
        # The card's challenge number is 0, so any other makes it an earlier challenge's card.
        table = replace(table, check=check, challenge_number=0 if progress.has_rolled else 1)
    secrecy = SecrecyState(keeps_secrets=table.challenge.secret and table.challenge.has_target)
    return replace(table, secrecy=secrecy), progress


def upgrade_countdown(old: OldCountdown, dice_lost_in_last_roll: int = 0) -> Countdown:
    """Make a countdown whose events bring it to where the old one stood."""
    events: list[CountdownEvent] = []
    dice_before_last_roll = old.dice_left + dice_lost_in_last_roll
    if dice_before_last_roll != old.spec.dice:
        events.append(DiceAdded(1, dice_before_last_roll - old.spec.dice))
    if old.last_roll:
        events.append(Rolled(2, old.last_roll))
    if old.stopped:
        events.append(Stopped(3))
    return Countdown(old.id, old.name, old.spec, source=old.id, events=tuple(events))


def upgrade_fight(old: OldFight, shown_attack: str = "") -> Fight:
    """Make a fight whose events bring it to where the old one stood.

    `shown_attack` is the id of the roll that was on the Fight tab's card.
    """
    events: list[FightEvent] = []
    if old.turn or old.order:
        # The order was saved already sorted, so each place's index settles its ties.
        places = [replace(place, tie_break=-index) for index, place in enumerate(old.order)]
        events.append(TurnStarted(1, max(1, old.turn), tuple(places)))
    for fighter in old.fighters:
        if fighter.kept != AttackAdjustments():
            events.append(AdjustmentsKept(len(events) + 1, fighter.id, fighter.kept))
        if fighter.stunned:
            events.append(Stunned(len(events) + 1, fighter.id))
        if fighter.surprised:
            events.append(Surprised(len(events) + 1, fighter.id))
    roll_ids = {shown_attack, *(fighter.fumble for fighter in old.fighters)} - {""}
    for roll_id in sorted(roll_ids):
        events.append(Rolled(len(events) + 1, roll_id))
    # No starting time was stored, so a hash tells this fight from others.
    began = zlib.crc32(repr(old).encode()) if events else 0
    return Fight(old.id, tuple(events), began, source=old.source)


def decode(kind: type, value: Json) -> Any:
    """Turn the JSON of a format 2 record into a `kind`, or refuse with the reason."""
    if kind is TableState:
        table, _ = read_table(value)
        return table
    if kind is Countdown:
        return upgrade_countdown(schema.decode(OldCountdown, value))
    if kind is Fight:
        return upgrade_fight(schema.decode(OldFight, value))
    readers = {
        Roll: read_roll,
        Character: _read_character,
        Scene: read_scene,
        Settings: _read_settings,
    }
    return readers[kind](value) if kind in readers else schema.decode(kind, value)
