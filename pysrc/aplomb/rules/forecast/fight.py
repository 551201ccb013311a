"""What a simulated fight is in both games: two sides, and who on each is still standing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Generic, TypeVar

MOST_TURNS = 50  # a fight that lasts longer is a stalemate
# Gives a random number from 0 up to 1.
Random = Callable[[], float]

_HEALTH = attrgetter("health")


class Combatant(ABC):
    """One fighter, as they stand in the fight that is being played."""

    def __init__(self, health: int, is_foe: bool) -> None:
        self.health = self.starting_health = health
        self.is_foe = is_foe

    @property
    @abstractmethod
    def is_dead(self) -> bool: ...


C = TypeVar("C", bound=Combatant)


class Fight(ABC, Generic[C]):
    """A fight that can be played again and again, each time from the same start."""

    def __init__(self, heroes: Sequence[C], foes: Sequence[C]) -> None:
        self.heroes, self.foes, self.everyone = heroes, foes, [*heroes, *foes]
        self.standing_heroes: list[C] = []
        self.standing_foes: list[C] = []
        self.attacks = 0  # made in the latest fight

    @abstractmethod
    def start(self, random: Random) -> None:
        """Put everyone back as they began."""

    @abstractmethod
    def play_turn(self, turn: int, random: Random) -> None:
        """Play one turn, or as much of it as comes before one side is down."""

    def play(self, random: Random) -> int:
        """Play the fight once, and give how many turns it took."""
        self.start(random)
        self.standing_heroes = [each for each in self.heroes if each.health > 0]
        self.standing_foes = [each for each in self.foes if each.health > 0]
        self.sort_foes()
        self.attacks = turn = 0
        while self.standing_heroes and self.standing_foes and turn < MOST_TURNS:
            turn += 1
            self.play_turn(turn, random)
        return turn

    def sort_foes(self) -> None:
        """Put the foe with the least health first, where the heroes look for their target.

        An attack on that foe leaves them first, so only other damage calls for this again.
        """
        standing = (each for each in self.foes if each.health > 0)
        self.standing_foes[:] = sorted(standing, key=_HEALTH)

    def fell(self, fighter: C) -> bool:
        """Take a fighter from among the standing, and say whether their whole side is now down."""
        side = self.standing_foes if fighter.is_foe else self.standing_heroes
        side.remove(fighter)
        return not side
