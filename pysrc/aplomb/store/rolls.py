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
    roll = records.read(encoding.key_prefix(Roll) + roll_id)
    if isinstance(roll, LoggedRoll):
        return roll
    cleared = records.get(ClearedRoll, roll_id)
    return cleared.roll if cleared else None


def last_fixed(roll: LoggedRoll) -> int:
    """Say when a roll was last changed in a way that can alter its CP or LUC; 0 if never."""
    fixes = (stamp.at for stamp in roll.stamps if stamp.part not in (stamps.CLAIM, stamps.SECRET))
    return max(fixes, default=0)


def _claim_changed(roll: LoggedRoll) -> int:
    return stamps.times_by_part(roll).get(stamps.CLAIM, 0)


def line_for(roll: LoggedRoll, character_id: str) -> LedgerLine:
    """Work out what a roll brings or costs one character."""
    line = LedgerLine(roll.id, last_fixed(roll), luck=roll.luck_spent.get(character_id, 0))
    if not (isinstance(roll, Roll) and _claim_changed(roll)):
        return line
    points = cards.read(roll).points_offered if character_id == roll.claimant else 0
    return replace(
        line, points=points, claim_changed=_claim_changed(roll), unclaimed=not roll.claimed
    )


def _paying(roll: LoggedRoll) -> set[str]:
    """Give the ids of those who need a line for this roll."""
    claimant = roll.claimant if isinstance(roll, Roll) and _claim_changed(roll) else None
    return {*roll.luck_spent, *([claimant] if claimant else [])}


def _concerned(records: Records, roll: LoggedRoll) -> list[Character]:
    paying = _paying(roll)
    return [
        character
        for character in records.all(Character)
        if character.id in paying or ledger.find_line(character, roll.id)
    ]


def _after_every_version(records: Records, roll: LoggedRoll, now: int) -> int:
    """Give a time later than any version of this roll that the phone has heard of."""
    times = [stamp.at for stamp in roll.stamps]
    for character in _concerned(records, roll):
        if line := ledger.find_line(character, roll.id):
            times += [line.changed, line.claim_changed]
    if deleted := records.get(DeletedRoll, roll.id):
        times.append(deleted.changed)
    return max([now, *(at + 1 for at in times)])


def _put(records: Records, roll: LoggedRoll, characters: Iterable[Character]) -> Records:
    for character in characters:
        records = records.with_record(ledger.merge_lines(character, [line_for(roll, character.id)]))
    return records.with_record(roll)


def add(records: Records, roll: LoggedRoll) -> Records:
    paying = [records.get(Character, character_id) for character_id in _paying(roll)]
    return _put(records, roll, filter(None, paying))


def change(records: Records, roll: LoggedRoll, now: int) -> Records:
    """Save a new version of a roll that is in the log."""
    saved = records.need_roll(roll.id)
    roll = stamps.edit(saved, saved, roll, _after_every_version(records, saved, now))
    return _put(records, roll, _concerned(records, roll))


def _remove(records: Records, deleted: DeletedRoll) -> Records:
    keys = [encoding.key_prefix(kind) + deleted.id for kind in (Roll, ClearedRoll)]
    return records.with_changes({key: None for key in keys if records.text(key)}).with_record(
        deleted
    )


def delete(records: Records, roll: LoggedRoll, now: int) -> Records:
    """Make it as if the roll had never been made. Clearing the log is different: it keeps CP."""
    at = _after_every_version(records, roll, now)
    for character in _concerned(records, roll):
        records = records.with_record(
            ledger.merge_lines(character, [LedgerLine(roll.id, at, gone=True)])
        )
    return _remove(records, DeletedRoll(roll.id, at))


def undelete(records: Records, roll: LoggedRoll, now: int) -> Records:
    """Bring a roll back, dated so that it also returns on phones that saw it deleted."""
    times = stamps.times_by_part(roll) | {"undeleted": _after_every_version(records, roll, now)}
    roll = stamps.with_times(roll, times)
    records = records.with_changes({encoding.key_prefix(DeletedRoll) + roll.id: None})
    return _put(records, roll, _concerned(records, roll))


def _take_claim(roll: LoggedRoll, lines: Iterable[LedgerLine]) -> LoggedRoll:
    """Put on a roll a later claim that has reached this phone in a character's ledger."""
    latest = max(lines, key=lambda line: line.claim_changed, default=None)
    if not (isinstance(roll, Roll) and latest and latest.claim_changed > _claim_changed(roll)):
        return roll
    times = stamps.times_by_part(roll) | {stamps.CLAIM: latest.claim_changed}
    return stamps.with_times(replace(roll, claimed=not latest.unclaimed), times)


def _agreed_line(line: LedgerLine | None, roll: LoggedRoll, character_id: str) -> LedgerLine:
    """Give a character's line for a roll, after either may have come from another phone."""
    fresh = line_for(roll, character_id)
    if line is None or not line.claim_changed or line.changed != fresh.changed:
        return fresh
    if line.points == fresh.points or line.unclaimed:
        return fresh
    # Two phones' fixes were merged into a roll that is worth what neither of them was.
    return replace(fresh, changed=fresh.changed + 1)


def reconcile(records: Records, roll_ids: Iterable[str]) -> Records:
    """After a merge, make these rolls, and any that a ledger names, agree with the ledgers."""
    characters = records.all(Character)
    lines: dict[str, dict[str, LedgerLine]] = {roll_id: {} for roll_id in roll_ids}
    for character in characters:
        for line in character.ledger:
            lines.setdefault(line.id, {})[character.id] = line
    new_lines: dict[str, list[LedgerLine]] = {}
    for roll_id, by_owner in lines.items():
        roll, deleted = find(records, roll_id), records.get(DeletedRoll, roll_id)
        deletions = [line.changed for line in by_owner.values() if line.gone]
        deleted_at = max([*deletions, deleted.changed if deleted else 0])
        if deleted_at and (roll is None or deleted_at > last_fixed(roll)):
            if roll:
                records = _remove(records, DeletedRoll(roll_id, deleted_at))
            for owner in by_owner:
                new_lines.setdefault(owner, []).append(LedgerLine(roll_id, deleted_at, gone=True))
        elif roll:
            if deleted:
                records = records.with_changes({encoding.key_of(deleted): None})
            claimed = _take_claim(roll, by_owner.values())
            if claimed != roll and records.get(Roll, roll_id):
                records = records.with_record(claimed)
            for owner in {*by_owner, *_paying(claimed)}:
                line = _agreed_line(by_owner.get(owner), claimed, owner)
                new_lines.setdefault(owner, []).append(line)
    for character in characters:
        merged = ledger.merge_lines(character, new_lines.get(character.id, ()))
        if merged != character:
            records = records.with_record(merged)
    return records
