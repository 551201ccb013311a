"""What both games make of rolling first in an opposed attempt."""

from collections.abc import Sequence

from aplomb.games.kind import AttemptKind, Series, TargetType, Verdict
from aplomb.model.attempts import Attempt
from aplomb.model.rolls import Roll
from aplomb.rules import AplombError
from aplomb.rules.odds import Odds

_RESISTED, _OVERCOME = "You resist", "They succeed"


class Resist(AttemptKind):
    """The target of an opposed attempt. The instigator wins a tie, and alone earns anything."""

    key, name, target_name = "resist", "Resist", "Their total"
    hint = "Roll first, then add the instigator’s total."
    target_type: TargetType = "none"
    series: Series = "contest"

    def __init__(self, instigator: AttemptKind) -> None:
        self.instigator, self.answered_by = instigator, instigator.key

    def restrict(self, attempt: Attempt) -> Attempt:
        return self.instigator.restrict(attempt)

    def judge(self, roll: Roll, total: int, target: int) -> Verdict:
        theirs = self.instigator.judge(roll, total=target, target=total)
        # Failing forward gets the instigator through a single attempt, but wins no contest's round.
        is_contest = bool(roll.attempt.challenge.needs)
        name = _RESISTED if theirs.tier < 0 or (is_contest and total > target) else _OVERCOME
        return Verdict(
            name,
            self.tier(name),
            "a tie is theirs" if total == target else f"their {theirs.name}",
            headline=name,
        )

    def odds(self, attempt: Attempt, points: int) -> Odds:
        raise AplombError("There are no odds until the other side has rolled.")

    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        return _OVERCOME, _RESISTED

    def tier(self, outcome: str) -> int:
        return 1 if outcome == _RESISTED else -1
