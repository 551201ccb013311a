"""Changing a card after its dice have fallen: fixing it, and claiming what it offers."""

from dataclasses import replace

from aplomb.table import cards
from aplomb.table.actions import action
from aplomb.table.actions.screen import back
from aplomb.table.model import Character, Roll
from aplomb.table.state import State, World


def offered(roll: Roll) -> int:
    judged = cards.verdict(roll)
    return judged.points if judged else 0


def _with_claim(state: State, world: World, roll: Roll, points: int) -> State:
    """Save a roll with this claim, and move the difference to or from its character."""
    character = state.shelf.get(Character, roll.character)
    if character and points != roll.claimed:
        total = character.points + points - roll.claimed
        state = state.saving(replace(character, points=total, changed=world.now))
    return state.saving(replace(roll, claimed=points, changed=world.now))


@action
def claim(state: State, world: World, roll_id: str, wanted: bool) -> State:
    roll = state.shelf.need(Roll, roll_id)
    return _with_claim(state, world, roll, offered(roll) if wanted else 0)


def _regraded(state: State, world: World, roll: Roll) -> State:
    """A claim that has been made follows the new outcome."""
    points = offered(roll) if roll.claimed else 0
    state = _with_claim(state, world, roll, points).causing("say", cards.spoken(roll))
    if points == roll.claimed:
        return state
    return state.telling(f"The claim on this card went from {roll.claimed} CP to {points}.")


@action
def fix_adjustment(state: State, world: World, roll_id: str, step: int) -> State:
    roll = state.shelf.need(Roll, roll_id)
    fixed = replace(roll.attempt, adjustment=roll.attempt.adjustment + step)
    dice = cards.game_of(roll).refit(roll, fixed, world.throw)
    return _regraded(state, world, replace(roll, attempt=fixed, dice=dice, edited=True))


@action
def fix_target(state: State, world: World, roll_id: str, target: int | None) -> State:
    roll = state.shelf.need(Roll, roll_id)
    challenge = roll.attempt.challenge
    if target == challenge.target:
        return back(state)
    # Adding the attacker's total to a defence completes the card; it corrects nothing.
    completes = challenge.kind == "defend" and challenge.target is None
    fixed = replace(roll.attempt, challenge=replace(challenge, target=target))
    roll = replace(roll, attempt=fixed, edited=roll.edited or not completes)
    return _regraded(replace(state, sheets=()), world, roll)
