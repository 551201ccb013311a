"""The log as a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

from aplomb.table import cards, log
from aplomb.table.model import Roll

COLUMNS = (
    *("Number", "Time", "Game", "Kind", "Character", "Roll", "Label", "Stat or pool", "Throws"),
    *("Adjustment", "Total", "Target", "Their throws", "Outcome", "CP claimed"),
    *("Entered", "Edited"),
)
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_PLAIN_TEXT = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r']|[\d\s.,:/%eE+-]+$|(?i:true|false)$")  # noqa: RUF001


def _text(value: str) -> str:
    return f"'{value}" if _NOT_PLAIN_TEXT.match(value) else value


def _row(roll: Roll) -> tuple[str | int | None, ...]:
    attempt, judged = roll.attempt, cards.verdict(roll)
    return (
        roll.number,
        log.clock(roll.at, "%Y-%m-%d %H:%M:%S"),
        cards.game_of(roll).name,
        attempt.challenge.kind,
        _text(roll.who),
        _text(roll.what),
        _text(attempt.challenge.label),
        attempt.size,
        cards.chains(roll.dice),
        attempt.added,
        cards.total(roll),
        cards.target(roll),
        cards.chains(roll.theirs),
        judged.name if judged else "",
        roll.claimed,
        "yes" if roll.entered else "no",
        "yes" if roll.edited else "no",
    )


def as_csv(rolls: Iterable[Roll]) -> str:
    """Excel needs the byte order mark to read the file as UTF-8."""
    out = io.StringIO()
    csv.writer(out).writerows([COLUMNS, *map(_row, rolls)])
    return "\ufeff" + out.getvalue()
