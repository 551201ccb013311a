"""Splitting a format 1 character's totals of CP and LUC into the rolls that made them."""

from collections.abc import Iterable

from aplomb.model import Character, Roll, ledger, time_of_id
from aplomb.store import rolls, stamps
from aplomb.store.migrations import format1


def itemise_totals(character: Character, rolls_newest_first: Iterable[Roll]) -> Character:
    """Give each of these rolls its own ledger line, and take its CP and LUC out of the totals.

    Format 1 did not store when LUC was refilled. Going back in time, rolls count as made since
    the refill until one spends more LUC than the total has left.
    """
    points_left = character.points
    luck_left = character.luck_spent
    refilled = changed = stamps.times_by_part(character).get(stamps.EVERY_FIELD, 0)
    lines = []
    is_since_refill = True
    for roll in rolls_newest_first:
        if roll.character != character.id:
            continue
        line = rolls.ledger_line_for(roll, character.id)
        if line.luck > luck_left:
            is_since_refill = False
        if line.luck and is_since_refill:
            luck_left -= line.luck
            refilled = min(refilled, time_of_id(roll.id))
        elif line.luck:
            refilled = max(refilled, time_of_id(roll.id) + 1)
        if roll.claimed or (line.luck and is_since_refill):
            lines.append(line)
            points_left -= line.counted_points

    character = format1.with_totals(character, points_left, luck_left, refilled, changed)
    return ledger.merge_lines(character, lines)
