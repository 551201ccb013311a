"""Real dice: which one to throw next, and how to read a die that nobody owns."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from aplomb.games.catalogue import GAMES
from aplomb.model.attempts import Attempt
from aplomb.rules.dice import Die, Throw
from aplomb.rules.limits import Limit

T = TypeVar("T")
_COMMON = (4, 6, 8, 10, 12, 20, 100)


class NextDie(NamedTuple):
    """The throw that is still to be entered."""

    sides: int
    purpose: str = ""


class _OutOfFacesError(Exception):
    pass


class EnteredFaces:
    """Stands in for the phone's dice, and gives the faces that a player has entered."""

    def __init__(self, faces: tuple[int, ...], then: Throw | None) -> None:
        self._left, self._then = list(reversed(faces)), then
        self.purpose = ""  # what the dice that are being thrown are for

    def __call__(self, sides: int) -> int:
        if self._left:
            return Limit(f"A face of a d{sides}", 1, sides).check(self._left.pop())
        if self._then is None:
            raise _OutOfFacesError(sides, self.purpose)
        return self._then(sides)


def for_purpose(throw: Throw, purpose: str) -> Throw:
    """Say what the next dice are for, in case a player has to be asked for them."""
    if isinstance(throw, EnteredFaces):
        throw.purpose = purpose
    return throw


def replay_attempt(attempt: Attempt, faces: tuple[int, ...]) -> tuple[Die, ...] | NextDie:
    return replay(lambda throw: GAMES[attempt.challenge.game].throw(attempt, throw), faces)


def replay(
    roll: Callable[[Throw], T], faces: tuple[int, ...], then: Throw | None = None
) -> T | NextDie:
    """Let the game roll with the faces entered so far, so that it decides what explodes.

    When they run out, `then` throws the rest. Without it, the result says which die is wanted.
    """
    try:
        return roll(EnteredFaces(faces, then))
    except _OutOfFacesError as stop:
        return NextDie(*stop.args)


def advice(sides: int) -> str:
    if sides in _COMMON:
        return ""
    if sides == 2:
        return "For a d2, throw a d6: 1–3 is a 1, and 4–6 is a 2."
    if sides == 3:
        return "For a d3, throw a d6: 1–2 is a 1, 3–4 a 2, and 5–6 a 3."
    if sides in (5, 7, 9, 11):
        real = sides + 1
        reading = f"its {real} counts as {real // 2}, and a {sides} explodes"
        return f"For a d{sides}, throw a d{real}: {reading}."
    return f"No common die has {sides} sides. The phone can roll them."
