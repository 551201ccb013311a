"""Merging another phone's records into this one's. Repeating a merge makes no difference."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from aplomb.model import (
    Character,
    ClearedRoll,
    DeletedRoll,
    LoggedRoll,
    Settings,
    ledger,
    new_id,
    quoted,
)
from aplomb.model.fight import Fight
from aplomb.model.immutable import replace
from aplomb.rules.limits import AplombError
from aplomb.store import creatures, encoding, log, players, refreshing, rolls, stamps
from aplomb.store.kinds import KINDS, Record
from aplomb.store.merge import events as merge_events
from aplomb.store.merge import fights as merge_fights
from aplomb.store.merge import kept, named_rolls
from aplomb.store.merge import totals as merge_totals
from aplomb.store.merge.arrival import Arrival, Merging
from aplomb.store.merge.questions import Questions
from aplomb.store.purchases import keep_advances
from aplomb.store.records import Records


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


def merge_record(ours: Any, theirs: Any) -> Any:
    """Merge two versions of a record that has no merge of its own. `ours` may be None."""
    match ours, theirs:
        case Character(), Character():
            if ours.game != theirs.game:
                raise AplombError(f"The character {quoted(ours.title)} is of another game here.")
            merged = stamps.merge(*named_rolls.with_shared_ids(ours, theirs))
            return keep_advances(ledger.merge_lines(merged, theirs.ledger), ours, theirs)
        case Settings(), Settings():
            return _merge_settings(ours, theirs)
        case None, Settings():
            return replace(theirs, text_size="auto", is_gm=False, set_here=())
        case DeletedRoll(), DeletedRoll():
            return max(ours, theirs, key=lambda deleted: deleted.changed)
    if hasattr(ours, "events"):
        return merge_events.merge(ours, theirs)
    return stamps.merge(ours, theirs) if hasattr(ours, "stamps") else theirs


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
    start: Records,
    records: Records,
    pairs: Sequence[tuple[Character, Character]],
    arrival: Arrival,
    questions: Questions,
    now: int,
) -> Records:
    """Settle the totals of those whom both phones have, and then refresh everyone's cards."""
    # An answer is given after all that has happened in a fight, whatever the clock says.
    now = max([now, *(fight.events[-1].id for fight in records.all(Fight) if fight.events)])
    for ours, theirs in pairs:
        merged = records.get(type(ours), ours.id)
        if merged and not players.kept_player(records, ours.id):
            records = records.with_record(merge_totals.settle(merged, ours, theirs, questions, now))
    for hero in (each for each in arrival.records if isinstance(each, Character)):
        records = kept.take_in(start, records, hero, arrival, questions, now)
    for character in records.all(Character):
        records = refreshing.refresh_from_ledger(records, character)
    return records


def merge(
    records: Records, arrival: Arrival, questions: Questions, now: int, token: str
) -> tuple[Records, list[Record]]:
    """Give the merged records, and what arrived under the ids that it has on this phone."""
    unreadable = {key: text for key, text in arrival.unreadable.items() if not records.text(key)}
    start = records.with_changes(unreadable)
    arriving = [_with_local_id(start, each) for each in arrival.records]
    merged = start.with_damaged_set_aside(map(encoding.key_of, arriving))
    incoming: list[Record] = []
    pairs: list[tuple[Character, Character]] = []  # both copies of each character that differs
    roll_changes: dict[str, str | None] = {}  # applied all at once, since there may be thousands
    for index, theirs in enumerate(arriving):
        if isinstance(theirs, LoggedRoll | ClearedRoll):
            roll_changes |= _merge_roll(merged, theirs)
        elif own_merge := KINDS[theirs.KIND].merge:
            spare_id = new_id(now + index, token)
            to_save = own_merge(Merging(start, merged, arrival, questions, spare_id), theirs)
            merged = reduce(Records.with_record, to_save, merged)
            theirs = replace(theirs, id=to_save[0].id)
        elif (ours := merged.read(encoding.key_of(theirs))) != theirs:
            if isinstance(theirs, Character):
                ours = ours or _rebuild_damaged(start, theirs, arrival)
                pairs += [(ours, theirs)] if isinstance(ours, Character) else []
            merged = merged.with_record(merge_record(ours, theirs))
        incoming.append(theirs)

    roll_ids = [
        each.id for each in incoming if isinstance(each, LoggedRoll | ClearedRoll | DeletedRoll)
    ]
    merged = creatures.update_fighters(merge_fights.drop_other_fighters(start, merged, arriving))
    changed_ids = {encoding.id_of(key) for key in roll_changes if merged.text(key)}
    merged = rolls.reconcile(merged.with_changes(roll_changes), roll_ids, changed_ids)
    return _settle_characters(start, merged, pairs, arrival, questions, now), incoming
