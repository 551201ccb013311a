"""Splitting a format 1 character's totals of CP and LUC into the rolls that made them."""

from collections.abc import Iterable
from dataclasses import replace

from aplomb.model import ledger
from aplomb.model.characters import Character, LedgerLine
from aplomb.model.fields import time_of_id
from aplomb.model.rolls import Roll
from aplomb.store import format1, rolls, stamps


def itemise_totals(character: Character, newest_first: Iterable[Roll]) -> Character:
    """Move into lines of their own what these rolls put in a character's two totals."""
    points, luck, refilled = character.points, character.luck_spent, character.refilled
    changed = stamps.times_by_part(character).get(stamps.EVERY_FIELD, 0)
    lines = []
    since_refill = True
    for roll in newest_first:
        if roll.character != character.id:
            continue
        line = rolls.line_for(roll, character.id)
        since_refill = since_refill and line.luck <= luck
        if line.luck and since_refill:
            luck -= line.luck
            refilled = min(refilled, time_of_id(roll.id))
        elif line.luck:
            refilled = max(refilled, time_of_id(roll.id) + 1)
        if roll.claimed or (line.luck and since_refill):
            lines.append(line)
            points -= line.counted_points
    lines += [LedgerLine(ledger.OPENING_TOTAL, changed, points=points)]
    lines += format1.luck_total(refilled, changed, luck)
    return ledger.merge_lines(replace(character, ledger=(), refilled=refilled), lines)
