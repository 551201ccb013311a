"""Reading printed numbers and pools exactly or not at all, with a note of each that fails."""

import re

from aplomb.games.woin.blocks.creature import UnusedText
from aplomb.games.woin.blocks.text import PUNCTUATION
from aplomb.rules import limits
from aplomb.rules.limits import Limit

# These take in "4.5", "1/2" and "5-10" whole, so that no part of one passes for a number.
NUMBER = r"(?<![0-9])(?:(?<![a-z)])\.)?[0-9]++(?:[-.,/][0-9]++){0,3}+"
# A number of dice, such as "3d6". It also takes in mistyped ones, such as "3d" and "3db".
POOL = rf"{NUMBER}(?: ?d[0-9]++|d(?:[a-z](?![a-z]))?)"
# Any mention of dice.
DICE = re.compile(r"[0-9] ?d ?[0-9]|\bd6")

SCORE = Limit("A score", 0, 999)
_LONGEST_NAME = 120
_LONGEST_QUOTE = 200
_WHOLE_NUMBER = re.compile(r"[0-9]+|[0-9]{1,3}(?:,[0-9]{3})+")


class Notes:
    """The notes for the user on one creature: what in its stat block was not used, and why."""

    def __init__(self) -> None:
        self._reasons: dict[str, list[str]] = {}  # by the printed text that they are about
        self._missing: list[UnusedText] = []

    def add(self, printed: str, reason: str) -> None:
        """Note why some printed text was not used in full."""
        # A dash or a point at either end may be part of a number.
        printed = printed.strip(PUNCTUATION.replace("-", "").replace(".", ""))
        if len(printed) > _LONGEST_QUOTE:
            printed = printed[: _LONGEST_QUOTE - 1] + "…"
        reasons = self._reasons.setdefault(printed, [])
        if reason not in reasons:
            reasons.append(reason)

    def add_missing(self, part: str) -> None:
        self._missing.append(UnusedText("", f"No {part} was found."))

    def collect(self) -> tuple[UnusedText, ...]:
        """Give one note for each piece of printed text, and then one for each missing part."""
        unused = [UnusedText(text, " ".join(reasons)) for text, reasons in self._reasons.items()]
        return (*unused, *self._missing)

    def shorten_name(self, name: str) -> str:
        """Cut a name to the length that can be saved, with a note if it was longer."""
        if len(name) > _LONGEST_NAME:
            self.add(name, f"A name may have {_LONGEST_NAME} characters. The rest was left out.")
        return name[:_LONGEST_NAME].rstrip()

    def read_number(self, value: str, limit: Limit, printed: str, consequence: str) -> int | None:
        """Read a whole number within a limit, or else add a note and give None.

        The note quotes `printed`, and ends with `consequence`, such as "It was left out."
        """
        if not _WHOLE_NUMBER.fullmatch(value):
            self.add(printed, f"{limit.name} must be one whole number. {consequence}")
            return None
        digits = value.replace(",", "")
        if len(digits) > 9 or not limit.low <= int(digits) <= limit.high:
            self.add(
                printed, f"{limit.name} must be from {limit.low} to {limit.high}. {consequence}"
            )
            return None
        return int(digits)

    def read_pool(self, value: str, printed: str, consequence: str) -> int | None:
        """Read the number of dice in a pool such as "3d6", or else add a note and give None.

        The note quotes `printed`, and ends with `consequence`, such as "It was left out."
        """
        # Every pool is of d6s, so its count is still certain when the 6 is lost or mistyped.
        match = re.fullmatch(r"([-0-9.,/]+)d(6|[a-z]?)", value.replace(" ", ""))
        if not match:
            self.add(printed, f"The dice are not written like 3d6. {consequence}")
            return None
        count, sides = match.groups()
        dice = self.read_number(count, limits.POOL, printed, consequence)
        if dice is not None and sides != "6":
            self.add(printed, f"The dice were read as {dice}d6.")
        return dice
