"""The log as a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.model import Logged, PlainRoll
from aplomb.table import log

COLUMNS = (
    *("Number", "Time", "Game", "Kind", "Character", "Roll", "Label", "Stat or pool", "Throws"),
    *("Adjustment", "Total", "Target", "Their throws", "Outcome", "CP claimed"),
    *("Entered", "Edited"),
)
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_PLAIN_TEXT = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r']|[\d\s.,:/%eE+-]+$|(?i:true|false)$")  # noqa: RUF001


def _text(value: str) -> str:
    return f"'{value}" if _NOT_PLAIN_TEXT.match(value) else value


def _row(roll: Logged) -> tuple[str | int | None, ...]:
    card = cards.read(roll)
    what, label, size, added = "", "", None, 0
    if isinstance(roll, PlainRoll):
        added = roll.bonus
    else:
        what, label = roll.what, roll.attempt.challenge.label
        size, added = roll.attempt.size, roll.attempt.added
    return (
        roll.number,
        log.clock(roll.at, "%Y-%m-%d %H:%M:%S"),
        GAMES[card.game].name,
        card.kind,
        _text(roll.who),
        _text(what),
        _text(label),
        size,
        cards.chains(roll.dice),
        added,
        card.total,
        card.target,
        cards.chains(card.theirs.dice) if card.theirs else "",
        card.verdict.name if card.verdict else "",
        card.claimed,
        "yes" if "entered" in card.marks else "no",
        "yes" if "edited" in card.marks else "no",
    )


def as_csv(rolls: Iterable[Logged]) -> str:
    """Excel needs the byte order mark to read the file as UTF-8."""
    out = io.StringIO()
    csv.writer(out).writerows([COLUMNS, *map(_row, rolls)])
    return "\ufeff" + out.getvalue()
