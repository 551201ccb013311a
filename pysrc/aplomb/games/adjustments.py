"""What +1 means in a game: a point on the total, or a die in the pool."""

from aplomb.model.attempts import Attempt, NamedAdjustment
from aplomb.model.words import signed_dice


class PointAdjustments:
    """Adjustments are added to the total."""

    one, many, suffix = "a point", "points", ""
    button, title, detail = "Adjust", "Adjustment", "added to the total"
    fixing = "The same dice are graded again."
    entering = "Tap the total. Pick a stat to see which dice to throw."

    def addends(self, attempt: Attempt) -> tuple[NamedAdjustment, ...]:
        """What is added to the dice, item by item. The card and the odds both come from this."""
        return attempt.adjustments

    def remark(self, attempt: Attempt) -> str:
        """The adjustments that `addends` does not show."""
        return ""


class DiceAdjustments(PointAdjustments):
    """Adjustments change how many dice are thrown, and add nothing."""

    one, many, suffix = "a die", "dice", " die"
    button, title, detail = "Adjust dice", "Situational dice", "added after the cap"
    fixing = "−1 drops the last die. +1 brings it back, or throws one more."
    entering = "Tap the total."

    def addends(self, attempt: Attempt) -> tuple[NamedAdjustment, ...]:
        return ()

    def remark(self, attempt: Attempt) -> str:
        names = ", ".join(part.name.lower() for part in attempt.parts)
        return (
            f"{signed_dice(attempt.added)}{names and f' ({names})'}"
            if attempt.added or names
            else ""
        )
