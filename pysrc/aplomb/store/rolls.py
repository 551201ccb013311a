"""Saving, changing and deleting rolls, while keeping their characters' ledgers in step."""

from collections.abc import Iterable
from dataclasses import replace

from aplomb.games import cards
from aplomb.model import Character, Line, Logged, Roll, ledger
from aplomb.model.rolls import ClearedRoll, DeletedRoll
from aplomb.store import records, stamps
from aplomb.store.shelf import Shelf


def find(shelf: Shelf, roll_id: str) -> Logged | None:
    """Find a roll for a task, a countdown or a fight, even if it was cleared from the log."""
    roll = shelf.read(records.prefix(Roll) + roll_id)
    if isinstance(roll, Logged):
        return roll
    cleared = shelf.get(ClearedRoll, roll_id)
    return cleared.roll if cleared else None


def last_fixed(roll: Logged) -> int:
    """Say when a roll was last changed in a way that can alter its CP or LUC; 0 if never."""
    fixes = (stamp.at for stamp in roll.stamps if stamp.part not in (stamps.CLAIM, stamps.SECRET))
    return max(fixes, default=0)


def _claim_changed(roll: Logged) -> int:
    return stamps.times_of(roll).get(stamps.CLAIM, 0)


def line_for(roll: Logged, character_id: str) -> Line:
    """Work out what a roll brings or costs one character."""
    line = Line(roll.id, last_fixed(roll), luck=roll.luck_spent.get(character_id, 0))
    if not (isinstance(roll, Roll) and _claim_changed(roll)):
        return line
    points = cards.read(roll).offered if character_id == roll.claimant else 0
    return replace(
        line, points=points, claim_changed=_claim_changed(roll), unclaimed=not roll.claimed
    )


def _paying(roll: Logged) -> set[str]:
    """Give the ids of those who need a line for this roll."""
    claimant = roll.claimant if isinstance(roll, Roll) and _claim_changed(roll) else None
    return {*roll.luck_spent, *([claimant] if claimant else [])}


def _concerned(shelf: Shelf, roll: Logged) -> list[Character]:
    paying = _paying(roll)
    return [
        character
        for character in shelf.all(Character)
        if character.id in paying or ledger.find_line(character, roll.id)
    ]


def _after_every_version(shelf: Shelf, roll: Logged, now: int) -> int:
    """Give a time later than any version of this roll that the phone has heard of."""
    times = [stamp.at for stamp in roll.stamps]
    for character in _concerned(shelf, roll):
        if line := ledger.find_line(character, roll.id):
            times += [line.changed, line.claim_changed]
    if deleted := shelf.get(DeletedRoll, roll.id):
        times.append(deleted.changed)
    return max([now, *(at + 1 for at in times)])


def _put(shelf: Shelf, roll: Logged, characters: Iterable[Character]) -> Shelf:
    for character in characters:
        shelf = shelf.put(ledger.merge_lines(character, [line_for(roll, character.id)]))
    return shelf.put(roll)


def add(shelf: Shelf, roll: Logged) -> Shelf:
    paying = [shelf.get(Character, character_id) for character_id in _paying(roll)]
    return _put(shelf, roll, filter(None, paying))


def change(shelf: Shelf, roll: Logged, now: int) -> Shelf:
    """Save a new version of a roll that is in the log."""
    saved = shelf.logged(roll.id)
    roll = stamps.edit(saved, saved, roll, _after_every_version(shelf, saved, now))
    return _put(shelf, roll, _concerned(shelf, roll))


def _remove(shelf: Shelf, deleted: DeletedRoll) -> Shelf:
    keys = [records.prefix(kind) + deleted.id for kind in (Roll, ClearedRoll)]
    return shelf.change({key: None for key in keys if shelf.text(key)}).put(deleted)


def delete(shelf: Shelf, roll: Logged, now: int) -> Shelf:
    """Make it as if the roll had never been made. Clearing the log is different: it keeps CP."""
    at = _after_every_version(shelf, roll, now)
    for character in _concerned(shelf, roll):
        shelf = shelf.put(ledger.merge_lines(character, [Line(roll.id, at, gone=True)]))
    return _remove(shelf, DeletedRoll(roll.id, at))


def undelete(shelf: Shelf, roll: Logged, now: int) -> Shelf:
    """Bring a roll back, dated so that it also returns on phones that saw it deleted."""
    times = stamps.times_of(roll) | {"undeleted": _after_every_version(shelf, roll, now)}
    roll = stamps.with_times(roll, times)
    shelf = shelf.change({records.prefix(DeletedRoll) + roll.id: None})
    return _put(shelf, roll, _concerned(shelf, roll))


def _take_claim(roll: Logged, lines: Iterable[Line]) -> Logged:
    """Put on a roll a later claim that has reached this phone in a character's ledger."""
    latest = max(lines, key=lambda line: line.claim_changed, default=None)
    if not (isinstance(roll, Roll) and latest and latest.claim_changed > _claim_changed(roll)):
        return roll
    times = stamps.times_of(roll) | {stamps.CLAIM: latest.claim_changed}
    return stamps.with_times(replace(roll, claimed=not latest.unclaimed), times)


def _agreed_line(line: Line | None, roll: Logged, character_id: str) -> Line:
    """Give a character's line for a roll, after either may have come from another phone."""
    fresh = line_for(roll, character_id)
    if line is None or not line.claim_changed or line.changed != fresh.changed:
        return fresh
    if line.points == fresh.points or line.unclaimed:
        return fresh
    # Two phones' fixes were merged into a roll that is worth what neither of them was.
    return replace(fresh, changed=fresh.changed + 1)


def reconcile(shelf: Shelf, roll_ids: Iterable[str]) -> Shelf:
    """After a merge, make these rolls, and any that a ledger names, agree with the ledgers."""
    characters = shelf.all(Character)
    lines: dict[str, dict[str, Line]] = {roll_id: {} for roll_id in roll_ids}
    for character in characters:
        for line in character.ledger:
            lines.setdefault(line.id, {})[character.id] = line
    new_lines: dict[str, list[Line]] = {}
    for roll_id, by_owner in lines.items():
        roll, deleted = find(shelf, roll_id), shelf.get(DeletedRoll, roll_id)
        deletions = [line.changed for line in by_owner.values() if line.gone]
        deleted_at = max([*deletions, deleted.changed if deleted else 0])
        if deleted_at and (roll is None or deleted_at > last_fixed(roll)):
            if roll:
                shelf = _remove(shelf, DeletedRoll(roll_id, deleted_at))
            for owner in by_owner:
                new_lines.setdefault(owner, []).append(Line(roll_id, deleted_at, gone=True))
        elif roll:
            if deleted:
                shelf = shelf.change({records.key_of(deleted): None})
            claimed = _take_claim(roll, by_owner.values())
            if claimed != roll and shelf.get(Roll, roll_id):
                shelf = shelf.put(claimed)
            for owner in {*by_owner, *_paying(claimed)}:
                line = _agreed_line(by_owner.get(owner), claimed, owner)
                new_lines.setdefault(owner, []).append(line)
    for character in characters:
        merged = ledger.merge_lines(character, new_lines.get(character.id, ()))
        if merged != character:
            shelf = shelf.put(merged)
    return shelf
