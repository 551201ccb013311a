"""Both games name their difficulties on a ladder of numbers."""

from typing import NamedTuple


class Rung(NamedTuple):
    """A named difficulty."""

    name: str
    target: int


Ladder = tuple[Rung, ...]


def reached(ladder: Ladder, total: int) -> Rung | None:
    """The hardest rung that a total meets."""
    return next((rung for rung in reversed(ladder) if total >= rung.target), None)
