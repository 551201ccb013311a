"""What a roller needs to remember of someone."""

from dataclasses import dataclass
from typing import Annotated

from aplomb.model.fields import Grade, Id, Length, Luck, Modifier, Moment, Name
from aplomb.model.rolls import Damage
from aplomb.rules.limits import Limit


@dataclass(frozen=True)
class Stat:
    """A character's stat or attribute."""

    name: str
    value: int
    modifier: Modifier = 0


@dataclass(frozen=True)
class NamedRoll:
    """A usual roll. By its game, `skill` is a rank or a score, and `bonus` is points or gear."""

    name: Name
    stat: str
    skill: int = 0
    bonus: int = 0
    defends: bool = False
    damage: Damage | None = None

    @property
    def title(self) -> str:
        return self.name or self.stat


@dataclass(frozen=True)
class Character:
    """Someone whose stats and named rolls become the roll buttons."""

    id: Id
    game: str
    name: Name
    stats: tuple[Stat, ...]
    rolls: Annotated[tuple[NamedRoll, ...], Length("A character", 24, "named rolls")] = ()
    grade: Grade = 5
    foe: bool = False
    luck_spent: Luck = 0
    points: Annotated[int, Limit("Character points", -9999, 9999)] = 0
    changed: Moment = 0

    @property
    def title(self) -> str:
        return self.name or "Unnamed"

    def stat(self, name: str) -> Stat:
        return next(stat for stat in self.stats if stat.name == name)
