"""From what the GM asks for to the entry in the log."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated

from aplomb.model.fields import (
    Adjustment,
    Armour,
    Id,
    Label,
    Luck,
    Modifier,
    Moment,
    Name,
    Number,
    Power,
    Target,
)
from aplomb.model.words import signed
from aplomb.rules import limits
from aplomb.rules.dice import Die
from aplomb.rules.limits import Limit

NEEDS = Limit("The number of successes needed", 0, 30)


@dataclass(frozen=True)
class Challenge:
    """What the GM asks for: a fixed target, a rival whose dice are rolled here, or neither.

    It `needs` several successes or wins, if that is not 0. A `secret` target is never shared, and
    with none, it is on the GM's phone. `plain` turns exceptional outcomes off for it alone.
    """

    game: str
    kind: str = "check"
    target: Target | None = None
    label: Label = ""
    rival: int | None = None
    rival_adjustment: Adjustment = 0
    needs: Annotated[int, NEEDS] = 0
    secret: bool = False
    plain: bool = False

    @property
    def aimed(self) -> bool:
        return self.target is not None or self.rival is not None

    def aimed_at(self, target: int | None) -> "Challenge":
        return replace(self, target=target, rival=None, rival_adjustment=0)

    def of_kind(self, kind: str) -> "Challenge":
        """One kind's target means nothing to another."""
        return (
            self
            if kind == self.kind
            else Challenge(self.game, kind, label=self.label, secret=self.secret)
        )


@dataclass(frozen=True)
class Damage:
    """Plain dice: NdS+k."""

    count: Annotated[int, limits.PLAIN_DICE] = 1
    sides: Annotated[int, limits.SIDES] = 6
    bonus: Adjustment = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{signed(self.bonus) if self.bonus else ''}"


@dataclass(frozen=True)
class Part:
    """An adjustment with a name, such as a skill's rank or an assistant's help."""

    name: Name
    value: Annotated[int, Limit("A named adjustment", -9999, 9999)]


@dataclass(frozen=True)
class Blow:
    """What an attack does if it hits. `armour` is None where the target is only a number.

    `style` is the column of the damage table, or the type of damage. `luck` is the attacker's
    LUC dice on the damage, and `ward` the target's against it. `hero` is said of the target.
    """

    damage: Damage | None = None
    style: Name = ""
    aim: Name = ""
    armour: Armour | None = None
    power: Power = 0
    luck: Luck = 0
    ward: Luck = 0
    target: Id = ""
    whom: Name = ""
    hero: bool = False
    stunned: bool = False


@dataclass(frozen=True)
class Wound:
    """The dice thrown for a hit. They stay if Fix makes it a miss, when it has not `landed`."""

    dice: tuple[Die, ...] = ()
    lucky: tuple[Die, ...] = ()
    ward: tuple[Die, ...] = ()
    condition: Annotated[int, Limit("The d6 for a condition", 0, 6)] = 0
    landed: bool = False


@dataclass(frozen=True)
class Attempt:
    """All that is settled before the dice fall. An entered total may have no `size`."""

    challenge: Challenge
    size: Annotated[int, Limit("A stat or pool", -2, 100)] | None = None
    modifier: Modifier = 0
    parts: tuple[Part, ...] = ()
    adjustment: Adjustment = 0
    luck: Luck = 0
    explode: bool = False
    fail_forward: bool = False
    exceptional: bool = True
    blow: Blow | None = None
    aid: Part | None = None  # the helpers, and their scores; 0 if it could not apply

    @property
    def adjustments(self) -> tuple[Part, ...]:
        return (*self.parts, Part("", self.adjustment)) if self.adjustment else self.parts

    @property
    def added(self) -> int:
        return sum(part.value for part in self.adjustments)

    @property
    def theirs(self) -> "Attempt":
        """The other side's attempt, where its dice are rolled here."""
        challenge = self.challenge
        plain = Challenge(challenge.game)
        return Attempt(plain, challenge.rival, adjustment=challenge.rival_adjustment)


@dataclass(frozen=True)
class Roll:
    """An attempt in the log. `given` is what real dice came to, where their faces are unknown.

    `dropped` are dice that Fix took away, which come back before any new one is thrown.
    """

    id: Id
    number: Number
    at: Moment
    attempt: Attempt
    dice: tuple[Die, ...] = ()
    theirs: tuple[Die, ...] = ()
    given: Annotated[int, Limit("The sum of real dice", 0, 9999)] | None = None
    sixes: bool = False
    character: Id = ""
    who: Name = ""
    what: Name = ""
    damage: Damage | None = None  # in format 1 only: the dice that its card offered
    entered: bool = False
    edited: bool = False
    claimed: Annotated[int, Limit("A claim", 0, 2)] = 0
    changed: Moment = 0
    dropped: tuple[Die, ...] = ()
    foe: bool = False
    wound: Wound = Wound()

    @property
    def claimant(self) -> str | None:
        """Who can claim its CP: a hero on either side, and never a foe."""
        blow = self.attempt.blow
        if blow and blow.hero and (self.foe or not self.character):
            return blow.target
        return None if self.foe else self.character

    @property
    def costs(self) -> dict[str, tuple[int, int]]:
        """The CP that it has brought and the LUC that it has spent, by character."""
        blow = self.attempt.blow if self.wound.landed else None
        luck = {self.character: self.attempt.luck + (blow.luck if blow else 0)}
        if blow and blow.ward:
            luck[blow.target] = luck.get(blow.target, 0) + blow.ward
        points = {self.claimant or self.character: self.claimed}
        costs = {id: (points.get(id, 0), luck.get(id, 0)) for id in points | luck}
        return {id: cost for id, cost in costs.items() if any(cost)}

    def renaming(self, ids: Mapping[str, str]) -> "Roll":
        attempt, blow = self.attempt, self.attempt.blow
        if blow and blow.target in ids:
            attempt = replace(attempt, blow=replace(blow, target=ids[blow.target]))
        return replace(self, attempt=attempt, character=ids.get(self.character, self.character))


@dataclass(frozen=True)
class PlainRoll:
    """Plain dice in the log, as for damage. They aim at nothing, so they have no outcome.

    Dice that explode are an effect roll, and `effect` is then its name. It is also the name of a
    `countdown`, whose dice leave on the face `leaves` or higher.
    """

    id: Id
    number: Number
    at: Moment
    game: str
    dice: tuple[Die, ...]
    bonus: Adjustment = 0
    character: Id = ""
    who: Name = ""
    changed: Moment = 0
    effect: Name = ""
    countdown: Id = ""
    leaves: Annotated[int, Limit("The face that leaves a countdown", 0, 6)] = 0

    @property
    def staying(self) -> int:
        return sum(die.total < self.leaves for die in self.dice)

    @property
    def costs(self) -> dict[str, tuple[int, int]]:
        return {}

    def renaming(self, ids: Mapping[str, str]) -> "PlainRoll":
        return replace(self, character=ids[self.character]) if self.character in ids else self


Logged = Roll | PlainRoll
