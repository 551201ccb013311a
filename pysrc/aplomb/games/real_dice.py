"""Helping a player who throws real dice: which to throw next, and what to use for an odd size."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from aplomb.games.catalogue import GAMES
from aplomb.model import Attempt
from aplomb.rules.dice import Die, Throw
from aplomb.rules.limits import Limit

T = TypeVar("T")
_COMMON_SIDES = (4, 6, 8, 10, 12, 20, 100)


class NextDie(NamedTuple):
    """The throw that is still to be entered."""

    sides: int
    purpose: str = ""  # what the die is for, if `for_purpose` has said


class _OutOfFacesError(Exception):
    """It stops a roll that needs more faces than were entered. Its arguments make a `NextDie`."""


class _EnteredFaces:
    """A `Throw` that gives the faces that a player has entered, in place of random ones."""

    def __init__(self, faces: tuple[int, ...], then: Throw | None) -> None:
        self._unused = list(faces)
        self._then = then  # it takes over when the faces run out
        self.purpose = ""  # what the dice that are being thrown are for

    def __call__(self, sides: int) -> int:
        if self._unused:
            return Limit(f"A face of a d{sides}", 1, sides).check(self._unused.pop(0))
        if self._then is None:
            raise _OutOfFacesError(sides, self.purpose)
        return self._then(sides)


def for_purpose(throw: Throw, purpose: str) -> Throw:
    """Note what the next dice are for, in case a player has to be asked for them."""
    if isinstance(throw, _EnteredFaces):
        throw.purpose = purpose
    return throw


def replay(
    roll: Callable[[Throw], T], faces: tuple[int, ...], then: Throw | None = None
) -> T | NextDie:
    """Run `roll` with the faces entered so far, so that the game's own rules decide what explodes.

    When they run out, `then` throws the rest. Without it, the result says which die is wanted.
    """
    try:
        return roll(_EnteredFaces(faces, then))
    except _OutOfFacesError as stop:
        return NextDie(*stop.args)


def replay_attempt(attempt: Attempt, faces: tuple[int, ...]) -> tuple[Die, ...] | NextDie:
    """Give an attempt's dice from the faces entered so far, or else the die that is wanted next."""
    return replay(lambda throw: GAMES[attempt.challenge.game].throw(attempt, throw), faces)


def advice(sides: int, *, explodes: bool) -> str:
    """Say how to throw a die of this size with common dice. A common size needs no advice."""
    if sides in _COMMON_SIDES:
        return ""
    if sides == 2:
        return "For a d2, throw a d6: 1–3 is a 1, and 4–6 is a 2."
    if sides == 3:
        return "For a d3, throw a d6: 1–2 is a 1, 3–4 a 2, and 5–6 a 3."
    if sides in (5, 7, 9, 11):
        real_sides = sides + 1
        reading = f"its {real_sides} counts as {real_sides // 2}"
        if explodes:
            reading += f", and a {sides} explodes"
        return f"For a d{sides}, throw a d{real_sides}: {reading}."
    return f"No common die has {sides} sides. The phone can roll them."
