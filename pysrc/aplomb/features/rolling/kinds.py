"""What differs from one kind of roll to another. A feature adds a kind as a subclass."""

from aplomb.app import Place, State, time_after
from aplomb.games import calls
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import RollChoice
from aplomb.model import Attempt, Character, Roll, name_key
from aplomb.model.immutable import immutable
from aplomb.rules.dice import Throw
from aplomb.ui import Child, Element, SheetContent


@immutable()
class TargetQuestion:
    """Whom a roll is aimed at, where that must be asked each time that it is made."""

    title: str
    fields: Child
    is_answered: bool


class RollKind:
    """A plain check. Each method is a point at which another kind of roll may do more."""

    choice_noun = "roll"  # what one of its buttons is called, as in "Which roll"
    # Whether a button belongs to its character, so that a new owner must choose one of theirs.
    has_own_choices = False
    can_wait_for_target = False  # whether it may be rolled before its target is known

    def earliest_time(self, state: State, roller: list[Character]) -> int:
        """Give the earliest time that sorts after all that a new roll builds on."""
        return time_after(state, roller)

    def undo_names(self, roll: Roll) -> tuple[str, str]:
        """Give the short and the long name by which Undo takes a new roll back."""
        return "roll", f"roll {roll.number}"

    def ask_for_targets(self, state: State, attempt: Attempt) -> TargetQuestion | None:
        return None

    def follow_outcome(self, roll: Roll, throw: Throw, *, throw_all: bool = False) -> Roll:
        """Throw any further dice that a roll's outcome calls for, and that it does not have.

        After real dice, they may be left to be entered, unless `throw_all` is set.
        """
        return roll

    def draw_card(self, state: State, roll: Roll) -> Element | None:
        """Draw its card for the Roll tab, if that is not a check's."""
        return None

    # Calling out

    def with_their_total(self, state: State, roll: Roll) -> Roll:
        """Give a new roll the other side's total, if a player calls that out."""
        return roll

    def after_told(self, state: State, roll: Roll) -> State:
        """Ask for anything that the GM calls out together with a roll's outcome."""
        return state

    # Real dice

    def ask_first(self, state: State, attempt: Attempt) -> SheetContent | None:
        """Ask for anything that must be entered before the roller's own dice."""
        return None

    def reentry_buttons(self, attempt: Attempt) -> Child:
        """Draw the ways to enter those things again."""
        return None

    def after_real_dice(self, state: State, roll: Roll) -> State:
        """Ask for anything that must be entered after them."""
        return state

    # Fix

    def possible_choices(self, roll: Roll, character: Character) -> list[RollChoice]:
        """List a character's roll buttons that could have made a roll like this one."""
        game, called = GAMES[character.game], roll.attempt.challenge.called_roll
        offered = game.roll_choices(character)
        if name_key(called):
            offered.insert(0, calls.choice_for(game, character, calls.read_call(game, called)))
        checks: dict[str, RollChoice] = {}
        for choice in offered:
            for each in () if choice.kind else choice.attribute_choices or [choice]:
                checks.setdefault(each.name, each)
        return list(checks.values())

    def as_made_by(self, state: State, old: Roll, new: Roll, choice: RollChoice) -> Roll:
        """Finish `new`, which is `old` with another owner or another button."""
        return new

    def describe_choice(self, old: Roll, new: Roll, choice: RollChoice) -> tuple[str, str]:
        """Say what follows a button's dice in a list, and what else it would need thrown again."""
        return "", ""

    def target_buttons(self, state: State, roll: Roll, numbers: Child) -> Child:
        """Draw the ways to give a roll another target. `numbers` are those that give a number."""
        return numbers

    def with_given_target(self, roll: Roll, *, completes: bool) -> Roll:
        """Finish a roll that has been given a number to beat by hand."""
        return roll

    def after_given_target(self, state: State, old: Roll, target: int | None) -> State:
        """Say what else follows from that number."""
        return state


ROLL_KINDS: Place[[Attempt], RollKind | None] = Place()
_CHECK = RollKind()


def roll_kind(state: State, attempt: Attempt) -> RollKind:
    return ROLL_KINDS.first(state, attempt) or _CHECK
