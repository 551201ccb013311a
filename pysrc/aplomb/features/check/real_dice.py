"""Entering what real dice showed, or entering it again to put a card right."""

from dataclasses import replace

from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check.cards import run_fix, save_and_regrade
from aplomb.features.check.hooks import fight_hooks
from aplomb.features.check.planning import current_planner, find_choice, named_choices
from aplomb.features.check.rolling import finish_roll, new_roll, throw_their_dice
from aplomb.features.check.sheets import REAL_DICE_SHEET
from aplomb.features.check.state import DiceEntry, dice_entry
from aplomb.games import cards, real_dice
from aplomb.games.catalogue import GAMES, dice_notation, kind_of
from aplomb.games.mechanics import RollChoice
from aplomb.model.attempts import Attempt
from aplomb.model.rolls import Roll
from aplomb.model.words import number, signed
from aplomb.rules import AplombError, Die, limits


def attempt_being_entered(state: State) -> tuple[RollChoice | None, Attempt]:
    """Give the roll choice that the real dice were thrown for, if it is known, and the attempt."""
    entry = dice_entry(state)
    if entry.fixing:
        return None, entry.fixing.attempt
    choice = None
    if entry.choice is not None:
        choice = find_choice(state, entry.choice)
    elif state.table.fighting and (weapons := named_choices(state)):
        choice = weapons[0]
    return choice, current_planner(state).attempt(choice)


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
        by_faces=roll.entered_sum is None and roll.attempt.size is not None,
        includes_adjustment=roll.includes_adjustment,
        asked_for_defence=True,
    )
    return state.with_sheet(REAL_DICE_SHEET).with_sheet_input(entry)


def _save_reentered(state: State, roll: Roll) -> State:
    """Close the sheets, and save a roll whose real dice have been entered again."""
    fix = do(save_and_regrade, replace(roll, edited=True))
    return run_fix(replace(state, sheets=()), roll.id, fix)


def enter_defence(state: State, thrown: int | None) -> State:
    """Take what the defender's real dice came to; or with None, leave the phone to throw them."""
    entry = dice_entry(state)
    _, attempt = attempt_being_entered(state)
    their_dice = GAMES[attempt.challenge.game].dice_set(attempt.rival_attempt)
    if thrown is not None and not their_dice.exactly(limits.TOTAL.check(thrown)):
        raise AplombError(f"{dice_notation(their_dice)} cannot come to {number(thrown)}.")
    if entry.fixing:
        # A target that an earlier fix set would overrule these dice.
        attempt = replace(attempt, challenge=replace(attempt.challenge, target=None))
        roll = replace(entry.fixing, attempt=attempt, their_dice=(), their_entered_sum=thrown)
        if not roll.dice and roll.entered_sum is None:  # the attacker's dice are still to come
            return state.with_sheet_input(entry._replace(fixing=roll, asked_for_defence=True))
        return _save_reentered(state, roll)
    return state.with_sheet_input(entry._replace(their_entered_sum=thrown, asked_for_defence=True))


def enter_defence_again(state: State) -> State:
    """Go back to asking for the defender's real dice."""
    return state.with_sheet_input(dice_entry(state)._replace(asked_for_defence=False))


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
    roll = replace(
        entry.fixing or new_roll(state, attempt, choice, state.character),
        dice=dice,
        entered_sum=entered_sum,
        includes_adjustment=entry.includes_adjustment and entered_sum is not None,
        three_sixes=three_sixes,
        dropped=(),
    )
    if entry.fixing:
        return _save_reentered(state, roll)
    their_dice = throw_their_dice(state, attempt) if entry.their_entered_sum is None else ()
    roll = replace(
        roll, their_dice=their_dice, their_entered_sum=entry.their_entered_sum, entered=True
    )
    state = finish_roll(state, roll, choice)
    if cards.read(state.records.need(Roll, roll.id)).awaits_damage:
        return fight_hooks(state).ask_for_damage(state, roll)
    return state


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
