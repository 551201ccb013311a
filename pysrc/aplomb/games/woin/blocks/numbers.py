"""Printed numbers and pools, read exactly or not at all, with a note of each that was not."""

import re

from aplomb.games.woin.blocks.creature import UnusedText
from aplomb.games.woin.blocks.text import PUNCTUATION
from aplomb.rules import limits
from aplomb.rules.limits import Limit

# These take in "4.5", "1/2" and "5-10" whole, so that no part of one passes for a number.
NUMBER = r"(?<![0-9])(?:(?<![a-z)])\.)?[0-9]++(?:[-.,/][0-9]++){0,3}+"
POOL = rf"{NUMBER}(?: ?d[0-9]++|d(?:[a-z](?![a-z]))?)"
DICE = re.compile(r"[0-9] ?d ?[0-9]|\bd6")

SCORE = Limit("A score", 0, 999)
LONGEST_NAME = 120
_LONGEST_QUOTE = 200
_WHOLE = re.compile(r"[0-9]+|[0-9]{1,3}(?:,[0-9]{3})+")


class Notes:
    """One creature's slips. `instead` is always the sentence that says what came of one."""

    def __init__(self) -> None:
        self._whys: dict[str, list[str]] = {}
        self._missing: list[UnusedText] = []

    def add(self, text: str, why: str) -> None:
        text = text.strip(PUNCTUATION.replace("-", "").replace(".", ""))
        if len(text) > _LONGEST_QUOTE:
            text = text[: _LONGEST_QUOTE - 1] + "…"
        whys = self._whys.setdefault(text, [])
        if why not in whys:
            whys.append(why)

    def missing(self, what: str) -> None:
        self._missing.append(UnusedText("", f"No {what} was found."))

    def slips(self) -> tuple[UnusedText, ...]:
        return (
            *(UnusedText(text, " ".join(whys)) for text, whys in self._whys.items()),
            *self._missing,
        )

    def name(self, name: str) -> str:
        if len(name) > LONGEST_NAME:
            self.add(name, f"A name may have {LONGEST_NAME} characters. The rest was left out.")
        return name[:LONGEST_NAME].rstrip()

    def number(self, value: str, limit: Limit, text: str, instead: str) -> int | None:
        if not _WHOLE.fullmatch(value):
            self.add(text, f"{limit.name} must be one whole number. {instead}")
            return None
        digits = value.replace(",", "")
        if len(digits) > 9 or not limit.low <= int(digits) <= limit.high:
            self.add(text, f"{limit.name} must be from {limit.low} to {limit.high}. {instead}")
            return None
        return int(digits)

    def pool(self, value: str, text: str, instead: str) -> int | None:
        """Every pool is of d6s, so a count is still sure when the 6 is lost or mistyped."""
        found = re.fullmatch(r"([-0-9.,/]+)d(6|[a-z]?)", value.replace(" ", ""))
        if not found:
            self.add(text, f"The dice are not written like 3d6. {instead}")
            return None
        dice = self.number(found[1], limits.POOL, text, instead)
        if dice is not None and found[2] != "6":
            self.add(text, f"The dice were read as {dice}d6.")
        return dice
