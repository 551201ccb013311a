"""The kinds of attempt in Dungeons of Olde: how each is judged, and what its odds are."""

from collections.abc import Sequence
from fractions import Fraction

from aplomb.games.kind import AttemptKind, Ideas, Series, TargetType, Verdict
from aplomb.games.resist import Resist
from aplomb.model import Attempt, Roll, plural
from aplomb.model.immutable import replace
from aplomb.rules import Odds, olde

# How good each outcome is for the roller, by its name. Successes are above 0.
_TIERS = {
    band.name: tier
    for table in (olde.CHECK, olde.ATTACK)
    for band, tier in zip(table.bands, (-4, -3, -2, -1, 1, 2, 3, 4), strict=True)
}
_BANDS = {band.name: band for table in (olde.CHECK, olde.ATTACK) for band in table.bands}
# Suggestions for the GM, by the name of the outcome that calls for them.
_IDEAS = {
    band.name: Ideas(band.ideas, olde.IDEAS[band.ideas]) for band in olde.CHECK.bands if band.ideas
}


def _outcome_names(table: olde.Table) -> list[str]:
    return [band.name for band in table.bands]


def _check_odds(attempt: Attempt, points: int, *, exceptional: bool) -> Odds:
    """Give the odds against a fixed target, or else against the other side's dice.

    `points` is added to the dice. Without `exceptional`, the only outcomes are failure and success.
    """
    challenge = attempt.challenge
    stat = attempt.size or 0
    modifier = attempt.modifier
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
    """A roll against a challenge rating (CR). Its margin decides which outcome it has."""

    key = "check"
    name = "Check"
    target_name = "CR"
    hint = "Two stat dice against a challenge rating."
    target_type: TargetType = "ladder"
    series: Series = "task"

    def judge(self, roll: Roll, total: int, target: int) -> Verdict:
        outcome = olde.grade(total, target, exceptional=roll.attempt.exceptional)
        return Verdict(
            name=outcome.name,
            tier=_TIERS[outcome.name],
            note=" · ".join(filter(None, (plural(outcome.ranks, "rank"), outcome.brings))),
            points=outcome.character_points,
            ideas=_IDEAS.get(outcome.name),
        )

    def verdict_named(self, roll: Roll, outcome: str) -> Verdict:
        band = _BANDS[outcome]
        return Verdict(
            outcome, _TIERS[outcome], band.brings, band.character_points, _IDEAS.get(outcome)
        )

    def odds(self, attempt: Attempt, points: int) -> Odds:
        return _check_odds(attempt, points, exceptional=attempt.exceptional)

    def chance(self, attempt: Attempt, points: int) -> Fraction:
        # Every roll button asks this, and two outcomes are far quicker to count than eight.
        _, success = _check_odds(attempt, points, exceptional=False).values()
        return success

    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        return _outcome_names(olde.check_table(attempt.exceptional))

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
        """Let the table turn exceptional outcomes off, which no other kind allows."""
        return replace(super().restrict(attempt), exceptional=attempt.exceptional)


class Assist(Check):
    """A check against someone else's stat, whose result is a bonus or a penalty to their roll."""

    key = "assist"
    name = "Assist"
    target_name = "Their stat"
    hint = "Help someone who rolls on another phone."
    target_type: TargetType = "stat"
    series: Series = None

    def judge(self, roll: Roll, total: int, target: int) -> Verdict:
        verdict = super().judge(roll, total, target)
        return verdict._replace(help_bonus=olde.assist_bonus(total, target))

    def describe_ungraded(self, roll: Roll, total: int) -> tuple[str, str]:
        return self.name, ""

    def outcomes_to_tell(self, attempt: Attempt) -> Sequence[str]:
        return ()  # the stat that is helped is no secret


class Attack(Check):
    """A roll against the defender's total, whose outcomes are hits and misses."""

    key = "attack"
    name = "Attack"
    target_name = "Defense"
    total_name = "attack"
    hint = "Against the defender’s roll."
    target_type: TargetType = "number"
    has_rival = True
    is_for_fights = True
    series: Series = None

    def judge(self, roll: Roll, total: int, target: int) -> Verdict:
        outcome = olde.grade_attack(total, target)
        return Verdict(
            outcome.name, self.tier(outcome.name), outcome.brings, outcome.character_points
        )

    def odds(self, attempt: Attempt, points: int) -> Odds:
        defence = attempt.challenge.target
        if defence is not None:
            return olde.attack_odds(attempt.size or 0, defence, points, modifier=attempt.modifier)
        # An attack has the margins of an opposed check, under other names.
        shares = _check_odds(attempt, points, exceptional=True).values()
        return dict(zip(_outcome_names(olde.ATTACK), shares, strict=True))

    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        return _outcome_names(olde.ATTACK)


class Defend(Attack):
    """An attack as the defender sees it: they roll first, and enter the attacker's total after."""

    key = "defend"
    name = "Defend"
    target_name = "Their attack"
    total_name = "Defense"
    hint = "Roll first, then add the attacker’s total."
    target_type: TargetType = "none"
    has_rival = False
    answered_by = "attack"

    def judge(self, roll: Roll, total: int, target: int) -> Verdict:
        """Judge the attacker's roll. Its outcome keeps its name, but its tier is the defender's."""
        return self._as_defender(roll, super().judge(roll, total=target, target=total))

    def verdict_named(self, roll: Roll, outcome: str) -> Verdict:
        return self._as_defender(roll, super().verdict_named(roll, outcome))

    def _as_defender(self, roll: Roll, attack: Verdict) -> Verdict:
        tier = self.tier(attack.name)
        is_hit = f"{roll.character_name} is hit" if roll.character_name else "You are hit"
        note = " · ".join(filter(None, (f"their {attack.name}", attack.note)))
        return attack._replace(tier=tier, headline=is_hit if tier < 0 else "They miss", note=note)

    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        return super().outcomes(attempt, target)[::-1]

    def tier(self, outcome: str) -> int:
        return -super().tier(outcome)

    def describe_ungraded(self, roll: Roll, total: int) -> tuple[str, str]:
        _, note = super().describe_ungraded(roll, total)
        return "Defense", note


def chance_with_help(attempt: Attempt, points: int) -> Fraction | None:
    """Give the chance of success with one assistant who has the same stat and no adjustment.

    `points` is added to the roller's dice. Give None if the target or the stat is not known.
    """
    target = attempt.challenge.target
    stat = attempt.size
    if target is None or stat is None:
        return None
    shares = olde.assisted_odds(stat, target, [(stat, 0)], points, modifier=attempt.modifier)
    return sum((share for name, share in shares.items() if _TIERS[name] > 0), Fraction(0))
