"""The arrival of a hero who is kept on their own phone, whose figures stand without a question."""

from dataclasses import replace

from aplomb.model import Character, LedgerLine, ledger, new_id
from aplomb.model.players import Player
from aplomb.store.merge.arrival import Arrival
from aplomb.store.totals import Total, totals_of


def _figure(
    total: Total, merged: Character, ours: Character, theirs: Character
) -> LedgerLine | None:
    """Give the line that brings a total to the hero's own, if their lines alone do not."""
    our_value, value = (total.value(replace(merged, ledger=each.ledger)) for each in (ours, theirs))
    if total.value(merged) == value:
        return None
    # Where the phones agree, this one's cards are right as they stand.
    standing = {line.id for line in (ours if our_value == value else theirs).ledger}
    left_out = (line.id for line in merged.ledger if total.change(line) and line.id not in standing)
    line_id = new_id(ledger.next_time(merged, 0), f"own-{total.field.removesuffix('_set')}")
    return total.with_figure(LedgerLine(line_id, is_answer=True, left_out=tuple(left_out)), value)


def give_way(merged: Character, ours: Character, theirs: Character, now: int) -> Character:
    """Bring a working copy to the hero's own figures. `merged` has the lines of both already."""
    figures = (_figure(total, merged, ours, theirs) for total in totals_of(merged))
    lines = [replace(line, changed=now) for line in figures if line]
    counted, own = merged.persistent_conditions(), theirs.persistent_conditions()
    if counted != own:
        line_id = new_id(ledger.next_time(merged, 0), "own-conditions")
        lines.append(LedgerLine(line_id, cured=tuple(counted), inflicted=tuple(own.elements())))
    return ledger.merge_lines(merged, lines)


def is_news(player: Player, theirs: Character, arrival: Arrival) -> bool:
    """Say whether a kept hero comes from their own phone, and not out of this one's backup."""
    return arrival.by_link or not {*theirs.ledger} <= {*player.ledger}
