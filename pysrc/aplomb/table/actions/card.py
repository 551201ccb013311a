"""Changing a card after its dice have fallen: fixing it, and claiming what it offers."""

from dataclasses import replace

from aplomb.games import cards
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.model import Character, Roll
from aplomb.table.actions.screen import back
from aplomb.table.effects import Say
from aplomb.table.state import State


def _with_claim(state: State, roll: Roll, points: int) -> State:
    """Save a roll with this claim, and move the difference to or from its character."""
    character, now = state.shelf.get(Character, roll.character), state.world.now
    if character and points != roll.claimed:
        total = character.points + points - roll.claimed
        state = state.saving(replace(character, points=total, changed=now))
    return state.saving(replace(roll, claimed=points, changed=now))


def claim(state: State, roll_id: str, wanted: bool) -> State:
    roll = state.shelf.need(Roll, roll_id)
    return _with_claim(state, roll, cards.read(roll).offered if wanted else 0)


def _regraded(state: State, roll: Roll) -> State:
    """A claim that has been made follows the new outcome."""
    card = cards.read(roll)
    points = card.offered if roll.claimed else 0
    state = _with_claim(state, roll, points).causing(Say(cards.spoken(card)))
    if points == roll.claimed:
        return state
    return state.telling(f"The claim on this card went from {roll.claimed} CP to {points}.")


def fix_adjustment(state: State, roll_id: str, step: int) -> State:
    roll = state.shelf.need(Roll, roll_id)
    fixed = replace(roll.attempt, adjustment=roll.attempt.adjustment + step)
    dice = GAMES[fixed.challenge.game].refit(roll, fixed, state.world.throw)
    return _regraded(state, replace(roll, attempt=fixed, dice=dice, edited=True))


def fix_target(state: State, roll_id: str, target: int | None) -> State:
    roll = state.shelf.need(Roll, roll_id)
    challenge = roll.attempt.challenge
    if target == challenge.target:
        return back(state)
    # Adding the attacker's total to a defence completes the card; it corrects nothing.
    completes = kind_of(challenge).aim == "none" and challenge.target is None
    fixed = replace(roll.attempt, challenge=replace(challenge, target=target))
    roll = replace(roll, attempt=fixed, edited=roll.edited or not completes)
    return _regraded(replace(state, sheets=()), roll)
