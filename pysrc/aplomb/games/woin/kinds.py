"""The kinds of attempt in O.L.D./N.E.W."""

from collections.abc import Sequence
from dataclasses import replace

from aplomb.games.kind import Aim, Kind, Lasting, Sixes, Verdict
from aplomb.games.resist import Resist
from aplomb.model import Attempt, Roll
from aplomb.rules import Odds, woin

_TIERS = {
    **dict(zip(woin.DEGREES, (-2, 1, 2, 3, 4), strict=True)),
    **dict(zip(woin.ATTACK, (-2, 2, 4), strict=True)),
    woin.SETBACK: 0,
}


def pool_size(attempt: Attempt) -> int:
    """The dice that an attempt throws, LUC aside."""
    power = attempt.blow.power if attempt.blow else 0
    return max(0, (attempt.size or 0) + attempt.added - power)


class Check(Kind):
    key, name, target_name = "check", "Check", "Target"
    hint = "A pool of d6s against a benchmark."
    aim: Aim = "ladder"
    lasts: Lasting = "task"

    def judge(self, roll: Roll, total: int, target: int) -> Verdict:
        got = woin.grade(total, target, roll.attempt.fail_forward)
        reached = f"{got.benchmark} reached · " if got.benchmark else ""
        return Verdict(got.name, _TIERS[got.name], reached + got.meaning)

    def odds(self, attempt: Attempt, points: int) -> Odds:
        target = attempt.challenge.target
        odds = woin.opposed_odds if target is None else woin.odds
        return odds(
            pool_size(attempt),
            pool_size(attempt.theirs) if target is None else target,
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
    aim: Aim = "number"
    has_rival, unaimed = True, Resist.key
    lasts: Lasting = "contest"

    def settle(self, attempt: Attempt) -> Attempt:
        """A round of a contest is won or lost, so it never fails forward."""
        fail_forward = attempt.fail_forward and not attempt.challenge.needs
        return replace(super().settle(attempt), fail_forward=fail_forward)


def _sixes_possible(attempt: Attempt, total: int) -> Sequence[bool]:
    if attempt.size is None:
        return [False, True] if total >= 6 * woin.CRITICAL_SIXES else [False]
    few = woin.with_few_sixes(pool_size(attempt), attempt.luck, total)
    few -= woin.with_few_sixes(pool_size(attempt), attempt.luck, total + 1)
    many = woin.handful(pool_size(attempt), attempt.luck).exactly(total) - few
    return [False] * bool(few) + [True] * bool(many)


class Attack(Check):
    key, name, target_name = "attack", "Attack", "DEFENSE"
    hint = "Three sixes make it a step better."
    aim: Aim = "number"
    fights = True
    lasts: Lasting = None
    sixes = Sixes("Did three or more dice show a 6? Explosions do not count.", _sixes_possible)

    def settle(self, attempt: Attempt) -> Attempt:
        return replace(super().settle(attempt), explode=False, fail_forward=False)

    def judge(self, roll: Roll, total: int, target: int) -> Verdict:
        sixes = woin.count_sixes(roll.dice) + woin.CRITICAL_SIXES * roll.sixes
        got, without = woin.grade_attack(total, target, sixes), woin.grade_attack(total, target)
        step = "a critical" if without.success else "a miss into a hit"
        note = "" if got == without else f"three sixes make {step}"
        return Verdict(got.name, _TIERS[got.name], note)

    def odds(self, attempt: Attempt, points: int) -> Odds:
        return woin.attack_odds(pool_size(attempt), attempt.challenge.target or 0, attempt.luck)

    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        return woin.ATTACK

    def unjudged(self, roll: Roll, total: int) -> tuple[str, str]:
        headline, note = super().unjudged(roll, total)
        return headline, " · ".join(filter(None, (note, self.judge(roll, total, total).note)))
