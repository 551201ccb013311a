"""Fixing a roll's adjustment or its target, or taking it out of a task."""

from dataclasses import replace

from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check.cards import run_fix, save_and_regrade
from aplomb.features.check.real_dice import enter_again
from aplomb.games import cards, real_dice
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.model.rolls import Roll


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
    return run_fix(state, roll_id, do(_apply_adjustment, roll_id, step))


def with_target(roll: Roll, target: int | None) -> Roll:
    """Give a roll this number to beat. If the other side's dice came to it, they count again."""
    challenge = roll.attempt.challenge
    attack = roll.attempt.attack
    # Adding the other side's total to a roll that went first completes it; it corrects nothing.
    completes = not challenge.has_target and (
        kind_of(challenge).target_type == "none" or attack is not None
    )
    if challenge.rival is not None:
        against_dice = replace(roll.attempt, challenge=replace(challenge, target=None))
        if cards.read(replace(roll, attempt=against_dice)).target == target:
            target = None
    if attack and (completes or attack.defender_id):
        attack = replace(attack, defence_given=target is not None)
    attempt = replace(roll.attempt, challenge=replace(challenge, target=target), attack=attack)
    purpose = replace(roll.purpose, target_given=True) if roll.purpose else None
    return replace(roll, attempt=attempt, purpose=purpose, edited=roll.edited or not completes)


def _apply_target(state: State, roll_id: str, target: int | None) -> State:
    roll = state.records.need(Roll, roll_id)
    state = save_and_regrade(replace(state, sheets=()), with_target(roll, target))
    if not state.records.need(Roll, roll_id).edited:  # it was completed, and not corrected
        state = state.undoable("total", f"adding their number to roll {roll.number}")
    attack = roll.attempt.attack
    is_first_target = target is not None and not roll.attempt.challenge.has_target
    if is_first_target and attack and attack.defence_name and attack.defender_name:
        defence = f"{attack.defender_name}’s {attack.defence_name} DEFENSE"
        return state.with_notice(f"{defence} is {target} until this fight ends.")
    return state


def fix_target(state: State, roll_id: str, target: int | None) -> State:
    """Change the number that a roll had to beat, or give it one."""
    if target == cards.read(state.records.need(Roll, roll_id)).target:
        return go_back(state)
    return run_fix(state, roll_id, do(_apply_target, roll_id, target))


def take_out_of_task(state: State, roll_id: str) -> State:
    """Make a roll a check of its own, which counts toward no task."""
    roll = state.records.need(Roll, roll_id)
    challenge = replace(roll.attempt.challenge, needs=0, label="")
    roll = replace(roll, attempt=replace(roll.attempt, challenge=challenge), edited=True)
    return save_and_regrade(replace(state, sheets=()), roll)
