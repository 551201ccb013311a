"""Saving, changing and deleting rolls, while keeping their characters' ledgers in step."""

from collections.abc import Iterable
from dataclasses import replace

from aplomb.games import cards
from aplomb.model import ledger
from aplomb.model.characters import Character, LedgerLine
from aplomb.model.rolls import ClearedRoll, DeletedRoll, LoggedRoll, Roll
from aplomb.store import encoding, stamps
from aplomb.store.records import Records


def find(records: Records, roll_id: str) -> LoggedRoll | None:
    """Find a roll for a task, a countdown or a fight, even if it was cleared from the log."""
    if roll := records.get_roll(roll_id):
        return roll
    cleared = records.get(ClearedRoll, roll_id)
    return cleared.roll if cleared else None


def _last_fixed(roll: LoggedRoll) -> int:
    """Say when a roll was last changed in a way that can alter its CP or LUC; 0 if never."""
    not_fixes = (stamps.CLAIM, stamps.DEFENDER_CLAIM, stamps.SECRET)
    fixes = (stamp.at for stamp in roll.stamps if stamp.part not in not_fixes)
    return max(fixes, default=0)


def _claim_of(roll: Roll, character_id: str) -> tuple[str, bool]:
    """Give the stamp that dates one character's claim to a roll's CP, and whether it is made."""
    if character_id and character_id == roll.second_claimant:
        return stamps.DEFENDER_CLAIM, roll.defender_claimed
    return stamps.CLAIM, roll.claimed


def _claim_changed(roll: Roll, character_id: str) -> int:
    """Say when a character's claim to a roll's CP was last made or given back; 0 if never."""
    part, _ = _claim_of(roll, character_id)
    return stamps.times_by_part(roll).get(part, 0)


def ledger_line_for(roll: LoggedRoll, character_id: str) -> LedgerLine:
    """Work out what a roll does to one character's CP, LUC and health."""
    line = LedgerLine(roll.id, _last_fixed(roll), luck=roll.luck_spent.get(character_id, 0))
    if roll.patient and roll.patient.id == character_id:
        line = replace(line, health=cards.read(roll).health_change)
    if not (isinstance(roll, Roll) and (changed := _claim_changed(roll, character_id))):
        return line
    can_claim = character_id in (roll.claimant, roll.second_claimant)
    card = cards.read(roll)
    _, is_claimed = _claim_of(roll, character_id)
    return replace(
        line,
        points=card.points_offered if can_claim else 0,
        claim_changed=changed,
        unclaimed=not is_claimed,
        total=int(card.total),
        entered=roll.entered,
    )


def _ids_needing_a_line(roll: LoggedRoll) -> set[str]:
    """Give the ids of those whose LUC or health a roll changes, or who have claimed its CP."""
    character_ids = set(roll.luck_spent)
    if roll.patient and cards.read(roll).health_change:
        character_ids.add(roll.patient.id)
    if isinstance(roll, Roll):
        claimants = filter(None, (roll.claimant, roll.second_claimant))
        character_ids |= {each for each in claimants if _claim_changed(roll, each)}
    return character_ids


def _affected_characters(records: Records, roll: LoggedRoll) -> list[Character]:
    """List the characters who need a ledger line for this roll, or have one already."""
    character_ids = _ids_needing_a_line(roll)
    return [
        character
        for character in records.all(Character)
        if character.id in character_ids or ledger.find_line(character, roll.id)
    ]


def _time_after_every_version(records: Records, roll: LoggedRoll, now: int) -> int:
    """Give a time later than any version of this roll that the phone has heard of."""
    times = [stamp.at for stamp in roll.stamps]
    for character in _affected_characters(records, roll):
        if line := ledger.find_line(character, roll.id):
            times += [line.changed, line.claim_changed]
    if deleted := records.get(DeletedRoll, roll.id):
        times.append(deleted.changed)
    return max([now, *(at + 1 for at in times)])


def _save_with_lines(
    records: Records, roll: LoggedRoll, characters: Iterable[Character]
) -> Records:
    """Save a roll, and its line in the ledger of each of these characters."""
    for character in characters:
        line = ledger_line_for(roll, character.id)
        records = records.with_record(ledger.merge_lines(character, [line]))
    return records.with_record(roll)


def add(records: Records, roll: LoggedRoll) -> Records:
    """Save a new roll."""
    characters = [records.get(Character, each) for each in _ids_needing_a_line(roll)]
    return _save_with_lines(records, roll, filter(None, characters))


def change(records: Records, roll: LoggedRoll, now: int) -> Records:
    """Save a new version of a roll that is in the log."""
    saved = records.need_roll(roll.id)
    roll = stamps.edit(saved, saved, roll, _time_after_every_version(records, saved, now))
    return _save_with_lines(records, roll, _affected_characters(records, roll))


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


def undelete(records: Records, roll: LoggedRoll, now: int) -> Records:
    """Bring a roll back, dated so that it also returns on phones that saw it deleted."""
    at = _time_after_every_version(records, roll, now)
    roll = stamps.with_times(roll, stamps.times_by_part(roll) | {"undeleted": at})
    records = records.with_changes({encoding.key_prefix(DeletedRoll) + roll.id: None})
    return _save_with_lines(records, roll, _affected_characters(records, roll))


def _with_latest_claims(roll: LoggedRoll, lines: dict[str, LedgerLine]) -> LoggedRoll:
    """Mark a roll as claimed or not, wherever a character's ledger has later news of that."""
    if not isinstance(roll, Roll):
        return roll
    for character_id, line in lines.items():
        if line.claim_changed > _claim_changed(roll, character_id):
            part, _ = _claim_of(roll, character_id)
            if part == stamps.CLAIM:
                roll = replace(roll, claimed=not line.unclaimed)
            else:
                roll = replace(roll, defender_claimed=not line.unclaimed)
            roll = stamps.with_times(roll, stamps.times_by_part(roll) | {part: line.claim_changed})
    return roll


def _reconcile_line(saved: LedgerLine | None, roll: LoggedRoll, character_id: str) -> LedgerLine:
    """Give a character's line for a roll, after either may have come from another phone."""
    fresh = ledger_line_for(roll, character_id)
    if saved is None or not saved.claim_changed or saved.changed != fresh.changed:
        return fresh
    if saved.points == fresh.points or saved.unclaimed:
        return fresh
    # Merging two phones' fixes has changed what the roll is worth, so the new line must win.
    return replace(fresh, changed=fresh.changed + 1)


def _reconcile_roll(
    records: Records, roll_id: str, lines: dict[str, LedgerLine]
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
    if updated != roll and records.get(Roll, roll_id):
        records = records.with_record(updated)
    new_lines = {
        character_id: _reconcile_line(lines.get(character_id), updated, character_id)
        for character_id in {*lines, *_ids_needing_a_line(updated)}
    }
    return records, new_lines


def reconcile(records: Records, roll_ids: Iterable[str]) -> Records:
    """After a merge, make these rolls, and any that a ledger names, agree with the ledgers."""
    characters = records.all(Character)
    lines_by_roll: dict[str, dict[str, LedgerLine]] = {roll_id: {} for roll_id in roll_ids}
    for character in characters:
        for line in character.ledger:
            lines_by_roll.setdefault(line.id, {})[character.id] = line

    lines_by_character: dict[str, list[LedgerLine]] = {}
    for roll_id, lines in lines_by_roll.items():
        records, new_lines = _reconcile_roll(records, roll_id, lines)
        for character_id, line in new_lines.items():
            lines_by_character.setdefault(character_id, []).append(line)

    for character in characters:
        merged = ledger.merge_lines(character, lines_by_character.get(character.id, ()))
        if merged != character:
            records = records.with_record(merged)
    return records
