"""What is decided before any dice fall: the GM's challenge, and one roller's attempt at it."""

from typing import Annotated, ClassVar

from aplomb.model.fields import (
    Adjustment,
    Armour,
    Damage,
    Exposure,
    Id,
    Label,
    Luck,
    Modifier,
    Name,
    Note,
    Power,
    Target,
)
from aplomb.model.health import Health
from aplomb.model.immutable import immutable, part_changer, replace
from aplomb.model.words import signed
from aplomb.rules import limits
from aplomb.rules.dice import Die
from aplomb.rules.limits import Limit

NEEDS = Limit("The number of successes needed", 0, 30)


@immutable()
class Challenge:
    """What the GM asks for: a roll against a fixed target, against a rival's dice, or neither."""

    STORED_AS: ClassVar = {"plain_outcomes": "plain", "called_roll": "roll"}

    game: str  # the game's key, such as "woin"
    kind: str = "check"  # the key of one of that game's kinds of attempt, such as "opposed"
    # The number to meet. On a roll that has a rival too, it was set by hand and overrules them.
    target: Target | None = None
    label: Label = ""  # what the roll is for, such as "Lift the gate"
    rival: int | None = None  # the other side's stat or pool, if their dice are rolled here
    rival_adjustment: Adjustment = 0  # points or dice for the other side
    needs: Annotated[int, NEEDS] = 0  # successes to finish a task or a contest; 0 for a single roll
    # Whether the target is never shared. If there is none here, it is on the GM's phone.
    secret: bool = False
    plain_outcomes: bool = False  # whether exceptional outcomes are off for this challenge alone
    called_roll: Name = ""  # the stat or skill that the GM calls for, as it was given; often none
    # What a task, a contest, a countdown or a secret challenge is known by on every phone.
    id: Id = ""
    total_id: Id = ""  # the id of the other side's total, if that is the target

    @property
    def has_target(self) -> bool:
        """Whether there is anything to roll against, either a number or a rival."""
        return self.target is not None or self.rival is not None

    def with_target(self, target: int | None) -> "Challenge":
        """Give the challenge with this fixed target, in place of any target or rival."""
        return replace(self, target=target, rival=None, rival_adjustment=0, total_id="")

    def of_kind(self, kind: str) -> "Challenge":
        """Give the challenge as another kind. It loses its target, which means nothing there."""
        if kind == self.kind:
            return self
        return Challenge(
            self.game, kind, label=self.label, secret=self.secret, called_roll=self.called_roll
        )


@immutable()
class DamageFormula:
    """Dice that do not explode, and points to add to them, such as 2d6+1."""

    count: Annotated[int, limits.PLAIN_DICE] = 1
    sides: Annotated[int, limits.SIDES] = 6
    bonus: Adjustment = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{signed(self.bonus) if self.bonus else ''}"


@immutable()
class AssistantRoll:
    """An assistant's roll, whose result is added to the roll of the one whom they help."""

    roll: Id  # the id of the roll in the log
    stat: Name = ""  # the stat that was helped, if it was chosen by name


@immutable()
class NamedAdjustment:
    """An adjustment with a name, such as a skill's rank or an assistant's help."""

    name: Name
    value: Annotated[int, Limit("A named adjustment", -9999, 9999)]  # points or dice, by the game
    help: AssistantRoll | None = None  # where it came from, if it is an assistant's result


@immutable()
class AttackAdjustments:
    """What is added to an attack, and how many of its dice are spent on power."""

    adjustment: Adjustment = 0  # the part that has no name
    parts: tuple[NamedAdjustment, ...] = ()  # the named parts, such as cover
    power: Power = 0  # attack dice that are given up, each for one more damage die

    @property
    def added(self) -> int:
        """The sum of the adjustments, named or not."""
        return self.adjustment + sum(part.value for part in self.parts)

    def plus(self, other: "AttackAdjustments") -> "AttackAdjustments":
        return AttackAdjustments(
            self.adjustment + other.adjustment, self.parts + other.parts, self.power + other.power
        )


@immutable()
class Resistance:
    """A fighter's natural SOAK, VULN and IMMUNE in O.L.D./N.E.W."""

    natural_soak: Armour = 0
    soak_types: Name = ""  # the only types of damage that their SOAK stops, such as "heat"
    vuln: Note = ""  # their VULN line, such as "1d6 electricity, 2d6 ion"
    immune: Note = ""  # their IMMUNE line, such as "fire, sick"
    mindless: bool = False  # whether mental attacks do nothing, as to a mechanoid
    notes: Note = ""  # what the GM must judge at each attack on them, such as "incorporeal"


@immutable()
class AttackedFighter:
    """The fighter whom an attack was made on, as they stood at the time."""

    STORED_AS: ClassVar = {"id": "target", "name": "whom", "is_hero": "hero"}

    id: Id = ""  # empty if the attack is against a bare number
    name: Name = ""
    is_hero: bool = False  # if so, they can claim the CP from a foe's attack
    stunned: bool = False  # whether they were stunned or down, and so made no Defense roll
    stumble: Adjustment = 0  # how much of their adjustment is for their stumble
    full_defence: Target | None = None  # their fixed DEFENSE, before any conditions
    health: Health | None = None  # just before; None if it is not being counted
    exposure: Exposure = 0  # what their conditions did to their SOAK
    caveat: Name = ""  # such as "against the restrainer it is 15", if those lower their DEFENSE
    is_immune: bool = False  # whether the attack can do nothing to them, and so spends no LUC


@immutable()
class Rulings:
    """What the GM has decided about an attack, in place of the dice or the rules."""

    STORED_AS: ClassVar = {"damage": "damage_given", "condition": "condition_chosen"}

    defence_given: bool = False  # whether the number to beat was put on the card by hand
    damage: Damage | None = None
    condition: Name = ""  # what a Critical Hit inflicts
    mishap: Name = ""  # what a very bad miss costs, such as "Prone"
    knocks_out: bool = False  # whether a hit brings the defender down
    awaits_judgement: bool = False  # whether a hit does nothing until the GM has judged it
    luck_called: Damage = 0  # what the defender's player has taken off it, with LUC on their phone
    is_relapse: bool = False  # whether its damage is a `Relapse`


@immutable()
class Traits:
    """What a weapon does in O.L.D./N.E.W., apart from its damage."""

    area: Name = ""  # such as "burst 2", if it is an area attack
    distance: Name = ""  # such as "range 10", which has no bearing on a hit once it is made
    stuns: bool = False  # whether it knocks out, and starts no countdown
    inflicts: tuple[Name, ...] = ()  # a hit's conditions; one that is named twice is severe
    persistent: tuple[Name, ...] = ()  # the same, for those that last until a night's rest


@immutable()
class AreaTarget:
    """What is particular to one target of an area attack. Each field is as in a whole roll."""

    defence: Target | None = None
    defender: AttackedFighter = AttackedFighter()
    armour: Armour | None = None
    resistance: Resistance | None = None
    rulings: Rulings = Rulings()
    defender_luck: Luck = 0
    defender_luck_dice: tuple[Die, ...] = ()
    landed: bool = False
    left_out: bool = False

    @staticmethod
    def of(challenge: Challenge, attack: "AttackSpec") -> "AreaTarget":
        return AreaTarget(
            challenge.target,
            attack.defender,
            attack.armour,
            attack.resistance,
            attack.rulings,
            attack.defender_luck,
        )


@immutable()
class AttackSpec:
    """What an attack does if it hits, and how its defender stood when it was made."""

    STORED_AS: ClassVar = {"defence_name": "aim", "damage_luck": "luck", "defender_luck": "ward"}
    STORED_FLAT: ClassVar = ("defender", "rulings")

    damage: DamageFormula | None = None  # None for an attack that only has an effect
    # In Dungeons of Olde, which damage rules apply: "brawn", "finesse" or "unarmed".
    # In O.L.D./N.E.W., the types of damage, such as "fire" or "piercing/poison".
    style: Name = ""
    defence_name: Name = ""  # which DEFENSE it is aimed at, such as "melee", if there are several
    armour: Armour | None = None  # the defender's armour or armour SOAK; None if not known
    power: Power = 0  # attack dice that are given up, each for one more damage die
    damage_luck: Luck = 0  # LUC dice that the attacker adds to the damage
    defender_luck: Luck = 0  # LUC dice that the defender takes off the damage
    resistance: Resistance | None = None  # None if the game, or the roll, has none
    remark: Note = ""  # what the weapon's own text says that the app cannot apply
    defender: AttackedFighter = AttackedFighter()
    rulings: Rulings = Rulings()
    traits: Traits = Traits()
    others: tuple[AreaTarget, ...] = ()  # an area attack's targets after the first

    with_rulings = part_changer("rulings", Rulings)
    with_defender = part_changer("defender", AttackedFighter)


@immutable()
class Attempt:
    """One roller's try at a challenge, with all that is decided before the dice fall."""

    STORED_AS: ClassVar = {"attack": "blow"}

    challenge: Challenge
    # The stat's value, or the dice in the pool. It may be None if only a total was entered.
    size: Annotated[int, Limit("A stat or pool", -2, 100)] | None = None
    modifier: Modifier = 0  # sides added to each stat die
    parts: tuple[NamedAdjustment, ...] = ()  # the named adjustments, such as a skill's rank
    adjustment: Adjustment = 0  # the adjustment that has no name: points or dice, by the game
    luck: Luck = 0  # how many LUC dice are added
    explode: bool = False  # whether the whole pool explodes, and not only its LUC dice
    fail_forward: bool = False  # whether a failure becomes a success with a setback
    exceptional: bool = True  # whether there are more outcomes than Success and Failure
    attack: AttackSpec | None = None  # what it does on a hit, if it is made with a weapon
    # The helpers' names, and the score that they added, which `size` already includes.
    # The value is 0 if the roll had no attribute score to add to.
    aid: NamedAdjustment | None = None
    # How much of the adjustments and the power is what the fighter keeps for every roll.
    kept: AttackAdjustments = AttackAdjustments()

    @property
    def adjustments(self) -> tuple[NamedAdjustment, ...]:
        """The named adjustments, and then the unnamed one unless it is 0."""
        if not self.adjustment:
            return self.parts
        return (*self.parts, NamedAdjustment("", self.adjustment))

    @property
    def added(self) -> int:
        """The sum of the adjustments, named or not."""
        return sum(part.value for part in self.adjustments)

    @property
    def rival_attempt(self) -> "Attempt":
        """The other side's attempt, for when its dice are rolled here."""
        challenge = self.challenge
        return Attempt(
            Challenge(challenge.game), size=challenge.rival, adjustment=challenge.rival_adjustment
        )
