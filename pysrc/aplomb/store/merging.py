"""Merging another phone's records into this one's. Order and repetition make no difference.

A backup, a link and a QR code all come through here, so they give the same result.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from aplomb.model import ledger
from aplomb.model.characters import Character, Creature
from aplomb.model.countdown import Countdown
from aplomb.model.fields import new_id
from aplomb.model.fight import Fight
from aplomb.model.rolls import ClearedRoll, DeletedRoll, LoggedRoll
from aplomb.model.scenes import Scene
from aplomb.model.settings import Settings
from aplomb.model.task import Task
from aplomb.store import (
    creatures,
    encoding,
    format1_copies,
    log,
    merge_characters,
    merge_events,
    merge_fights,
    merge_scenes,
    merge_totals,
    old_foes,
    refreshing,
    rolls,
    scenes,
    stamps,
)
from aplomb.store.encoding import Record
from aplomb.store.questions import Question, Questions
from aplomb.store.records import Changes, Records


class Arrival(NamedTuple):
    """The records that have come from another phone."""

    records: tuple[Record, ...]
    unreadable: Mapping[str, str] = {}  # what that phone could not read, by key
    by_link: bool = False  # whether they came by a link or a QR code, and not in a backup
    old_foes: tuple[Character, ...] = ()  # from format 2, which a merge makes into creatures


class Merge(NamedTuple):
    """What taking in an arrival would do."""

    changes: Changes
    incoming: Sequence[Record]  # what arrived, under the ids that it has on this phone
    renamed: dict[str, str]  # the original's id, by the id of each character who is a copy
    questions: Sequence[Question]


def _with_creatures(records: Records, arrival: Arrival) -> Arrival:
    """Turn the old foes that have arrived into creatures and fighters."""
    if not arrival.old_foes:
        return arrival
    converted = old_foes.convert(arrival.old_foes, records.all(Creature))
    made = dict.fromkeys(record for each in converted.values() for record in each if record)
    others = [
        old_foes.scene_with_creatures(record, converted) if isinstance(record, Scene) else record
        for record in arrival.records
    ]
    return arrival._replace(records=(*made, *others), old_foes=())


def _with_local_id(records: Records, record: Record) -> Record:
    """Give the settings or a fight its id on this phone, which has only one of each."""
    if isinstance(record, Settings):
        return replace(record, id=records.single(Settings).id)
    if isinstance(record, Fight):
        return replace(record, id=records.single(Fight, f"{record.game}-").id)
    return record


def _merge_settings(ours: Settings, theirs: Settings) -> Settings:
    """Merge the settings. One that the other phone has changed stops counting as set here."""
    merged = stamps.merge(ours, theirs)
    unchanged = [name for name in ours.set_here if getattr(merged, name) == getattr(ours, name)]
    return replace(merged, set_here=tuple(unchanged))


def _merge_roll(records: Records, theirs: LoggedRoll | ClearedRoll) -> dict[str, str | None]:
    """Give the changes that take in one roll. It is in the log if it is there on either phone.

    Deletions are left to `rolls.reconcile`.
    """
    their_roll = theirs.roll if isinstance(theirs, ClearedRoll) else theirs
    our_roll = rolls.find(records, theirs.id)
    merged = their_roll
    if our_roll and our_roll != their_roll and type(our_roll) is type(their_roll):
        their_roll = rolls.with_health_of(their_roll, our_roll)
        merged = stamps.merge(our_roll, their_roll)
        if rolls.is_new_result(merged, our_roll, their_roll):
            merged = rolls.as_changed(merged, stamps.next_time(merged, 0))
    key = encoding.key_of(merged)
    cleared_key = encoding.key_prefix(ClearedRoll) + merged.id
    if isinstance(theirs, ClearedRoll) and not records.text(key):
        return {cleared_key: encoding.write(ClearedRoll(merged.id, merged))}
    if merged == records.read(key):
        return {}
    changes: dict[str, str | None] = {key: encoding.write(merged)}
    if our_roll:
        changes[cleared_key] = None
    return changes


def merge_record(ours: "Record | None", theirs: Record, questions: Questions) -> Record:
    """Merge two versions of any record but a roll, a scene or a fight."""
    match ours, theirs:
        case Character(), Character():
            return merge_characters.merge(ours, theirs, questions)
        case Settings(), Settings():
            return _merge_settings(ours, theirs)
        case None, Settings():
            return replace(theirs, set_here=())
        case Task(), Task():
            return merge_events.merge(ours, theirs)
        case Countdown(), Countdown():
            return merge_events.merge(ours, theirs)
        case DeletedRoll(), DeletedRoll():
            return max(ours, theirs, key=lambda deleted: deleted.changed)
    return theirs


def _merge_scene(
    records: Records, theirs: Scene, questions: Questions, spare_id: str, *, by_link: bool
) -> list[Scene]:
    """Give the scenes to save for one that arrives. The first is the one to play."""
    ours = scenes.find_match(records.all(Scene), theirs)
    if ours:
        return merge_scenes.merge(ours, theirs, questions, spare_id, by_link=by_link)
    scene_id = spare_id if records.get(Scene, theirs.id) else theirs.id
    return [replace(theirs, id=scene_id, editor="")]


def _rebuild_damaged(records: Records, theirs: Character, arrival: Arrival) -> Character | None:
    """Work out this phone's copy of a character whose record is damaged, from its log."""
    if not any(map(records.read_error, encoding.keys_in_every_format(theirs))):
        return None
    own_rolls = {roll.id: roll for roll in log.newest_first(records, theirs.id)}
    own_lines = [
        rolls.ledger_line_for(roll, theirs.id)
        for roll in own_rolls.values()
        if theirs.id in rolls.ids_needing_a_line(roll)
    ]
    # A backup shows which of its lines are for rolls that were made elsewhere. A link cannot.
    elsewhere = {each.id for each in (theirs.ledger if arrival.by_link else arrival.records)}
    shared = (line for line in theirs.ledger if line.id in own_rolls or line.id not in elsewhere)
    return ledger.merge_lines(replace(theirs, ledger=tuple(shared)), own_lines)


def _settle_characters(
    records: Records, pairs: Sequence[tuple[Character, Character]], questions: Questions, now: int
) -> Records:
    """Settle the totals of those whom both phones have, and then refresh everyone's cards."""
    # An answer is given after all that has happened in a fight, whatever the clock says.
    now = max([now, *(fight.events[-1].id for fight in records.all(Fight) if fight.events)])
    for ours, theirs in pairs:
        if merged := records.get(type(ours), ours.id):
            records = records.with_record(merge_totals.settle(merged, ours, theirs, questions, now))
    for character in records.all(Character):
        records = refreshing.refresh_from_ledger(records, character)
    return records


def merge(
    records: Records, arrival: Arrival, answers: Mapping[str, str], now: int, token: str
) -> Merge:
    """Work out a merge, with the `answers` that have been given to its questions so far."""
    questions = Questions(answers)
    arrival = _with_creatures(records, arrival)
    renamed = format1_copies.find_renames(
        records, arrival.records, questions, by_link=arrival.by_link
    )
    unreadable = {key: text for key, text in arrival.unreadable.items() if not records.text(key)}
    merged = format1_copies.rename_on_this_phone(records.with_changes(unreadable), renamed)
    arriving = [
        _with_local_id(merged, format1_copies.rename_in(each, renamed)) for each in arrival.records
    ]
    start, merged = merged, merged.with_damaged_set_aside(map(encoding.key_of, arriving))

    incoming: list[Record] = []
    pairs: list[tuple[Character, Character]] = []  # both copies of each character that differs
    roll_changes: dict[str, str | None] = {}  # applied all at once, since there may be thousands
    for index, theirs in enumerate(arriving):
        if isinstance(theirs, LoggedRoll | ClearedRoll):
            roll_changes |= _merge_roll(merged, theirs)
        elif isinstance(theirs, Scene):
            spare_id = new_id(now + index, token)
            to_save = _merge_scene(merged, theirs, questions, spare_id, by_link=arrival.by_link)
            for scene in to_save:
                merged = merged.with_record(scene)
            theirs = replace(theirs, id=to_save[0].id)
        elif isinstance(theirs, Fight):
            merged = merged.with_record(merge_fights.merge(start, theirs, arriving, questions))
        elif (ours := merged.read(encoding.key_of(theirs))) != theirs:
            if isinstance(theirs, Character):
                ours = ours or _rebuild_damaged(start, theirs, arrival)
                pairs += [(ours, theirs)] if isinstance(ours, Character) else []
            merged = merged.with_record(merge_record(ours, theirs, questions))
        incoming.append(theirs)

    roll_ids = [
        each.id for each in incoming if isinstance(each, LoggedRoll | ClearedRoll | DeletedRoll)
    ]
    merged = creatures.update_fighters(merge_fights.drop_other_fighters(start, merged, arriving))
    changed_ids = {key.rpartition(":")[2] for key in roll_changes if merged.text(key)}
    merged = rolls.reconcile(merged.with_changes(roll_changes), roll_ids, changed_ids)
    merged = _settle_characters(merged, pairs, questions, now)
    changes = {key: merged.text(key) for key in merged.changed_since(records)}
    return Merge(changes, incoming, renamed, questions.asked)
