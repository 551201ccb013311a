"""Fixing a roll's adjustment or its target."""

from aplomb.app import State, do, go_back
from aplomb.features.rolling.cards import run_fix, save_and_regrade
from aplomb.features.rolling.kinds import roll_kind
from aplomb.features.rolling.real_dice import enter_again
from aplomb.games import cards, real_dice
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.model import Roll
from aplomb.model.immutable import replace


def _apply_adjustment(state: State, roll_id: str, step: int) -> State:
    roll = state.records.need(Roll, roll_id)
    attempt = replace(roll.attempt, adjustment=roll.attempt.adjustment + step)
    throw = real_dice.for_purpose(state.environment.throw, "the added die")
    fixed = GAMES[attempt.challenge.game].with_fixed_adjustment(roll, attempt, throw)
    if fixed is None:  # the real dice that were entered do not fit the new adjustment
        return enter_again(state, replace(roll, attempt=attempt))
    return save_and_regrade(state, replace(fixed, edited=True))


def fix_adjustment(state: State, roll_id: str, step: int) -> State:
    """Add `step` to a roll's adjustment, which is in points or in dice, depending on the game."""
    return run_fix(state, roll_id, do(_apply_adjustment, roll_id, step), adds_to_pool=True)


def with_target(state: State, roll: Roll, target: int | None) -> Roll:
    """Give a roll this number to beat. If the other side's dice came to it, they count again."""
    challenge, kind = roll.attempt.challenge, roll_kind(state, roll.attempt)
    # Adding the other side's total to a roll that went first completes it; it corrects nothing.
    went_first = kind_of(challenge).target_type == "none" or kind.can_wait_for_target
    completes = went_first and not challenge.has_target
    if challenge.rival is not None:
        against_dice = replace(roll.attempt, challenge=replace(challenge, target=None))
        if cards.read(replace(roll, attempt=against_dice)).target == target:
            target = None
    attempt = replace(roll.attempt, challenge=replace(challenge, target=target))
    purpose = replace(roll.purpose, target_given=True) if roll.purpose else None
    roll = replace(roll, attempt=attempt, purpose=purpose, edited=roll.edited or not completes)
    return kind.with_given_target(roll, completes=completes)


def _apply_target(state: State, roll_id: str, target: int | None) -> State:
    roll = state.records.need(Roll, roll_id)
    state = save_and_regrade(replace(state, sheets=()), with_target(state, roll, target))
    if not state.records.need(Roll, roll_id).edited:  # it was completed, and not corrected
        state = state.undoable("total", f"adding their number to roll {roll.number}")
    return roll_kind(state, roll.attempt).after_given_target(state, roll, target)


def fix_target(state: State, roll_id: str, target: int | None) -> State:
    """Change the number that a roll had to beat, or give it one."""
    if target == cards.read(state.records.need(Roll, roll_id)).target:
        return go_back(state)
    return run_fix(state, roll_id, do(_apply_target, roll_id, target))
