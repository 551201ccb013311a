"""How large an input may be, and the errors that say so in a player's words."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class AplombError(ValueError):
    """Input that Aplomb refuses. The message can be shown to a player as it is."""


class LimitError(AplombError):
    """The error for a value that is past one of the limits."""


class Computed(int):
    """A sum that the app has worked out. Limits are on what people give, so none applies to it."""


def check_whole(name: str, value: int) -> int:
    """Give the value back if it is a whole number. `name` starts the message if it is not."""
    if not isinstance(value, int) or isinstance(value, bool):
        raise AplombError(f"{name} must be a whole number, not {value!r}.")
    return value


def check_flag(name: str, value: bool) -> bool:
    """Refuse anything but True, False or None, since text such as "no" would count as true."""
    if value not in (True, False, None):
        raise AplombError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def check_list(name: str, values: Iterable[T]) -> list[T]:
    """Give the values as a list. Refuse text, and anything that cannot be looped over."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise AplombError(f"{name} must be a list, not {values!r}.")
    return list(values)


class Limit(NamedTuple):
    """The whole numbers that one kind of input may be."""

    name: str  # it starts the message when a value is refused
    low: int
    high: int  # the highest that is allowed

    def check(self, value: int) -> int:
        """Give the value back if it is allowed, and otherwise refuse with the reason."""
        if (type(value) is int and self.low <= value <= self.high) or isinstance(value, Computed):
            return value
        if not self.low <= check_whole(self.name, value) <= self.high:
            raise LimitError(f"{self.name} must be from {self.low} to {self.high}, not {value}.")
        return value


STAT = Limit("A stat", 1, 100)
MODIFIER = Limit("A modifier", -20, 20)
ASSISTANTS = Limit("The number of assistants", 0, 8)
POOL = Limit("The number of dice in a pool", 0, 60)
LUCK = Limit("The number of LUC dice", 0, 20)
SCORE = Limit("A score", 0, 999)
GEAR = Limit("A gear bonus", -2, 5)
GRADE = Limit("A grade", 1, 100)
PLAIN_DICE = Limit("The number of plain dice", 1, 60)
SIDES = Limit("The number of sides", 2, 100)
TARGET = Limit("A target", -999, 999)
TOTAL = Limit("A total", -999, 999)
ADJUSTMENT = Limit("An adjustment", -999, 999)
ARMOUR = Limit("Armour or SOAK", 0, 999)
TOP_DAMAGE = Limit("The top of a damage die", 1, PLAIN_DICE.high * SIDES.high)
