"""What the Roll tab keeps: the setup of the next roll, the card on show, and real dice so far."""

from typing import NamedTuple

from aplomb.app import State, table_part_changer
from aplomb.model import ASSISTANT, CheckState, PendingSetup, Roll, SecrecyState, Setup, ShownRolls

with_check = table_part_changer("check", CheckState)
with_secrecy = table_part_changer("secrecy", SecrecyState)


# Stands for a roll button, when real dice are graded by their total alone.
ANY_ROLL = ""


class DiceEntry(NamedTuple):
    """Real dice, part way through being entered."""

    by_faces: bool = False  # whether each face is entered, and not only the total
    choice: int | str | None = None  # the roll button's `ref`, or `ANY_ROLL`; None if not chosen
    includes_adjustment: bool = False  # whether the total will have the adjustment in it already
    faces: tuple[int, ...] = ()
    total: int | None = None  # it waits here for the answer about sixes
    fixing: Roll | None = None  # the roll whose dice are being entered again, as it will be
    asked_for_theirs: bool = False  # whether the other side's dice have been asked for
    their_total: int | None = None  # these two are as in `RealDice`
    their_called: bool = False


class ChosenRoll(NamedTuple):
    """The roll button whose odds the player has asked to see, if any."""

    ref: int | str | None = None
    is_for_check: bool = False  # whether they have turned from the Fight tab's roll to the check


def dice_entry(state: State) -> DiceEntry:
    return state.sheet_input(DiceEntry)


def setup_of(state: State, character_id: str) -> Setup:
    """Give what is set up for one character's next roll. An empty id means no character."""
    for pending in state.table.check.setups:
        if pending.character == character_id and pending.game == state.game.key:
            return pending.setup
    return Setup()


def setup_owner(state: State) -> str:
    """Give whose setup the next roll uses. An assistant never shares the one that they help."""
    return state.roller_id or (ASSISTANT if state.table.helping else "")


def current_setup(state: State) -> Setup:
    return setup_of(state, setup_owner(state))


def with_setup(state: State, setup: Setup, character_id: str) -> State:
    """Replace what is set up for one character's next roll. An empty setup is not kept."""
    if setup == setup_of(state, character_id):
        return state
    game = state.game.key
    setups = [
        pending
        for pending in state.table.check.setups
        if (pending.character, pending.game) != (character_id, game)
    ]
    if setup != Setup():
        setups.append(PendingSetup(game, setup, character_id))
    return with_check(state, setups=tuple(setups))


def shown_card(state: State) -> ShownRolls:
    """Give the Roll tab's latest card that still has a roll."""
    for shown in reversed(state.table.check.shown):
        if any(state.records.get(Roll, roll_id) for roll_id in shown.rolls):
            return shown
    return ShownRolls((), challenge_number=-1)


def rolls_on_card(state: State) -> list[Roll]:
    """List the rolls on the Roll tab's latest card: one, or a party's, or none."""
    rolls = (state.records.get(Roll, roll_id) for roll_id in shown_card(state).rolls)
    return [roll for roll in rolls if roll]


def card_is_current(state: State) -> bool:
    """Say whether the card on show was rolled for the challenge that is on the table."""
    return shown_card(state).challenge_number == state.table.challenge_number
