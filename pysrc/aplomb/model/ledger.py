"""Writing and merging the lines of a character's ledger.

Character points (CP), LUC and health are kept as lines, so that two phones' records add up to the
same totals in whichever order they are merged.
"""

import zlib
from collections.abc import Iterable
from dataclasses import replace

from aplomb.model.characters import Character, LedgerLine
from aplomb.model.fields import new_id, time_of_id

# The id of the line for CP that arrived as a bare total, from format 1 or a QR code of format 2.
OPENING_TOTAL = new_id(0, "opening")
# The id of every change to the CP by hand starts with this.
BY_HAND = new_id(0, "hand-")
# The id of every payment for a stat or a skill starts with this.
PURCHASE = new_id(0, "spent-")
# The id of a line for LUC that arrived as a bare total ends with this.
LUCK_TOTAL = "-spent"


def find_line(character: Character, line_id: str) -> LedgerLine | None:
    return next((line for line in reversed(character.ledger) if line.id == line_id), None)


def lines_only_in(character: Character, other: Character) -> list[LedgerLine]:
    """List the ledger lines that `character` has and `other` has no version of."""
    other_ids = {line.id for line in other.ledger}
    return [line for line in character.ledger if line.id not in other_ids]


def _merge_line(one: LedgerLine, other: LedgerLine) -> LedgerLine:
    """Merge two versions of a line: the later amounts, and the later choice to claim them."""
    amounts = max(
        one,
        other,
        key=lambda line: (
            line.changed,
            line.roll_deleted,
            line.points,
            line.luck,
            repr(line.health),
            line.total is None,  # a claim from an earlier format stays as it is
            line.total,
            line.entered,
        ),
    )
    claim = max(one, other, key=lambda line: (line.claim_changed, not line.unclaimed))
    return replace(amounts, claim_changed=claim.claim_changed, unclaimed=claim.unclaimed)


def _is_only_health(line: LedgerLine) -> bool:
    return line.health is not None and not (line.luck or line.claim_changed)


def merge_lines(character: Character, lines: Iterable[LedgerLine]) -> Character:
    """Add these lines to a ledger, merging each with any version that is there already.

    Wounds that healed long ago are dropped, so that a hero's link stays short.
    """
    by_id = {line.id: line for line in character.ledger}
    for line in lines:
        by_id[line.id] = _merge_line(by_id[line.id], line) if line.id in by_id else line
    kept = (by_id[line_id] for line_id in sorted(by_id))
    healed = new_id(character.healed, "")
    return replace(
        character,
        ledger=tuple(line for line in kept if not (line.id < healed and _is_only_health(line))),
    )


def overwrite_line(character: Character, line: LedgerLine, now: int) -> Character:
    """Write a line, dated so that it wins over the version that is there, whatever the clock."""
    earlier = find_line(character, line.id)
    changed = max(now, earlier.changed + 1) if earlier else now
    return merge_lines(character, [replace(line, changed=changed)])


def correct_points(character: Character, total: int, now: int) -> Character:
    """Bring a character's CP to `total` by hand.

    The line's id comes from the ledger before it and from the new total. So two phones that make
    the same correction write the same line, and it counts once. A step of one is different: it
    may be one tap of several, so its line is this phone's own, and a merge asks about it.
    """
    if total == character.points:
        return character
    counted = [(line.id, line.counted_points) for line in character.ledger if line.counted_points]
    moment = now if abs(total - character.points) == 1 else 0
    line_id = f"{BY_HAND}{zlib.crc32(repr((counted, total, moment)).encode()):08x}"
    return overwrite_line(character, LedgerLine(line_id, points=total - character.points), now)


def next_time(character: Character, now: int) -> int:
    """Give a time after every line and after the last refill of LUC, whatever the clock says."""
    newest = time_of_id(character.ledger[-1].id) if character.ledger else 0
    return max(now, character.refilled + 1, newest + 1)
