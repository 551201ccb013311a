"""Numbers as people write and read them."""

import re
from fractions import Fraction

from aplomb.rules import AplombError

# Keyboards and chat apps turn a hyphen into any of these.
_MINUSES = "-\u2212\u2010\u2011\u2012\u2013\u2014\ufe63\uff0d\u30fc"
_PLUSES = "+\ufe62\uff0b"
# Right-to-left keyboards and copied text put invisible marks around a number.
_GAP = r"[\s\u061c\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]*"


def quoted(text: str) -> str:
    """Someone's text inside a message, cut to a length that can be read."""
    shown = text if len(text) <= 40 else text[:39] + "…"
    return f"“{shown.encode(errors='replace').decode()}”"


def read_number(text: str) -> int | None:
    found = re.fullmatch(rf"{_GAP}+(?:([{_MINUSES}])|[{_PLUSES}])?{_GAP}(\d{{1,40}}){_GAP}", text)
    if not found:
        return None
    return -int(found[2]) if found[1] else int(found[2])


def whole_number(text: str) -> int:
    value = read_number(text)
    if not text.strip():
        raise AplombError("Type a whole number.")
    if value is None:
        raise AplombError(f"{quoted(text)} is not a whole number.")
    return value


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def signed_dice(count: int) -> str:
    return f"{signed(count)} {'die' if abs(count) == 1 else 'dice'}"


def percent(chance: Fraction) -> str:
    """0% and 100% only when they are true."""
    hundredths, whole = 100 * chance.numerator, chance.denominator
    if 0 < hundredths < whole:
        return "<1%"
    if 99 * whole < hundredths < 100 * whole:
        return ">99%"
    return f"{(2 * hundredths + whole) // (2 * whole)}%"
