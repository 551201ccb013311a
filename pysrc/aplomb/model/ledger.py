"""Writing and merging the lines of a character's ledger.

Character points (CP), LUC and health are kept as lines, and two lines are the same only if their
ids are. An id starts with a time, which puts changes to health and LUC in order. CP are put in
order by when they were given, so their lines may have ids like those below.
"""

from collections.abc import Iterable

from aplomb.model.characters import Character, LedgerLine
from aplomb.model.fields import new_id, time_of_id
from aplomb.model.immutable import replace

# The id of the line for CP that arrived as a bare total, from format 1 or a QR code of format 2.
OPENING_TOTAL = new_id(0, "opening")
# The id of every line that raises or lowers CP in the editor starts with this.
EDITED_POINTS = new_id(0, "hand-")
# The id of every payment for a stat or a skill starts with this.
PURCHASE = new_id(0, "spent-")
# The id of the CP for an evening is the start of its day, and then this.
AWARD = "evening"


def find_line(character: Character, line_id: str) -> LedgerLine | None:
    return next((line for line in reversed(character.ledger) if line.id == line_id), None)


def last_time(line: LedgerLine) -> int:
    """Give the latest time at which anything happened to a line."""
    return max(time_of_id(line.id), line.changed, *line.given, *line.taken_back)


def next_time(character: Character, now: int) -> int:
    """Give a time after everything in a ledger, whatever the clock says."""
    return max([now, *(last_time(line) + 1 for line in character.ledger)])


def left_out_ids(figures: Iterable[LedgerLine]) -> set[str]:
    """Give the ids of the lines that these figures, which are in order, were set in place of."""
    ids: set[str] = set()
    for figure in reversed(list(figures)):
        if figure.id not in ids:
            ids.update(figure.left_out)
    return ids


def last_drop(lines: Iterable[LedgerLine]) -> str:
    """Give the id of the line before which healed wounds have been dropped, or "" if none have."""
    return max((line.id for line in lines if line.drops_wounds), default="")


def _merge_line(one: LedgerLine, other: LedgerLine) -> LedgerLine:
    """Merge two versions of a line: the later amounts, and all that either knows of its past."""
    if one == other:
        return one
    # The contents settle a tie, so that every phone makes the same choice.
    earlier, later = sorted(
        (one, other),
        key=lambda line: (line.changed, line.roll_deleted, line.points, line.luck, repr(line)),
    )
    versions = {*one.replaces, *other.replaces, earlier.changed} - {later.changed}
    return replace(
        later,
        replaces=tuple(sorted(versions)),
        given=tuple(sorted({*one.given, *other.given})),
        taken_back=tuple(sorted({*one.taken_back, *other.taken_back})),
    )


def _is_only_health(line: LedgerLine) -> bool:
    is_health = line.health or line.health_set or line.inflicted or line.cured
    return bool(is_health) and not (line.luck or line.given or line.taken_back)


def merge_lines(character: Character, lines: Iterable[LedgerLine]) -> Character:
    """Add these lines to a ledger, merging each with any version that is there already.

    Wounds that have been dropped, because they healed long ago, stay dropped.
    """
    by_id = {line.id: line for line in character.ledger}
    for line in lines:
        by_id[line.id] = _merge_line(by_id[line.id], line) if line.id in by_id else line
    merged = [by_id[line_id] for line_id in sorted(by_id)]
    healed = last_drop(merged)
    kept = (line for line in merged if line.id >= healed or not _is_only_health(line))
    return replace(character, ledger=tuple(kept))


def with_points_given(line: LedgerLine, given: bool, at: int) -> LedgerLine:
    """Note that a line's points were given at this time, or else that they were taken back."""
    if given:
        return replace(line, given=tuple(sorted({*line.given, at})))
    return replace(line, taken_back=tuple(sorted({*line.taken_back, at})))


def overwrite_line(
    character: Character, line: LedgerLine, now: int, *, given: bool = False
) -> Character:
    """Write a line as the latest version of itself. `given` says whether its points count."""
    at = next_time(character, now)
    saved = find_line(character, line.id)
    if given != bool(saved and saved.is_given):
        line = with_points_given(line, given, at)
    return merge_lines(character, [replace(line, changed=at if saved or line.points else 0)])
