"""Merging another phone's records into this one's. Order and repetition make no difference.

A backup, a link and a QR code all come through here, so they give the same result.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from aplomb.games.catalogue import game_named
from aplomb.model.characters import Character
from aplomb.model.countdown import Countdown
from aplomb.model.fields import new_id
from aplomb.model.fight import Fight
from aplomb.model.rolls import ClearedRoll, DeletedRoll, LoggedRoll
from aplomb.model.scenes import Scene
from aplomb.model.settings import Settings
from aplomb.model.task import Task
from aplomb.store import encoding, merge_characters, rolls, scenes, stamps
from aplomb.store.encoding import Record
from aplomb.store.questions import Question, Questions
from aplomb.store.records import Changes, Records


class Arrival(NamedTuple):
    """What has come from another phone."""

    records: tuple[Record, ...]
    unreadable: Mapping[str, str] = {}  # what that phone could not read, by key
    by_link: bool = False  # by a link or a code, and not in a backup


class Merge(NamedTuple):
    """What taking in an arrival would do."""

    changes: Changes
    incoming: Sequence[Record]  # what arrived, under the ids that it has on this phone
    renamed: dict[str, str]  # the true id of each character who turned out to be a copy
    questions: Sequence[Question]


def _find_renames(records: Records, arrival: Arrival, questions: Questions) -> dict[str, str]:
    arriving = [each for each in arrival.records if isinstance(each, Character)]
    renamed = {}
    for copy_id, original in merge_characters.find_copies(records.all(Character), arriving).items():
        text = f"{original.title} here and the one who arrives may be the same character."
        options = {"same": "They are one", "different": "Keep both"}
        # A link's sheet asks this with its own buttons.
        if arrival.by_link or questions.ask(f"{copy_id} copy", text, options, "same") == "same":
            renamed[copy_id] = original.id
    return renamed


def _rename_characters(record: Record, renamed: Mapping[str, str]) -> Record:
    """Make a record name each original in place of their copy."""
    if isinstance(record, Character):
        return replace(record, id=renamed.get(record.id, record.id))
    if isinstance(record, LoggedRoll):
        return record.with_renamed_characters(renamed)
    if not renamed:
        return record
    text = encoding.write(record)
    for copy_id, true_id in renamed.items():
        text = text.replace(f'"{copy_id}"', f'"{true_id}"')
    return encoding.read(encoding.key_of(record), text)


def _rename_on_this_phone(records: Records, renamed: Mapping[str, str]) -> Records:
    for key in records.keys("") if renamed else ():
        text = records.text(key) or ""
        if any(copy_id in text for copy_id in renamed) and (record := records.read(key)):
            records = records.with_changes({key: None}).with_record(
                _rename_characters(record, renamed)
            )
    return records


def _beside_any_damaged(records: Records, record: Record) -> Record:
    """Where this phone's record is damaged, it stays untouched and the good one goes beside it."""
    if isinstance(record, Settings):
        return replace(record, id=records.single(Settings).id)
    if isinstance(record, Fight):
        return replace(record, id=records.single(Fight, f"{record.id.partition('-')[0]}-").id)
    while records.read_error(encoding.key_of(record)):
        record = replace(record, id=f"{record.id}-2")
    return record


def _merge_settings(ours: Settings, theirs: Settings) -> Settings:
    merged = stamps.merge(ours, theirs)
    unchanged = [name for name in ours.set_here if getattr(merged, name) == getattr(ours, name)]
    return replace(merged, set_here=tuple(unchanged))


def _merge_fights(ours: Fight, theirs: Fight, questions: Questions) -> Fight:
    if ours.began == theirs.began:
        merged = stamps.merge(ours, theirs)
    elif not theirs.began or theirs.began in ours.ended:
        merged = theirs if ours.began in theirs.ended else ours
    elif not ours.began or ours.began in theirs.ended:
        merged = theirs
    else:
        game = game_named(ours.id.partition("-")[0])
        text = f"This phone and the backup each have a fight in progress in {game.name}."
        options = {"ours": "Keep this phone’s", "theirs": "Take the backup’s"}
        merged = (
            ours if questions.ask(f"fight {ours.id}", text, options, "ours") == "ours" else theirs
        )
    return replace(merged, ended=tuple(sorted({*ours.ended, *theirs.ended})))


def _merge_roll(records: Records, theirs: LoggedRoll | ClearedRoll) -> dict[str, str | None]:
    """A roll is in the log if it is there on either phone. `rolls.reconcile` sees to deletions."""
    their_roll = theirs.roll if isinstance(theirs, ClearedRoll) else theirs
    our_roll = rolls.find(records, theirs.id)
    merged = their_roll
    if our_roll and our_roll != their_roll and type(our_roll) is type(their_roll):
        merged = stamps.merge(our_roll, their_roll)
    key, cleared_key = encoding.key_of(merged), encoding.key_prefix(ClearedRoll) + merged.id
    if isinstance(theirs, ClearedRoll) and not records.text(key):
        return {cleared_key: encoding.write(ClearedRoll(merged.id, merged))}
    if merged == records.read(key):
        return {}
    changes: dict[str, str | None] = {key: encoding.write(merged)}
    return changes | {cleared_key: None} if our_roll else changes


def merge_record(ours: "Record | None", theirs: Record, questions: Questions) -> Record:
    """Merge two versions of any record but a roll or a scene."""
    match ours, theirs:
        case Character(), Character():
            return merge_characters.merge(ours, theirs, questions)
        case Settings(), Settings():
            return _merge_settings(ours, theirs)
        case None, Settings():
            return replace(theirs, set_here=())
        case Fight(), Fight():
            return _merge_fights(ours, theirs, questions)
        case Task(), Task():
            return stamps.merge(ours, theirs)
        case Countdown(), Countdown():
            return stamps.merge(ours, theirs)
        case DeletedRoll(), DeletedRoll():
            return max(ours, theirs, key=lambda deleted: deleted.changed)
    return theirs


def _merge_scene(
    records: Records, theirs: Scene, questions: Questions, spare_id: str, *, by_link: bool
) -> list[Scene]:
    ours = scenes.find_match(records.all(Scene), theirs)
    if ours:
        return scenes.merge(ours, theirs, questions, spare_id, by_link=by_link)
    taken = records.text(encoding.key_of(theirs))
    return [replace(theirs, id=spare_id if taken else theirs.id, editor="")]


def merge(
    records: Records, arrival: Arrival, answers: Mapping[str, str], now: int, token: str
) -> Merge:
    """Work out a merge, with the `answers` that have been given to its questions so far."""
    questions = Questions(answers)
    renamed = _find_renames(records, arrival, questions)
    unreadable = {key: text for key, text in arrival.unreadable.items() if not records.text(key)}
    after = _rename_on_this_phone(records.with_changes(unreadable), renamed)
    incoming: list[Record] = []
    roll_changes: dict[str, str | None] = {}  # kept apart, since there may be thousands
    for index, arriving in enumerate(arrival.records):
        theirs = _beside_any_damaged(after, _rename_characters(arriving, renamed))
        if isinstance(theirs, LoggedRoll | ClearedRoll):
            roll_changes |= _merge_roll(after, theirs)
        elif isinstance(theirs, Scene):
            spare_id = new_id(now + index, token)
            kept = _merge_scene(after, theirs, questions, spare_id, by_link=arrival.by_link)
            for scene in kept:
                after = after.with_record(scene)
            theirs = replace(theirs, id=kept[0].id)
        else:
            ours = after.read(encoding.key_of(theirs))
            if ours != theirs:
                after = after.with_record(merge_record(ours, theirs, questions))
        incoming.append(theirs)
    after = after.with_changes(roll_changes)
    roll_ids = [
        each.id for each in incoming if isinstance(each, LoggedRoll | ClearedRoll | DeletedRoll)
    ]
    after = rolls.reconcile(after, roll_ids)
    changes = {key: after.text(key) for key in after.changed_since(records)}
    return Merge(changes, incoming, renamed, questions.asked)
