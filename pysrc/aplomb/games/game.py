"""What the app needs to know of a game. `olde` and `woin` fill it in; `catalogue` lists them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast, final

from aplomb.games.kind import TIED_ROUND, Kind
from aplomb.games.measures import Points
from aplomb.games.mechanics import Mechanic, Order, Pick
from aplomb.model import Attempt, Challenge, Character, NamedRoll, Part, Roll
from aplomb.model.words import quoted
from aplomb.rules import AplombError
from aplomb.rules.dice import Die, Throw
from aplomb.rules.ladder import Ladder
from aplomb.rules.limits import Limit, Worked
from aplomb.rules.odds import Handful, Odds, Spread

if TYPE_CHECKING:
    from aplomb.games.combat import Combat

M = TypeVar("M", bound=Mechanic)


class Field(NamedTuple):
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


class Sizes(NamedTuple):
    """The number on a roll button: those on the screen, its limit, and the words for it."""

    usual: range
    limit: Limit
    title: str
    noun: str
    prompt: str


class Game(ABC):
    key: str
    name: str
    short_name: str
    ladder: Ladder
    usual: Ladder
    sizes: Sizes
    measure: Points
    kinds: Sequence[Kind]  # the plain check first
    mechanics: Sequence[Mechanic] = ()

    stats: Mapping[str, int]  # with a new character's values
    stat_limit: Limit
    skill_field: Field
    bonus_field: Field
    aims: Sequence[str] = ()  # the DEFENSEs that a weapon can be aimed at

    @abstractmethod
    def handful(self, attempt: Attempt) -> Handful:
        """The dice that an attempt throws."""

    @abstractmethod
    def throw(self, attempt: Attempt, throw: Throw) -> tuple[Die, ...]: ...

    @abstractmethod
    def picks(self, character: Character) -> list[Pick]:
        """A character's roll buttons, the most useful first. Weapons are not among them."""

    @abstractmethod
    def describe(self, character: Character, named: NamedRoll) -> str: ...

    @abstractmethod
    def charts(self) -> Sequence[Chart]: ...

    def named(self, character: Character) -> list[Pick]:
        """One for each of a character's named rolls, weapons too."""
        return []

    @property
    def fights(self) -> bool:
        return any(kind.fights for kind in self.kinds)

    @cached_property
    def combat(self) -> "Combat":
        """A game that `fights` has one in its `combat` module."""
        if not self.fights:
            raise AplombError(f"{self.name} has no rules for a fight.")
        module = import_module(f"{type(self).__module__}.combat")
        return cast("Combat", getattr(module, f"{type(self).__name__}Combat")(self))

    def sized(self, size: int) -> str:
        """What a card calls a roll that has no name."""
        return f"{self.sizes.title} {size}"

    def refit(self, roll: Roll, fixed: Attempt, throw: Throw) -> Roll | None:
        """Give a roll with its adjustment put right; None if real dice must be entered again."""
        return replace(roll, attempt=fixed)

    def remark(self, attempt: Attempt) -> str:
        """Why the dice are not what their button's number suggests."""
        return ""

    @final
    def kind(self, key: str) -> Kind:
        for kind in self.kinds:
            if kind.key == key:
                return kind
        keys = ", ".join(kind.key for kind in self.kinds)
        raise AplombError(f"{self.name} has no kind {quoted(key)}. It has {keys}.")

    @final
    def mechanic(self, wanted: type[M]) -> M | None:
        return next((each for each in self.mechanics if isinstance(each, wanted)), None)

    @final
    def attempt(self, challenge: Challenge, order: Order) -> Attempt:
        """Each mechanic puts its part in, and then the kind takes out what it does not allow."""
        pick = order.pick
        if pick and pick.kind not in (None, challenge.kind):
            challenge = Challenge(self.key, pick.kind or "")
        elif pick and pick.name and not pick.kind and self.kind(challenge.kind).fights:
            challenge = Challenge(self.key)  # a stat always checks
        attempt = Attempt(
            challenge,
            size=pick.size if pick else None,
            parts=(Part(pick.name, pick.bonus),) if pick and pick.bonus else (),
            adjustment=order.setup.adjustment,
            blow=pick.blow if pick else None,
        )
        for mechanic in self.mechanics:
            attempt = mechanic.apply(attempt, order)
        challenge, kind = attempt.challenge, self.kind(attempt.challenge.kind)
        if kind.unaimed and not (challenge.aimed or challenge.secret):
            attempt = replace(attempt, challenge=replace(challenge, kind=kind.unaimed))
        return kind.settle(attempt)

    @final
    def offered(self) -> list[Kind]:
        """The kinds that a challenge can be set to."""
        return [kind for kind in self.kinds if all(kind.key != k.unaimed for k in self.kinds)]

    @final
    def total(self, attempt: Attempt, thrown: int = 0) -> int:
        """The one place where a total is added up: for cards, the other side and the odds."""
        return Worked(thrown + sum(part.value for part in self.measure.addends(attempt)))

    @final
    def has_odds(self, attempt: Attempt) -> bool:
        challenge = attempt.challenge
        aimed = challenge.aimed and self.kind(challenge.kind).aim != "none"
        return aimed and attempt.size is not None

    @final
    def odds(self, attempt: Attempt) -> Odds:
        """Give the chance of each outcome, worst first. In a contest, a tie is one of them."""
        kind = self.kind(attempt.challenge.kind)
        shares = kind.odds(attempt, self.total(attempt))
        if not (attempt.challenge.needs and kind.lasts == "contest"):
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
        from aplomb.rules import tasks  # not needed at start-up

        fixed, theirs = attempt.challenge.target, attempt.theirs
        if fixed is None:
            target = tasks.rolled_target(self.handful(theirs), self.total(theirs))
        else:
            target = Spread(fixed, (1,))
        return tasks.round_odds(self.handful(attempt), self.total(attempt), target)

    @final
    def chance(self, attempt: Attempt) -> Fraction:
        if attempt.challenge.needs and self.kind(attempt.challenge.kind).lasts == "contest":
            return self.round_odds(attempt)[0]
        return self.kind(attempt.challenge.kind).chance(attempt, self.total(attempt))
