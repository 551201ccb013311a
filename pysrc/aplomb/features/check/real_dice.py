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
    entry = dice_entry(state)
    if entry.fixing:
        return None, entry.fixing.attempt
    choice = None if entry.choice is None else find_choice(state, entry.choice)
    if choice is None and state.table.fighting and (armed := named_choices(state)):
        choice = armed[0]
    return choice, current_planner(state).attempt(choice)


def enter_defence(state: State, thrown: int | None) -> State:
    """What the defender's own dice came to; or None, to throw them here."""
    attempt = attempt_being_entered(state)[1]
    theirs = GAMES[attempt.challenge.game].dice_set(attempt.rival_attempt)
    if thrown is not None and not theirs.exactly(limits.TOTAL.check(thrown)):
        raise AplombError(f"{dice_notation(theirs)} cannot come to {number(thrown)}.")
    if roll := dice_entry(state).fixing:
        attempt = replace(attempt, challenge=replace(attempt.challenge, target=None))
        roll = replace(roll, attempt=attempt, their_dice=(), their_entered_sum=thrown, edited=True)
        return run_fix(replace(state, sheets=()), roll.id, do(save_and_regrade, roll))
    return state.with_sheet_input(
        dice_entry(state)._replace(their_sum=thrown, asked_for_defence=True)
    )


def enter_defence_again(state: State) -> State:
    return state.with_sheet_input(dice_entry(state)._replace(asked_for_defence=False))


def enter_again(state: State, roll: Roll) -> State:
    """Ask for a roll's real dice again. `roll` may have changes that wait for those dice."""
    by_faces = roll.entered_sum is None and roll.attempt.size is not None
    entry = DiceEntry(
        fixing=roll,
        by_faces=by_faces,
        includes_adjustment=roll.includes_adjustment,
        asked_for_defence=True,
    )
    return state.with_sheet(REAL_DICE_SHEET).with_sheet_input(entry)


def _finish_entry(
    state: State, dice: tuple[Die, ...] = (), given: int | None = None, sixes: bool = False
) -> State:
    (choice, attempt), entry = attempt_being_entered(state), dice_entry(state)
    included = entry.includes_adjustment and given is not None
    state = state.with_sheet_input(DiceEntry())
    if entry.fixing:
        roll = replace(
            entry.fixing,
            dice=dice,
            entered_sum=given,
            three_sixes=sixes,
            includes_adjustment=included,
        )
        roll = replace(roll, dropped=(), edited=True)
        return run_fix(replace(state, sheets=()), roll.id, do(save_and_regrade, roll))
    roll = replace(
        new_roll(state, attempt, choice, state.character),
        dice=dice,
        entered_sum=given,
        includes_adjustment=included,
        three_sixes=sixes,
        their_dice=throw_their_dice(state, attempt) if entry.their_sum is None else (),
        their_entered_sum=entry.their_sum,
        entered=True,
    )
    state = finish_roll(state, roll, choice)
    waits = cards.read(state.records.need(Roll, roll.id)).awaits_damage
    return fight_hooks(state).ask_for_damage(state, roll) if waits else state


def set_entry(state: State, entry: DiceEntry) -> State:
    state = state.with_sheet_input(entry._replace(faces=(), total=None))
    choice, attempt = attempt_being_entered(state)
    if choice:
        state.game.dice_set(attempt)  # refuses a pool that is too large
    return state


def enter_total(state: State, total: int) -> State:
    _, attempt = attempt_being_entered(state)
    game, known = GAMES[attempt.challenge.game], attempt.size is not None
    included = game.total(attempt) if dice_entry(state).includes_adjustment else 0
    given = limits.TOTAL.check(total) - included
    if given < 0 or (known and not game.dice_set(attempt).exactly(given)):
        dice = dice_notation(game.dice_set(attempt)) if known else "Dice"
        less = f", which is {number(total)} without the {signed(included)}" if included else ""
        raise AplombError(f"{dice} cannot come to {number(given)}{less}.")
    sixes = kind_of(attempt.challenge).sixes_question
    answers = sixes.answers(attempt, given) if sixes else [False]
    return (
        state.with_sheet_input(dice_entry(state)._replace(total=given))
        if answers[1:]
        else _finish_entry(state, (), given, answers[0])
    )


def enter_sixes(state: State, sixes: bool) -> State:
    return _finish_entry(state, given=dice_entry(state).total or 0, sixes=sixes)


def enter_face(state: State, face: int) -> State:
    faces = (*dice_entry(state).faces, face)
    dice = real_dice.replay_attempt(attempt_being_entered(state)[1], faces)
    return (
        state.with_sheet_input(dice_entry(state)._replace(faces=faces))
        if isinstance(dice, real_dice.NextDie)
        else _finish_entry(state, dice)
    )


def take_back_face(state: State) -> State:
    return state.with_sheet_input(dice_entry(state)._replace(faces=dice_entry(state).faces[:-1]))
