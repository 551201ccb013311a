"""Entering what real dice showed, or entering it again to put a card right."""

from aplomb.app import State, do
from aplomb.features.rolling.cards import run_fix, save_and_regrade
from aplomb.features.rolling.choices import called_choice, find_choice, named_choices
from aplomb.features.rolling.kinds import roll_kind
from aplomb.features.rolling.making import finish_roll, new_roll, throw_their_dice
from aplomb.features.rolling.planning import ROLLING_TAB, current_plan
from aplomb.features.rolling.sheets import REAL_DICE_SHEET
from aplomb.features.rolling.state import ANY_ROLL, DiceEntry, dice_entry
from aplomb.games import real_dice
from aplomb.games.catalogue import GAMES, dice_notation, kind_of
from aplomb.games.mechanics import RollChoice
from aplomb.model import Attempt, RealDice, Roll, number, signed
from aplomb.model.immutable import replace
from aplomb.rules import AplombError, Die, limits


def attempt_being_entered(state: State) -> tuple[RollChoice | None, Attempt]:
    """Give the roll choice that the real dice were thrown for, if it is known, and the attempt."""
    entry = dice_entry(state)
    if entry.fixing:
        return None, entry.fixing.attempt
    if entry.choice is None:  # they start on the called roll, or on another tab's first
        named = named_choices(state) if ROLLING_TAB.first(state) else [called_choice(state)]
        choice = next((each for each in named if each and not each.attribute_choices), None)
    else:
        choice = None if entry.choice == ANY_ROLL else find_choice(state, entry.choice)
    return choice, current_plan(state).attempt(choice)


def set_entry(state: State, entry: DiceEntry) -> State:
    """Change how the dice are being entered, or what for. Anything entered so far is cleared."""
    state = state.with_sheet_input(entry._replace(faces=(), total=None))
    choice, attempt = attempt_being_entered(state)
    if choice:
        state.game.dice_set(attempt)  # refuses a pool that is too large
    return state


def enter_again(state: State, roll: Roll) -> State:
    """Ask for a roll's real dice again. `roll` may have changes that wait for those dice."""
    entry = DiceEntry(
        fixing=roll,
        by_faces=roll.real.total is None and roll.attempt.size is not None,
        includes_adjustment=roll.real.includes_adjustment,
        asked_for_theirs=True,
    )
    return state.with_sheet(REAL_DICE_SHEET).with_sheet_input(entry)


def save_reentered(state: State, roll: Roll) -> State:
    """Close the sheets, and save a roll whose real dice have been entered again."""
    fix = do(save_and_regrade, replace(roll, edited=True))
    return run_fix(replace(state, sheets=()), roll.id, fix)


def _finish_entry(
    state: State,
    *,
    dice: tuple[Die, ...] = (),
    entered_sum: int | None = None,
    three_sixes: bool = False,
) -> State:
    """Make or fix the roll, from either each of its `dice` or only their sum."""
    entry = dice_entry(state)
    choice, attempt = attempt_being_entered(state)
    state = state.with_sheet_input(DiceEntry())
    theirs = entry.fixing.real if entry.fixing else entry
    real = RealDice(
        entered=True,
        total=entered_sum,
        their_total=theirs.their_total,
        includes_adjustment=entry.includes_adjustment and entered_sum is not None,
        three_sixes=three_sixes,
        called=bool(entry.fixing and entry.fixing.real.called),
        their_called=theirs.their_called,
    )
    if entry.fixing:
        return save_reentered(state, replace(entry.fixing, dice=dice, dropped=(), real=real))
    their_dice = throw_their_dice(state, attempt) if real.their_total is None else ()
    roll = new_roll(state, attempt, choice, state.character)
    roll = replace(roll, dice=dice, their_dice=their_dice, real=real)
    return roll_kind(state, attempt).after_real_dice(finish_roll(state, roll, choice), roll)


def enter_total(state: State, total: int) -> State:
    """Take the total of real dice, and refuse one that they cannot show.

    If the outcome depends on whether there were three sixes, and the total leaves that open, the
    roll waits for the answer.
    """
    entry = dice_entry(state)
    _, attempt = attempt_being_entered(state)
    game = GAMES[attempt.challenge.game]
    included = game.total(attempt) if entry.includes_adjustment else 0
    dice_sum = limits.TOTAL.check(total) - included
    are_dice_known = attempt.size is not None
    if dice_sum < 0 or (are_dice_known and not game.dice_set(attempt).exactly(dice_sum)):
        dice = dice_notation(game.dice_set(attempt)) if are_dice_known else "Dice"
        working = f", which is {number(total)} without the {signed(included)}" if included else ""
        raise AplombError(f"{dice} cannot come to {number(dice_sum)}{working}.")
    question = kind_of(attempt.challenge).sixes_question
    answers = question.answers(attempt, dice_sum) if question else [False]
    if len(answers) > 1:
        return state.with_sheet_input(entry._replace(total=dice_sum))
    return _finish_entry(state, entered_sum=dice_sum, three_sixes=answers[0])


def enter_sixes(state: State, sixes: bool) -> State:
    """Take the answer to whether the dice showed three sixes, and finish the roll."""
    return _finish_entry(state, entered_sum=dice_entry(state).total or 0, three_sixes=sixes)


def enter_face(state: State, face: int) -> State:
    """Take the face of one real die, and finish the roll if it needs no more."""
    entry = dice_entry(state)
    faces = (*entry.faces, face)
    _, attempt = attempt_being_entered(state)
    dice = real_dice.replay_attempt(attempt, faces)
    if isinstance(dice, real_dice.NextDie):
        return state.with_sheet_input(entry._replace(faces=faces))
    return _finish_entry(state, dice=dice)


def take_back_face(state: State) -> State:
    """Forget the last face that was entered."""
    entry = dice_entry(state)
    return state.with_sheet_input(entry._replace(faces=entry.faces[:-1]))
