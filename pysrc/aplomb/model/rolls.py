"""The entries of the log. They keep the dice as they fell; totals and outcomes are worked out."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar, Self

from aplomb.model.attempts import AreaTarget, AttackSpec, Attempt, Challenge
from aplomb.model.fields import (
    Adjustment,
    Damage,
    Exposure,
    Id,
    Luck,
    Name,
    Pool,
    RollNumber,
    Side,
    Stamp,
    Time,
)
from aplomb.model.health import Care, Health, HealthChange, Purpose, Resting
from aplomb.model.immutable import immutable, replace
from aplomb.rules.dice import Die
from aplomb.rules.limits import Limit

DiceSum = Annotated[int, Limit("The sum of real dice", 0, 9999)]
TheirTotal = Annotated[int, Limit("The other side’s total", -999, 9999)]


# A roll's fields depend on each other, so they are stamped and merged in these groups.
CLAIM, DEFENDER_CLAIM, SECRET = "claim", "defender_claimed", "secret"
FIXES = EDITED, OWNER, TARGET, RESULT = "edited", "owner", "target", "result"


AFTER_ARMOUR = "after armour"


@immutable()
class Patient:
    """The character whose health an entry of the log can change."""

    id: str
    name: str
    health: Health  # just before that entry; a copy of what their ledger gives
    left_out: bool  # whether a merge has put a figure, or another version, in its place


@immutable()
class WorkingCopyId:
    """It names the count that one GM's phone has of a hero who is kept on their own phone."""

    hero: Id
    token: Id  # that of their `Player` on that phone


@immutable()
class Claim:
    """One side of a roll that can claim its character points (CP)."""

    hero: str  # their id; empty for a roller with no character
    name: str
    by_defender: bool
    is_made: bool


@immutable()
class DamageDice:
    """The dice thrown for a hit. They are kept if Fix makes it a miss, in case it hits again."""

    STORED_AS: ClassVar = {
        "luck_dice": "lucky",
        "defender_luck_dice": "ward",
        "condition_face": "condition",
    }

    dice: tuple[Die, ...] = ()  # the weapon's dice, and those bought with power
    vuln_dice: tuple[Die, ...] = ()  # the extra dice for a defender's VULN
    luck_dice: tuple[Die, ...] = ()  # the attacker's LUC dice, which add to the damage
    defender_luck_dice: tuple[Die, ...] = ()  # the defender's LUC dice, which take away from it
    # The d6 that picks the condition that a Critical Hit inflicts; 0 if none was thrown.
    condition_face: Annotated[int, Limit("The d6 for a condition", 0, 6)] = 0
    # Whether the damage counts: it lacks none of its dice, and the attack is not known to miss.
    landed: bool = False
    called: Adjustment | None = None  # what a player called out, in place of `dice` and the bonus
    called_sixes: Pool | None = None  # how many of those dice showed a 6, if that was asked


@immutable()
class EarlierTarget:
    """How an attack stood before Fix moved it off a target, so that moving it back restores it."""

    STORED_AS: ClassVar = {"attack": "blow", "their_dice": "theirs"}

    challenge: Challenge
    attack: AttackSpec
    their_dice: tuple[Die, ...] = ()  # that target's Defense roll, if it was thrown here


@immutable()
class RealDice:
    """What a player has said of a roll's real dice, apart from their faces."""

    STORED_AS: ClassVar = {
        "total": "given",
        "their_total": "theirs_given",
        "includes_adjustment": "included",
        "three_sixes": "sixes",
    }

    entered: bool = False  # whether real dice were used
    total: DiceSum | None = None  # what they came to, if their faces are unknown
    their_total: TheirTotal | None = None  # the same for the other side's dice
    includes_adjustment: bool = False  # whether the number that was entered had that in it
    three_sixes: bool = False  # whether dice that were entered as a total showed three sixes
    called: bool = False  # whether the hero's player called the total out, as they do its damage
    their_called: bool = False  # whether `their_total` was called out, and so has their bonus in it


@immutable()
class Roll:
    """An attempt in the log, with its dice."""

    KIND: ClassVar = "roll"
    STORED_AS: ClassVar = {
        "their_dice": "theirs",
        "character_name": "who",
        "roll_name": "what",
        "damage_dice": "wound",
    }
    STORED_FLAT: ClassVar = ("real",)

    id: Id
    number: RollNumber  # what its card is called, as in "#14"
    at: Time  # when it was rolled
    attempt: Attempt
    dice: tuple[Die, ...] = ()  # the roller's dice, as far as their faces are known
    their_dice: tuple[Die, ...] = ()  # the other side's dice, if they were thrown here
    real: RealDice = RealDice()
    character: Id = ""  # the id of the roller; empty if it was rolled with no character
    character_name: Name = ""  # their name at the time
    roll_name: Name = ""  # the stat, skill or weapon that was rolled; empty for a bare number
    edited: bool = False  # whether it has been corrected since
    claimed: bool = False  # whether the roller has claimed its CP, however many it offers
    defender_claimed: bool = False  # the same for the hero whom it attacks
    dropped: tuple[Die, ...] = ()  # dice that Fix took away, which return before new ones
    foe: bool = False  # whether the roller is a foe
    damage_dice: DamageDice = DamageDice()  # empty unless it is an attack that has hit
    earlier_targets: tuple[EarlierTarget, ...] = ()  # one for each target that Fix moved it off
    purpose: Purpose | None = None  # what follows from it, if the rules of injury called for it
    left_out: bool = False  # see `Patient`
    side: Side = 0  # in a contest, the side that it was made for
    told: Name = ""  # the outcome that the GM gave, for a roll whose target is on their phone
    kept_elsewhere: tuple[Id, ...] = ()  # the heroes in it who were kept on their own phones
    # The working copy that counts this roll, for each such hero. It stays if a Fix takes them out.
    counted_in: tuple[WorkingCopyId, ...] = ()
    stamps: tuple[Stamp, ...] = ()  # when each group of fields was last changed

    @property
    def patient(self) -> Patient | None:
        """The one whose health it can change, if that is being counted."""
        attack, care = self.attempt.attack, self.purpose
        if attack and attack.defender.health:
            return Patient(
                attack.defender.id, attack.defender.name, attack.defender.health, self.left_out
            )
        if isinstance(care, Resting):
            return Patient(self.character, self.character_name, care.health, self.left_out)
        if isinstance(care, Care):
            return Patient(care.patient, care.patient_name, care.health, self.left_out)
        return None

    def with_health(self, health: Health, left_out: bool) -> "Roll":
        """Give the roll with another copy of what its patient's ledger says of it."""
        attempt, purpose = self.attempt, self.purpose
        if attempt.attack:
            attempt = replace(attempt, attack=attempt.attack.with_defender(health=health))
        if isinstance(purpose, Care):
            purpose = replace(purpose, health=health)
        return replace(self, attempt=attempt, purpose=purpose, left_out=left_out)

    @property
    def claims(self) -> list[Claim]:
        """The sides that can claim its CP here. A hero who is kept elsewhere is told of them."""
        return [claim for claim in self.earners if claim.hero not in self.kept_elsewhere]

    @property
    def earners(self) -> list[Claim]:
        """The sides that earn its CP: a roller who is no foe, and a hero whom it attacks."""
        attack = self.attempt.attack
        roller = Claim(self.character, self.character_name, False, self.claimed)
        if not (attack and attack.defender.is_hero):
            return [] if self.foe else [roller]
        defender = Claim(attack.defender.id, attack.defender.name, True, self.defender_claimed)
        return [roller, defender] if self.character and not self.foe else [defender]

    @property
    def damage_thrown(self) -> tuple[Die, ...]:
        """The attacker's own damage dice, with any LUC dice that they have added."""
        luck = self.attempt.attack.damage_luck if self.attempt.attack else 0
        return self.damage_dice.dice + self.damage_dice.luck_dice[:luck]

    def with_attack(self, attack: AttackSpec) -> "Roll":
        return replace(self, attempt=replace(self.attempt, attack=attack))

    def with_claim(self, by_defender: bool, is_made: bool) -> "Roll":
        if by_defender:
            return replace(self, defender_claimed=is_made)
        return replace(self, claimed=is_made)

    @property
    def luck_spent(self) -> dict[str, int]:
        """The LUC dice that it has spent, by the id of their owner."""
        spent: Counter[str] = Counter()
        for part in self.parts:
            attack, dice = part.attempt.attack, part.attempt.luck
            if attack and attack.defender.is_immune:
                continue
            if attack and part.damage_dice.landed:
                dice += attack.damage_luck
                spent[attack.defender.id] += attack.defender_luck
            spent[self.character] = max(spent[self.character], dice)
        return dict(+spent)

    @property
    def target_id(self) -> str:
        """The id of the fighter whom it attacks, or of the first of several."""
        return self.attempt.attack.defender.id if self.attempt.attack else ""

    @property
    def parts(self) -> list["Roll"]:
        """An area attack as a roll on each of its targets alone. Any other roll is its one part."""
        attack = self.attempt.attack
        if not (attack and attack.others):
            return [self]
        first = self.with_attack(replace(attack, others=()))
        return [first, *map(first._aimed_at, attack.others)]

    def part_on(self, fighter_id: str) -> "Roll":
        """Give the part that is aimed at a fighter, or else the first."""
        parts = self.parts
        return next((part for part in parts if part.target_id == fighter_id), parts[0])

    def with_parts(self, parts: Sequence["Roll"]) -> "Roll":
        """Give this attack, with its own dice and weapon, on the targets of these parts."""
        first, *others = (part._as_target() for part in parts)
        return self._aimed_at(first, tuple(others))

    def with_part(self, part: "Roll") -> "Roll":
        """Put a changed part back. A change to what all the targets share goes to them all."""
        if len(self.parts) == 1:
            return part
        return part.with_parts(
            [part if each.target_id == part.target_id else each for each in self.parts]
        )

    def _as_target(self) -> AreaTarget:
        assert self.attempt.attack
        return replace(
            AreaTarget.of(self.attempt.challenge, self.attempt.attack),
            defender_luck_dice=self.damage_dice.defender_luck_dice,
            landed=self.damage_dice.landed,
            left_out=self.left_out,
        )

    def _aimed_at(self, target: AreaTarget, others: tuple[AreaTarget, ...] = ()) -> "Roll":
        assert self.attempt.attack
        attack = replace(
            self.attempt.attack,
            defender=target.defender,
            armour=target.armour,
            resistance=target.resistance,
            rulings=target.rulings,
            defender_luck=target.defender_luck,
            others=others,
        )
        challenge = replace(self.attempt.challenge, target=target.defence)
        damage_dice = replace(
            self.damage_dice, defender_luck_dice=target.defender_luck_dice, landed=target.landed
        )
        attempt = replace(self.attempt, challenge=challenge, attack=attack)
        return replace(self, attempt=attempt, damage_dice=damage_dice, left_out=target.left_out)


@immutable()
class _PlainDice:
    """What all rolls of plain dice have. They are made against nothing, so have no outcome."""

    KIND: ClassVar = "roll"
    STORED_AS: ClassVar = {"character_name": "who"}

    id: Id
    number: RollNumber  # what its card is called, as in "#14"
    at: Time  # when it was rolled
    game: str  # the game's key
    dice: tuple[Die, ...]
    bonus: Adjustment = 0  # points added to the dice
    character: Id = ""  # the id of the roller; empty if it was rolled with no character
    character_name: Name = ""  # their name at the time
    kept_elsewhere: tuple[Id, ...] = ()  # their id again, if they were kept on their own phone
    counted_in: tuple[WorkingCopyId, ...] = ()  # see `Roll`
    stamps: tuple[Stamp, ...] = ()  # when each group of fields was last changed

    @property
    def patient(self) -> Patient | None:
        return None

    def with_health(self, health: Health, left_out: bool) -> Self:
        """Give the roll with another copy of what its patient's ledger says of it."""
        return self

    @property
    def claims(self) -> list[Claim]:
        """Plain dice earn no CP."""
        return []

    @property
    def luck_spent(self) -> dict[str, int]:
        """No LUC can be spent on plain dice."""
        return {}

    @property
    def parts(self) -> list[Self]:
        return [self]

    def part_on(self, fighter_id: str) -> Self:
        return self


class DamageRoll(_PlainDice):
    """Dice that are simply added up, as for damage."""


@immutable(kw_only=True)
class EffectRoll(_PlainDice):
    """Dice that explode and are added up, to measure an effect."""

    STORED_AS: ClassVar = {"character_name": "who", "name": "effect"}

    name: Name  # the headline of its card


@immutable(kw_only=True)
class CountdownRoll(_PlainDice):
    """One roll of a countdown's dice."""

    STORED_AS: ClassVar = {"character_name": "who", "name": "effect", "leaving_face": "leaves"}

    name: Name  # the countdown's name at the time
    countdown: Id  # the countdown's id
    # A die that shows this face or a higher one leaves the pool.
    leaving_face: Annotated[int, Limit("The face that leaves a countdown", 0, 6)]

    @property
    def dice_left(self) -> int:
        return sum(die.total < self.leaving_face for die in self.dice)


@immutable(kw_only=True)
class HealthRoll(_PlainDice):
    """A change to its character's health that is no attack or check. It may have no dice."""

    name: Name  # the headline of its card, such as "Bleeding"
    change: HealthChange
    health: Health  # theirs, just before
    working: Name = ""  # how the amount was reached, such as "7, less armour 3"
    # For damage that was called out before armour: its amount, the sort of hit, and its sixes.
    called: Damage = 0
    hit_sort: Name | None = None  # it is `AFTER_ARMOUR` if the GM has taken that off already
    sixes: Pool = 0
    exposure: Exposure = 0  # what their conditions did to their SOAK against that hit
    luck: Luck = 0  # how many LUC dice they take off it
    luck_dice: tuple[Die, ...] = ()  # all that were thrown, in case that number goes up again
    ends: tuple[Name, ...] = ()  # the conditions that it ends
    condition: Name = ""  # the condition that dealt the damage, if one did
    cause: Id = ""  # the miss that let the defender deal the damage back, if one did
    void: bool = False  # whether a correction has removed the reason for it
    left_out: bool = False  # see `Patient`

    @property
    def patient(self) -> Patient | None:
        if not self.character:
            return None
        return Patient(self.character, self.character_name, self.health, self.left_out)

    def with_health(self, health: Health, left_out: bool) -> Self:
        return replace(self, health=health, left_out=left_out)

    @property
    def luck_spent(self) -> dict[str, int]:
        return {self.character: self.luck} if self.luck else {}


@immutable(kw_only=True)
class ShakeOffRoll(_PlainDice):
    """One try at shaking off a condition."""

    condition: Name
    lowest_face: Annotated[int, Limit("The face that shakes a condition off", 1, 6)] = 5


@immutable(kw_only=True)
class ScoreRoll(_PlainDice):
    """A player's roll for their place in the order, which is on the GM's phone."""

    score_name: Name  # such as "Initiative"


# Reading a record tries the members of a union in order, so the least distinctive comes last.
PlainRoll = HealthRoll | ShakeOffRoll | CountdownRoll | EffectRoll | ScoreRoll | DamageRoll
LoggedRoll = PlainRoll | Roll


def with_part(roll: LoggedRoll, part: LoggedRoll) -> LoggedRoll:
    """Put a changed part back into any entry of the log."""
    return roll.with_part(part) if isinstance(roll, Roll) and isinstance(part, Roll) else part


def stamp_group(roll: LoggedRoll, path: tuple[str, ...]) -> str:
    """Name the group of one of a roll's fields, from the stored names on the way down to it."""
    name = path[0]
    if name in ("claimed", DEFENDER_CLAIM, EDITED):
        return CLAIM if name == "claimed" else name
    if path == ("attempt", "challenge", "secret"):
        return SECRET
    if isinstance(roll, Roll) and roll.attempt.attack:
        return RESULT  # an attack's weapon, target and damage only make sense together
    if name in ("character", "who", "foe", "kept_elsewhere", "counted_in"):
        return OWNER
    is_target = path[:2] == ("attempt", "challenge") or name in ("theirs", "theirs_given")
    return TARGET if is_target else RESULT


@immutable()
class ClearedRoll:
    """A roll that was cleared from the log while a task, a countdown or a fight depended on it."""

    KIND: ClassVar = "clearedroll"

    id: Id  # the same as the roll's
    roll: LoggedRoll


@immutable()
class DeletedRoll:
    """A note that a roll was deleted, so that no backup brings it back."""

    KIND: ClassVar = "deletedroll"

    id: Id  # the id that the roll had
    changed: Time  # when it was deleted


# Gives the roll with an id, or None if it has been deleted.
FindRoll = Callable[[str], LoggedRoll | None]
