"""The kind of attempt for the side that rolls first in an opposed attempt, in both games."""

from collections.abc import Sequence

from aplomb.games.kind import AttemptKind, Series, TargetType, Verdict
from aplomb.model import Attempt, Roll
from aplomb.rules import AplombError
from aplomb.rules.odds import Odds

_RESISTED = "You resist"
_OVERCOME = "They succeed"


class Resist(AttemptKind):
    """The roll of someone who resists an opposed attempt.

    The other side is the instigator, who rolls second, wins a tie, and alone can earn anything.
    """

    key = "resist"
    name = "Resist"
    hint = "Roll first, then add the instigator’s total."
    target_type: TargetType = "none"
    target_name = "Their total"
    series: Series = "contest"

    def __init__(self, instigator: AttemptKind) -> None:
        self.instigator = instigator  # the kind that the other side rolls
        self.answered_by = instigator.key

    def restrict(self, attempt: Attempt) -> Attempt:
        return self.instigator.restrict(attempt)

    def judge(self, roll: Roll, total: int, target: int) -> Verdict:
        """Grade the instigator's total, which is `target` here, and tell it from our side."""
        theirs = self.instigator.judge(roll, total=target, target=total)
        # Failing forward gets the instigator through a single attempt, but wins no contest's round.
        is_contest = bool(roll.attempt.challenge.needs)
        name = _RESISTED if theirs.tier < 0 or (is_contest and total > target) else _OVERCOME
        note = "a tie is theirs" if total == target else f"their {theirs.name}"
        if name == _OVERCOME and total > target:
            return Verdict(name, 0, note, headline="They fail forward")
        headline = f"{roll.character_name} resists" if roll.foe and name == _RESISTED else name
        return Verdict(name, self.tier(name), note, headline=headline)

    def odds(self, attempt: Attempt, points: int) -> Odds:
        raise AplombError("There are no odds until the other side has rolled.")

    def outcomes(self, attempt: Attempt, target: int) -> Sequence[str]:
        return _OVERCOME, _RESISTED

    def outcomes_to_tell(self, attempt: Attempt) -> Sequence[str]:
        return ()  # the other side calls out its total

    def tier(self, outcome: str) -> int:
        return 1 if outcome == _RESISTED else -1
