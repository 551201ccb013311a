"""What the app needs to know of a game. `olde` and `woin` fill it in; `catalogue` lists them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeVar, final

from aplomb.games import combat as combat_rules
from aplomb.games.adjustments import PointAdjustments
from aplomb.games.kind import TIED_ROUND, AttemptKind
from aplomb.games.mechanics import Mechanic, RollChoice, RollRequest
from aplomb.model.attempts import Attempt, Challenge, NamedAdjustment
from aplomb.model.characters import Character, NamedRoll
from aplomb.model.rolls import Roll
from aplomb.model.words import quoted
from aplomb.rules import AplombError, tasks
from aplomb.rules.dice import Die, Throw
from aplomb.rules.ladder import Ladder
from aplomb.rules.limits import Computed, Limit
from aplomb.rules.odds import DiceSet, Distribution, Odds

M = TypeVar("M", bound=Mechanic)


class NumberField(NamedTuple):
    """A number on a named roll, with a name for each value where the game has them."""

    title: str
    limit: Limit
    names: Mapping[int, str] | None = None
    usual: Sequence[int] = ()


class Chart(NamedTuple):
    """A table on the Rules page."""

    title: str
    intro: str
    head: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()


class ButtonSizes(NamedTuple):
    """The number on a roll button when no character is chosen: a stat, or a count of dice."""

    usual: range  # those that have a button on the Roll tab
    limit: Limit
    title: str  # as a heading, such as "Stat"
    noun: str  # in a sentence, such as "stat"
    prompt: str  # it finishes the words "Tap … below"

    def usual_at(self, place: int) -> int:
        """Give the usual size at this place, or the last if there are not so many."""
        return self.usual[min(place, len(self.usual) - 1)]

    def from_size(self, first: int, count: int) -> range:
        """Give up to `count` sizes in a row, as far as the limit allows."""
        return range(first, min(first + count, self.limit.high + 1))


class Game(ABC):
    key: str
    name: str
    short_name: str
    ladder: Ladder
    usual_ladder: Ladder
    sizes: ButtonSizes
    adjustments: PointAdjustments
    kinds: Sequence[AttemptKind]  # the plain check first
    mechanics: Sequence[Mechanic] = ()

    stats: Mapping[str, int]  # with a new character's values
    stat_limit: Limit
    skill_field: NumberField
    bonus_field: NumberField
    defence_names: Sequence[str] = ()  # the DEFENSEs that a weapon can be aimed at

    @abstractmethod
    def dice_set(self, attempt: Attempt) -> DiceSet:
        """The dice that an attempt throws."""

    @abstractmethod
    def throw(self, attempt: Attempt, throw: Throw) -> tuple[Die, ...]: ...

    @abstractmethod
    def roll_choices(self, character: Character) -> list[RollChoice]:
        """A character's roll buttons, the most useful first. Weapons are not among them."""

    @abstractmethod
    def describe(self, character: Character, named: NamedRoll) -> str: ...

    @abstractmethod
    def charts(self) -> Sequence[Chart]: ...

    def named_choices(self, character: Character) -> list[RollChoice]:
        """One for each of a character's named rolls, weapons too."""
        return []

    @property
    def has_fights(self) -> bool:
        return any(kind.is_for_fights for kind in self.kinds)

    def make_combat(self) -> "combat_rules.Combat":
        """Make the rules for a fight. Only a game with a kind that is for fights needs them."""
        raise AplombError(f"{self.name} has no rules for a fight.")

    @final
    @cached_property
    def combat(self) -> "combat_rules.Combat":
        return self.make_combat()

    def describe_size(self, size: int) -> str:
        """What a card calls a roll that has no name."""
        return f"{self.sizes.title} {size}"

    def with_fixed_adjustment(self, roll: Roll, fixed: Attempt, throw: Throw) -> Roll | None:
        """Give a roll with its adjustment put right; None if real dice must be entered again."""
        return replace(roll, attempt=fixed)

    def remark(self, attempt: Attempt) -> str:
        """Why the dice are not what their button's number suggests."""
        return ""

    @final
    def kind(self, key: str) -> AttemptKind:
        for kind in self.kinds:
            if kind.key == key:
                return kind
        keys = ", ".join(kind.key for kind in self.kinds)
        raise AplombError(f"{self.name} has no kind {quoted(key)}. It has {keys}.")

    @final
    def mechanic(self, wanted: type[M]) -> M | None:
        return next((each for each in self.mechanics if isinstance(each, wanted)), None)

    @final
    def attempt(self, challenge: Challenge, order: RollRequest) -> Attempt:
        """Each mechanic puts its part in, and then the kind takes out what it does not allow."""
        choice = order.choice
        if choice and choice.kind not in (None, challenge.kind):
            challenge = Challenge(self.key, choice.kind or "")
        elif choice and choice.name and not choice.kind and self.kind(challenge.kind).is_for_fights:
            challenge = Challenge(self.key)  # a stat always checks
        attempt = Attempt(
            challenge,
            size=choice.size if choice else None,
            parts=(NamedAdjustment(choice.name, choice.bonus),) if choice and choice.bonus else (),
            adjustment=order.setup.adjustment,
            attack=choice.attack if choice else None,
        )
        for mechanic in self.mechanics:
            attempt = mechanic.apply(attempt, order)
        challenge, kind = attempt.challenge, self.kind(attempt.challenge.kind)
        if kind.kind_without_target and not (challenge.has_target or challenge.secret):
            attempt = replace(attempt, challenge=replace(challenge, kind=kind.kind_without_target))
        return kind.restrict(attempt)

    @final
    def offered_kinds(self) -> list[AttemptKind]:
        """The kinds that a challenge can be set to."""
        return [
            kind
            for kind in self.kinds
            if all(kind.key != k.kind_without_target for k in self.kinds)
        ]

    @final
    def total(self, attempt: Attempt, thrown: int = 0) -> int:
        """The one place where a total is added up: for cards, the other side and the odds."""
        return Computed(thrown + sum(part.value for part in self.adjustments.addends(attempt)))

    @final
    def has_odds(self, attempt: Attempt) -> bool:
        challenge = attempt.challenge
        aimed = challenge.has_target and self.kind(challenge.kind).target_type != "none"
        return aimed and attempt.size is not None

    @final
    def odds(self, attempt: Attempt) -> Odds:
        """Give the chance of each outcome, worst first. In a contest, a tie is one of them."""
        kind = self.kind(attempt.challenge.kind)
        shares = kind.odds(attempt, self.total(attempt))
        if not (attempt.challenge.needs and kind.series == "contest"):
            return shares
        won, lost = self.round_odds(attempt)
        failures = {name: share for name, share in shares.items() if kind.tier(name) <= 0}
        least, *better = (name for name in shares if name not in failures)
        others = {name: shares[name] for name in better}
        # A tie would have been the least success, which keeps the rest of the chance to win.
        narrow_win = max(Fraction(0), won - sum(others.values()))
        return failures | {TIED_ROUND: 1 - won - lost, least: narrow_win} | others

    @final
    def tier(self, challenge: Challenge, outcome: str) -> int:
        """Say how good an outcome from `odds` is for the roller, from −4 to 4."""
        return 0 if outcome == TIED_ROUND else self.kind(challenge.kind).tier(outcome)

    @final
    def round_odds(self, attempt: Attempt) -> tuple[Fraction, Fraction]:
        """Of winning and of losing a round of a contest."""

        fixed, theirs = attempt.challenge.target, attempt.rival_attempt
        if fixed is None:
            target = tasks.rolled_target(self.dice_set(theirs), self.total(theirs))
        else:
            target = Distribution(fixed, (1,))
        return tasks.round_odds(self.dice_set(attempt), self.total(attempt), target)

    @final
    def chance(self, attempt: Attempt) -> Fraction:
        if attempt.challenge.needs and self.kind(attempt.challenge.kind).series == "contest":
            return self.round_odds(attempt)[0]
        return self.kind(attempt.challenge.kind).chance(attempt, self.total(attempt))
