"""O.L.D./N.E.W. (What's OLD is NEW): a pool of d6s against a ladder of benchmarks."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import comb, isqrt
from typing import NamedTuple

from aplomb.rules import limits
from aplomb.rules.dice import Die, Throw, checked, roll_die, secure
from aplomb.rules.ladder import Rung, reached
from aplomb.rules.odds import DiceSet, Odds, between, distribution_of, tails

__all__ = [
    "LADDER",
    "Outcome",
    "Pool",
    "attack_odds",
    "build_pool",
    "count_sixes",
    "countdown_rolls",
    "damage",
    "dice_cap",
    "grade",
    "grade_attack",
    "odds",
    "opposed_odds",
    "roll",
    "score_dice",
]

LADDER = (
    Rung("Easy", 7),
    Rung("Routine", 10),
    Rung("Challenging", 13),
    Rung("Difficult", 16),
    Rung("Demanding", 21),
    Rung("Strenuous", 25),
    Rung("Severe", 29),
    Rung("Herculean", 33),
    Rung("Superhuman", 37),
    Rung("Impossible", 40),
    Rung("Mythical", 45),
)
ATTRIBUTES = ("STR", "AGI", "END", "INT", "LOG", "WIL", "CHA", "LUC", "REP", "POW")
DEFENSES = ("melee", "ranged", "mental", "vital")
GEAR = {
    -2: "Improvised",
    0: "Standard",
    1: "High",
    2: "Exceptional",
    3: "Mastercraft",
    4: "Artisanal",
    5: "Legendary",
}
# Outcomes and their meanings, from worst to best.
DEGREES = {
    "Failure": "not done",
    "Marginal Success": "done, though something may be a little off",
    "Clear Success": "done cleanly",
    "Perfect Success": "done, with a small extra benefit",
    "Critical Success": "done, with a major extra benefit",
}
SETBACK = "Success with Major Setback"
SETBACK_MEANING = "done, and the story goes on, at a serious cost"
ATTACK = ("Miss", "Hit", "Critical Hit")
CRITICAL_SIXES = 3
LEAST_PLAYER_CAP = 3
COUNTDOWN_SIDES = 6
# Someone who is dying again goes on from where their countdown stopped, less this many dice.
DICE_LOST_ON_RELAPSE = 1
# The least face that leaves a countdown.
SPEEDS = {"slow": 6, "medium": 5, "fast": 4}


@dataclass(frozen=True)
class Outcome:
    """How an attempt went. `benchmark` names the hardest one that the total reaches."""

    name: str
    success: bool
    meaning: str = ""
    benchmark: str | None = None


class Pool(NamedTuple):
    """The dice from each source, before situational and LUC dice."""

    attribute: int
    skill: int
    gear: int
    cap: int

    @property
    def lost(self) -> int:
        """What the cap took."""
        return max(0, self.attribute + self.skill + self.gear - self.cap)

    @property
    def dice(self) -> int:
        """Below zero with poor enough gear, which situational dice must first make up."""
        return self.attribute + self.skill + self.gear - self.lost


def score_dice(score: int) -> int:
    """The dice of an attribute or skill: n dice from a score of n(n+1)/2."""
    return (isqrt(8 * limits.SCORE.check(score) + 1) - 1) // 2


def dice_cap(grade: int, *, player: bool = True) -> int:
    least = LEAST_PLAYER_CAP if limits.check_flag("player", player) else 1
    return 5 + score_dice(grade - 5) if limits.GRADE.check(grade) > 5 else max(least, grade)


def build_pool(
    attribute: int, skill: int = 0, gear: int = 0, grade: int = 5, *, player: bool = True
) -> Pool:
    """The pool for an attribute score, a skill score and a gear bonus."""
    skill_dice = score_dice(skill)
    gear_dice = min(limits.GEAR.check(gear), skill_dice)
    return Pool(score_dice(attribute), skill_dice, gear_dice, dice_cap(grade, player=player))


def dice_set(dice: int, luck: int = 0, explode: bool = False) -> DiceSet:
    """A pool pushed to zero or below keeps only its LUC dice."""
    dice = limits.POOL.check(max(limits.check_whole(limits.POOL.name, dice), 0))
    limits.LUCK.check(luck)
    exploding = dice + luck if limits.check_flag("explode", explode) else luck
    return DiceSet(6, dice + luck - exploding, exploding)


def roll(
    dice: int, luck: int = 0, *, explode: bool = False, throw: Throw = secure
) -> tuple[Die, ...]:
    """The pool's dice, then the LUC dice."""
    count = dice_set(dice, luck, explode).least - luck
    pool = [roll_die(6, throw, explodes=explode) for _ in range(count)]
    return (*pool, *(roll_die(6, throw, explodes=True, luck=True) for _ in range(luck)))


def thresholds(target: int) -> list[int]:
    """The least total of each degree of success that this target allows."""
    return [target, *(rung.target for rung in LADDER if rung.target > target)][: len(DEGREES) - 1]


def grade(total: int, target: int, fail_forward: bool = False) -> Outcome:
    """Grade a check. In an opposed check, `target` is the other side's total."""
    success = limits.TOTAL.check(total) >= limits.TARGET.check(target)
    rung = reached(LADDER, total)
    benchmark = rung.name if rung else None
    if limits.check_flag("fail_forward", fail_forward) and not success:
        return Outcome(SETBACK, True, SETBACK_MEANING, benchmark)
    name = list(DEGREES)[sum(total >= least for least in thresholds(target))]
    return Outcome(name, success, DEGREES[name], benchmark)


def count_sixes(dice: Iterable[Die]) -> int:
    """Every die's first throw counts, LUC dice too; explosion throws do not."""
    return sum(die.throws[0] == 6 for die in checked(dice))


def grade_attack(total: int, defense: int, sixes: int = 0) -> Outcome:
    """Three sixes raise the result a step. An attack never fails forward."""
    meets = limits.TOTAL.check(total) >= limits.TARGET.check(defense)
    step = meets + (limits.check_whole("The number of sixes", sixes) >= CRITICAL_SIXES)
    return Outcome(ATTACK[step], step > 0)


def damage(total: int, sixes: int = 0, soak: int = 0) -> int:
    """What a hit deals: the total less SOAK, but at least 1 for each six on the damage dice."""
    least = limits.Limit("The number of sixes", 0, 999).check(sixes)
    return max(least, limits.TOTAL.check(total) - limits.ARMOUR.check(soak))


def _degrees(at_least: list[Fraction], fail_forward: bool) -> Odds:
    worst, *successes = DEGREES
    failure = SETBACK if limits.check_flag("fail_forward", fail_forward) else worst
    out_of_reach = [Fraction(0)] * (len(successes) - len(at_least))
    return between([failure, *successes], at_least + out_of_reach)


def odds(
    dice: int, target: int, luck: int = 0, *, explode: bool = False, fail_forward: bool = False
) -> Odds:
    """The exact chance of each outcome of a check."""
    pool = dice_set(dice, luck, explode)
    least_totals = thresholds(limits.TARGET.check(target))
    return _degrees([pool.at_least(least) for least in least_totals], fail_forward)


def opposed_odds(
    dice: int, against: int, luck: int = 0, *, explode: bool = False, fail_forward: bool = False
) -> Odds:
    """The exact odds before either side rolls, where the other side has `against` plain dice."""
    start, weights = distribution_of(dice_set(against))
    last = max(start + len(weights), LADDER[-1].target)
    at_least, whole = tails(dice_set(dice, luck, explode), range(last + 1))
    sums = [0] * (len(DEGREES) - 1)
    for target, weight in enumerate(weights, start):
        for degree, least in enumerate(thresholds(target)):
            sums[degree] += weight * at_least[least]
    return _degrees([Fraction(each, whole * sum(weights)) for each in sums], fail_forward)


def chance_with_few_sixes(dice: int, luck: int, total: int) -> Fraction:
    """The chance of at least this total with too few sixes to count."""
    pool, found = dice_set(dice, luck), Fraction(0)
    for sixes in range(min(CRITICAL_SIXES, pool.least + 1)):
        others = pool.least - sixes
        for lucky in range(min(sixes, luck) + 1):
            ways = comb(pool.plain, sixes - lucky) * comb(luck, lucky) * 5**others
            # Each LUC die that showed a six goes on as a fresh exploding die.
            rest = DiceSet(6, exploding=lucky, low=others)
            found += Fraction(ways, 6**pool.least) * rest.at_least(total - 6 * sixes)
    return found


def attack_odds(dice: int, defense: int, luck: int = 0) -> Odds:
    """The exact chance of each outcome of an attack, three sixes included."""
    plain_hit = chance_with_few_sixes(dice, luck, limits.TARGET.check(defense))
    miss = chance_with_few_sixes(dice, luck, 0) - plain_hit
    return between(ATTACK, [1 - miss, dice_set(dice, luck).at_least(defense) - plain_hit])


def _leaving(speed: str) -> Fraction:
    if not isinstance(speed, str) or speed.lower() not in SPEEDS:
        raise limits.AplombError(f"A speed must be slow, medium or fast, not {speed!r}.")
    return Fraction(7 - SPEEDS[speed.lower()], 6)


def chance_countdown_ends(dice: int, speed: str = "slow") -> Fraction:
    """The chance that the next roll takes every die."""
    return _leaving(speed) ** limits.POOL.check(dice)


def countdown_rolls(dice: int, speed: str = "slow") -> Fraction:
    """The exact mean number of rolls until no die is left."""
    stays = 1 - _leaving(speed)
    sizes = range(1, limits.POOL.check(dice) + 1)
    # The longest wait among the dice, by inclusion and exclusion from the shortest among any few.
    return sum(((-1) ** (k + 1) * comb(dice, k) / (1 - stays**k) for k in sizes), Fraction(0))
