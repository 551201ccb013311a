"""A kind of attempt: it settles what is rolled, judges how that went, and gives the odds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Literal, NamedTuple

from aplomb.model.attempts import Attempt
from aplomb.model.rolls import Roll
from aplomb.model.words import number
from aplomb.rules import Odds, limits
from aplomb.rules.dice import Die

TargetType = Literal["ladder", "number", "stat", "none"]
Series = Literal["task", "contest"] | None
# The outcome of a round in a contest, when both sides have the same total.
TIED_ROUND = "Tied Round"
# The name of the adjustment that a stumble puts on a Defense roll.
STUMBLED = "stumbled"


class Ideas(NamedTuple):
    """What a GM might make of an outcome."""

    of: str
    ideas: Sequence[str]


class Verdict(NamedTuple):
    """An outcome as a card tells it. `tier` runs from -4 to 4, as the roller would feel it.

    `said` is the headline, where `name` is the other side's outcome.
    """

    name: str
    tier: int
    note: str = ""
    points: int = 0
    ideas: Ideas | None = None
    help_bonus: int | None = None
    headline: str = ""


class DamageResult(NamedTuple):
    """A hit's damage, if it deals any, and how it was reached. `settled`: armour is counted."""

    amount: int | None
    working: str = ""
    dice: tuple[Die, ...] = ()
    defender_luck_dice: tuple[Die, ...] = ()
    includes_armour: bool = True
    condition: str = ""


class SixesQuestion(NamedTuple):
    """A question for real dice, and the answers that are possible with a given total."""

    question: str
    answers: Callable[[Attempt, int], Sequence[bool]]


class AttemptKind(ABC):
    """Stored by its `key`. Views ask what it aims at, never what it is called."""

    key: str
    name: str
    hint: str
    target_type: TargetType
    target_name: str
    # Whether the other side's dice can be rolled on this phone.
    has_rival = False
    # This kind rolls first, and its total is the target of the kind with this key.
    answered_by: str | None = None
    # With no target, the roll is one of the kind with this key, which is not offered by itself.
    kind_without_target: str | None = None
    # What it makes when it needs several successes.
    series: Series = None
    # Whether it belongs to a fight. Only a weapon, a Defense or a plain number rolls it.
    is_for_fights = False
    # Whether `judge` looks at the dice as well as the total, and what to ask if they are unknown.
    sixes_question: SixesQuestion | None = None

    @property
    def target_limit(self) -> limits.Limit:
        return limits.STAT if self.target_type == "stat" else limits.TARGET

    def restrict(self, attempt: Attempt) -> Attempt:
        """Take out of an attempt whatever does not apply to this kind."""
        return replace(attempt, exceptional=True)

    @abstractmethod
    def judge(self, roll: Roll, total: int, target: int) -> Verdict: ...

    @abstractmethod
    def odds(self, attempt: Attempt, points: int) -> Odds:
        """Worst outcome first. `points` is what the game adds to the dice of this attempt."""

    @abstractmethod
    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        """The outcomes that this target allows, the roller's worst first."""

    @abstractmethod
    def tier(self, outcome: str) -> int: ...

    def chance(self, attempt: Attempt, points: int) -> Fraction:
        """Of success, not counting success with a setback."""
        shares = self.odds(attempt, points).items()
        return sum((share for name, share in shares if self.tier(name) > 0), Fraction(0))

    def describe_ungraded(self, roll: Roll, total: int) -> tuple[str, str]:
        """The headline and the note of a card that has no target."""
        if roll.attempt.challenge.secret:
            return self.name, "Tell the GM your total"
        if self.answered_by:
            return "Rolled first", f"The other side needs {number(total)} or more"
        return self.name, f"Meets a {self.target_name} of {number(total)} or less"
