"""How large an input may be, and the errors that say so in a player's words."""

from typing import NamedTuple


class AplombError(ValueError):
    """Input that Aplomb refuses. The message can be shown to a player as it is."""


class LimitError(AplombError):
    """A value past one of the limits."""


class Limit(NamedTuple):
    """The whole numbers that one kind of input may be."""

    name: str
    low: int
    high: int

    def check(self, value: int) -> int:
        if not isinstance(value, int) or isinstance(value, bool):
            raise AplombError(f"{self.name} must be a whole number, not {value!r}.")
        if not self.low <= value <= self.high:
            raise LimitError(f"{self.name} must be from {self.low} to {self.high}, not {value}.")
        return value


STAT = Limit("A stat", 1, 100)
MODIFIER = Limit("A modifier", -20, 20)
ASSISTANTS = Limit("The number of assistants", 0, 8)
POOL = Limit("The number of dice in a pool", 0, 60)
LUCK = Limit("The number of LUC dice", 0, 20)
SCORE = Limit("A score", 0, 100)
GEAR = Limit("A gear bonus", -2, 5)
GRADE = Limit("A grade", 1, 100)
PLAIN_DICE = Limit("The number of plain dice", 1, 60)
SIDES = Limit("The number of sides", 2, 100)
TARGET = Limit("A target", -999, 999)
TOTAL = Limit("A total", -999, 999)
ADJUSTMENT = Limit("An adjustment", -999, 999)
