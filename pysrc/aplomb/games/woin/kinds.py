"""The kinds of attempt in O.L.D./N.E.W."""

from collections.abc import Sequence
from dataclasses import replace

from aplomb.games.kind import AttemptKind, Series, SixesQuestion, TargetType, Verdict
from aplomb.games.resist import Resist
from aplomb.model.attempts import Attempt
from aplomb.model.rolls import Roll
from aplomb.rules import Odds, woin

_TIERS = {
    **dict(zip(woin.DEGREES, (-2, 1, 2, 3, 4), strict=True)),
    **dict(zip(woin.ATTACK, (-2, 2, 4), strict=True)),
    woin.SETBACK: 0,
}


def pool_size(attempt: Attempt) -> int:
    """The dice that an attempt throws, LUC aside."""
    power = attempt.attack.power if attempt.attack else 0
    return max(0, (attempt.size or 0) + attempt.added - power)


class Check(AttemptKind):
    key, name, target_name = "check", "Check", "Target"
    hint = "A pool of d6s against a benchmark."
    target_type: TargetType = "ladder"
    series: Series = "task"

    def judge(self, roll: Roll, total: int, target: int) -> Verdict:
        got = woin.grade(total, target, roll.attempt.fail_forward)
        reached = f"{got.benchmark} reached · " if got.benchmark else ""
        return Verdict(got.name, _TIERS[got.name], reached + got.meaning)

    def odds(self, attempt: Attempt, points: int) -> Odds:
        target = attempt.challenge.target
        odds = woin.opposed_odds if target is None else woin.odds
        return odds(
            pool_size(attempt),
            pool_size(attempt.rival_attempt) if target is None else target,
            attempt.luck,
            explode=attempt.explode,
            fail_forward=attempt.fail_forward,
        )

    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        worst, *successes = woin.DEGREES
        within_reach = successes[: len(woin.thresholds(target))]
        return [woin.SETBACK if attempt.fail_forward else worst, *within_reach]

    def tier(self, outcome: str) -> int:
        return _TIERS[outcome]


class Opposed(Check):
    key, name, target_name = "opposed", "Opposed", "Their total"
    hint = "The target rolls first. The instigator wins a tie."
    target_type: TargetType = "number"
    has_rival, kind_without_target = True, Resist.key
    series: Series = "contest"

    def restrict(self, attempt: Attempt) -> Attempt:
        """A round of a contest is won or lost, so it never fails forward."""
        fail_forward = attempt.fail_forward and not attempt.challenge.needs
        return replace(super().restrict(attempt), fail_forward=fail_forward)


def _sixes_possible(attempt: Attempt, total: int) -> Sequence[bool]:
    if attempt.size is None:
        return [False, True] if total >= 6 * woin.CRITICAL_SIXES else [False]
    few = woin.chance_with_few_sixes(pool_size(attempt), attempt.luck, total)
    few -= woin.chance_with_few_sixes(pool_size(attempt), attempt.luck, total + 1)
    many = woin.dice_set(pool_size(attempt), attempt.luck).exactly(total) - few
    return [False] * bool(few) + [True] * bool(many)


class Attack(Check):
    key, name, target_name = "attack", "Attack", "DEFENSE"
    hint = "Three sixes make it a step better."
    target_type: TargetType = "number"
    is_for_fights = True
    series: Series = None
    sixes_question = SixesQuestion(
        "Did three or more dice show a 6? Explosions do not count.", _sixes_possible
    )

    def restrict(self, attempt: Attempt) -> Attempt:
        return replace(super().restrict(attempt), explode=False, fail_forward=False)

    def judge(self, roll: Roll, total: int, target: int) -> Verdict:
        sixes = woin.count_sixes(roll.dice) + woin.CRITICAL_SIXES * roll.three_sixes
        got, without = woin.grade_attack(total, target, sixes), woin.grade_attack(total, target)
        step = "a critical" if without.success else "a miss into a hit"
        note = "" if got == without else f"three sixes make {step}"
        return Verdict(got.name, _TIERS[got.name], note)

    def odds(self, attempt: Attempt, points: int) -> Odds:
        return woin.attack_odds(pool_size(attempt), attempt.challenge.target or 0, attempt.luck)

    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        return woin.ATTACK

    def describe_ungraded(self, roll: Roll, total: int) -> tuple[str, str]:
        headline, note = super().describe_ungraded(roll, total)
        return headline, " · ".join(filter(None, (note, self.judge(roll, total, total).note)))
