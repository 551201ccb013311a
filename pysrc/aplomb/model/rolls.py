"""From what the GM asks for to the entry in the log."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated

from aplomb.model.fields import Adjustment, Id, Label, Luck, Modifier, Moment, Name, Number
from aplomb.model.words import signed
from aplomb.rules import limits
from aplomb.rules.dice import Die
from aplomb.rules.limits import Limit


@dataclass(frozen=True)
class Challenge:
    """What the GM asks for: a fixed target, a rival whose dice are rolled here, or neither."""

    game: str
    kind: str = "check"
    target: Annotated[int, limits.TARGET] | None = None
    label: Label = ""
    rival: int | None = None
    rival_adjustment: Adjustment = 0

    @property
    def aimed(self) -> bool:
        return self.target is not None or self.rival is not None

    def aimed_at(self, target: int | None) -> "Challenge":
        return Challenge(self.game, self.kind, target, self.label)

    def of_kind(self, kind: str) -> "Challenge":
        """One kind's target means nothing to another."""
        return self if kind == self.kind else Challenge(self.game, kind, label=self.label)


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
    damage: Damage | None = None
    entered: bool = False
    edited: bool = False
    claimed: Annotated[int, Limit("A claim", 0, 2)] = 0
    changed: Moment = 0
    dropped: tuple[Die, ...] = ()

    @property
    def claimant(self) -> str:
        return self.character

    @property
    def costs(self) -> dict[str, tuple[int, int]]:
        """The CP that it has brought and the LUC that it has spent, by character."""
        cost = self.claimed, self.attempt.luck
        return {self.character: cost} if any(cost) else {}

    def renaming(self, ids: Mapping[str, str]) -> "Roll":
        return replace(self, character=ids[self.character]) if self.character in ids else self


@dataclass(frozen=True)
class PlainRoll:
    """Plain dice in the log, as for damage. They aim at nothing, so they have no outcome."""

    id: Id
    number: Number
    at: Moment
    game: str
    dice: tuple[Die, ...]
    bonus: Adjustment = 0
    character: Id = ""
    who: Name = ""
    changed: Moment = 0

    @property
    def costs(self) -> dict[str, tuple[int, int]]:
        return {}

    def renaming(self, ids: Mapping[str, str]) -> "PlainRoll":
        return replace(self, character=ids[self.character]) if self.character in ids else self


Logged = Roll | PlainRoll
