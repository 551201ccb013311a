"""The two games, with nothing of the page in them. Each module's `__all__` is its stable API."""

from aplomb.rules import dice, olde, woin
from aplomb.rules.limits import AplombError, LimitError

__all__ = ["AplombError", "LimitError", "dice", "olde", "woin"]
