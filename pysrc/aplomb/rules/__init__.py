"""The rules and odds of both games, as a library. Each module's `__all__` is its stable API."""

from aplomb.rules import dice, olde, woin
from aplomb.rules.dice import Die
from aplomb.rules.ladder import Rung
from aplomb.rules.limits import AplombError, LimitError
from aplomb.rules.odds import Odds

__all__ = ["AplombError", "Die", "LimitError", "Odds", "Rung", "dice", "olde", "woin"]
