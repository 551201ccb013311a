"""Fixing a roll's adjustment, its target, whose it was, and what was rolled."""

from dataclasses import replace

from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check.cards import run_fix, save_and_regrade
from aplomb.features.check.real_dice import enter_again
from aplomb.games import cards, real_dice
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.model.rolls import Roll


def _adjust(state: State, roll_id: str, step: int) -> State:
    roll = state.records.need(Roll, roll_id)
    fixed = replace(roll.attempt, adjustment=roll.attempt.adjustment + step)
    throw = real_dice.for_purpose(state.environment.throw, "the added die")
    refitted = GAMES[fixed.challenge.game].with_fixed_adjustment(roll, fixed, throw)
    if refitted is None:
        return enter_again(state, replace(roll, attempt=fixed))
    return save_and_regrade(state, replace(refitted, edited=True))


def fix_adjustment(state: State, roll_id: str, step: int) -> State:
    return run_fix(state, roll_id, do(_adjust, roll_id, step))


def with_target(roll: Roll, target: int | None) -> Roll:
    """Give a roll this number to beat. If the other side's dice came to it, they count again."""
    challenge, attack = roll.attempt.challenge, roll.attempt.attack
    # Adding the other side's total to a roll that went first completes it; it corrects nothing.
    completes = not challenge.has_target and (
        kind_of(challenge).target_type == "none" or bool(attack)
    )
    if challenge.rival is not None:
        as_rolled = replace(
            roll, attempt=replace(roll.attempt, challenge=replace(challenge, target=None))
        )
        if cards.read(as_rolled).target == target:
            target = None
    if attack and (completes or attack.defender_id):
        attack = replace(attack, defence_given=target is not None)
    attempt = replace(roll.attempt, challenge=replace(challenge, target=target), attack=attack)
    return replace(roll, attempt=attempt, edited=roll.edited or not completes)


def _set_target(state: State, roll_id: str, target: int | None) -> State:
    roll = state.records.need(Roll, roll_id)
    attack, was_known = roll.attempt.attack, roll.attempt.challenge.has_target
    state = save_and_regrade(replace(state, sheets=()), with_target(roll, target))
    if not state.records.need(Roll, roll_id).edited:
        state = state.undoable("total", f"adding their number to roll {roll.number}")
    if (
        attack
        and attack.defence_name
        and attack.defender_name
        and not was_known
        and target is not None
    ):
        return state.with_notice(
            f"{attack.defender_name}’s {attack.defence_name} DEFENSE is {target} until this fight ends."
        )
    return state


def fix_target(state: State, roll_id: str, target: int | None) -> State:
    if target == cards.read(state.records.need(Roll, roll_id)).target:
        return go_back(state)
    return run_fix(state, roll_id, do(_set_target, roll_id, target))


def take_out_of_task(state: State, roll_id: str) -> State:
    """Make a roll a check of its own, which counts toward no task."""
    roll = state.records.need(Roll, roll_id)
    attempt = replace(roll.attempt, challenge=replace(roll.attempt.challenge, needs=0, label=""))
    return save_and_regrade(replace(state, sheets=()), replace(roll, attempt=attempt, edited=True))
