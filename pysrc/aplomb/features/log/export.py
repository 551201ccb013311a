"""Writing the log as a CSV file that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable

from aplomb.games import card_text, cards
from aplomb.games.cards import Card
from aplomb.games.catalogue import GAMES
from aplomb.games.secrets import has_secret, public_card
from aplomb.model import Injury, LoggedRoll, PlainRoll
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


def _describe_dice(dice: Iterable[Die]) -> str:
    """Count dice by their kind, as in "3d6, 1d6 LUC"."""
    counts = Counter(f"d{die.sides} LUC" if die.luck else f"d{die.sides}" for die in dice)
    return ", ".join(f"{count}{name}" for name, count in counts.items())


def _escape(text: str) -> str:
    """Add apostrophes where a spreadsheet would take someone's text for anything but text."""
    text = _NEW_CELL.sub(r"\g<0>'", text)
    if _FORMULA.match(text) or _NUMBER_OR_DATE.fullmatch(text):
        return f"'{text}"
    return text


def _damage(card: Card) -> int | None:
    """Give the damage that was dealt, to all of an area attack's targets together."""
    if hits := [each.applied for each in (card, *card.others) if each.applied]:
        return sum(hit.amount or 0 for hit in hits) if card.others else hits[0].amount
    return card.health_change.amount if isinstance(card.health_change, Injury) else None


def _cells(roll: LoggedRoll) -> tuple[str | int | None, ...]:
    """Give a roll's value for each of `COLUMNS`, without giving away a secret target."""
    full_card = cards.read(roll)
    card = public_card(full_card)
    roll_name = label = defender = adjustments = ""
    size = None
    if isinstance(roll, PlainRoll):
        added = roll.bonus
    else:
        attempt = roll.attempt
        roll_name = roll.roll_name
        label = attempt.challenge.label
        size = attempt.size
        added = attempt.added
        adjustments = ", ".join(
            f"{part.name or 'Adjustment'} {part.value:+}" for part in attempt.adjustments
        )
        defender = ", ".join(cards.target_names(roll))
    whose_claims = card.claims_in_words if len(roll.claims) > 1 else []
    return (
        roll.number,
        log.format_time(roll.at, "%Y-%m-%d %H:%M:%S"),
        GAMES[card.game].name,
        card.kind,
        _escape(roll.character_name),
        _escape(roll_name),
        _escape(label),
        size,
        cards.dice_as_text(roll.dice),
        added,
        card.total,
        card.target,
        cards.dice_as_text(card.theirs.dice) if card.theirs else "",
        card.verdict.name if card.verdict else "",
        None if has_secret(full_card) else card.points_claimed,
        "yes" if "entered" in card.tags else "no",
        "yes" if "edited" in card.tags else "no",
        card.headline,
        _escape(card.target_text),
        _describe_dice(roll.dice),
        _escape(adjustments),
        _escape(card_text.describe_sum(card)),
        _escape(" · ".join(filter(None, (card.remarks, *whose_claims)))),
        _escape(defender),
        _damage(card),
    )


def as_csv(rolls: Iterable[LoggedRoll]) -> str:
    """Give the text of a CSV file with a heading row, and then a row for each roll."""
    out = io.StringIO()
    csv.writer(out).writerows([COLUMNS, *map(_cells, rolls)])
    return "\ufeff" + out.getvalue()  # Excel needs the byte order mark to read the file as UTF-8
