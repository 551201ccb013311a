"""Both games name their difficulties on a ladder of numbers."""

from typing import NamedTuple


class Rung(NamedTuple):
    """A named difficulty."""

    name: str
    target: int  # the least total that succeeds


Ladder = tuple[Rung, ...]  # the easiest first


def reached(ladder: Ladder, total: int) -> Rung | None:
    """Give the hardest rung that a total meets, or None if it meets none."""
    return next((rung for rung in reversed(ladder) if total >= rung.target), None)
