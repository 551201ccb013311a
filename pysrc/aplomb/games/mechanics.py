"""Optional mechanics. A game lists those it has; each has its view in `views/mechanics.py`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from aplomb.games.kind import AttemptKind
from aplomb.model.attempts import AttackSpec, Attempt, NamedAdjustment
from aplomb.model.characters import Character, Stat
from aplomb.model.settings import Settings
from aplomb.model.setups import PoolInputs, Setup
from aplomb.rules.limits import Computed


class RollChoice(NamedTuple):
    """What one roll button rolls. `ref` finds it again: see `attempts.find_pick`.

    With a `kind` it always rolls that. One with `choices` is a skill, and rolls one of those.
    """

    ref: int | str
    name: str
    size: int
    modifier: int = 0
    skill: int = 0
    bonus: int = 0
    kind: str | None = None
    attack: AttackSpec | None = None
    attribute_choices: "tuple[RollChoice, ...]" = ()
    source: "PoolSource | None" = None
    stat: str = ""  # the character's stat that it rolls, where help is given to one stat


class PoolSource(NamedTuple):
    """What a pool was built from."""

    stat: str
    inputs: PoolInputs
    cap: int = 0


class RollRequest(NamedTuple):
    """What the player has asked of the next roll. An entered total may have no `pick`."""

    choice: RollChoice | None
    setup: Setup
    settings: Settings
    help: tuple[NamedAdjustment, ...]
    helpers: tuple[tuple[str, tuple[Stat, ...]], ...] = ()


class Mechanic:
    def apply(self, attempt: Attempt, order: RollRequest) -> Attempt:
        """Put this mechanic's part of the order into the attempt."""
        return attempt

    def remark(self, attempt: Attempt) -> str:
        """What the challenge line says of it."""
        return ""


class CharacterPoints(Mechanic):
    """A verdict may offer points, which a character claims."""


class Modifiers(Mechanic):
    """A stat's dice can be made larger or smaller until further notice."""

    def apply(self, attempt: Attempt, order: RollRequest) -> Attempt:
        choice = order.choice
        return replace(attempt, modifier=choice.modifier) if choice and choice.modifier else attempt


class SkillRanks(Mechanic):
    """A rank adds points. One chosen for this roll replaces the named roll's own."""

    def __init__(self, names: Mapping[int, str]) -> None:
        self.names, self.untrained = names, min(names)

    def apply(self, attempt: Attempt, order: RollRequest) -> Attempt:
        rank = (
            order.choice.skill if order.choice and order.setup.skill is None else order.setup.skill
        )
        if not rank:
            return attempt
        return replace(
            attempt, parts=(NamedAdjustment(self.names.get(rank, "skill"), rank), *attempt.parts)
        )


class Help(Mechanic):
    """Assistants roll `kind` first. `gain` is the chance with one who is as good as the roller."""

    def __init__(self, kind: AttemptKind, gain: Callable[[Attempt, int], Fraction | None]) -> None:
        self.kind, self.gain = kind, gain

    def apply(self, attempt: Attempt, order: RollRequest) -> Attempt:
        return replace(attempt, parts=attempt.parts + order.help) if order.help else attempt


class EffectRolls(Mechanic):
    """Stat dice that explode and aim at nothing. `sides` gives their size for a stat."""

    def __init__(self, sides: Callable[[int, int], int]) -> None:
        self.sides = sides


class Luck(Mechanic):
    """Extra dice from a pool that a character spends. `pool` counts the dice in a full one."""

    def __init__(self, pool: Callable[[Character], int]) -> None:
        self.pool = pool

    def left(self, character: Character) -> int:
        return max(0, self.pool(character) - character.luck_spent)

    def apply(self, attempt: Attempt, order: RollRequest) -> Attempt:
        return replace(attempt, luck=order.setup.luck) if order.setup.luck else attempt


class ExplodingPool(Mechanic):
    """A switch that makes every die of one roll explode."""

    def apply(self, attempt: Attempt, order: RollRequest) -> Attempt:
        return replace(attempt, explode=True) if order.setup.explode else attempt


class BuiltPool(NamedTuple):
    """A pool, the dice from each of its sources, and the sum in words."""

    dice: int
    attribute: int
    skill: int
    gear: int
    working: str


class Pools(Mechanic):
    """A pool is built from an attribute, a skill and gear, under a cap that the grade sets."""

    def __init__(
        self,
        build: Callable[[PoolInputs], BuiltPool],
        gear: Mapping[int, str],
        least_player_cap: int,
    ) -> None:
        self.build = build
        self.gear = gear  # the name of each quality of gear, by its dice
        self.least_player_cap = (
            least_player_cap  # a player character's cap is never lower, whatever their grade
        )


class Aid(Mechanic):
    """Helpers add their attribute scores to the roller's, before the dice are counted."""

    def __init__(self, build: Callable[[PoolInputs, int], BuiltPool]) -> None:
        self.build = build

    def apply(self, attempt: Attempt, order: RollRequest) -> Attempt:
        source = order.choice.source if order.choice else None
        if not (order.setup.aid_score or order.helpers):
            return attempt
        if source is None:
            return replace(attempt, aid=NamedAdjustment("", 0))
        theirs = [s.value for _, stats in order.helpers for s in stats if s.name == source.stat]
        score, names = (
            order.setup.aid_score + sum(theirs),
            ", ".join(name for name, _ in order.helpers),
        )
        inputs = replace(source.inputs, attribute=Computed(source.inputs.attribute + score))
        size = self.build(inputs, source.cap).dice
        return replace(attempt, size=size, aid=NamedAdjustment(names[:120], score))


class GroupVerdict(Mechanic):
    """A group succeeds or fails as one."""


class Countdowns(Mechanic):
    """Pools of dice that are rolled once a turn, until none is left."""

    def __init__(
        self,
        *,
        sides: int,
        speeds: Mapping[str, int],
        mean_rolls: Callable[[int, str], Fraction],
        chance_to_end: Callable[[int, str], Fraction],
        dying_dice: Callable[[Character], int],
        dice_lost_on_relapse: int,
    ) -> None:
        self.sides = sides
        self.speeds = speeds  # the lowest face that leaves the pool, by the name of each speed
        # These two take the dice that are left, and the speed.
        self.mean_rolls = lru_cache(mean_rolls)
        self.chance_to_end = chance_to_end
        self.dying_dice = dying_dice  # how many dice a dying character starts with
        self.dice_lost_on_relapse = dice_lost_on_relapse


class FailingForward(Mechanic):
    """A table setting: a failure succeeds, at a cost."""

    def apply(self, attempt: Attempt, order: RollRequest) -> Attempt:
        return replace(attempt, fail_forward=True) if order.settings.fail_forward else attempt

    def remark(self, attempt: Attempt) -> str:
        return "failing forward" if attempt.fail_forward else ""


class ExceptionalOutcomes(Mechanic):
    """A table setting: off, the kinds that heed it only succeed or fail."""

    def apply(self, attempt: Attempt, order: RollRequest) -> Attempt:
        on = order.settings.exceptional and not attempt.challenge.plain_outcomes
        return attempt if on else replace(attempt, exceptional=False)

    def remark(self, attempt: Attempt) -> str:
        return "" if attempt.exceptional else "plain outcomes"
