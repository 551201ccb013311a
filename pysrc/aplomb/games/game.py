"""What the app needs to know of a game. `olde` and `woin` fill it in; `catalogue` lists them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TypeVar, final

from aplomb.games import combat as combat_rules
from aplomb.games import health as health_rules
from aplomb.games import making
from aplomb.games.adjustments import PointAdjustments
from aplomb.games.kind import TIED_ROUND, AttemptKind
from aplomb.games.mechanics import Mechanic, RollChoice, RollRequest
from aplomb.model import (
    Attempt,
    Challenge,
    Character,
    NamedAdjustment,
    NamedRoll,
    Roll,
    name_key,
    quoted,
)
from aplomb.model.immutable import immutable, replace
from aplomb.rules import AplombError, olde_lists, tasks
from aplomb.rules.dice import Die, Throw
from aplomb.rules.ladder import Ladder
from aplomb.rules.limits import Computed, Limit
from aplomb.rules.odds import DiceSet, Distribution, Odds

M = TypeVar("M", bound=Mechanic)


@immutable()
class NumberField:
    """How the editor asks for one of a named roll's numbers, such as its skill."""

    title: str
    limit: Limit
    names: Mapping[int, str] | None = None  # the name of each allowed value, if the game has them
    usual: Sequence[int] = ()  # the values that get a button, if they have no names


@immutable()
class Chart:
    """A table on the Rules page."""

    title: str
    intro: str
    head: Sequence[str] = ()  # the headings of the columns
    rows: Sequence[Sequence[str]] = ()


@immutable()
class ButtonSizes:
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


@immutable()
class SkillList:
    """The skills and weapons that a game names, and what improving a hero costs in it."""

    skills: "Sequence[olde_lists.Skill]" = ()
    weapons: "Sequence[olde_lists.Weapon]" = ()
    stat_costs: Mapping[int, int] = {}  # in CP, by the value that the step reaches
    rank_costs: Mapping[int, int] = {}  # in CP, by the rank that the step reaches

    def skill_named(self, name: str) -> "olde_lists.Skill | None":
        key = name_key(name)
        return next((skill for skill in self.skills if name_key(skill.name) == key), None)


class Game(ABC):
    """One game's dice, words and optional mechanics. The `final` methods are the same for all."""

    key: str  # what it is called in links and in storage
    name: str
    short_name: str
    tagline: str  # it tells a newcomer which game this is, and what dice it uses
    ladder: Ladder  # its named difficulties
    usual_ladder: Ladder  # those that have a button on the Roll tab
    sizes: ButtonSizes
    adjustments: PointAdjustments
    kinds: Sequence[AttemptKind]  # the plain check first
    mechanics: Sequence[Mechanic] = ()  # in the order in which they apply to an attempt

    stats: Mapping[str, int]  # each stat's name, with its value for a new character
    stat_limit: Limit
    full_stat_names: Mapping[str, str] = {}  # for stats whose names are abbreviations
    skill_field: NumberField  # for `NamedRoll.skill`
    bonus_field: NumberField  # for `NamedRoll.bonus`
    defence_names: Sequence[str] = ()  # the DEFENSEs that a weapon can be aimed at

    @abstractmethod
    def dice_set(self, attempt: Attempt) -> DiceSet:
        """Say which dice an attempt throws, without throwing them."""

    @abstractmethod
    def throw(self, attempt: Attempt, throw: Throw) -> tuple[Die, ...]:
        """Throw an attempt's dice."""

    @abstractmethod
    def roll_choices(self, character: Character) -> list[RollChoice]:
        """List a character's roll buttons, stats first and then their skills, but no weapons."""

    @abstractmethod
    def describe(self, character: Character, named: NamedRoll) -> str:
        """Say in one line what one of a character's named rolls is made of."""

    @abstractmethod
    def charts(self) -> Sequence[Chart]:
        """List the tables for the Rules page."""

    def named_choices(self, character: Character) -> list[RollChoice]:
        """List a button for each of a character's named rolls, in order, weapons included."""
        return []

    @cached_property
    def health(self) -> "health_rules.HealthRules":
        """The rules for health. A game may override this, to load no more of a fight for them."""
        return self.combat.health

    def full_health(self, character: Character) -> int:
        """Give a character's health when they are unhurt, or 0 if it is not known."""
        return character.max_health

    def skill_list(self) -> "SkillList":
        """Give the game's own skills and weapons, if it has a fixed list of them."""
        return SkillList()

    def hero_making(self) -> "making.HeroMaking | None":
        """Give the book's way to make a starting hero, if the app knows it."""
        return None

    def terms(self) -> Mapping[str, str]:
        """Give the meaning of each of the game's words that a card may show."""
        return {}

    @property
    def has_fights(self) -> bool:
        return any(kind.is_for_fights for kind in self.kinds)

    def make_combat(self) -> "combat_rules.Combat":
        """Make the rules for a fight. Only a game with a kind that is for fights needs them."""
        raise AplombError(f"{self.name} has no rules for a fight.")

    @final
    @cached_property
    def combat(self) -> "combat_rules.Combat":
        """The rules for a fight. They are made on first use, so they cost nothing at start-up."""
        return self.make_combat()

    def describe_size(self, size: int) -> str:
        """Give what a card calls a roll that has no name, such as "Stat 8"."""
        return f"{self.sizes.title} {size}"

    def with_fixed_adjustment(self, roll: Roll, fixed: Attempt, throw: Throw) -> Roll | None:
        """Give a roll the corrected attempt `fixed`, which has another adjustment.

        Give None if real dice must be entered again.
        """
        return replace(roll, attempt=fixed)

    def remark(self, attempt: Attempt) -> str:
        """Say why the dice are not what their button's number suggests, if they are not."""
        return ""

    @final
    def kind(self, key: str) -> AttemptKind:
        """Give the kind of attempt with this key, or refuse with the reason."""
        for kind in self.kinds:
            if kind.key == key:
                return kind
        keys = ", ".join(kind.key for kind in self.kinds)
        raise AplombError(f"{self.name} has no kind {quoted(key)}. It has {keys}.")

    @final
    def offered_kinds(self) -> list[AttemptKind]:
        """List the kinds that a challenge can be set to."""
        stand_ins = [kind.kind_without_target for kind in self.kinds]
        return [kind for kind in self.kinds if kind.key not in stand_ins]

    @final
    def mechanic(self, wanted: type[M]) -> M | None:
        """Give the game's mechanic of this class, or None if it does not have one."""
        return next((each for each in self.mechanics if isinstance(each, wanted)), None)

    def _challenge_for(self, choice: RollChoice, challenge: Challenge) -> Challenge:
        """Give what a button rolls against. The button decides the kind, whatever was asked for."""
        if choice.kind:
            return challenge if choice.kind == challenge.kind else Challenge(self.key, choice.kind)
        if choice.name and self.kind(challenge.kind).is_for_fights:
            return Challenge(self.key)  # a stat or a skill never attacks or defends
        return challenge

    @final
    def attempt(self, challenge: Challenge, request: RollRequest) -> Attempt:
        """Build the attempt that a player has asked for.

        Each mechanic puts its part in, and then the kind takes out what it does not allow.
        """
        choice = request.choice
        adjustment = request.setup.adjustment
        if choice:
            attempt = Attempt(
                self._challenge_for(choice, challenge),
                size=choice.size,
                parts=(NamedAdjustment(choice.name, choice.bonus),) if choice.bonus else (),
                adjustment=adjustment,
                attack=choice.attack,
            )
        else:
            attempt = Attempt(challenge, adjustment=adjustment)
        for mechanic in self.mechanics:
            attempt = mechanic.apply(attempt, request)
        challenge = attempt.challenge
        kind = self.kind(challenge.kind)
        if kind.kind_without_target and not (challenge.has_target or challenge.secret):
            attempt = replace(attempt, challenge=replace(challenge, kind=kind.kind_without_target))
        return kind.restrict(attempt)

    @final
    def total(self, attempt: Attempt, thrown: int = 0) -> int:
        """Add an attempt's points to the sum of its dice. Without `thrown`, give just the points.

        Cards, the other side's roll and the odds all add up here, so they cannot disagree.
        """
        return Computed(thrown + sum(part.value for part in self.adjustments.addends(attempt)))

    @final
    def has_odds(self, attempt: Attempt) -> bool:
        """Say whether enough is known of an attempt's dice and target to give its odds."""
        challenge = attempt.challenge
        knows_target = challenge.has_target and self.kind(challenge.kind).target_type != "none"
        return knows_target and attempt.size is not None

    @final
    def odds(self, attempt: Attempt) -> Odds:
        """Give the chance of each outcome, worst first. In a contest, a tie is one of them."""
        kind = self.kind(attempt.challenge.kind)
        chances = kind.odds(attempt, self.total(attempt))
        if not (attempt.challenge.needs and kind.series == "contest"):
            return chances
        won, lost = self.round_odds(attempt)
        failures = {name: chance for name, chance in chances.items() if kind.tier(name) <= 0}
        least_success, *better = (name for name in chances if name not in failures)
        clear_wins = {name: chances[name] for name in better}
        # A tie would have been the least success, which keeps the rest of the chance to win.
        narrow_win = max(Fraction(0), won - sum(clear_wins.values()))
        return failures | {TIED_ROUND: 1 - won - lost, least_success: narrow_win} | clear_wins

    @final
    def tier(self, challenge: Challenge, outcome: str) -> int:
        """Say how good an outcome from `odds` is for the roller, from −4 to 4."""
        return 0 if outcome == TIED_ROUND else self.kind(challenge.kind).tier(outcome)

    @final
    def target_distribution(self, attempt: Attempt) -> Distribution:
        """Give what an attempt's target may be: its fixed number, or else its rival's total."""
        if attempt.challenge.target is not None:
            return Distribution(attempt.challenge.target, (1,))
        rival = attempt.rival_attempt
        return tasks.rolled_target(self.dice_set(rival), self.total(rival))

    @final
    def round_odds(self, attempt: Attempt) -> tuple[Fraction, Fraction]:
        """Give the chances of winning and of losing one round of a contest."""
        target = self.target_distribution(attempt)
        return tasks.round_odds(self.dice_set(attempt), self.total(attempt), target)

    @final
    def chance(self, attempt: Attempt) -> Fraction:
        """Give the chance of success, or in a contest, of winning the round."""
        kind = self.kind(attempt.challenge.kind)
        if attempt.challenge.needs and kind.series == "contest":
            won, _ = self.round_odds(attempt)
            return won
        return kind.chance(attempt, self.total(attempt))
