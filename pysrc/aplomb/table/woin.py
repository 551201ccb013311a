"""O.L.D./N.E.W. at the table."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from aplomb.rules import AplombError, limits, woin
from aplomb.rules.dice import Die, Throw
from aplomb.rules.limits import Limit
from aplomb.rules.odds import Handful, Odds, meets, spread
from aplomb.table.game import Chart, Field, Game, Kind, Pick, Verdict
from aplomb.table.model import Attempt, Character, NamedRoll, Recipe, Roll
from aplomb.table.words import plural, signed

KINDS = {
    "check": Kind("Check", "Target", "A pool of d6s against a benchmark."),
    "opposed": Kind("Opposed", "Their total", "One side’s total is the other’s target.", True),
    "attack": Kind("Attack", "DEFENSE", "Three sixes make it a step better."),
}
TIERS = {
    **dict(zip(woin.DEGREES, (-2, 1, 2, 3, 4), strict=True)),
    **dict(zip(woin.ATTACK, (-2, 2, 4), strict=True)),
    woin.SETBACK: 0,
}
STATS = dict.fromkeys(woin.ATTRIBUTES, 4) | {"REP": 0, "POW": 0}


def pool_of(recipe: Recipe) -> woin.Pool:
    return woin.build_pool(
        recipe.attribute, recipe.skill, recipe.gear, recipe.grade, player=not recipe.foe
    )


def _pool(character: Character, named: NamedRoll) -> woin.Pool:
    score = next(stat.value for stat in character.stats if stat.name == named.stat)
    return pool_of(Recipe(score, named.skill, named.bonus, character.grade, character.foe))


def explain(pool: woin.Pool) -> str:
    gear = f" {signed(pool.gear)} gear" if pool.gear else ""
    lost = f"; the cap of {pool.cap} took {pool.lost}" if pool.lost else ""
    return f"{pool.attribute} attribute +{pool.skill} skill{gear}{lost}"


def _count(attempt: Attempt) -> int:
    return max(0, (attempt.size or 0) + attempt.added)


def _spans(values: range, result: Sequence[int]) -> list[tuple[str, str]]:
    """Runs of values with the same result, as rows of a table."""
    rows = []
    for same, pairs in groupby(zip(values, result, strict=True), key=lambda pair: pair[1]):
        run = [value for value, _ in pairs]
        rows.append((f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]), str(same)))
    return rows


class Woin(Game):
    key = "woin"
    name = "O.L.D./N.E.W."
    short_name = "O.L.D./N.E.W."
    ladder = woin.LADDER
    usual = woin.LADDER[1:6]
    kinds = KINDS

    size_name = "Dice"
    sizes = range(1, 13)
    size_limit = Limit(limits.POOL.name, 1, limits.POOL.high)

    stats = STATS
    stat_limit = limits.SCORE
    skill_field = Field("Skill score", limits.SCORE)
    bonus_field = Field("Gear", limits.GEAR, woin.GEAR)

    adjusts_dice = has_luck = has_pools = has_sixes = fails_forward = True

    def handful(self, attempt: Attempt) -> Handful:
        return woin.handful(_count(attempt), attempt.luck, attempt.explode)

    def throw(self, attempt: Attempt, throw: Throw) -> tuple[Die, ...]:
        return woin.roll(_count(attempt), attempt.luck, explode=attempt.explode, throw=throw)

    def refit(self, roll: Roll, fixed: Attempt, throw: Throw) -> tuple[Die, ...]:
        pool = [die for die in roll.dice if not die.luck]
        if fixed.size is None:
            wanted = len(pool) + fixed.added - roll.attempt.added
        else:
            wanted = len(pool) + limits.POOL.check(_count(fixed)) - _count(roll.attempt)
        if wanted < 0:
            raise AplombError("Only the total of your real dice is known. Enter it again.")
        more = woin.roll(wanted - len(pool), explode=fixed.explode, throw=throw)
        return (*pool[:wanted], *more, *(die for die in roll.dice if die.luck))

    def verdict(self, roll: Roll, total: int, target: int) -> Verdict:
        if roll.attempt.challenge.kind == "attack":
            sixes = woin.count_sixes(roll.dice) + woin.CRITICAL_SIXES * roll.sixes
            name = woin.attack_at(total, target, sixes).name
            step = "a critical" if total >= target else "a miss into a hit"
            note = f"three sixes make {step}" if sixes >= woin.CRITICAL_SIXES else ""
            return Verdict(name, TIERS[name], note)
        got = woin.outcome_at(total, target, roll.attempt.fail_forward)
        reached = f"{got.benchmark} reached · " if got.benchmark else ""
        return Verdict(got.name, TIERS[got.name], reached + got.meaning)

    def odds(self, attempt: Attempt) -> Odds:
        challenge, dice, luck = attempt.challenge, _count(attempt), attempt.luck
        options = {"explode": attempt.explode, "fail_forward": attempt.fail_forward}
        if challenge.target is None:
            return woin.opposed_odds(dice, self._rival_dice(attempt), luck, **options)
        if challenge.kind == "attack":
            return woin.attack_odds(dice, challenge.target, luck)
        return woin.odds(dice, challenge.target, luck, **options)

    def chance(self, attempt: Attempt) -> Fraction:
        challenge = attempt.challenge
        if challenge.kind == "attack":
            return super().chance(attempt)
        if challenge.target is not None:
            return self.handful(attempt).at_least(challenge.target)
        theirs = spread(woin.handful(self._rival_dice(attempt)))
        return meets(self.handful(attempt), theirs)

    def _rival_dice(self, attempt: Attempt) -> int:
        return (attempt.challenge.rival or 0) + attempt.challenge.rival_adjustment

    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        if attempt.challenge.kind == "attack":
            return woin.ATTACK
        worst, *successes = woin.DEGREES
        within_reach = successes[: len(woin.thresholds(target))]
        return [woin.SETBACK if attempt.fail_forward else worst, *within_reach]

    def tier(self, outcome: str) -> int:
        return TIERS[outcome]

    def remark(self, attempt: Attempt) -> str:
        return (
            "no dice left in the pool" if attempt.size is not None and not _count(attempt) else ""
        )

    def luck(self, character: Character) -> int:
        return next(woin.score_dice(stat.value) for stat in character.stats if stat.name == "LUC")

    def picks(self, character: Character) -> list[Pick]:
        named = [
            Pick(
                f"#{index}", each.name or each.stat, _pool(character, each).dice, damage=each.damage
            )
            for index, each in enumerate(character.rolls)
        ]
        attributes = [
            Pick(stat.name, stat.name, _pool(character, NamedRoll("", stat.name)).dice)
            for stat in character.stats
            if stat.value
        ]
        return named + attributes

    def describe(self, character: Character, named: NamedRoll) -> str:
        pool = _pool(character, named)
        return f"{named.stat}, {plural(max(0, pool.dice), 'die', 'dice')}: {explain(pool)}"

    def charts(self) -> Sequence[Chart]:
        steps = ("below the target", "0", "1", "2", "3 or more")
        scores, grades = range(28), range(1, 41)
        return (
            Chart(
                "A check",
                "Throw a pool of d6s, add them, and meet or beat the target. Adjustments add or "
                "remove dice, never points. In an opposed check the target is the other side’s "
                "total.",
                ("Benchmark", "Target"),
                [(rung.name, str(rung.target)) for rung in self.ladder],
            ),
            Chart(
                "Degrees of success",
                "Count the benchmarks above the target that the total reaches. At a table that "
                f"fails forward, a failure is a {woin.SETBACK}: {woin.SETBACK_MEANING}.",
                ("Benchmarks", "Outcome", "Meaning"),
                [(step, *row) for step, row in zip(steps, woin.DEGREES.items(), strict=True)],
            ),
            Chart(
                "Pools",
                "Add the dice for attribute, skill and gear, and cut them to the cap. Then come "
                "situational dice, and last LUC dice, which explode on a 6 and are refilled once "
                "a day.",
                ("Score", "Dice"),
                _spans(scores, [woin.score_dice(score) for score in scores]),
            ),
            Chart(
                "Gear",
                "Gear never gives more dice than the skill does.",
                ("Quality", "Dice"),
                [(name, signed(value)) for value, name in woin.GEAR.items()],
            ),
            Chart(
                "The cap",
                "Below grade 3, anyone but a player character is capped at their grade.",
                ("Grade", "Most dice"),
                _spans(grades, [woin.dice_cap(grade) for grade in grades]),
            ),
            Chart(
                "Attacks",
                f"Meet the DEFENSE to hit. With {woin.CRITICAL_SIXES} or more sixes a hit is a "
                "Critical Hit, and a miss is a Hit. An attack never fails forward, and only its "
                "LUC dice explode.",
            ),
            Chart(
                "Our rulings",
                "A target between benchmarks counts the benchmarks above it, so 37 or more gives "
                "no Critical Success. A helper is one situational die. Improvised gear counts "
                "before the cap. A pool at zero or below rolls only its LUC dice. Every die’s "
                "first throw counts toward three sixes; explosions do not.",
            ),
        )
