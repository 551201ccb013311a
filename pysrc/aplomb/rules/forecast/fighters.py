"""The numbers that a forecast needs of each fighter, and the limits on them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from aplomb.rules import limits, olde, woin
from aplomb.rules.attacks import UNARMED
from aplomb.rules.limits import AplombError, Limit, check_flag, check_list

T = TypeVar("T")
# Names, each with a number: conditions with their levels, or types of damage with VULN dice.
Pairs = Sequence[tuple[str, int]]

_HEALTH = Limit("Hit points or HEALTH", 1, 10**6)
_DAMAGE_TAKEN = Limit("The damage taken", 0, 10**9)
_STUN_CR = Limit("A stun’s CR", 0, 10**6)
_LEVEL = Limit("A condition’s level", 1, 3)
_DAMAGE_DICE = Limit("The number of damage dice", 0, limits.PLAIN_DICE.high)
_VULN_DICE = Limit("The number of VULN dice", 1, 999)
_SPENT = Limit("The number of AP or actions", 0, 10**6)
_ACTIONS = Limit("ACTIONS", 1, 20)


def _check_each(name: str, values: Iterable[T], kind: type) -> tuple[T, ...]:
    """Give the values as a tuple, which can be a cache's key, and refuse any of another type."""
    listed = tuple(check_list(name, values))
    for value in listed:
        if not isinstance(value, kind):
            raise AplombError(f"{name} must each be of type {kind.__name__}, not {value!r}.")
    return listed


def _check_pairs(name: str, pairs: Pairs, limit: Limit) -> Pairs:
    listed = _check_each(name, pairs, tuple)
    for pair in listed:
        if len(pair) != 2 or not isinstance(pair[0], str):
            raise AplombError(f"{name} must each be (name, number), not {pair!r}.")
        limit.check(pair[1])
    return listed


def _check_weapons(weapons: Sequence[T], kind: type) -> tuple[T, ...]:
    listed = _check_each("The weapons", weapons, kind)
    if not listed:
        raise AplombError("A fighter needs at least one weapon.")
    return listed


class OldeWeapon(NamedTuple):
    """An attack in Dungeons of Olde."""

    stat: int  # the one that it is rolled with
    sides: int  # of its damage dice
    style: str = "brawn"  # or "finesse", or "unarmed"
    adjustment: int = 0  # to the attack, such as a skill's rank
    modifier: int = 0  # to the stat
    dice: int = 1  # for damage
    bonus: int = 0  # to the damage

    def checked(self) -> "OldeWeapon":
        olde.die_size(self.stat, self.modifier)
        limits.SIDES.check(self.sides)
        limits.PLAIN_DICE.check(self.dice)
        limits.ADJUSTMENT.check(self.adjustment)
        limits.ADJUSTMENT.check(self.bonus)
        if self.style not in (*olde.DAMAGE, UNARMED):
            raise AplombError(f"style must be 'brawn', 'finesse' or 'unarmed', not {self.style!r}.")
        return self


class OldeFighter(NamedTuple):
    """A hero or a foe in Dungeons of Olde."""

    hit_points: int  # when unhurt
    finesse: int
    endurance: int  # the better of Brawn and Nerve, which resists a stun
    weapons: Sequence[OldeWeapon]
    defense: int = 0  # added to their Defense roll
    armour: int = 0
    ap_adjustment: int = 0
    finesse_modifier: int = 0
    endurance_modifier: int = 0
    # The rest say how they stand as the forecast starts.
    damage: int = 0  # taken so far
    stable: bool = False  # whether they are down, but not dying
    conditions: Pairs = ()
    surprised: bool = False
    stun_cr: int | None = None  # to recover, if they are stunned; at 0 they are sure to
    stun_checks: Sequence[int] = ()  # the CR of each that they have yet to make
    ap: int | None = None  # what they have left, in a turn that is under way
    stumbled: bool = False  # in that turn

    def checked(self) -> "OldeFighter":
        """Refuse any number that is past its limit. Give the fighter with tuples for lists."""
        _HEALTH.check(self.hit_points)
        _DAMAGE_TAKEN.check(self.damage)
        olde.die_size(self.finesse, self.finesse_modifier)
        olde.die_size(self.endurance, self.endurance_modifier)
        limits.ADJUSTMENT.check(self.defense)
        limits.ADJUSTMENT.check(self.ap_adjustment)
        limits.ARMOUR.check(self.armour)
        return self._replace(
            weapons=tuple(each.checked() for each in _check_weapons(self.weapons, OldeWeapon)),
            stable=check_flag("stable", self.stable),
            ap=None if self.ap is None else _SPENT.check(self.ap),
            stumbled=check_flag("stumbled", self.stumbled),
            surprised=check_flag("surprised", self.surprised),
            conditions=_check_pairs("The conditions", self.conditions, _LEVEL),
            stun_cr=None if self.stun_cr is None else _STUN_CR.check(self.stun_cr),
            stun_checks=tuple(map(_STUN_CR.check, check_list("The stun checks", self.stun_checks))),
        )


class WoinWeapon(NamedTuple):
    """An attack in O.L.D./N.E.W."""

    pool: int
    dice: int  # d6s of damage; 0 if it only inflicts conditions
    bonus: int = 0  # to the damage
    types: Sequence[str] = ()  # of damage
    aim: str = "melee"  # the DEFENSE that it is rolled against
    stuns: bool = False  # whether it knocks out, and starts no countdown
    inflicts: Sequence[str] = ()  # a hit's conditions; one that is named twice is severe
    persistent: Sequence[str] = ()  # the same, for those that last until a night's rest

    def checked(self) -> "WoinWeapon":
        woin.dice_set(self.pool)
        _DAMAGE_DICE.check(self.dice)
        limits.ADJUSTMENT.check(self.bonus)
        if self.aim not in woin.DEFENSES:
            raise AplombError(f"aim must be one of {', '.join(woin.DEFENSES)}, not {self.aim!r}.")
        return self._replace(
            stuns=check_flag("stuns", self.stuns),
            types=_check_each("The types of damage", self.types, str),
            inflicts=_check_each("The conditions", self.inflicts, str),
            persistent=_check_each("The conditions", self.persistent, str),
        )


class WoinFighter(NamedTuple):
    """A hero or a foe in O.L.D./N.E.W."""

    health: int  # when unhurt
    defenses: Sequence[int]  # melee, ranged, mental and vital
    initiative: int  # dice
    weapons: Sequence[WoinWeapon]
    armour_soak: int = 0
    natural_soak: int = 0
    soak_types: Sequence[str] = ()  # if there are any, their SOAK stops only these
    vuln: Pairs = ()
    immune: Sequence[str] = ()  # types of damage, conditions, and perhaps "mental"
    actions: int = 2
    agility: int = 0  # it settles a tie in initiative
    countdown: int = 0  # the dice left in a hero's dying countdown; with none, they never die
    # The rest say how they stand as the forecast starts.
    damage: int = 0  # taken so far
    stable: bool = False  # whether they are down, but not dying
    conditions: Pairs = ()
    persistent: Pairs = ()
    score: int | None = None  # their initiative, if it has been rolled
    # The actions that they have used or let pass in this round, once their go has come.
    spent: int | None = None

    def checked(self) -> "WoinFighter":
        """Refuse any number that is past its limit. Give the fighter with tuples for lists."""
        _HEALTH.check(self.health)
        _DAMAGE_TAKEN.check(self.damage)
        _ACTIONS.check(self.actions)
        woin.dice_set(self.initiative)
        limits.ARMOUR.check(self.armour_soak)
        limits.ARMOUR.check(self.natural_soak)
        limits.SCORE.check(self.agility)
        limits.POOL.check(self.countdown)
        defenses = tuple(map(limits.TARGET.check, check_list("The DEFENSEs", self.defenses)))
        if len(defenses) != len(woin.DEFENSES):
            raise AplombError(f"A fighter needs four DEFENSEs, not {len(defenses)}.")
        return self._replace(
            defenses=defenses,
            weapons=tuple(each.checked() for each in _check_weapons(self.weapons, WoinWeapon)),
            soak_types=_check_each("The types of SOAK", self.soak_types, str),
            vuln=_check_pairs("The VULNs", self.vuln, _VULN_DICE),
            immune=_check_each("The immunities", self.immune, str),
            stable=check_flag("stable", self.stable),
            conditions=_check_pairs("The conditions", self.conditions, _LEVEL),
            persistent=_check_pairs("The conditions", self.persistent, _LEVEL),
            spent=None if self.spent is None else _SPENT.check(self.spent),
            score=None if self.score is None else limits.check_whole("An initiative", self.score),
        )


Fighter = OldeFighter | WoinFighter
