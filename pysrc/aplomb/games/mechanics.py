"""The mechanics that only some games have, and the request for a roll that they act on.

A game lists its mechanics, so the rest of the app asks whether it has one, never which game it is.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from aplomb.games.kind import AttemptKind
from aplomb.model import (
    AttackSpec,
    Attempt,
    Character,
    NamedAdjustment,
    PoolInputs,
    Settings,
    Setup,
    Stat,
)
from aplomb.model.immutable import immutable, replace
from aplomb.rules.limits import Computed


@immutable()
class PoolSource:
    """What a pool was built from, so that it can be built again with helpers' scores added."""

    stat: str  # the attribute's name; empty if the pool is from the pool builder
    inputs: PoolInputs
    cap: int = 0  # a stat block's cap on the pool; 0 to use the grade's


class RollChoice(NamedTuple):
    """What one roll button rolls."""

    ref: int | str  # what a tap finds the button by: a bare size, or a key such as a stat's name
    name: str  # empty for a bare size
    size: int  # the stat's value, or the dice in the pool
    modifier: int = 0  # sides added to each stat die
    skill: int = 0  # the points for the skill's rank
    bonus: int = 0  # any other points
    kind: str | None = None  # the key of the kind that it always rolls, if it has one
    attack: AttackSpec | None = None  # what it does on a hit, if it is a weapon
    # For a skill that has no attribute of its own, a choice for each that it can be rolled with.
    attribute_choices: "tuple[RollChoice, ...]" = ()
    source: PoolSource | None = None  # None unless it is a pool that was built from scores
    stat: str = ""  # the character's stat that it rolls, in a game where help is given to one stat
    note: str = ""  # what its button says of the rank, such as "untrained −2"
    is_last_resort: bool = False  # whether its character has something better, as for a fist

    @property
    def shows_dice(self) -> bool:
        """Whether its button writes its dice out in full, and so needs more room."""
        return self.attack is not None


@immutable()
class RollRequest:
    """What the player has asked of the next roll."""

    choice: RollChoice | None  # None if no button is chosen, as when only a total is entered
    setup: Setup
    settings: Settings
    help: tuple[NamedAdjustment, ...]  # the results of assistants' rolls
    helpers: tuple[tuple[str, tuple[Stat, ...]], ...] = ()  # the name and stats of each who aids


class Mechanic:
    """An optional rule. Some change the attempt, and others only show that a game has them."""

    def apply(self, attempt: Attempt, request: RollRequest) -> Attempt:
        """Put this mechanic's part of the request into the attempt."""
        return attempt

    def remark(self, attempt: Attempt) -> str:
        """Give what the line that shows the challenge says of this mechanic, if anything."""
        return ""


class CharacterPoints(Mechanic):
    """An outcome may offer character points (CP), which a hero can claim."""


class Modifiers(Mechanic):
    """A stat's dice can be made larger or smaller until further notice."""

    def apply(self, attempt: Attempt, request: RollRequest) -> Attempt:
        choice = request.choice
        return replace(attempt, modifier=choice.modifier) if choice and choice.modifier else attempt


class SkillRanks(Mechanic):
    """A skill's rank adds points. A rank that is chosen for one roll replaces the button's own."""

    def __init__(self, names: Mapping[int, str]) -> None:
        self.names = names  # the name of each rank, by its points
        self.untrained = min(names)  # the rank of someone who lacks the skill

    def apply(self, attempt: Attempt, request: RollRequest) -> Attempt:
        rank = request.setup.skill
        if rank is None and request.choice:
            rank = request.choice.skill
        if not rank:
            return attempt
        part = NamedAdjustment(self.names.get(rank, "skill"), rank)
        return replace(attempt, parts=(part, *attempt.parts))


class Help(Mechanic):
    """Assistants roll first, and their results are added to the roll that they help."""

    def __init__(self, kind: AttemptKind, gain: Callable[[Attempt, int], Fraction | None]) -> None:
        self.kind = kind  # what an assistant rolls
        # It takes an attempt and its points, and gives the chance of success with one assistant
        # whose stat is the same as the roller's.
        self.chance_with_help = gain

    def apply(self, attempt: Attempt, request: RollRequest) -> Attempt:
        return replace(attempt, parts=attempt.parts + request.help) if request.help else attempt


class EffectRolls(Mechanic):
    """Exploding stat dice can be rolled with no target, to measure an effect."""

    def __init__(self, sides: Callable[[int, int], int]) -> None:
        self.sides = sides  # it gives the size of the dice, from a stat and its modifier


class Luck(Mechanic):
    """A character has a pool of LUC dice, which they can spend to add to their rolls."""

    def __init__(self, pool: Callable[[Character], int]) -> None:
        self.pool = pool  # it counts the dice in a character's full pool

    def left(self, character: Character) -> int:
        """Count the LUC dice that a character has not spent."""
        return max(0, self.pool(character) - character.luck_spent)

    def apply(self, attempt: Attempt, request: RollRequest) -> Attempt:
        return replace(attempt, luck=request.setup.luck) if request.setup.luck else attempt

    @staticmethod
    def describe_choice(chosen: int, left: int | None) -> str:
        """Say on a button how many dice the next roll adds; or with none, how many there are."""
        if left is None:
            return str(chosen)
        return f"{chosen} of {left}" if chosen else f"{left} left"


class ExplodingPool(Mechanic):
    """A switch makes every die of one roll explode."""

    def apply(self, attempt: Attempt, request: RollRequest) -> Attempt:
        return replace(attempt, explode=True) if request.setup.explode else attempt


@immutable()
class BuiltPool:
    """The size of a pool, and how it was reached."""

    dice: int  # after the cap
    # These three are the dice from each source, before the cap.
    attribute: int
    skill: int
    gear: int
    working: str  # the sum in words


class Pools(Mechanic):
    """A pool is built from an attribute, a skill and gear, under a cap that the grade sets."""

    def __init__(
        self,
        build: Callable[[PoolInputs], BuiltPool],
        gear: Mapping[int, str],
        least_player_cap: int,
        cap_for_grade: Callable[[int], int],
    ) -> None:
        self.cap_for_grade = cap_for_grade  # a hero's
        self.build = build
        self.gear = gear  # the name of each quality of gear, by its dice
        self.least_player_cap = least_player_cap  # no hero's cap is lower, whatever their grade


class Aid(Mechanic):
    """Helpers add their attribute scores to the roller's, before the dice are counted."""

    def __init__(self, build: Callable[[PoolInputs, int], BuiltPool]) -> None:
        self.build = build  # its second argument is `PoolSource.cap`

    def apply(self, attempt: Attempt, request: RollRequest) -> Attempt:
        if not (request.setup.aid_score or request.helpers):
            return attempt
        source = request.choice.source if request.choice else None
        if source is None:  # there is no score to add to, and the card will say so
            return replace(attempt, aid=NamedAdjustment("", 0))
        score = request.setup.aid_score
        for _, stats in request.helpers:
            score += sum(stat.value for stat in stats if stat.name == source.stat)
        names = ", ".join(name for name, _ in request.helpers)[:120]  # the longest saved name
        inputs = replace(source.inputs, attribute=Computed(source.inputs.attribute + score))
        size = self.build(inputs, source.cap).dice
        return replace(attempt, size=size, aid=NamedAdjustment(names, score))


class PowerAttacks(Mechanic):
    """An attack can give up dice, each for one more die of damage."""


class GroupVerdict(Mechanic):
    """A group succeeds or fails as one."""


class Countdowns(Mechanic):
    """A pool of dice is rolled once a turn, and shrinks until no die is left."""

    def __init__(
        self,
        *,
        sides: int,
        speeds: Mapping[str, int],
        mean_rolls: Callable[[int, str], Fraction],
        chance_to_end: Callable[[int, str], Fraction],
        dying_dice: Callable[[Character], int],
    ) -> None:
        self.sides = sides
        self.speeds = speeds  # the lowest face that leaves the pool, by the name of each speed
        # These two take the dice that are left, and the speed.
        self.mean_rolls = lru_cache(mean_rolls)  # the rolls until no die is left
        self.chance_to_end = chance_to_end  # on the next roll
        self.dying_dice = dying_dice  # how many dice a dying character starts with


class FailingForward(Mechanic):
    """A table setting makes every failure a success, at a cost."""

    def apply(self, attempt: Attempt, request: RollRequest) -> Attempt:
        return replace(attempt, fail_forward=True) if request.settings.fail_forward else attempt

    def remark(self, attempt: Attempt) -> str:
        return "failing forward" if attempt.fail_forward else ""


class ExceptionalOutcomes(Mechanic):
    """A table setting can leave some kinds of attempt with only Success and Failure."""

    def apply(self, attempt: Attempt, request: RollRequest) -> Attempt:
        is_on = request.settings.exceptional and not attempt.challenge.plain_outcomes
        return attempt if is_on else replace(attempt, exceptional=False)

    def remark(self, attempt: Attempt) -> str:
        return "" if attempt.exceptional else "plain outcomes"
