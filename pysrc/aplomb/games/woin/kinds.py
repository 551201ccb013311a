"""The kinds of attempt in O.L.D./N.E.W.: how each is judged, and what its odds are."""

from collections.abc import Sequence
from fractions import Fraction

from aplomb.games.kind import AttemptKind, Series, SixesQuestion, TargetType, Verdict
from aplomb.games.resist import Resist
from aplomb.games.woin import resistances
from aplomb.model import Attempt, Roll
from aplomb.model.immutable import replace
from aplomb.rules import Odds, woin

# How good each outcome is for the roller, by its name. Successes are above 0.
_TIERS = {
    **dict(zip(woin.DEGREES, (-2, 1, 2, 3, 4), strict=True)),
    **dict(zip(woin.ATTACK, (-2, 2, 4), strict=True)),
    woin.SETBACK: 0,
}


def pool_size(attempt: Attempt) -> int:
    """Give how many dice an attempt throws, not counting LUC (luck) dice.

    Dice that an attack spends on power are thrown for damage instead.
    """
    power = attempt.attack.power if attempt.attack else 0
    return max(0, (attempt.size or 0) + attempt.added - power)


class Check(AttemptKind):
    """A roll against a target. Each named difficulty reached above it is a degree better."""

    key = "check"
    name = "Check"
    target_name = "Target"
    hint = "A pool of d6s against a benchmark."
    target_type: TargetType = "ladder"
    series: Series = "task"

    def judge(self, roll: Roll, total: int, target: int) -> Verdict:
        outcome = woin.grade(total, target, roll.attempt.fail_forward)
        reached = f"{outcome.benchmark} reached · " if outcome.benchmark else ""
        return Verdict(outcome.name, _TIERS[outcome.name], reached + outcome.meaning)

    def odds(self, attempt: Attempt, points: int) -> Odds:
        target = attempt.challenge.target
        find_odds = woin.opposed_odds if target is None else woin.odds
        against = pool_size(attempt.rival_attempt) if target is None else target
        return find_odds(
            pool_size(attempt),
            against,
            attempt.luck,
            explode=attempt.explode,
            fail_forward=attempt.fail_forward,
        )

    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        failure, *successes = woin.DEGREES
        within_reach = successes[: len(woin.thresholds(target))]
        return [woin.SETBACK if attempt.fail_forward else failure, *within_reach]

    def tier(self, outcome: str) -> int:
        return _TIERS[outcome]


class Opposed(Check):
    """A check whose target is the total that the other side rolled first."""

    key = "opposed"
    name = "Opposed"
    target_name = "Their total"
    hint = "The target rolls first. The instigator wins a tie."
    target_type: TargetType = "number"
    has_rival = True
    kind_without_target = Resist.key
    series: Series = "contest"

    def restrict(self, attempt: Attempt) -> Attempt:
        """Turn failing forward off in a contest, where a round is simply won or lost."""
        fail_forward = attempt.fail_forward and not attempt.challenge.needs
        return replace(super().restrict(attempt), fail_forward=fail_forward)


def _possible_sixes_answers(attempt: Attempt, total: int) -> Sequence[bool]:
    """List the answers to "Did three dice show a 6?" that real dice with this total allow."""
    if attempt.size is None:
        return [False, True] if total >= 6 * woin.CRITICAL_SIXES else [False]
    pool = pool_size(attempt)
    # The chance of exactly this total is that of at least it, less that of at least one more.
    chance_of_no = woin.chance_with_few_sixes(pool, attempt.luck, total)
    chance_of_no -= woin.chance_with_few_sixes(pool, attempt.luck, total + 1)
    chance_of_yes = woin.dice_set(pool, attempt.luck).exactly(total) - chance_of_no
    answers = []
    if chance_of_no:
        answers.append(False)
    if chance_of_yes:
        answers.append(True)
    return answers


def _has_three_sixes(roll: Roll) -> bool:
    # Real dice that were entered as a total have no faces to count.
    return roll.real.three_sixes or woin.count_sixes(roll.dice) >= woin.CRITICAL_SIXES


def _can_be_critical(attempt: Attempt) -> bool:
    return attempt.attack is None or resistances.protection_against(attempt.attack).can_be_critical


class Attack(Check):
    """A roll against a DEFENSE. Three sixes turn a miss into a hit, and a hit into a critical."""

    key = "attack"
    name = "Attack"
    target_name = "DEFENSE"
    total_name = "attack"
    hint = "Three sixes make it a step better."
    target_type: TargetType = "number"
    is_for_fights = True
    series: Series = None
    sixes_question = SixesQuestion(
        "Did three or more dice show a 6? Explosions do not count.",
        _possible_sixes_answers,
        _has_three_sixes,
    )

    def restrict(self, attempt: Attempt) -> Attempt:
        return replace(super().restrict(attempt), explode=False, fail_forward=False)

    def describe_prospect(self, attempt: Attempt) -> str:
        attack = attempt.attack
        if not (attack and attack.defender.id):
            return ""
        return attack.traits.area or ("immune" if attack.defender.is_immune else "")

    def judge(self, roll: Roll, total: int, target: int) -> Verdict:
        sixes = woin.CRITICAL_SIXES if _has_three_sixes(roll) else 0
        outcome = woin.grade_attack(total, target, sixes)
        without_sixes = woin.grade_attack(total, target)
        note = ""
        if outcome != without_sixes:
            change = "a critical" if without_sixes.success else "a miss into a hit"
            note = f"three sixes make {change}"
        _, hit, critical = woin.ATTACK
        if outcome.name == critical and not _can_be_critical(roll.attempt):
            return Verdict(hit, _TIERS[hit], "immune, so three sixes make no critical")
        return Verdict(outcome.name, _TIERS[outcome.name], note)

    def odds(self, attempt: Attempt, points: int) -> Odds:
        odds = woin.attack_odds(pool_size(attempt), attempt.challenge.target or 0, attempt.luck)
        if _can_be_critical(attempt):
            return odds
        miss, hit, critical = woin.ATTACK
        return {miss: odds[miss], hit: 1 - odds[miss], critical: Fraction(0)}

    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        return woin.ATTACK
