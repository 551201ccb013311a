"""Dungeons of Olde: two exploding stat dice, plus adjustments, against a challenge rating (CR)."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from aplomb.rules import limits
from aplomb.rules.dice import Die, Throw, roll_die, secure
from aplomb.rules.ladder import Rung
from aplomb.rules.odds import (
    DiceSet,
    Distribution,
    Odds,
    add_distributions,
    by_margin,
    distribution_of,
    pair_by_margin,
)

__all__ = [
    "LADDER",
    "Outcome",
    "assist_bonus",
    "assisted_odds",
    "attack_odds",
    "damage",
    "die_size",
    "grade",
    "grade_attack",
    "odds",
    "opposed_odds",
    "roll",
]

LADDER = (
    Rung("Trivial", 3),
    Rung("Easy", 6),
    Rung("Moderate", 9),
    Rung("Hard", 12),
    Rung("Heroic", 15),
    Rung("Superhuman", 18),
    Rung("Godly", 21),
)
STATS = ("Brawn", "Finesse", "Savvy", "Nerve")
SKILL_RANKS = {
    -2: "Untrained",
    0: "Apprentice",
    1: "Journeyman",
    2: "Foreman",
    3: "Master",
    4: "Grand Master",
    5: "Legendary Master",
}
IDEAS = {
    "minor bonus": ("half the time", "half the materials", "a finer product"),
    "major bonus": ("no materials used", "something valuable recovered"),
    "minor penalty": ("double the time", "double the materials", "damaged tools (−2 until mended)"),
    "major penalty": ("the object is ruined", "the tools are ruined"),
}


class Band(NamedTuple):
    """One row of an outcome table."""

    name: str
    brings: str = ""
    character_points: int = 0
    ideas: str = ""


class Table(NamedTuple):
    """Bands from worst to best, and the least margin of each but the worst."""

    margins: tuple[int, ...]
    bands: tuple[Band, ...]
    names: tuple[str, ...]


def _table(margins: tuple[int, ...], bands: tuple[Band, ...]) -> Table:
    return Table(margins, bands, tuple(band.name for band in bands))


MARGINS = (-8, -5, -2, 0, 3, 6, 9)
_CHECK = (
    Band("Catastrophic Failure", "a major penalty", 2, "major penalty"),
    Band("Critical Failure", "two minor penalties", 1, "minor penalty"),
    Band("Decisive Failure", "a minor penalty", 0, "minor penalty"),
    Band("Failure"),
    Band("Success"),
    Band("Solid Success", "a minor bonus", 0, "minor bonus"),
    Band("Critical Success", "two minor bonuses", 1, "minor bonus"),
    Band("Legendary Success", "a major bonus", 2, "major bonus"),
)
_ATTACK = (
    Band("Disastrous Miss", "GM’s pick: weapon broken, or the defender deals damage back", 2),
    Band("Critical Miss", "GM’s pick: weapon dropped, or attacker prone", 1),
    Band("Clean Miss", "the attacker stumbles: −2 Defense until the turn ends"),
    Band("Miss"),
    Band("Hit", "ordinary damage"),
    Band("Solid Hit", "Brawn weapon: +2 damage. Finesse: at least 2 gets through armour"),
    Band("Critical Hit", "Brawn weapon: top damage +2. Finesse: past armour", 1),
    Band("Legendary Hit", "Brawn weapon: double top damage. Finesse: top damage, past armour", 2),
)
CHECK = _table(MARGINS, _CHECK)
ATTACK = _table(MARGINS, _ATTACK)
# For an opposed attempt whose GM wants no exceptional outcomes.
PLAIN = _table((0,), _CHECK[3:5])


@dataclass(frozen=True)
class Outcome:
    """How an attempt went. `character_points` is an offer: the GM decides whether it applies."""

    name: str
    success: bool
    margin: int
    ranks: int
    brings: str
    character_points: int


def check_table(exceptional: bool) -> Table:
    return CHECK if limits.check_flag("exceptional", exceptional) else PLAIN


def _ranks(margin: int) -> int:
    return abs(margin) // 3 + 1


def _outcome(total: int, cr: int, table: Table) -> Outcome:
    margin = limits.TOTAL.check(total) - limits.TARGET.check(cr)
    name, brings, points, _ = table.bands[bisect_right(table.margins, margin)]
    return Outcome(name, margin >= 0, margin, _ranks(margin), brings, points)


def grade(total: int, cr: int, *, exceptional: bool = True) -> Outcome:
    """Grade a check. In an opposed attempt, `cr` is the other side's total."""
    return _outcome(total, cr, check_table(exceptional))


def grade_attack(total: int, defense: int) -> Outcome:
    return _outcome(total, defense, ATTACK)


def bonus_at(margin: int) -> int:
    """A point for each rank of success, and one off for each rank of failure after the first."""
    return _ranks(margin) if margin >= 0 else 1 - _ranks(margin)


def assist_bonus(total: int, instigator_stat: int) -> int:
    """What an assistant's total adds to the instigator's."""
    return bonus_at(limits.TOTAL.check(total) - limits.STAT.check(instigator_stat))


class DamageRule(NamedTuple):
    """One cell of the damage table. It counts the top face `tops` times, or else the roll."""

    tops: int = 0
    extra: int = 0
    armoured: bool = True
    least: int = 0

    def sum(self, rolled: int, top: int, bonus: int, armour: int) -> int:
        return (self.tops * top or rolled) + bonus + self.extra - armour * self.armoured


# For a Hit, and then each better one.
DAMAGE = {
    "brawn": (DamageRule(), DamageRule(extra=2), DamageRule(1, 2), DamageRule(2)),
    "finesse": (
        DamageRule(),
        DamageRule(least=2),
        DamageRule(0, 0, False),
        DamageRule(1, 0, False),
    ),
}


def _damage_rules(margin: int, weapon: str) -> Sequence[DamageRule]:
    """Those of this hit and of every lesser one."""
    if not isinstance(weapon, str) or weapon.lower() not in DAMAGE:
        raise limits.AplombError(f"weapon must be 'brawn' or 'finesse', not {weapon!r}.")
    return DAMAGE[weapon.lower()][: _ranks(margin)] if margin >= 0 else ()


def damage_rule(margin: int, weapon: str) -> DamageRule:
    return _damage_rules(margin, weapon)[-1]


def damage(
    margin: int, rolled: int, top: int, weapon: str = "brawn", bonus: int = 0, armour: int = 0
) -> int:
    """What an attack deals. A better hit never deals less than a lesser one would have."""
    limits.Limit("The roll of a damage die", 1, limits.TOP_DAMAGE.check(top)).check(rolled)
    terms = rolled, top, limits.ADJUSTMENT.check(bonus), limits.ARMOUR.check(armour)
    rules = _damage_rules(limits.check_whole("A margin", margin), weapon)
    return max([0, *(max(rule.least, rule.sum(*terms)) for rule in rules)])


def die_size(stat: int, modifier: int = 0) -> int:
    """The sides of a stat's dice. No die is smaller than a d2."""
    return max(2, limits.STAT.check(stat) + limits.MODIFIER.check(modifier))


def roll(stat: int, *, modifier: int = 0, throw: Throw = secure) -> tuple[Die, ...]:
    sides = die_size(stat, modifier)
    return tuple(roll_die(sides, throw, explodes=True) for _ in range(2))


def dice_set(stat: int, modifier: int = 0) -> DiceSet:
    return DiceSet(die_size(stat, modifier), exploding=2)


def _odds(dice: DiceSet, need: Distribution, table: Table) -> Odds:
    """The odds where `need` is what the dice alone must show for a margin of 0."""
    return by_margin(dice, need, table.margins, table.names)


def _need(cr: int, adjustment: int) -> int:
    return limits.TARGET.check(cr) - limits.ADJUSTMENT.check(adjustment)


def odds(
    stat: int, cr: int, adjustment: int = 0, *, modifier: int = 0, exceptional: bool = True
) -> Odds:
    """The exact chance of each outcome of a check."""
    sides, need, table = die_size(stat, modifier), _need(cr, adjustment), check_table(exceptional)
    return pair_by_margin(sides, need, table.margins, table.names)


def attack_odds(stat: int, defense: int, adjustment: int = 0, *, modifier: int = 0) -> Odds:
    """The exact chance of each outcome of an attack on a Defense that has been rolled."""
    sides, need = die_size(stat, modifier), _need(defense, adjustment)
    return pair_by_margin(sides, need, MARGINS, ATTACK.names)


def opposed_odds(
    stat: int,
    against: int,
    adjustment: int = 0,
    *,
    modifier: int = 0,
    their_adjustment: int = 0,
    their_modifier: int = 0,
    exceptional: bool = True,
) -> Odds:
    """The instigator's odds before either side rolls, each to within 1e-9."""
    lead = limits.ADJUSTMENT.check(adjustment) - limits.ADJUSTMENT.check(their_adjustment)
    theirs = dice_set(against, their_modifier)
    # Keep their totals exact until the worst outcome is in reach, so that none has chance 0.
    start, weights = distribution_of(theirs, max(0, lead - MARGINS[0] + theirs.sides))
    return _odds(
        dice_set(stat, modifier), Distribution(start - lead, weights), check_table(exceptional)
    )


def _relief(stat: int, assistant: tuple[int, int]) -> Distribution:
    """What one assistant's bonus takes off the total that the instigator's dice must show."""
    pair = limits.check_list("An assistant", assistant)
    if len(pair) != 2:
        raise limits.AplombError(f"An assistant must be (stat, adjustment), not {assistant!r}.")
    start, weights = distribution_of(dice_set(pair[0]))
    by_relief: dict[int, int] = {}
    for margin, weight in enumerate(weights, start + limits.ADJUSTMENT.check(pair[1]) - stat):
        relief = -bonus_at(margin)
        by_relief[relief] = by_relief.get(relief, 0) + weight
    return Distribution(min(by_relief), [by_relief[each] for each in sorted(by_relief)])


def assisted_odds(
    stat: int,
    cr: int,
    assistants: Sequence[tuple[int, int]],
    adjustment: int = 0,
    *,
    modifier: int = 0,
) -> Odds:
    """The odds before any assistant, given as (stat, adjustment), rolls; each to within 1e-9."""
    dice, helpers = dice_set(stat, modifier), limits.check_list("The assistants", assistants)
    limits.ASSISTANTS.check(len(helpers))
    need = add_distributions(
        [Distribution(_need(cr, adjustment), (1,)), *(_relief(stat, each) for each in helpers)]
    )
    return _odds(dice, need, CHECK)
