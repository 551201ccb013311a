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
    Stamp,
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
class Help:
    """An assistant's roll, whose result is added to the instigator's."""

    roll: Id
    stat: Name = ""  # the stat that was helped, if it was chosen by name


@dataclass(frozen=True)
class Part:
    """An adjustment with a name, such as a skill's rank or an assistant's help."""

    name: Name
    value: Annotated[int, Limit("A named adjustment", -9999, 9999)]
    help: Help | None = None  # where it came from, if it is an assistant's result


@dataclass(frozen=True)
class Stance:
    """What is added to an attack, and how many of its dice are spent on power."""

    adjustment: Adjustment = 0
    parts: tuple[Part, ...] = ()
    power: Power = 0

    @property
    def added(self) -> int:
        return self.adjustment + sum(part.value for part in self.parts)

    def plus(self, other: "Stance") -> "Stance":
        adjustment, power = self.adjustment + other.adjustment, self.power + other.power
        return Stance(adjustment, self.parts + other.parts, power)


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
    stumble: Adjustment = 0  # how much of the target's adjustment is for their stumble
    defence_given: bool = False  # whether the number to beat was put on the card by hand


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
    kept: Stance = Stance()  # how much of the above is what its fighter keeps for every roll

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


DiceSum = Annotated[int, Limit("The sum of real dice", 0, 9999)]


@dataclass(frozen=True)
class EarlierTarget:
    """How an attack stood before Fix moved it off a target, so that moving it back restores it."""

    challenge: Challenge
    blow: Blow
    theirs: tuple[Die, ...] = ()


@dataclass(frozen=True)
class Roll:
    """An attempt in the log, with its dice."""

    id: Id
    number: Number
    at: Moment
    attempt: Attempt
    dice: tuple[Die, ...] = ()
    theirs: tuple[Die, ...] = ()  # the other side's dice, if they were thrown here
    given: DiceSum | None = None  # what real dice came to, if their faces are unknown
    theirs_given: DiceSum | None = None  # the same for the other side's real dice
    included: bool = False  # whether the total that was entered had the adjustment in it
    sixes: bool = False  # whether real dice, entered as a total, showed three sixes
    character: Id = ""
    who: Name = ""
    what: Name = ""
    damage: Damage | None = None  # in format 1 only: the dice that its card offered
    entered: bool = False  # whether real dice were used
    edited: bool = False
    claimed: bool = False  # whether its CP are claimed, however many its outcome offers
    dropped: tuple[Die, ...] = ()  # dice that Fix took away, which return before new ones
    foe: bool = False
    wound: Wound = Wound()
    earlier_targets: tuple[EarlierTarget, ...] = ()
    stamps: tuple[Stamp, ...] = ()

    @property
    def claimant(self) -> str | None:
        """Who can claim its CP: a hero on either side, and never a foe."""
        blow = self.attempt.blow
        if blow and blow.hero and (self.foe or not self.character):
            return blow.target
        return None if self.foe else self.character

    @property
    def luck_spent(self) -> dict[str, int]:
        """The LUC dice that it has spent, by the id of their owner."""
        spent = {self.character: self.attempt.luck}
        blow = self.attempt.blow
        if blow and self.wound.landed:
            spent[self.character] += blow.luck
            spent[blow.target] = spent.get(blow.target, 0) + blow.ward
        return {owner: dice for owner, dice in spent.items() if dice}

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
    effect: Name = ""
    countdown: Id = ""
    leaves: Annotated[int, Limit("The face that leaves a countdown", 0, 6)] = 0
    stamps: tuple[Stamp, ...] = ()

    @property
    def staying(self) -> int:
        return sum(die.total < self.leaves for die in self.dice)

    @property
    def luck_spent(self) -> dict[str, int]:
        return {}

    def renaming(self, ids: Mapping[str, str]) -> "PlainRoll":
        return replace(self, character=ids[self.character]) if self.character in ids else self


Logged = Roll | PlainRoll


@dataclass(frozen=True)
class ClearedRoll:
    """A roll that was cleared from the log while a task, a countdown or a fight depended on it."""

    id: Id
    roll: Logged


@dataclass(frozen=True)
class DeletedRoll:
    """A note that the roll with this id was deleted, so that no backup brings it back."""

    id: Id
    changed: Moment
