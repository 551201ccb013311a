"""What the table needs to know of a game. `olde` and `woin` fill it in; `games` lists them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from aplomb.rules.dice import Die, Throw
from aplomb.rules.ladder import Ladder
from aplomb.rules.limits import Limit
from aplomb.rules.odds import Handful, Odds
from aplomb.table.model import Attempt, Character, Damage, NamedRoll, Roll


class Kind(NamedTuple):
    """A kind of attempt. `target` is its word for the number to meet."""

    name: str
    target: str
    hint: str
    has_rival: bool = False


class Pick(NamedTuple):
    """What one roll button rolls. `ref` finds it again: see `attempts.find_pick`."""

    ref: int | str
    name: str
    size: int
    modifier: int = 0
    skill: int = 0
    bonus: int = 0
    defends: bool = False
    damage: Damage | None = None


class Verdict(NamedTuple):
    """An outcome as a card tells it. `tier` runs from -4 to 4, as the roller would feel it."""

    name: str
    tier: int
    note: str = ""
    points: int = 0
    ideas: str = ""
    gives: int | None = None


class Field(NamedTuple):
    """A number on a named roll, with a name for each value where the game has them."""

    title: str
    limit: Limit
    names: Mapping[int, str] | None = None


class Chart(NamedTuple):
    """A table on the Rules page."""

    title: str
    intro: str
    head: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()


class Game(ABC):
    key: str
    name: str
    short_name: str
    ladder: Ladder
    usual: Ladder
    kinds: Mapping[str, Kind]

    size_name: str
    sizes: range
    size_limit: Limit

    stats: Mapping[str, int]  # with a new character's values
    stat_limit: Limit
    skill_field: Field
    bonus_field: Field

    # The optional rules, each of which brings its own controls.
    adjusts_dice = False
    has_modifiers = False
    has_points = False
    has_luck = False
    has_pools = False
    has_sixes = False
    fails_forward = False
    has_exceptional = False
    skill_ranks: Mapping[int, str] | None = None
    ideas: Mapping[str, Sequence[str]] | None = None

    @abstractmethod
    def handful(self, attempt: Attempt) -> Handful:
        """The dice that an attempt throws."""

    @abstractmethod
    def throw(self, attempt: Attempt, throw: Throw) -> tuple[Die, ...]: ...

    @abstractmethod
    def verdict(self, roll: Roll, total: int, target: int) -> Verdict: ...

    @abstractmethod
    def odds(self, attempt: Attempt) -> Odds:
        """Worst outcome first. The attempt has a size, and a target or a rival."""

    @abstractmethod
    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        """The outcomes that this target allows, worst first."""

    @abstractmethod
    def tier(self, outcome: str) -> int: ...

    @abstractmethod
    def picks(self, character: Character) -> list[Pick]:
        """A character's roll buttons, the most useful first."""

    @abstractmethod
    def describe(self, character: Character, named: NamedRoll) -> str: ...

    @abstractmethod
    def charts(self) -> Sequence[Chart]: ...

    def points(self, attempt: Attempt) -> int:
        """What adjustments add to the total."""
        return 0 if self.adjusts_dice else attempt.added

    def chance(self, attempt: Attempt) -> Fraction:
        """Of success, not counting success with a setback."""
        wins = (share for name, share in self.odds(attempt).items() if self.tier(name) > 0)
        return sum(wins, Fraction(0))

    def refit(self, roll: Roll, fixed: Attempt, throw: Throw) -> tuple[Die, ...]:
        """A roll's dice once its adjustment has been put right."""
        return roll.dice

    def luck(self, character: Character) -> int:
        """The dice in a full pool of luck."""
        return 0

    def luck_left(self, character: Character) -> int:
        return max(0, self.luck(character) - character.luck_spent)

    def remark(self, attempt: Attempt) -> str:
        """Why the dice are not what their button's number suggests."""
        return ""

    def help_gain(self, attempt: Attempt) -> Fraction | None:
        """The chance of success with one assistant who is as good as the roller."""
        return None
