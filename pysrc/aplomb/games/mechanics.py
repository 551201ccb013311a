"""Optional mechanics. A game lists those it has; each has its view in `views/mechanics.py`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from aplomb.games.kind import Kind
from aplomb.model import Attempt, Blow, Character, Part, Recipe, Settings, Setup, Stat
from aplomb.rules.limits import Worked


class Pick(NamedTuple):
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
    blow: Blow | None = None
    choices: "tuple[Pick, ...]" = ()
    source: "Source | None" = None
    stat: str = ""  # the character's stat that it rolls, where help is given to one stat


class Source(NamedTuple):
    """What a pool was built from."""

    stat: str
    recipe: Recipe
    cap: int = 0


class Order(NamedTuple):
    """What the player has asked of the next roll. An entered total may have no `pick`."""

    pick: Pick | None
    setup: Setup
    settings: Settings
    help: tuple[Part, ...]
    helpers: tuple[tuple[str, tuple[Stat, ...]], ...] = ()


class Mechanic:
    def apply(self, attempt: Attempt, order: Order) -> Attempt:
        """Put this mechanic's part of the order into the attempt."""
        return attempt

    def remark(self, attempt: Attempt) -> str:
        """What the challenge line says of it."""
        return ""


class CharacterPoints(Mechanic):
    """A verdict may offer points, which a character claims."""


class Modifiers(Mechanic):
    """A stat's dice can be made larger or smaller until further notice."""

    def apply(self, attempt: Attempt, order: Order) -> Attempt:
        pick = order.pick
        return replace(attempt, modifier=pick.modifier) if pick and pick.modifier else attempt


class SkillRanks(Mechanic):
    """A rank adds points. One chosen for this roll replaces the named roll's own."""

    def __init__(self, names: Mapping[int, str]) -> None:
        self.names, self.untrained = names, min(names)

    def apply(self, attempt: Attempt, order: Order) -> Attempt:
        rank = order.pick.skill if order.pick and order.setup.skill is None else order.setup.skill
        if not rank:
            return attempt
        return replace(attempt, parts=(Part(self.names.get(rank, "skill"), rank), *attempt.parts))


class Help(Mechanic):
    """Assistants roll `kind` first. `gain` is the chance with one who is as good as the roller."""

    def __init__(self, kind: Kind, gain: Callable[[Attempt, int], Fraction | None]) -> None:
        self.kind, self.gain = kind, gain

    def apply(self, attempt: Attempt, order: Order) -> Attempt:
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

    def apply(self, attempt: Attempt, order: Order) -> Attempt:
        return replace(attempt, luck=order.setup.luck) if order.setup.luck else attempt


class ExplodingPool(Mechanic):
    """A switch that makes every die of one roll explode."""

    def apply(self, attempt: Attempt, order: Order) -> Attempt:
        return replace(attempt, explode=True) if order.setup.explode else attempt


class Built(NamedTuple):
    """A pool, the dice from each of its sources, and the sum in words."""

    dice: int
    attribute: int
    skill: int
    gear: int
    working: str


class Pools(Mechanic):
    """A pool is built from an attribute, a skill and gear, under a cap."""

    def __init__(self, build: Callable[[Recipe], Built], gear: Mapping[int, str]) -> None:
        self.build, self.gear = build, gear


class Aid(Mechanic):
    """Helpers add their attribute scores to the roller's, before the dice are counted."""

    def __init__(self, build: Callable[[Recipe, int], Built]) -> None:
        self.build = build

    def apply(self, attempt: Attempt, order: Order) -> Attempt:
        source = order.pick.source if order.pick else None
        if not (order.setup.aid or order.helpers):
            return attempt
        if source is None:
            return replace(attempt, aid=Part("", 0))
        theirs = [s.value for _, stats in order.helpers for s in stats if s.name == source.stat]
        score, names = order.setup.aid + sum(theirs), ", ".join(name for name, _ in order.helpers)
        recipe = replace(source.recipe, attribute=Worked(source.recipe.attribute + score))
        size = self.build(recipe, source.cap).dice
        return replace(attempt, size=size, aid=Part(names[:120], score))


class GroupVerdict(Mechanic):
    """A group succeeds or fails as one."""


class Countdowns(Mechanic):
    """Pools that run out. `speeds` gives the least face that leaves, and `dying` a first pool."""

    def __init__(
        self,
        speeds: Mapping[str, int],
        rolls: Callable[[int, str], Fraction],
        last: Callable[[int, str], Fraction],
        dying: Callable[[Character], int],
    ) -> None:
        self.speeds, self.rolls, self.last, self.dying = speeds, lru_cache(rolls), last, dying


class FailingForward(Mechanic):
    """A table setting: a failure succeeds, at a cost."""

    def apply(self, attempt: Attempt, order: Order) -> Attempt:
        return replace(attempt, fail_forward=True) if order.settings.fail_forward else attempt

    def remark(self, attempt: Attempt) -> str:
        return "failing forward" if attempt.fail_forward else ""


class ExceptionalOutcomes(Mechanic):
    """A table setting: off, the kinds that heed it only succeed or fail."""

    def apply(self, attempt: Attempt, order: Order) -> Attempt:
        on = order.settings.exceptional and not attempt.challenge.plain
        return attempt if on else replace(attempt, exceptional=False)

    def remark(self, attempt: Attempt) -> str:
        return "" if attempt.exceptional else "plain outcomes"
