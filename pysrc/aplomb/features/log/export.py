"""The log as a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable

from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.model.attempts import NamedAdjustment
from aplomb.model.rolls import LoggedRoll, PlainRoll, Roll
from aplomb.rules.dice import Die
from aplomb.store import log

COLUMNS = (
    *("Number", "Time", "Game", "Kind", "Character", "Roll", "Label", "Stat or pool", "Throws"),
    *("Adjustment", "Total", "Target", "Their throws", "Outcome", "CP claimed"),
    *("Entered", "Edited", "Result", "Against", "Dice", "Adjustments", "Working", "Remarks"),
    *("On", "Damage"),
)
_DATE_WORDS = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
    r"|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
    r"|st|nd|rd|th|of|[ap]\.?m?|[etz]"
)
# What a spreadsheet would run as a formula, or turn into a truth value or an error.
_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r']|\s*(?:true|false|#[a-z/0]+[!?]?)\s*$", re.I)  # noqa: RUF001
# What it would turn into a number, a sum of money, a date or a time.
_NUMBER_OR_DATE = re.compile(
    rf"(?=.*\d)(?:[\d\s.,:/%()'$£€¥+-]|(?:{_DATE_WORDS})(?![a-z]))+", re.I | re.S
)
# A spreadsheet that splits on semicolons or tabs sees none of our quotes, and starts a cell here.
_NEW_CELL = re.compile(r'[;\t\r\n](?=[ "]*[-=+@＝＋－＠])')  # noqa: RUF001


def _sizes(dice: Iterable[Die]) -> str:
    counts = Counter(f"d{die.sides}{' LUC' * die.luck}" for die in dice)
    return ", ".join(f"{count}{name}" for name, count in counts.items())


def _text(value: str) -> str:
    value = _NEW_CELL.sub(r"\g<0>'", value)
    if _FORMULA.match(value) or _NUMBER_OR_DATE.fullmatch(value):
        return f"'{value}"
    return value


def _row(roll: LoggedRoll) -> tuple[str | int | None, ...]:
    card, is_secret = cards.without_secret(cards.read(roll)), cards.has_secret(cards.read(roll))
    what, label, size, added = "", "", None, 0
    named: tuple[NamedAdjustment, ...] = ()
    defender = (
        roll.attempt.attack.defender_name if isinstance(roll, Roll) and roll.attempt.attack else ""
    )
    if isinstance(roll, PlainRoll):
        added = roll.bonus
    else:
        what, label = roll.roll_name, roll.attempt.challenge.label
        size, added, named = roll.attempt.size, roll.attempt.added, roll.attempt.adjustments
    return (
        roll.number,
        log.format_time(roll.at, "%Y-%m-%d %H:%M:%S"),
        GAMES[card.game].name,
        card.kind,
        _text(roll.character_name),
        _text(what),
        _text(label),
        size,
        cards.dice_as_text(roll.dice),
        added,
        card.total,
        card.target,
        cards.dice_as_text(card.theirs.dice) if card.theirs else "",
        card.verdict.name if card.verdict else "",
        None if is_secret else card.points_claimed,
        "yes" if "entered" in card.tags else "no",
        "yes" if "edited" in card.tags else "no",
        card.headline,
        _text(card.target_text),
        _sizes(roll.dice),
        _text(", ".join(f"{part.name or 'Adjustment'} {part.value:+}" for part in named)),
        _text(cards.describe_sum(card)),
        _text(card.remarks),
        _text(defender),
        card.damage_result.amount if card.damage_result else None,
    )


def as_csv(rolls: Iterable[LoggedRoll]) -> str:
    """Excel needs the byte order mark to read the file as UTF-8."""
    out = io.StringIO()
    csv.writer(out).writerows([COLUMNS, *map(_row, rolls)])
    return "\ufeff" + out.getvalue()
