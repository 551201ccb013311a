"""What an attack does in each game: its stumble, and the mean and the odds of its damage."""

from collections.abc import Callable
from fractions import Fraction
from math import comb

from aplomb.rules import olde, woin
from aplomb.rules.limits import Computed
from aplomb.rules.odds import DiceSet, Odds

# These two are from Dungeons of Olde.
STUMBLE = -2  # what a stumble adds to a fighter's Defense until the turn ends
STUMBLES_ON = "Clean Miss"  # the outcome that makes an attacker stumble
UNARMED = "unarmed"  # the style of an attack with a fist; a weapon's is "brawn" or "finesse"


def unarmed_damage(face: int) -> int:
    """Give a bare fist's damage in Dungeons of Olde: half of the Brawn die, rounded up."""
    return (face + 1) // 2


def damage_column(style: str) -> str:
    """Give the column of the damage table that an attack uses. A fist uses Brawn's."""
    return "finesse" if style == "finesse" else "brawn"


def rolled_and_top(style: str, thrown: int, top: int) -> tuple[int, int]:
    """Give what the damage dice count for, and the most that they could. A fist halves both."""
    return (unarmed_damage(thrown), unarmed_damage(top)) if style == UNARMED else (thrown, top)


def olde_damage(style: str, margin: int, thrown: int, top: int, bonus: int, armour: int) -> int:
    """Give the damage of an attack whose dice show `thrown`, and could have shown `top`."""
    rolled, top = rolled_and_top(style, thrown, top)
    return olde.damage(margin, rolled, top, damage_column(style), bonus, armour)


def mean_olde_damage(
    outcomes: Odds, dice: DiceSet, damage_of: Callable[[int, int], int]
) -> Fraction:
    """Give the mean damage of an attack in Dungeons of Olde, misses included.

    `outcomes` are the attack's odds, and `dice` are the weapon's. `damage_of` takes the margin of a
    hit and the sum of those dice.
    """
    _, *chances = outcomes.values()  # the worst outcome has no least margin
    mean = Fraction(0)
    for margin, chance in zip(olde.MARGINS, chances, strict=True):
        if margin >= 0:
            for total in range(dice.least, dice.least * dice.sides + 1):
                mean += chance * dice.exactly(total) * damage_of(margin, total)
    return mean


def mean_woin_damage(dice: int, luck: int, bonus: int, soak: int) -> Fraction:
    """Give the mean damage of a hit in O.L.D./N.E.W., with `dice` plain d6s and `luck` LUC dice.

    It starts from the mean total less SOAK. Each six deals at least 1, and damage is never below 0,
    so it then adds what that gains on each total that is low enough.
    """
    mean = Fraction(7, 2) * dice + Fraction(21, 5) * luck + bonus - soak
    for sixes in range(dice + luck + 1):
        others = dice + luck - sixes
        known = 6 * sixes + bonus
        for luck_sixes in range(max(0, sixes - dice), min(sixes, luck) + 1):
            ways = comb(dice, sixes - luck_sixes) * comb(luck, luck_sixes) * 5**others
            # Each LUC die that showed a six goes on as a fresh exploding die.
            rest = DiceSet(6, exploding=luck_sixes, low=others)
            gained = Fraction(0)
            for total in range(known + rest.least, soak + sixes):
                gain = woin.damage(Computed(total), sixes, soak) - (total - soak)
                gained += rest.exactly(total - known) * gain
            mean += Fraction(ways, 6 ** (dice + luck)) * gained
    return mean


def chance_of_woin_damage(dice: int, luck: int, bonus: int, soak: int, least: int) -> Fraction:
    """Give the chance that a hit in O.L.D./N.E.W. deals `least` damage or more.

    It falls short only if it has fewer sixes than that, and too low a total as well.
    """
    falls_short = Fraction(0)
    for sixes in range(min(least, dice + luck + 1)):
        others = dice + luck - sixes
        for luck_sixes in range(max(0, sixes - dice), min(sixes, luck) + 1):
            ways = comb(dice, sixes - luck_sixes) * comb(luck, luck_sixes) * 5**others
            rest = DiceSet(6, exploding=luck_sixes, low=others)
            too_low = 1 - rest.at_least(least + soak - bonus - 6 * sixes)
            falls_short += Fraction(ways, 6 ** (dice + luck)) * too_low
    return 1 - falls_short
