"""O.L.D./N.E.W. (What's OLD is NEW): a pool of d6s against a ladder of benchmarks.

Adjustments add or remove dice, never points. A player may also spend LUC dice, which are extra d6s
that explode. A character's "grade" is their level, and caps the size of their pools.
"""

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
# The name of each quality of gear, by the dice that it adds.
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
# What a failure becomes at a table that plays with "failing forward".
SETBACK = "Success with Major Setback"
SETBACK_MEANING = "done, and the story goes on, at a serious cost"
ATTACK = ("Miss", "Hit", "Critical Hit")
CRITICAL_SIXES = 3  # this many sixes make an attack's outcome one step better
LEAST_PLAYER_CAP = 3  # a player character's pools are never capped below this many dice
COUNTDOWN_SIDES = 6
# For each speed of countdown, the lowest face that takes a die out of its pool.
SPEEDS = {"slow": 6, "medium": 5, "fast": 4}


@dataclass(frozen=True)
class Outcome:
    """How an attempt went."""

    name: str
    success: bool
    meaning: str = ""  # such as "done cleanly"
    benchmark: str | None = None  # the name of the hardest benchmark that the total reaches


class Pool(NamedTuple):
    """The dice from each source, before situational and LUC dice."""

    attribute: int
    skill: int
    gear: int
    cap: int  # the most dice that those three can give together

    @property
    def lost(self) -> int:
        """How many dice are over the cap."""
        return max(0, self.attribute + self.skill + self.gear - self.cap)

    @property
    def dice(self) -> int:
        """The pool's size. Poor gear can make it negative, which situational dice must make up."""
        return self.attribute + self.skill + self.gear - self.lost


def score_dice(score: int) -> int:
    """Give the dice for an attribute's or a skill's score. It takes n(n+1)/2 to get n dice."""
    return (isqrt(8 * limits.SCORE.check(score) + 1) - 1) // 2


def dice_cap(grade: int, *, player: bool = True) -> int:
    """Give the most dice that attribute, skill and gear can add up to at this grade."""
    least = LEAST_PLAYER_CAP if limits.check_flag("player", player) else 1
    if limits.GRADE.check(grade) > 5:
        return 5 + score_dice(grade - 5)
    return max(least, grade)


def build_pool(
    attribute: int, skill: int = 0, gear: int = 0, grade: int = 5, *, player: bool = True
) -> Pool:
    """Build the pool for an attribute score, a skill score and a gear bonus.

    Gear never gives more dice than the skill does.
    """
    skill_dice = score_dice(skill)
    gear_dice = min(limits.GEAR.check(gear), skill_dice)
    return Pool(score_dice(attribute), skill_dice, gear_dice, dice_cap(grade, player=player))


def dice_set(dice: int, luck: int = 0, explode: bool = False) -> DiceSet:
    """Describe a pool and its LUC dice, for working out odds. A negative pool counts as empty."""
    limits.check_whole(limits.POOL.name, dice)
    dice = limits.POOL.check(max(dice, 0))
    limits.LUCK.check(luck)
    if limits.check_flag("explode", explode):
        return DiceSet(6, exploding=dice + luck)
    return DiceSet(6, plain=dice, exploding=luck)


def roll(
    dice: int, luck: int = 0, *, explode: bool = False, throw: Throw = secure
) -> tuple[Die, ...]:
    """Roll the pool's dice and then the LUC dice. With `explode`, the pool's dice explode too."""
    count = dice_set(dice, luck, explode).least - luck
    pool = [roll_die(6, throw, explodes=explode) for _ in range(count)]
    luck_dice = [roll_die(6, throw, explodes=True, luck=True) for _ in range(luck)]
    return tuple(pool + luck_dice)


def thresholds(target: int) -> list[int]:
    """List the least total for each degree of success that this target allows.

    Meeting the target is the first degree, and each benchmark above it is one more.
    """
    harder = [rung.target for rung in LADDER if rung.target > target]
    return [target, *harder][: len(DEGREES) - 1]


def grade(total: int, target: int, fail_forward: bool = False) -> Outcome:
    """Grade a check. In an opposed check, `target` is the other side's total.

    With `fail_forward`, a failure becomes a success with a setback.
    """
    success = limits.TOTAL.check(total) >= limits.TARGET.check(target)
    rung = reached(LADDER, total)
    benchmark = rung.name if rung else None
    if limits.check_flag("fail_forward", fail_forward) and not success:
        return Outcome(SETBACK, success=True, meaning=SETBACK_MEANING, benchmark=benchmark)
    degree = sum(total >= least for least in thresholds(target))
    name = list(DEGREES)[degree]
    return Outcome(name, success, DEGREES[name], benchmark)


def count_sixes(dice: Iterable[Die]) -> int:
    """Count the dice whose first throw was a six, LUC dice included."""
    return sum(die.throws[0] == 6 for die in checked(dice))


def grade_attack(total: int, defense: int, sixes: int = 0) -> Outcome:
    """Grade an attack. Three sixes make its outcome a step better, and it never fails forward."""
    step = 1 if limits.TOTAL.check(total) >= limits.TARGET.check(defense) else 0
    if limits.check_whole("The number of sixes", sixes) >= CRITICAL_SIXES:
        step += 1
    return Outcome(ATTACK[step], success=step > 0)


def damage(total: int, sixes: int = 0, soak: int = 0) -> int:
    """Give a hit's damage: the total less SOAK, but at least 1 for each six on the damage dice."""
    least = limits.Limit("The number of sixes", 0, 999).check(sixes)
    return max(least, limits.TOTAL.check(total) - limits.ARMOUR.check(soak))


def _odds_of_degrees(at_least: list[Fraction], fail_forward: bool) -> Odds:
    """Give the odds of a check, from the chance of reaching each of its `thresholds`."""
    worst, *successes = DEGREES
    failure = SETBACK if limits.check_flag("fail_forward", fail_forward) else worst
    out_of_reach = [Fraction(0)] * (len(successes) - len(at_least))
    return between([failure, *successes], at_least + out_of_reach)


def odds(
    dice: int, target: int, luck: int = 0, *, explode: bool = False, fail_forward: bool = False
) -> Odds:
    """Give the exact chance of each outcome of a check."""
    pool = dice_set(dice, luck, explode)
    least_totals = thresholds(limits.TARGET.check(target))
    return _odds_of_degrees([pool.at_least(least) for least in least_totals], fail_forward)


def opposed_odds(
    dice: int, against: int, luck: int = 0, *, explode: bool = False, fail_forward: bool = False
) -> Odds:
    """Give the exact chance of each outcome before either side rolls.

    `against` is the number of plain dice that the other side has.
    """
    start, weights = distribution_of(dice_set(against))
    last = max(start + len(weights), LADDER[-1].target)
    at_least, denominator = tails(dice_set(dice, luck, explode), range(last + 1))
    by_degree = [0] * (len(DEGREES) - 1)
    for target, weight in enumerate(weights, start):
        for degree, least in enumerate(thresholds(target)):
            by_degree[degree] += weight * at_least[least]
    chances = [Fraction(weight, denominator * sum(weights)) for weight in by_degree]
    return _odds_of_degrees(chances, fail_forward)


def chance_with_few_sixes(dice: int, luck: int, total: int) -> Fraction:
    """Give the chance of reaching this total with too few sixes to improve an attack."""
    pool = dice_set(dice, luck)
    chance = Fraction(0)
    for sixes in range(min(CRITICAL_SIXES, pool.least + 1)):
        others = pool.least - sixes
        for luck_sixes in range(min(sixes, luck) + 1):
            ways = comb(pool.plain, sixes - luck_sixes) * comb(luck, luck_sixes) * 5**others
            # Each LUC die that showed a six goes on as a fresh exploding die.
            rest = DiceSet(6, exploding=luck_sixes, low=others)
            chance += Fraction(ways, 6**pool.least) * rest.at_least(total - 6 * sixes)
    return chance


def attack_odds(dice: int, defense: int, luck: int = 0) -> Odds:
    """Give the exact chance of each outcome of an attack, allowing for three sixes."""
    hit_with_few_sixes = chance_with_few_sixes(dice, luck, limits.TARGET.check(defense))
    miss = chance_with_few_sixes(dice, luck, 0) - hit_with_few_sixes
    critical = dice_set(dice, luck).at_least(defense) - hit_with_few_sixes
    return between(ATTACK, [1 - miss, critical])


def _chance_die_leaves(speed: str) -> Fraction:
    """Give the chance that one roll takes a given die out of a countdown."""
    if not isinstance(speed, str) or speed.lower() not in SPEEDS:
        raise limits.AplombError(f"A speed must be slow, medium or fast, not {speed!r}.")
    return Fraction(7 - SPEEDS[speed.lower()], 6)


def chance_countdown_ends(dice: int, speed: str = "slow") -> Fraction:
    """Give the chance that a countdown's next roll takes out every die that is left."""
    return _chance_die_leaves(speed) ** limits.POOL.check(dice)


def countdown_rolls(dice: int, speed: str = "slow") -> Fraction:
    """Give the exact mean number of rolls until a countdown has no die left."""
    stays = 1 - _chance_die_leaves(speed)
    sizes = range(1, limits.POOL.check(dice) + 1)
    # The longest wait among the dice, by inclusion and exclusion from the shortest among any k.
    return sum(((-1) ** (k + 1) * comb(dice, k) / (1 - stays**k) for k in sizes), Fraction(0))
