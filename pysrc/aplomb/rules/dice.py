"""Throwing dice, and keeping every throw so that anyone at the table can check the sum."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import SystemRandom

from aplomb.rules import limits

__all__ = ["Die", "Throw", "plain", "secure", "total"]

Throw = Callable[[int], int]
"""A function that takes a number of sides, and gives a face from 1 to that number."""

_SYSTEM = SystemRandom()


def secure(sides: int) -> int:
    """Throw a die with the system's secure source of randomness, which is fair for every size."""
    if limits.check_whole(limits.SIDES.name, sides) < 1:
        raise limits.LimitError(f"A die needs at least one side, not {sides}.")
    return _SYSTEM.randrange(sides) + 1


@dataclass(frozen=True)
class Die:
    """One die as it fell."""

    sides: int
    # Its faces in order. A die that "explodes" is thrown again, and added, after each top face.
    throws: tuple[int, ...]
    luck: bool = False  # whether it is a LUC die: an extra one that a player chose to spend

    @property
    def total(self) -> int:
        return sum(self.throws)


def roll_die(sides: int, throw: Throw, *, explodes: bool = False, luck: bool = False) -> Die:
    """Roll one die. If it `explodes`, throw it again for as long as it shows its top face."""
    if not callable(throw):
        raise limits.AplombError(f"throw must be a function, not {throw!r}.")
    throws = [throw(sides)]
    while explodes and throws[-1] == sides:
        throws.append(throw(sides))
    return Die(sides, tuple(throws), luck)


def plain(count: int, sides: int, *, throw: Throw = secure) -> tuple[Die, ...]:
    """Roll dice that never explode, as for damage."""
    limits.SIDES.check(sides)
    return tuple(roll_die(sides, throw) for _ in range(limits.PLAIN_DICE.check(count)))


def exploding(count: int, sides: int, *, throw: Throw = secure) -> tuple[Die, ...]:
    """Roll exploding dice that have no target, as for an effect or for action points."""
    return tuple(roll_die(sides, throw, explodes=True) for _ in range(count))


def checked(dice: Iterable[Die]) -> list[Die]:
    """Give the dice as a list, and refuse anything that is not a `Die`."""
    listed = limits.check_list("The dice", dice)
    for die in listed:
        if not isinstance(die, Die):
            raise limits.AplombError(f"Each of the dice must be a Die, not {die!r}.")
    return listed


def total(dice: Iterable[Die]) -> int:
    """Add up every throw of these dice."""
    return sum(die.total for die in checked(dice))


def with_luck_dice(thrown: tuple[Die, ...], count: int, throw: Throw) -> tuple[Die, ...]:
    """Keep the LUC dice that are already `thrown`, and throw more until there are `count`."""
    more = (roll_die(6, throw, explodes=True, luck=True) for _ in range(count - len(thrown)))
    return (*thrown, *more)
