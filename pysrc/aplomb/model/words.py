"""Reading numbers that people have typed, and writing numbers and quotations for them to read."""

import re
from fractions import Fraction
from functools import lru_cache

from aplomb.rules import AplombError

# Keyboards and chat apps turn a hyphen into any of these.
_MINUSES = "-\u2212\u2010\u2011\u2012\u2013\u2014\ufe63\uff0d\u30fc"
_PLUSES = "+\ufe62\uff0b"
# Right-to-left keyboards and copied text put invisible marks around a number.
_GAP = r"[\s\u061c\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]*"


def quoted(text: str) -> str:
    """Put someone's text in quotation marks for a message, cut short if it is long."""
    shown = text if len(text) <= 40 else text[:39] + "…"
    return f"“{shown.encode(errors='replace').decode()}”"


def read_number(text: str) -> int | None:
    """Read a whole number with any kind of sign. Give None if the text is not one."""
    match = re.fullmatch(rf"{_GAP}+(?:([{_MINUSES}])|[{_PLUSES}])?{_GAP}(\d{{1,40}}){_GAP}", text)
    if not match:
        return None
    minus, digits = match.groups()
    return -int(digits) if minus else int(digits)


def whole_number(text: str) -> int:
    """Read a whole number, or refuse with the reason."""
    if not text.strip():
        raise AplombError("Type a whole number.")
    value = read_number(text)
    if value is None:
        raise AplombError(f"{quoted(text)} is not a whole number.")
    return value


def number(value: int) -> str:
    """Write a number, with a true minus sign if it is negative."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    """Write a number with its sign, such as "+1" or "−2"."""
    return f"{value:+}".replace("-", "−")


def plural(count: int, one: str, many: str = "") -> str:
    """Write a count and its noun, such as "2 foes". Give `many` if adding an s would be wrong."""
    noun = one if count == 1 else (many or f"{one}s")
    return f"{count:,} {noun}"


def signed_dice(count: int) -> str:
    """Write a change in a number of dice, such as "+1 die" or "−2 dice"."""
    return f"{signed(count)} {'die' if abs(count) == 1 else 'dice'}"


def percent(chance: Fraction) -> str:
    """Write a chance as the nearest whole percentage, but 0% and 100% only if they are exact."""
    # Arithmetic on whole numbers is much quicker than on fractions.
    hundredths = 100 * chance.numerator
    whole = chance.denominator
    if 0 < hundredths < whole:
        return "<1%"
    if 99 * whole < hundredths < 100 * whole:
        return ">99%"
    return f"{(2 * hundredths + whole) // (2 * whole)}%"


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Reduce a name to what tells it from others: no capitals, spaces or punctuation."""
    return "".join(letter for letter in name.casefold() if letter.isalnum())
