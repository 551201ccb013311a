"""What a roller needs to remember of someone."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from aplomb.model.attempts import DamageFormula
from aplomb.model.fields import (
    Adjustment,
    Armour,
    Grade,
    Id,
    LengthLimit,
    Modifier,
    Name,
    Pool,
    Stamp,
    Time,
    time_of_id,
)
from aplomb.rules.limits import Limit

NAMED_ROLLS = LengthLimit("A character", 60, "named rolls")
POINTS = Limit("Character points", -9999, 9999)


@dataclass(frozen=True)
class Stat:
    """A stat or attribute. A stat block may give it another name, or its dice as `printed`."""

    STORED_AS: ClassVar = {"printed_dice": "printed"}

    name: str
    value: int
    modifier: Modifier = 0
    alias: Name = ""
    printed_dice: Pool | None = None

    @property
    def title(self) -> str:
        return self.alias or self.name


@dataclass(frozen=True)
class NamedRoll:
    """A usual roll. By its game, `skill` is a rank or a score, and `bonus` is points or gear.

    A `printed` pool stands in place of all three. With no `stat`, one is chosen at each roll.
    A weapon has `damage` of the type `harm`, or at least a DEFENSE as its `aim`.
    """

    STORED_AS: ClassVar = {"printed_dice": "printed", "defence_name": "aim", "damage_type": "harm"}

    name: Name
    stat: str
    skill: int = 0
    bonus: int = 0
    defends: bool = False
    damage: DamageFormula | None = None
    id: Time = 0  # 0 until it is saved
    printed_dice: Pool | None = None
    defence_name: Name = ""
    damage_type: Name = ""

    @property
    def is_weapon(self) -> bool:
        return bool(self.damage or self.defence_name) and not self.defends

    @property
    def title(self) -> str:
        return self.name or f"{self.stat} {'weapon' if self.is_weapon else 'skill'}".strip()


@dataclass(frozen=True)
class LedgerLine:
    """The CP gained and the LUC spent by the roll with this id, or by one change by hand."""

    id: Id
    changed: Time = 0  # when the amounts last changed
    gone: bool = False  # whether its roll was deleted
    points: Annotated[int, Limit("A change in CP", -(10**6), 10**6)] = 0
    luck: Annotated[int, Limit("A change in LUC", -99, 99)] = 0
    claim_changed: Time = 0  # when a roll's CP were last claimed or given back
    unclaimed: bool = False  # whether they were given back
    agreed: bool = False  # whether a change by hand has been asked about in a merge

    @property
    def counted_points(self) -> int:
        return 0 if self.unclaimed else self.points


@dataclass(frozen=True)
class Character:
    """Someone whose stats and named rolls become the roll buttons.

    A printed `cap` stands in place of the grade's. `out` is out of the fight. Each game's `Combat`
    says what `defences`, `armour` and `initiative` are.
    """

    KIND: ClassVar = "character"
    STORED_AS: ClassVar = {"out_of_fight": "out"}

    id: Id
    game: str
    name: Name
    stats: tuple[Stat, ...]
    rolls: Annotated[tuple[NamedRoll, ...], NAMED_ROLLS] = ()
    grade: Grade = 5
    cap: Pool = 0
    foe: bool = False
    out_of_fight: bool = False
    defences: Annotated[tuple[Adjustment, ...], LengthLimit("A character", 4, "defences")] = ()
    armour: Armour = 0
    initiative: Adjustment = 0
    ledger: tuple[LedgerLine, ...] = ()
    refilled: Time = 0
    stamps: tuple[Stamp, ...] = ()

    @property
    def title(self) -> str:
        return self.name or "Unnamed"

    @property
    def points(self) -> int:
        return sum(line.counted_points for line in self.ledger)

    @property
    def luck_spent(self) -> int:
        """Since the last refill. A die given back twice is no credit for later."""
        spent = 0
        for line in self.ledger:
            if line.luck and time_of_id(line.id) >= self.refilled:
                spent = max(0, spent + line.luck)
        return spent

    def stat(self, name: str) -> Stat:
        return next(stat for stat in self.stats if stat.name == name)


def assign_roll_ids(character: Character, first: int) -> Character:
    """Give each new named roll an id from `first` up, so that it sorts after the rest."""
    first = max([first, *(named.id + 1 for named in character.rolls)])
    rolls = [
        named if named.id else replace(named, id=first + index)
        for index, named in enumerate(character.rolls)
    ]
    return replace(character, rolls=tuple(rolls))
