"""Saving, changing and deleting rolls, while keeping their characters' ledgers in step."""

from collections.abc import Container, Iterable
from typing import TypeVar, cast

from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.model import (
    CLAIM,
    DEFENDER_CLAIM,
    SECRET,
    Character,
    Claim,
    ClearedRoll,
    DeletedRoll,
    LedgerLine,
    LoggedRoll,
    Roll,
    ledger,
    with_part,
)
from aplomb.model.immutable import replace
from aplomb.store import encoding, players, stamps
from aplomb.store.records import Records

R = TypeVar("R", bound=LoggedRoll)


def find(records: Records, roll_id: str) -> LoggedRoll | None:
    """Find a roll for a task, a countdown or a fight, even if it was cleared from the log."""
    if roll := records.get_roll(roll_id):
        return roll
    cleared = records.get(ClearedRoll, roll_id)
    return cleared.roll if cleared else None


def _last_fixed(roll: LoggedRoll) -> int:
    """Say when a roll was last changed in a way that can alter its CP or LUC; 0 if never."""
    not_fixes = (CLAIM, DEFENDER_CLAIM, SECRET)
    fixes = (stamp.at for stamp in roll.stamps if stamp.part not in not_fixes)
    return max(fixes, default=0)


def _claim_stamp(claim: Claim) -> str:
    return DEFENDER_CLAIM if claim.by_defender else CLAIM


def _claim_changed(roll: LoggedRoll, claim: Claim) -> int:
    """Say when a claim to a roll's CP was last made or given back; 0 if never."""
    return stamps.times_by_part(roll).get(_claim_stamp(claim), 0)


def ledger_line_for(roll: LoggedRoll, character_id: str) -> LedgerLine:
    """Work out what a roll does to one character's CP, LUC and health."""
    line = LedgerLine(roll.id, _last_fixed(roll), luck=roll.luck_spent.get(character_id, 0))
    part = roll.part_on(character_id)
    patient = part.patient
    if patient and patient.id == character_id and (change := cards.read(part).health_change):
        line = replace(line, health=change, maximum=patient.health.maximum)
    if isinstance(part, Roll) and part.target_id == character_id:
        line = replace(line, inflicted=cards.read(part).persistent)
    for claim in roll.claims:
        if claim.hero == character_id and (at := _claim_changed(roll, claim)):
            line = replace(line, points=cards.read(roll).points_offered)
            line = ledger.with_points_given(line, claim.is_made, at)
    if isinstance(roll, Roll) and roll.real.entered and (line.points or line.luck):
        return replace(line, by_hand=True)
    return line


def ids_needing_a_line(roll: LoggedRoll) -> set[str]:
    """Give the ids of those whom a roll changes for longer than a fight."""
    character_ids = set(roll.luck_spent)
    for part in roll.parts:
        if part.patient and cards.read(part).health_change:
            character_ids.add(part.patient.id)
        if isinstance(part, Roll) and part.target_id and cards.read(part).persistent:
            character_ids.add(part.target_id)
    return character_ids | {claim.hero for claim in roll.claims if _claim_changed(roll, claim)}


def _affected_characters(records: Records, roll: LoggedRoll) -> list[Character]:
    """List the characters who need a ledger line for this roll, or have one already."""
    character_ids = ids_needing_a_line(roll) - players.counted_elsewhere(records, roll)
    return [
        character
        for character in records.all(Character)
        if character.id in character_ids or ledger.find_line(character, roll.id)
    ]


def _time_after_every_version(records: Records, roll: LoggedRoll, now: int) -> int:
    """Give a time after any version of this roll, and after all that its characters have."""
    claimants = (records.get(Character, claim.hero) for claim in roll.claims)
    for character in (*_affected_characters(records, roll), *filter(None, claimants)):
        now = ledger.next_time(character, now)
    deleted = records.get(DeletedRoll, roll.id)
    return stamps.next_time(roll, max(now, deleted.changed + 1 if deleted else 0))


def save(records: Records, roll: LoggedRoll) -> Records:
    """Save a roll by itself. One that was cleared from the log stays so."""
    if records.text(encoding.key_prefix(ClearedRoll) + roll.id):
        return records.with_record(ClearedRoll(roll.id, roll))
    return records.with_record(roll)


def add(records: Records, roll: LoggedRoll) -> Records:
    """Save a new roll."""
    roll = players.with_kept_noted(records, roll, None)
    for character_id in ids_needing_a_line(roll):
        if character := records.get(Character, character_id):
            line = ledger_line_for(roll, character_id)
            records = records.with_record(ledger.merge_lines(character, [line]))
    return records.with_record(roll)


def _save_new_version(records: Records, roll: LoggedRoll, at: int) -> Records:
    """Save a roll that was changed at this time, and bring its ledger lines up to date."""
    for character in _affected_characters(records, roll):
        character = ledger.merge_lines(character, [ledger_line_for(roll, character.id)])
        line = ledger.find_line(character, roll.id)
        for claim in roll.claims:
            # A fix may have put them on the other side of the roll, whose claim is another one.
            if line and claim.hero == character.id and claim.is_made != line.is_given:
                line = ledger.with_points_given(line, claim.is_made, at)
                character = ledger.merge_lines(character, [line])
        records = records.with_record(character)
    return save(records, roll)


def with_health_of(roll: R, other: LoggedRoll) -> R:
    """Give a roll the health that another version of it has, if both are for one patient.

    That is only a copy from a ledger, so a difference in it is no fix and no conflict.
    """
    for part in roll.parts:
        ours = part.patient
        theirs = other.part_on(ours.id).patient if ours else None
        if ours and theirs and ours.id == theirs.id and ours != theirs:
            roll = cast(R, with_part(roll, part.with_health(theirs.health, theirs.left_out)))
    return roll


def change(records: Records, roll: LoggedRoll, now: int) -> Records:
    """Save a new version of a roll."""
    saved = find(records, roll.id) or records.need_roll(roll.id)
    roll = players.with_kept_noted(records, roll, saved)
    old_patients = {part.patient.id for part in saved.parts if part.patient}
    for part in roll.parts:
        patient = records.get(Character, part.patient.id) if part.patient else None
        if patient and patient.id not in old_patients:
            health = GAMES[patient.game].combat.health.health_of(patient, before=roll.id)
            left_out = patient.id in players.counted_elsewhere(records, roll)
            roll = with_part(roll, part.with_health(health, left_out))
    at = _time_after_every_version(records, saved, now)
    edited = stamps.edit(saved, saved, with_health_of(roll, saved), at)
    return _save_new_version(records, with_health_of(edited, roll), at)


def _mark_deleted(records: Records, roll_id: str, at: int) -> Records:
    """Remove a roll, whether it is logged or cleared, and save a note of its deletion."""
    keys = [encoding.key_prefix(kind) + roll_id for kind in (Roll, ClearedRoll)]
    records = records.with_changes({key: None for key in keys if records.text(key)})
    return records.with_record(DeletedRoll(roll_id, at))


def delete(records: Records, roll: LoggedRoll, now: int) -> Records:
    """Make it as if the roll had never been made. Clearing the log is different: it keeps CP."""
    at = _time_after_every_version(records, roll, now)
    empty_line = LedgerLine(roll.id, at, roll_deleted=True)
    for character in _affected_characters(records, roll):
        records = records.with_record(ledger.merge_lines(character, [empty_line]))
    return _mark_deleted(records, roll.id, at)


def as_changed(roll: R, at: int) -> R:
    """Date a roll as changed at this time, though none of its fields was."""
    return stamps.with_times(roll, stamps.times_by_part(roll) | {"changed": at})


def is_new_result(merged: LoggedRoll, *versions: LoggedRoll) -> bool:
    """Say whether merging two phones' fixes has given a roll a result that neither had."""

    def result(roll: LoggedRoll) -> object:
        changes = [cards.read(part).health_change for part in roll.parts]
        return roll.character, roll.luck_spent, cards.read(roll).points_offered, changes

    return all(result(merged) != result(each) for each in versions)


def undelete(records: Records, roll: LoggedRoll, now: int) -> Records:
    """Bring a roll back, dated so that it also returns on phones that saw it deleted."""
    at = _time_after_every_version(records, roll, now)
    roll = as_changed(roll, at)
    records = records.with_changes({encoding.key_prefix(DeletedRoll) + roll.id: None})
    return _save_new_version(records, roll, at)


def _with_latest_claims(roll: LoggedRoll, lines: dict[str, LedgerLine]) -> LoggedRoll:
    """Mark a roll as claimed or not, wherever a claimant's ledger has later news of that."""
    for claim in roll.claims:
        line = lines.get(claim.hero, LedgerLine(roll.id))
        at = max((*line.given, *line.taken_back), default=0)
        if isinstance(roll, Roll) and at > _claim_changed(roll, claim):
            roll = roll.with_claim(claim.by_defender, line.is_given)
            roll = stamps.with_times(roll, stamps.times_by_part(roll) | {_claim_stamp(claim): at})
    return roll


def _is_behind(saved: LedgerLine | None, line: LedgerLine) -> bool:
    """Say whether a ledger's line lacks a fix, or a claim, that the line from its roll has."""
    if saved is None or saved.changed < line.changed:
        return True
    return not {*line.given, *line.taken_back} <= {*saved.given, *saved.taken_back}


def _reconcile_roll(
    records: Records, roll_id: str, lines: dict[str, LedgerLine], *, is_changed: bool
) -> tuple[Records, dict[str, LedgerLine]]:
    """Update one roll from its ledger lines, and give the lines that follow from the result.

    Both sets of lines are by the id of their character.
    """
    roll = find(records, roll_id)
    deleted = records.get(DeletedRoll, roll_id)
    deletion_times = [line.changed for line in lines.values() if line.roll_deleted]
    if deleted:
        deletion_times.append(deleted.changed)
    deleted_at = max(deletion_times, default=0)
    if deleted_at and (roll is None or deleted_at > _last_fixed(roll)):
        if roll:
            records = _mark_deleted(records, roll_id, deleted_at)
        return records, dict.fromkeys(lines, LedgerLine(roll_id, deleted_at, roll_deleted=True))
    if roll is None:
        return records, {}

    if deleted:  # the roll was fixed or brought back after that deletion
        records = records.with_changes({encoding.key_of(deleted): None})
    updated = _with_latest_claims(roll, lines)
    if updated != roll:
        records = save(records, updated)
    gaining = ids_needing_a_line(updated) if is_changed else set()
    new_lines = {
        character_id: line
        for character_id in {*lines, *(gaining - players.counted_elsewhere(records, updated))}
        if _is_behind(lines.get(character_id), line := ledger_line_for(updated, character_id))
    }
    return records, new_lines


def reconcile(records: Records, roll_ids: Iterable[str], changed_ids: Container[str]) -> Records:
    """Make these rolls, and any that a ledger names, agree with the ledgers.

    A merge or an Undo can bring a version of either that the other has not heard of. Only a
    roll that it has changed gains new lines: a character who lacks another's was sent without it.
    """
    characters = records.all(Character)
    lines_by_roll: dict[str, dict[str, LedgerLine]] = {roll_id: {} for roll_id in roll_ids}
    for character in characters:
        for line in character.ledger:
            lines_by_roll.setdefault(line.id, {})[character.id] = line

    lines_by_character: dict[str, list[LedgerLine]] = {}
    for roll_id, lines in lines_by_roll.items():
        records, new_lines = _reconcile_roll(
            records, roll_id, lines, is_changed=roll_id in changed_ids
        )
        for character_id, line in new_lines.items():
            lines_by_character.setdefault(character_id, []).append(line)

    for character in characters:
        merged = ledger.merge_lines(character, lines_by_character.get(character.id, ()))
        if merged != character:
            records = records.with_record(merged)
    return records


def corrected_between(before: Records, after: Records) -> list[LoggedRoll]:
    """List the rolls that were changed, deleted or brought back, oldest first.

    Each is given as it was, if it was there. New rolls and cleared ones are not listed.
    """
    roll_ids = set()
    for key in after.changed_since(before):
        is_changed = key.startswith(encoding.key_prefix(Roll)) and after.text(key)
        if (is_changed and before.text(key)) or key.startswith(encoding.key_prefix(DeletedRoll)):
            roll_ids.add(encoding.id_of(key))
    corrected: list[LoggedRoll] = []
    for roll_id in sorted(roll_ids):
        old, new = find(before, roll_id), find(after, roll_id)
        if old and new and with_health_of(new, old) == old:
            continue
        corrected += filter(None, [old or new])
    return corrected
