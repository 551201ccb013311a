"""The base class for each kind of attempt, such as a check or an attack, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from aplomb.model import Attempt, Roll, number
from aplomb.model.immutable import immutable, replace
from aplomb.rules import Odds, limits
from aplomb.rules.dice import Die

# What a kind is rolled against: a named difficulty, any number, the stat of someone who is being
# helped, or nothing yet, because it rolls first.
TargetType = Literal["ladder", "number", "stat", "none"]
# A task counts only successes. A contest counts each side's wins.
Series = Literal["task", "contest"] | None
# The outcome of a round in a contest, when both sides have the same total.
TIED_ROUND = "Tied Round"
# The name of the adjustment that a stumble puts on a Defense roll.
STUMBLED = "stumbled"


@immutable()
class Ideas:
    """What a GM might make of an outcome."""

    subject: str  # what they are ideas for, such as "minor bonus"
    ideas: Sequence[str]


class Verdict(NamedTuple):
    """An outcome, with all that a card says of it."""

    name: str
    tier: int  # how good it is for the roller, from −4 to 4; above 0 is a success
    note: str = ""  # the small print under the headline
    points: int = 0  # the character points (CP) that it offers
    ideas: Ideas | None = None
    help_bonus: int | None = None  # for an assistant, what they add to the roll that they help
    headline: str = ""  # it is shown in place of `name`, as when that is the other side's outcome


class DamageResult(NamedTuple):
    """A hit's damage, and how it was reached."""

    amount: int | None  # None if the attack does no damage, and only has an effect
    working: str = ""  # the sum in words, which follows the dice
    dice: tuple[Die, ...] = ()  # the attacker's dice that count
    defender_luck_dice: tuple[Die, ...] = ()  # they were taken off the damage
    includes_armour: bool = True  # false if the armour is unknown, and has still to be taken off
    condition: str = ""  # what it inflicts, in words
    inflicts: tuple[str, ...] = ()  # the names of those conditions, where they are known
    persistent: tuple[str, ...] = ()  # the same, for those that last until a night's rest
    is_critical: bool = False  # whether one of them is for a Critical Hit
    awaits_condition: bool = False  # whether the GM has yet to pick the condition


@immutable()
class SixesQuestion:
    """What to ask about the sixes on real dice, when only their total has been entered."""

    question: str
    answers: Callable[[Attempt, int], Sequence[bool]]  # it lists those that a given total allows
    is_yes: Callable[[Roll], bool]  # it gives the answer for a roll that has been made


class AttemptKind(ABC):
    """A kind of attempt. It limits what is rolled, judges how that went, and gives the odds.

    Views decide what to draw from these attributes, and never from a kind's key or name.
    """

    key: str  # what it is called in links and in storage
    name: str
    hint: str  # a line that explains it to a player
    target_type: TargetType
    target_name: str  # what its target is called, such as "CR"
    total_name = "total"  # the word by which its total is called out
    # Whether the other side's dice can be rolled on this phone.
    has_rival = False
    # If this kind rolls first, the key of the kind that the other side rolls against its total.
    answered_by: str | None = None
    # The key of the kind that is rolled instead if there is no target. That one is never offered.
    kind_without_target: str | None = None
    # What a challenge of this kind is if it needs several successes; None if it cannot.
    series: Series = None
    # Whether it belongs to a fight. Only a weapon, a Defense or a plain number rolls it.
    is_for_fights = False
    # A kind has this if `judge` looks at the faces of the dice as well as the total.
    sixes_question: SixesQuestion | None = None

    @property
    def target_limit(self) -> limits.Limit:
        return limits.STAT if self.target_type == "stat" else limits.TARGET

    def restrict(self, attempt: Attempt) -> Attempt:
        """Take out of an attempt whatever does not apply to this kind.

        Most kinds ignore the setting that turns exceptional outcomes off.
        """
        return replace(attempt, exceptional=True)

    @abstractmethod
    def judge(self, roll: Roll, total: int, target: int) -> Verdict:
        """Say how a roll with this total went against this target."""

    @abstractmethod
    def odds(self, attempt: Attempt, points: int) -> Odds:
        """Give the chance of each outcome, worst first. `points` are added to the dice."""

    @abstractmethod
    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        """List the outcomes that this target allows, the worst for the roller first."""

    @abstractmethod
    def tier(self, outcome: str) -> int:
        """Say how good an outcome is for the roller, from −4 to 4. Above 0 is a success."""

    def outcomes_to_tell(self, attempt: Attempt) -> Sequence[str]:
        """List the outcomes that a GM can give a roll whose target only they know."""
        return self.outcomes(attempt, 0)

    def verdict_named(self, roll: Roll, outcome: str) -> Verdict:
        """Give the verdict for an outcome that a player has been told."""
        return Verdict(outcome, self.tier(outcome))

    def chance(self, attempt: Attempt, points: int) -> Fraction:
        """Give the chance of success, not counting success with a setback."""
        chances = self.odds(attempt, points).items()
        return sum((chance for name, chance in chances if self.tier(name) > 0), Fraction(0))

    def describe_prospect(self, attempt: Attempt) -> str:
        """Give what a roll button says in place of its chance, if that would mislead."""
        return ""

    def describe_ungraded(self, roll: Roll, total: int) -> tuple[str, str]:
        """Give the headline and the note of a card that has no target."""
        if roll.attempt.challenge.secret:
            return self.name, ""
        if self.answered_by:
            return "Rolled first", f"The other side needs {number(total)} or more"
        return self.name, f"Meets a {self.target_name} of {number(total)} or less"
