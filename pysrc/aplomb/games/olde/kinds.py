"""The kinds of attempt in Dungeons of Olde."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from aplomb.games.kind import AttemptKind, Ideas, Series, TargetType, Verdict
from aplomb.games.resist import Resist
from aplomb.model.attempts import Attempt
from aplomb.model.rolls import Roll
from aplomb.model.words import plural
from aplomb.rules import Odds, olde

_TIERS = {
    band.name: tier
    for table in (olde.CHECK, olde.ATTACK)
    for band, tier in zip(table.bands, (-4, -3, -2, -1, 1, 2, 3, 4), strict=True)
}
_IDEAS = {
    band.name: Ideas(band.ideas, olde.IDEAS[band.ideas]) for band in olde.CHECK.bands if band.ideas
}


def _names(table: olde.Table) -> list[str]:
    return [band.name for band in table.bands]


def _odds(attempt: Attempt, points: int, exceptional: bool) -> Odds:
    challenge, stat, modifier = attempt.challenge, attempt.size or 0, attempt.modifier
    if challenge.target is not None:
        return olde.odds(stat, challenge.target, points, modifier=modifier, exceptional=exceptional)
    return olde.opposed_odds(
        stat,
        challenge.rival or 0,
        points,
        modifier=modifier,
        their_adjustment=challenge.rival_adjustment,
        exceptional=exceptional,
    )


class Check(AttemptKind):
    key, name, target_name = "check", "Check", "CR"
    hint = "Two stat dice against a challenge rating."
    target_type: TargetType = "ladder"
    series: Series = "task"

    def judge(self, roll: Roll, total: int, target: int) -> Verdict:
        got = olde.grade(total, target, exceptional=roll.attempt.exceptional)
        note = " · ".join(filter(None, (plural(got.ranks, "rank"), got.brings)))
        return Verdict(got.name, _TIERS[got.name], note, got.character_points, _IDEAS.get(got.name))

    def odds(self, attempt: Attempt, points: int) -> Odds:
        return _odds(attempt, points, attempt.exceptional)

    def chance(self, attempt: Attempt, points: int) -> Fraction:
        """A screen of buttons asks this, and two outcomes are far quicker to count than eight."""
        _, success = _odds(attempt, points, exceptional=False).values()
        return success

    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        return _names(olde.check_table(attempt.exceptional))

    def tier(self, outcome: str) -> int:
        return _TIERS[outcome]


class Opposed(Check):
    key, name, target_name = "opposed", "Opposed", "Their total"
    hint = "The target rolls first. The instigator wins a tie."
    target_type: TargetType = "number"
    has_rival, kind_without_target = True, Resist.key
    series: Series = "contest"

    def restrict(self, attempt: Attempt) -> Attempt:
        return replace(super().restrict(attempt), exceptional=attempt.exceptional)


class Assist(Check):
    key, name, target_name = "assist", "Assist", "Their stat"
    hint = "Help someone who rolls on another phone."
    target_type: TargetType = "stat"
    series: Series = None

    def judge(self, roll: Roll, total: int, target: int) -> Verdict:
        return (
            super().judge(roll, total, target)._replace(help_bonus=olde.assist_bonus(total, target))
        )

    def describe_ungraded(self, roll: Roll, total: int) -> tuple[str, str]:
        return self.name, ""


class Attack(Check):
    key, name, target_name = "attack", "Attack", "Defense"
    hint = "Against the defender’s roll."
    target_type: TargetType = "number"
    has_rival = is_for_fights = True
    series: Series = None

    def judge(self, roll: Roll, total: int, target: int) -> Verdict:
        got = olde.grade_attack(total, target)
        return Verdict(got.name, self.tier(got.name), got.brings, got.character_points)

    def odds(self, attempt: Attempt, points: int) -> Odds:
        stat, defense = attempt.size or 0, attempt.challenge.target
        if defense is not None:
            return olde.attack_odds(stat, defense, points, modifier=attempt.modifier)
        shares = _odds(attempt, points, exceptional=True).values()
        return dict(zip(_names(olde.ATTACK), shares, strict=True))

    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        return _names(olde.ATTACK)


class Defend(Attack):
    """An attack from the other side: the target is the attacker's total, and comes afterwards."""

    key, name, target_name = "defend", "Defend", "Their attack"
    hint = "Roll first, then add the attacker’s total."
    target_type: TargetType = "none"
    has_rival, answered_by = False, "attack"

    def judge(self, roll: Roll, total: int, target: int) -> Verdict:
        theirs = super().judge(roll, total=target, target=total)
        note = " · ".join(filter(None, (f"their {theirs.name}", theirs.note)))
        return theirs._replace(
            headline="You are hit" if theirs.tier < 0 else "They miss", note=note
        )

    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        return super().outcomes(attempt, target)[::-1]

    def tier(self, outcome: str) -> int:
        return -super().tier(outcome)

    def describe_ungraded(self, roll: Roll, total: int) -> tuple[str, str]:
        return "Defense", super().describe_ungraded(roll, total)[1]


def chance_with_help(attempt: Attempt, points: int) -> Fraction | None:
    target, stat = attempt.challenge.target, attempt.size
    if target is None or stat is None:
        return None
    shares = olde.assisted_odds(stat, target, [(stat, 0)], points, modifier=attempt.modifier)
    return sum((share for name, share in shares.items() if _TIERS[name] > 0), Fraction(0))
