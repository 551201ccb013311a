"""The tables for one attack on one defender in O.L.D./N.E.W."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

from aplomb.rules import conditions, resistance, woin
from aplomb.rules.forecast.fighters import Pairs, WoinWeapon
from aplomb.rules.forecast.tables import Table, chances_of, make_table
from aplomb.rules.limits import Computed
from aplomb.rules.odds import DiceSet


class Defender(NamedTuple):
    """All that matters of a fighter to an attack on them. Types go by their standard names."""

    defenses: tuple[int, ...]  # as their conditions leave them
    natural_soak: int
    armour_soak: int
    vuln: Pairs
    immunities: frozenset[str]
    soak_types: frozenset[str]
    exposure: int


class Attack(NamedTuple):
    """What one weapon does to one defender."""

    misses_below: float  # a random number under this is a miss
    critical_from: float  # and one from this up is a Critical Hit
    damage: Table  # of a hit
    mean_damage: float  # misses included
    stuns: bool
    inflicts: Sequence[str]
    persistent: Sequence[str]
    criticals: Sequence[Sequence[str]]  # all that a Critical Hit inflicts, for each face of a d6


@lru_cache(maxsize=1024)
def _miss_and_critical(pool: int, defense: int) -> tuple[float, float]:
    miss, _, critical = woin.attack_odds(pool, defense).values()
    return float(miss), float(critical)


@lru_cache(maxsize=512)
def _hit_damage(dice: int, bonus: int, soak: int) -> tuple[Table, float]:
    """Give the table of a hit's damage, and its mean."""
    chances: dict[int, float] = defaultdict(float)
    for sixes in range(dice + 1):
        share = comb(dice, sixes) * 5 ** (dice - sixes) / 6**dice
        for rest, chance in chances_of(DiceSet(6, low=dice - sixes)).items():
            chances[woin.damage(Computed(6 * sixes + rest + bonus), sixes, soak)] += share * chance
    return make_table(chances), sum(damage * chance for damage, chance in chances.items())


def _make_attack(weapon: WoinWeapon, dice_penalty: int, defender: Defender) -> Attack:
    defenses, natural, armour, vuln, immunities, soak_types, exposure = defender
    theirs = resistance.Resistances(natural, armour, dict(vuln), immunities, soak_types, exposure)
    is_mental = weapon.aim == resistance.MENTAL
    protection = resistance.protection(theirs, weapon.types, weapon.dice, mental=is_mental)
    defense = defenses[woin.DEFENSES.index(weapon.aim)]
    miss, critical = _miss_and_critical(weapon.pool - dice_penalty, defense)
    if weapon.dice and not protection.immune:
        dice = weapon.dice + protection.extra_dice
        damage, mean = _hit_damage(dice, weapon.bonus, protection.soak)
    else:
        damage, mean = make_table({0: 1}), 0
    criticals = [
        (*weapon.inflicts, *conditions.names_in(entry))
        for entry in conditions.critical_table_of_attack(weapon.types)
    ]
    return Attack(
        misses_below=1 if protection.is_unfelt else miss,
        critical_from=1 - critical if criticals and protection.can_be_critical else 1,
        damage=damage,
        mean_damage=(1 - miss) * mean,
        stuns=weapon.stuns,
        inflicts=weapon.inflicts,
        persistent=weapon.persistent,
        criticals=criticals,
    )


@lru_cache(maxsize=2048)
def best_attack(weapons: Sequence[WoinWeapon], dice_penalty: int, defender: Defender) -> Attack:
    """Give the attack with the weapon that has the highest mean damage."""
    attacks = (_make_attack(each, dice_penalty, defender) for each in weapons)
    return max(attacks, key=lambda attack: attack.mean_damage)
