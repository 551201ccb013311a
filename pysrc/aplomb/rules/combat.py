"""The rules of a fight, beyond `olde.damage` and `woin.damage`: means, conditions and order."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import groupby
from math import comb
from typing import NamedTuple

from aplomb.rules import olde, woin
from aplomb.rules.dice import Die, Throw, roll_die
from aplomb.rules.limits import Computed
from aplomb.rules.odds import DiceSet, Odds

STUNNED_CR = 6
SURPRISED_AP = 1
STUMBLE, STUMBLES_ON = -2, "Clean Miss"
# What a Critical Hit in O.L.D./N.E.W. inflicts, for each face of a d6.
CONDITIONS = {
    harm: tuple(name for name, faces in spans for _ in range(faces))
    for harm, spans in {
        "acid": [("Pained", 3), ("Burning", 3)],
        "ballistic": [("Bleeding", 4), ("Slowed", 2)],
        "blunt": [("Dazed", 2), ("Deaf", 1), ("Downed", 2), ("Drunk", 1)],
        "cold": [("Slowed", 3), ("Restrained", 3)],
        "electricity": [("Dazed", 3), ("Pained", 3)],
        "fire": [("Burning", 6)],
        "heat": [("Burning", 6)],
        "piercing": [("Bleeding", 3), ("Pained", 3)],
        "poison": [
            ("Poisoned and Sleeping", 1),
            ("Poisoned and Fatigued", 2),
            ("Poisoned and Sick", 3),
        ],
        "psionic": [("Dazed", 3), ("Confused", 3)],
        "slashing": [("Bleeding", 2), ("Blind", 2), ("Slowed", 2)],
        "sonic": [("Deaf", 3), ("Dazed", 2), ("Sick", 1)],
    }.items()
}


def unarmed_damage(face: int) -> int:
    """In Dungeons of Olde, a bare fist deals half the Brawn die, rounded up."""
    return -(-face // 2)


def roll_stat_dice(count: int, sides: int, throw: Throw) -> tuple[Die, ...]:
    """Exploding dice with no target: an effect roll, or action points."""
    return tuple(roll_die(sides, throw, explodes=True) for _ in range(count))


def mean_olde_damage(outcomes: Odds, dice: DiceSet, deal: Callable[[int, int], int]) -> Fraction:
    """The mean of `deal(margin, sum of the plain dice)` over an attack, misses included."""
    totals = range(dice.least, dice.least * dice.sides + 1)
    return sum(
        (
            share * dice.exactly(total) * deal(margin, total)
            for margin, share in zip(olde.MARGINS, list(outcomes.values())[1:], strict=True)
            if margin >= 0
            for total in totals
        ),
        Fraction(0),
    )


def mean_woin_damage(dice: int, luck: int, bonus: int, soak: int) -> Fraction:
    """The mean damage of a hit: the mean total less SOAK, and what the sixes add to low totals."""
    mean = Fraction(7, 2) * dice + Fraction(21, 5) * luck + bonus - soak
    for sixes in range(dice + luck + 1):
        others = dice + luck - sixes
        for lucky in range(max(0, sixes - dice), min(sixes, luck) + 1):
            ways = comb(dice, sixes - lucky) * comb(luck, lucky) * 5**others
            rest, fixed = DiceSet(6, exploding=lucky, low=others), 6 * sixes + bonus
            gained = sum(
                rest.exactly(low)
                * (woin.damage(Computed(fixed + low), sixes, soak) - (fixed + low - soak))
                for low in range(rest.least, soak + sixes - fixed)
            )
            mean += Fraction(ways, 6 ** (dice + luck)) * gained
    return mean


class Contender(NamedTuple):
    """Someone to be put in order: by `score`, then by `stat`, then by a roll-off of their die."""

    name: str
    score: int
    stat: int
    sides: int
    rolloff: tuple[int, ...] = ()


def put_in_order(runners: Sequence[Contender], throw: Throw, depth: int = -1) -> list[Contender]:
    """First to act first. A roll-off that has been thrown stands, and is added to if need be."""
    if len(runners) < 2:
        return list(runners)

    def thrown(each: Contender) -> Contender:
        more = (throw(each.sides),) if len(each.rolloff) <= depth else ()
        return each._replace(rolloff=each.rolloff + more)

    def standing(each: Contender) -> tuple[int, ...]:
        return (each.score, each.stat) if depth < 0 else (each.rolloff[depth],)

    ranked = sorted(map(thrown, runners), key=standing, reverse=True)
    ties = (list(tied) for _, tied in groupby(ranked, standing))
    return [each for tied in ties for each in put_in_order(tied, throw, depth + 1)]
