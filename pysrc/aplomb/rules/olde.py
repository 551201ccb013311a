"""Dungeons of Olde: two exploding stat dice, plus adjustments, against a challenge rating (CR).

A stat die has as many sides as the stat's value. A "modifier" changes the size of the dice, and an
"adjustment" is added to their total. The "margin" is the total less the CR, and sets the outcome.
"""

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
    "hit_points",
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
# The name of each rank of a skill, by the adjustment that it gives.
UNARMED_SKILL = "Brawling"
SKILL_RANKS = {
    -2: "Untrained",
    0: "Apprentice",
    1: "Journeyman",
    2: "Foreman",
    3: "Master",
    4: "Grand Master",
    5: "Legendary Master",
}
# Suggestions for a GM who has to say what a bonus or a penalty is.
IDEAS = {
    "minor bonus": ("half the time", "half the materials", "a finer product"),
    "major bonus": ("no materials used", "something valuable recovered"),
    "minor penalty": ("double the time", "double the materials", "damaged tools (−2 until mended)"),
    "major penalty": ("the object is ruined", "the tools are ruined"),
}


class Band(NamedTuple):
    """One row of an outcome table."""

    name: str
    brings: str = ""  # what comes with the outcome, in words
    character_points: int = 0
    ideas: str = ""  # its key in `IDEAS`, if it has one


class Table(NamedTuple):
    """A table that turns a margin into an outcome."""

    margins: tuple[int, ...]  # the least margin of each band but the worst
    bands: tuple[Band, ...]  # from worst to best
    names: tuple[str, ...]  # the name of each band


def _make_table(margins: tuple[int, ...], bands: tuple[Band, ...]) -> Table:
    return Table(margins, bands, tuple(band.name for band in bands))


# The least margin of each outcome but the worst, in a check and in an attack alike.
MARGINS = (-8, -5, -2, 0, 3, 6, 9)
_CHECK_BANDS = (
    Band("Catastrophic Failure", "a major penalty", 2, "major penalty"),
    Band("Critical Failure", "two minor penalties", 1, "minor penalty"),
    Band("Decisive Failure", "a minor penalty", 0, "minor penalty"),
    Band("Failure"),
    Band("Success"),
    Band("Solid Success", "a minor bonus", 0, "minor bonus"),
    Band("Critical Success", "two minor bonuses", 1, "minor bonus"),
    Band("Legendary Success", "a major bonus", 2, "major bonus"),
)
_ATTACK_BANDS = (
    Band("Disastrous Miss", "GM’s pick: weapon broken, or the defender deals damage back", 2),
    Band("Critical Miss", "GM’s pick: weapon dropped, or attacker prone", 1),
    Band("Clean Miss", "the attacker stumbles: −2 Defense until the turn ends"),
    Band("Miss"),
    Band("Hit", "ordinary damage"),
    Band("Solid Hit", "Brawn weapon: +2 damage. Finesse: at least 2 gets through armour"),
    Band("Critical Hit", "Brawn weapon: top damage +2. Finesse: past armour", 1),
    Band("Legendary Hit", "Brawn weapon: double top damage. Finesse: top damage, past armour", 2),
)
CHECK = _make_table(MARGINS, _CHECK_BANDS)
ATTACK = _make_table(MARGINS, _ATTACK_BANDS)
# Only Failure and Success, for an opposed attempt whose GM wants no exceptional outcomes.
PLAIN = _make_table((0,), _CHECK_BANDS[3:5])


def die_size(stat: int, modifier: int = 0) -> int:
    """Give the number of sides on a stat's dice. No die is smaller than a d2."""
    return max(2, limits.STAT.check(stat) + limits.MODIFIER.check(modifier))


def roll(stat: int, *, modifier: int = 0, throw: Throw = secure) -> tuple[Die, ...]:
    """Roll a stat's two exploding dice."""
    sides = die_size(stat, modifier)
    return tuple(roll_die(sides, throw, explodes=True) for _ in range(2))


@dataclass(frozen=True)
class Outcome:
    """How an attempt went."""

    name: str
    success: bool
    margin: int  # the total less the CR
    ranks: int  # the size of the success or failure: 1, and 1 more for every 3 points of margin
    brings: str  # what comes with the outcome, such as "a minor bonus"
    character_points: int  # the points on offer; the GM decides whether they apply


def check_table(exceptional: bool) -> Table:
    """Give the outcome table for a check, with or without its exceptional outcomes."""
    return CHECK if limits.check_flag("exceptional", exceptional) else PLAIN


def _ranks(margin: int) -> int:
    return abs(margin) // 3 + 1


def _grade_on(table: Table, total: int, cr: int) -> Outcome:
    margin = limits.TOTAL.check(total) - limits.TARGET.check(cr)
    band = table.bands[bisect_right(table.margins, margin)]
    return Outcome(
        name=band.name,
        success=margin >= 0,
        margin=margin,
        ranks=_ranks(margin),
        brings=band.brings,
        character_points=band.character_points,
    )


def grade(total: int, cr: int, *, exceptional: bool = True) -> Outcome:
    """Grade a check. In an opposed attempt, `cr` is the other side's total."""
    return _grade_on(check_table(exceptional), total, cr)


def grade_attack(total: int, defense: int) -> Outcome:
    """Grade an attack against the defender's total."""
    return _grade_on(ATTACK, total, defense)


def bonus_at(margin: int) -> int:
    """Give what an assistant with this margin adds.

    That is +1 for each rank of success, or −1 for each rank of failure after the first.
    """
    return _ranks(margin) if margin >= 0 else 1 - _ranks(margin)


def assist_bonus(total: int, instigator_stat: int) -> int:
    """Give what an assistant's total adds to the roll of the instigator, whom they are helping."""
    return bonus_at(limits.TOTAL.check(total) - limits.STAT.check(instigator_stat))


class DamageRule(NamedTuple):
    """How damage is worked out for one outcome with one kind of weapon."""

    tops: int = 0  # how many times the die's top face counts in place of the roll; 0 for the roll
    extra: int = 0  # points that are added
    armoured: bool = True  # whether armour is taken off
    minimum: int = 0  # the damage that gets through any armour

    def sum(self, rolled: int, top: int, bonus: int, armour: int) -> int:
        """Add up the damage, before `minimum` applies. The result may be negative."""
        base = self.tops * top if self.tops else rolled
        return base + bonus + self.extra - (armour if self.armoured else 0)


# For each kind of weapon, the rules for a Hit, a Solid Hit, a Critical Hit and a Legendary Hit.
DAMAGE = {
    "brawn": (
        DamageRule(),
        DamageRule(extra=2),
        DamageRule(tops=1, extra=2),
        DamageRule(tops=2),
    ),
    "finesse": (
        DamageRule(),
        DamageRule(minimum=2),
        DamageRule(armoured=False),
        DamageRule(tops=1, armoured=False),
    ),
}


def _damage_rules_up_to(margin: int, weapon: str) -> Sequence[DamageRule]:
    """List the rules for every lesser hit and then for this one. A miss has none."""
    if not isinstance(weapon, str) or weapon.lower() not in DAMAGE:
        raise limits.AplombError(f"weapon must be 'brawn' or 'finesse', not {weapon!r}.")
    return DAMAGE[weapon.lower()][: _ranks(margin)] if margin >= 0 else ()


def damage_rule(margin: int, weapon: str) -> DamageRule:
    """Give the rule for a hit with this margin, which must not be negative."""
    return _damage_rules_up_to(margin, weapon)[-1]


def damage(
    margin: int, rolled: int, top: int, weapon: str = "brawn", bonus: int = 0, armour: int = 0
) -> int:
    """Give an attack's damage. A better hit never does less than a lesser one would have.

    `rolled` is what the weapon's die showed, and `top` is the most that it can show. `weapon` is
    "brawn" or "finesse", after the stat that the attack used.
    """
    limits.TOP_DAMAGE.check(top)
    limits.Limit("The roll of a damage die", 1, top).check(rolled)
    limits.ADJUSTMENT.check(bonus)
    limits.ARMOUR.check(armour)
    limits.check_whole("A margin", margin)
    best = 0
    for rule in _damage_rules_up_to(margin, weapon):
        best = max(best, rule.minimum, rule.sum(rolled, top, bonus, armour))
    return best


def dice_set(stat: int, modifier: int = 0) -> DiceSet:
    """Describe a stat's two dice, for working out odds."""
    return DiceSet(die_size(stat, modifier), exploding=2)


def _needed_on_dice(cr: int, adjustment: int) -> int:
    """Give what the dice alone must show to meet the CR."""
    return limits.TARGET.check(cr) - limits.ADJUSTMENT.check(adjustment)


def odds(
    stat: int, cr: int, adjustment: int = 0, *, modifier: int = 0, exceptional: bool = True
) -> Odds:
    """Give the exact chance of each outcome of a check."""
    sides = die_size(stat, modifier)
    need = _needed_on_dice(cr, adjustment)
    table = check_table(exceptional)
    return pair_by_margin(sides, need, table.margins, table.names)


def attack_odds(stat: int, defense: int, adjustment: int = 0, *, modifier: int = 0) -> Odds:
    """Give the exact chance of each outcome of an attack on a Defense that has been rolled."""
    sides = die_size(stat, modifier)
    return pair_by_margin(sides, _needed_on_dice(defense, adjustment), MARGINS, ATTACK.names)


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
    """Give the instigator's chance of each outcome before either side rolls, to within 1e-9.

    `against` is the other side's stat.
    """
    lead = limits.ADJUSTMENT.check(adjustment) - limits.ADJUSTMENT.check(their_adjustment)
    theirs = dice_set(against, their_modifier)
    # Keep their totals exact until the worst outcome is in reach, so that none has chance 0.
    start, weights = distribution_of(theirs, max(0, lead - MARGINS[0] + theirs.sides))
    ours = dice_set(stat, modifier)
    table = check_table(exceptional)
    return by_margin(ours, Distribution(start - lead, weights), table.margins, table.names)


def _change_in_need(stat: int, assistant: tuple[int, int]) -> Distribution:
    """Give how one assistant changes what the instigator's dice must show. A bonus lowers it."""
    pair = limits.check_list("An assistant", assistant)
    if len(pair) != 2:
        raise limits.AplombError(f"An assistant must be (stat, adjustment), not {assistant!r}.")
    their_stat, their_adjustment = pair
    start, weights = distribution_of(dice_set(their_stat))
    least_margin = start + limits.ADJUSTMENT.check(their_adjustment) - stat
    by_change: dict[int, int] = {}
    for margin, weight in enumerate(weights, least_margin):
        change = -bonus_at(margin)
        by_change[change] = by_change.get(change, 0) + weight
    return Distribution(min(by_change), [by_change[change] for change in sorted(by_change)])


def assisted_odds(
    stat: int,
    cr: int,
    assistants: Sequence[tuple[int, int]],
    adjustment: int = 0,
    *,
    modifier: int = 0,
) -> Odds:
    """Give the chance of each outcome before any assistant rolls, to within 1e-9.

    Each assistant is a pair: their stat and their adjustment.
    """
    dice = dice_set(stat, modifier)
    assistants = limits.check_list("The assistants", assistants)
    limits.ASSISTANTS.check(len(assistants))
    unaided = Distribution(_needed_on_dice(cr, adjustment), (1,))
    changes = [_change_in_need(stat, assistant) for assistant in assistants]
    return by_margin(dice, add_distributions([unaided, *changes]), MARGINS, CHECK.names)


def hit_points(brawn: int, nerve: int) -> int:
    """Give a character's maximum hit points: their Brawn, and half their Nerve rounded down."""
    return limits.STAT.check(brawn) + limits.STAT.check(nerve) // 2
