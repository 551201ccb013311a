"""Heroes and foes: the numbers that they roll with, and the CP and LUC that they gain and spend."""

from collections import Counter
from typing import Annotated, ClassVar, TypeVar

from aplomb.model.attempts import DamageFormula, Resistance
from aplomb.model.fields import (
    Adjustment,
    Armour,
    Grade,
    Id,
    LengthLimit,
    MaxHealth,
    Modifier,
    Name,
    Note,
    Pool,
    Stamp,
    Time,
    time_of_id,
)
from aplomb.model.health import Health, HealthChange, Rested
from aplomb.model.immutable import fields, immutable, part_changer, replace
from aplomb.model.words import name_key
from aplomb.rules.limits import Limit

NAMED_ROLLS = LengthLimit("A character", 60, "skills and weapons")
NOTES = LengthLimit("A note on a sheet", 4000)
# The fields of a character that hold long text, which goes into a link only if it is asked for.
NOTE_FIELDS = ("prose", "own_notes")
POINTS = Limit("Character points", -9999, 9999)
PointsChange = Annotated[int, Limit("A change in CP", -(10**6), 10**6)]
Noted = TypeVar("Noted", bound="Character")


@immutable()
class Stat:
    """One of a character's stats, which O.L.D./N.E.W. calls attributes."""

    STORED_AS: ClassVar = {"printed_dice": "printed"}

    name: str  # the game's name for it
    value: int
    modifier: Modifier = 0  # sides added to its dice, until it is cleared
    alias: Name = ""  # what a stat block calls it, if that differs, such as MAG for POW
    printed_dice: Pool | None = None  # a stat block's dice for it, if the value would give others

    @property
    def title(self) -> str:
        return self.alias or self.name


@immutable()
class NamedRoll:
    """A roll that a character often makes, such as a skill or a weapon. It gets its own button."""

    STORED_AS: ClassVar = {"printed_dice": "printed", "defence_name": "aim", "damage_type": "harm"}

    name: Name
    stat: str  # the name of the stat that it uses; empty if that can vary
    skill: int = 0  # a rank in Dungeons of Olde, and a score in O.L.D./N.E.W.
    bonus: int = 0  # points in Dungeons of Olde, and dice for gear in O.L.D./N.E.W.
    defends: bool = False  # whether it is a Defense roll
    damage: DamageFormula | None = None  # a weapon's damage
    id: Time = 0  # unique within its character; 0 until it is saved
    printed_dice: Pool | None = None  # a stat block's pool, in place of stat, skill and bonus
    defence_name: Name = ""  # which DEFENSE a weapon is aimed at, such as "melee"
    damage_type: Name = ""  # such as "piercing", or "piercing/poison" for two
    remark: Note = ""  # the rest of what a stat block says of an attack, such as "range 10"
    uses_skill: Name = ""  # the skill whose rank a weapon adds, in place of `skill`
    last_stat: Name = ""  # for a skill with no stat of its own, the one last rolled with it
    pinned: bool = False  # whether its button comes before those of their other skills

    @property
    def is_weapon(self) -> bool:
        return bool(self.damage or self.defence_name) and not self.defends

    @property
    def identity(self) -> tuple[object, ...]:
        """What tells it from others on any phone: its name, and for a weapon its skill too."""
        skill = name_key(self.uses_skill) if self.is_weapon else None
        return name_key(self.name) or self.id, self.defends, skill

    @property
    def title(self) -> str:
        """Its name, or else a description such as "Brawn weapon"."""
        return self.name or f"{self.stat} {'weapon' if self.is_weapon else 'skill'}".strip()


@immutable()
class LedgerLine:
    """What one roll, or one thing done by hand, did to character points (CP), LUC and health.

    A line either changes a total or sets it. A total that is set is a *figure*: it stands whatever
    becomes of the lines before it.
    """

    STORED_AS: ClassVar = {"roll_deleted": "gone"}

    id: Id  # the roll's id, if it is for a roll; `ledger.py` has the other forms
    changed: Time = 0  # when this version of the line was written; 0 for a roll's first
    replaces: tuple[Time, ...] = ()  # `changed` of each earlier version that is known
    roll_deleted: bool = False  # whether its roll was deleted
    by_hand: bool = False  # false if its CP or LUC come from dice that the app threw

    points: PointsChange = 0  # negative if they were spent
    given: tuple[Time, ...] = ()  # each time that the points were claimed, awarded or spent
    taken_back: tuple[Time, ...] = ()  # each time that this was reversed
    luck: Annotated[int, Limit("A change in LUC", -99, 99)] = 0  # negative if dice were given back
    health: HealthChange | None = None
    maximum: MaxHealth = 0  # their full health at the time of that change

    inflicted: tuple[Name, ...] = ()  # persistent conditions, which last until they rest
    cured: tuple[Name, ...] = ()  # those that were removed by hand, before any of these
    points_set: PointsChange | None = None
    luck_set: Annotated[int, Limit("The LUC spent", 0, 10**6)] | None = None  # 0 for a refill
    health_set: Health | None = None
    is_answer: bool = False  # whether its figure is the answer to a merge's question
    left_out: tuple[Id, ...] = ()  # the lines that its figure was set in place of

    @property
    def drops_wounds(self) -> bool:
        """Whether it marks a time when they were unhurt, before which no wound is kept."""
        return self.health_set is not None and not self.is_answer

    @property
    def is_given(self) -> bool:
        """Whether its points count now."""
        return bool(self.given) and (not self.taken_back or self.given[-1] >= self.taken_back[-1])

    @property
    def counted_points(self) -> int:
        return self.points if self.is_given else 0

    def points_before(self, moment: int) -> int:
        """Give the points that it counted for just before this time."""
        given = max((at for at in self.given if at < moment), default=-1)
        taken_back = max((at for at in self.taken_back if at < moment), default=0)
        return self.points if given >= taken_back else 0


@immutable()
class Character:
    """A hero or a foe, whose stats and named rolls become the roll buttons."""

    KIND: ClassVar = "character"
    STORED_AS: ClassVar = {"out_of_fight": "out"}
    STORED_FLAT: ClassVar = ("resistance",)
    LONG_LIST: ClassVar = "ledger"

    id: Id
    game: str  # the game's key
    name: Name
    stats: tuple[Stat, ...]  # every stat of the game, in the game's order
    rolls: Annotated[tuple[NamedRoll, ...], NAMED_ROLLS] = ()  # in the order of their ids
    grade: Grade = 5  # their level in O.L.D./N.E.W., which caps their pools
    cap: Pool = 0  # a stat block's cap on their pools; 0 to use the grade's
    foe: bool = False  # false for a hero, who is a player's character
    out_of_fight: bool = False  # whether they take no part in the fight
    # In Dungeons of Olde, one number, which is added to their Defense roll. In O.L.D./N.E.W., their
    # melee, ranged, mental and vital DEFENSE, each of which is 0 or missing until it is known.
    defences: Annotated[tuple[Adjustment, ...], LengthLimit("A character", 4, "defences")] = ()
    armour: Armour = 0  # their armour, or the SOAK that it gives, which is taken off damage
    max_health: MaxHealth = 0  # 0 if it is not known, or if it follows from their stats
    # These two are for O.L.D./N.E.W.
    resistance: Resistance = Resistance()
    actions: Annotated[int, Limit("ACTIONS", 1, 20)] = 2
    # In Dungeons of Olde, points added to their roll for action points.
    # In O.L.D./N.E.W., their INITIATIVE dice, or 0 to roll INT.
    initiative: Adjustment = 0
    # These two are for a fighter who was made from a creature, and who goes when the fight ends.
    creature: Id = ""  # the creature's id
    letter: Name = ""  # what follows the creature's name in theirs; empty for the only one
    # The app applies neither of these. A fighter has no copy of their creature's.
    prose: Annotated[str, NOTES] = ""  # the rest of a pasted block, which the next paste replaces
    own_notes: Annotated[str, NOTES] = ""  # what has been typed about them
    ledger: tuple[LedgerLine, ...] = ()  # changes to their CP, LUC and health, in order of id
    stamps: tuple[Stamp, ...] = ()  # when each field was last changed

    with_resistance = part_changer("resistance", Resistance)

    @property
    def title(self) -> str:
        return self.name or "Unnamed"

    @property
    def points(self) -> int:
        """The character points (CP) that they have.

        After a figure, only what has been claimed or given back since counts, however old its roll.
        """
        total = sum(line.counted_points for line in self.ledger if line.points)
        for figure in reversed(self.ledger):
            if figure.points_set is not None:
                set_at = time_of_id(figure.id)
                before = sum(line.points_before(set_at) for line in self.ledger if line.points)
                return figure.points_set + total - before
        return total

    @property
    def luck_spent(self) -> int:
        """The LUC dice spent since the last refill. Giving back too many earns no credit."""
        spent = 0
        for line in self.ledger:
            if line.luck_set is not None:
                spent = line.luck_set
            elif line.luck:
                spent = max(0, spent + line.luck)
        return spent

    def persistent_conditions(self, before: str = "") -> Counter[str]:
        """Count how often each has been inflicted since they rested: by now, or before an id."""
        counts: Counter[str] = Counter()
        cured: set[str] = set()
        for line in reversed(self.ledger):
            if before and line.id >= before:
                continue
            if line.inflicted or line.cured:
                counts.update(name for name in line.inflicted if name not in cured)
                cured.update(line.cured)
            if isinstance(line.health, Rested) or line.drops_wounds:
                break
        return counts

    def skill_named(self, name: str) -> NamedRoll | None:
        """Find one of their skills, whatever the capitals, spaces and punctuation of its name."""
        key = name_key(name)
        for named in self.rolls:
            if not (named.is_weapon or named.defends) and name_key(named.title) == key:
                return named
        return None

    def stat(self, name: str) -> Stat:
        return next(stat for stat in self.stats if stat.name == name)


class Creature(Character):
    """A sort of foe, saved once. A fight has so many characters made from it, until it ends."""

    KIND: ClassVar = "creature"
    # Its id ends with this, which tells it from a character in a link.
    ID_ENDING: ClassVar = "-creature"


def as_creature(foe: Character) -> Creature:
    """Make a creature that has a foe's name and numbers, and an id that follows from theirs."""
    values = {field.name: getattr(foe, field.name) for field in fields(foe)}
    values["id"] = foe.id.removesuffix(Creature.ID_ENDING) + Creature.ID_ENDING
    return replace(Creature(**values), foe=True, out_of_fight=False, ledger=())


def without_notes(character: Noted) -> Noted:
    """Give a character as if they had never had notes, so that a merge keeps any that it meets."""
    stamps = tuple(stamp for stamp in character.stamps if stamp.part not in NOTE_FIELDS)
    return replace(character, prose="", own_notes="", stamps=stamps)


def assign_roll_ids(character: Character, first: int) -> Character:
    """Give each new named roll an id from `first` up, so that it sorts after the rest."""
    first = max([first, *(roll.id + 1 for roll in character.rolls)])
    rolls = [
        roll if roll.id else replace(roll, id=first + index)
        for index, roll in enumerate(character.rolls)
    ]
    return replace(character, rolls=tuple(rolls))
