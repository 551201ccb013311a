"""What +1 means in a game: a point on the total, or a die in the pool."""

from aplomb.model import Attempt, NamedAdjustment, signed, signed_dice


class PointAdjustments:
    """Adjustments that are added to the total, and the words that the screen uses for them."""

    one = "a point"
    many = "points"
    suffix = ""  # it follows "+1"
    button = "Adjust"  # the label of the button that opens the sheet of adjustments
    title = "Adjustment"  # the heading of the control on that sheet
    detail = "added to the total"  # the small print under that heading
    fix_hint = "The same dice are graded again."  # what Fix says of changing the adjustment
    real_dice_hint = (
        "Tap the total. Pick a stat to see which dice to throw."  # the hint for real dice
    )

    def describe(self, amount: int) -> str:
        """Write an adjustment with its sign, and with its unit if it is not in points."""
        return signed(amount)

    def addends(self, attempt: Attempt) -> tuple[NamedAdjustment, ...]:
        """List what is added to the dice. The card and the odds both come from this."""
        return attempt.adjustments

    def remark(self, attempt: Attempt) -> str:
        """Describe, for a card's note, the adjustments that `addends` leaves out."""
        return ""


class DiceAdjustments(PointAdjustments):
    """Adjustments that change how many dice are thrown, and add nothing to the total."""

    one = "a die"
    many = "dice"
    suffix = " die"
    button = "Adjust dice"
    title = "Situational dice"
    detail = "added after the cap"
    fix_hint = "−1 drops the last die. +1 brings it back, or throws one more."
    real_dice_hint = "Tap the total."

    def describe(self, amount: int) -> str:
        return signed_dice(amount)

    def addends(self, attempt: Attempt) -> tuple[NamedAdjustment, ...]:
        return ()

    def remark(self, attempt: Attempt) -> str:
        names = ", ".join(part.name.lower() for part in attempt.parts)
        if names:
            return f"{signed_dice(attempt.added)} ({names})"
        return signed_dice(attempt.added) if attempt.added else ""
