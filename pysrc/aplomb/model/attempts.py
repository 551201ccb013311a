from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from aplomb.model.fields import Adjustment, Armour, Id, Label, Luck, Modifier, Name, Power, Target
from aplomb.model.words import signed
from aplomb.rules import limits
from aplomb.rules.limits import Limit

NEEDS = Limit("The number of successes needed", 0, 30)


@dataclass(frozen=True)
class Challenge:
    """What the GM asks for: a fixed target, a rival whose dice are rolled here, or neither.

    It `needs` several successes or wins, if that is not 0. A `secret` target is never shared, and
    with none, it is on the GM's phone. `plain` turns exceptional outcomes off for it alone.
    """

    STORED_AS: ClassVar = {"plain_outcomes": "plain"}

    game: str
    kind: str = "check"
    target: Target | None = None
    label: Label = ""
    rival: int | None = None
    rival_adjustment: Adjustment = 0
    needs: Annotated[int, NEEDS] = 0
    secret: bool = False
    plain_outcomes: bool = False

    @property
    def has_target(self) -> bool:
        return self.target is not None or self.rival is not None

    def with_target(self, target: int | None) -> "Challenge":
        return replace(self, target=target, rival=None, rival_adjustment=0)

    def of_kind(self, kind: str) -> "Challenge":
        """One kind's target means nothing to another."""
        return (
            self
            if kind == self.kind
            else Challenge(self.game, kind, label=self.label, secret=self.secret)
        )


@dataclass(frozen=True)
class DamageFormula:
    """Plain dice: NdS+k."""

    count: Annotated[int, limits.PLAIN_DICE] = 1
    sides: Annotated[int, limits.SIDES] = 6
    bonus: Adjustment = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{signed(self.bonus) if self.bonus else ''}"


@dataclass(frozen=True)
class AssistantRoll:
    """An assistant's roll, whose result is added to the instigator's."""

    roll: Id
    stat: Name = ""  # the stat that was helped, if it was chosen by name


@dataclass(frozen=True)
class NamedAdjustment:
    """An adjustment with a name, such as a skill's rank or an assistant's help."""

    name: Name
    value: Annotated[int, Limit("A named adjustment", -9999, 9999)]
    help: AssistantRoll | None = None  # where it came from, if it is an assistant's result


@dataclass(frozen=True)
class AttackAdjustments:
    """What is added to an attack, and how many of its dice are spent on power."""

    adjustment: Adjustment = 0
    parts: tuple[NamedAdjustment, ...] = ()
    power: Power = 0

    @property
    def added(self) -> int:
        return self.adjustment + sum(part.value for part in self.parts)

    def plus(self, other: "AttackAdjustments") -> "AttackAdjustments":
        adjustment, power = self.adjustment + other.adjustment, self.power + other.power
        return AttackAdjustments(adjustment, self.parts + other.parts, power)


@dataclass(frozen=True)
class AttackSpec:
    """What an attack does if it hits. `armour` is None where the target is only a number.

    `style` is the column of the damage table, or the type of damage. `luck` is the attacker's
    LUC dice on the damage, and `ward` the target's against it. `hero` is said of the target.
    """

    STORED_AS: ClassVar = {
        "defence_name": "aim",
        "damage_luck": "luck",
        "defender_luck": "ward",
        "defender_id": "target",
        "defender_name": "whom",
        "defender_is_hero": "hero",
    }

    damage: DamageFormula | None = None
    style: Name = ""
    defence_name: Name = ""
    armour: Armour | None = None
    power: Power = 0
    damage_luck: Luck = 0
    defender_luck: Luck = 0
    defender_id: Id = ""
    defender_name: Name = ""
    defender_is_hero: bool = False
    stunned: bool = False
    stumble: Adjustment = 0  # how much of the target's adjustment is for their stumble
    defence_given: bool = False  # whether the number to beat was put on the card by hand


@dataclass(frozen=True)
class Attempt:
    """All that is settled before the dice fall. An entered total may have no `size`."""

    STORED_AS: ClassVar = {"attack": "blow"}

    challenge: Challenge
    size: Annotated[int, Limit("A stat or pool", -2, 100)] | None = None
    modifier: Modifier = 0
    parts: tuple[NamedAdjustment, ...] = ()
    adjustment: Adjustment = 0
    luck: Luck = 0
    explode: bool = False
    fail_forward: bool = False
    exceptional: bool = True
    attack: AttackSpec | None = None
    aid: NamedAdjustment | None = None  # the helpers, and their scores; 0 if it could not apply
    kept: AttackAdjustments = (
        AttackAdjustments()
    )  # how much of the above is what its fighter keeps for every roll

    @property
    def adjustments(self) -> tuple[NamedAdjustment, ...]:
        return (
            (*self.parts, NamedAdjustment("", self.adjustment)) if self.adjustment else self.parts
        )

    @property
    def added(self) -> int:
        return sum(part.value for part in self.adjustments)

    @property
    def rival_attempt(self) -> "Attempt":
        """The other side's attempt, where its dice are rolled here."""
        challenge = self.challenge
        plain = Challenge(challenge.game)
        return Attempt(plain, challenge.rival, adjustment=challenge.rival_adjustment)
