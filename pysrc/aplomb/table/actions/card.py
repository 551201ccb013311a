"""Changing a card after its dice have fallen: claiming its CP, saving a fix, deleting it."""

from collections.abc import Sequence
from dataclasses import replace

from aplomb.games import cards, real
from aplomb.games.catalogue import GAMES
from aplomb.model import Character, Logged, Roll
from aplomb.model.words import plural
from aplomb.rules.dice import Throw
from aplomb.store import rolls
from aplomb.table import sheets
from aplomb.table.actions.screen import back
from aplomb.table.actions.undoing import give_back_setup
from aplomb.table.effects import Say
from aplomb.table.state import State
from aplomb.table.taps import Tap


def save_change(state: State, roll: Logged) -> State:
    state = replace(state, shelf=rolls.change(state.shelf, roll, state.world.now))
    return state.undoable("fix", f"the fix to roll {roll.number}")


def claim(state: State, roll_id: str, wanted: bool) -> State:
    roll = state.shelf.need(Roll, roll_id)
    state = save_change(state, replace(roll, claimed=wanted))
    return state.undoable(
        "claim", f"{'claiming' if wanted else 'giving back'} roll {roll.number}’s CP"
    )


def struck(roll: Roll, throw: Throw, *, throw_all: bool = False) -> Roll:
    """With the dice that a hit needs. After real dice, its damage waits to be entered."""
    blow, wound = roll.attempt.blow, roll.wound
    if blow is None:
        return roll
    lacks_luck = len(wound.lucky) < blow.luck or len(wound.ward) < blow.ward
    throw = real.for_purpose(throw, "LUC" if lacks_luck else "the Critical Hit’s condition")
    combat, tier = GAMES[roll.attempt.challenge.game].combat, cards.read(roll).tier
    return combat.struck(roll, tier, throw, wait=roll.entered and not throw_all)


def regraded(state: State, roll: Roll, throw_all: bool = False) -> State:
    """Save a fixed roll. Its damage, and a claim that has been made, follow its new outcome."""
    was = cards.read(state.shelf.need(Roll, roll.id)).claimed
    roll = struck(roll, state.world.throw, throw_all=throw_all)
    card = cards.read(roll)
    state = save_change(state, roll).causing(Say(cards.spoken(card)))
    if card.claimed == was:
        return state
    return state.telling(f"The claim on this card went from {was} CP to {card.claimed}.")


def with_real_dice(
    state: State, change: Tap, faces: tuple[int, ...], *, finish: bool
) -> State | real.Wanted:
    """Try a fix with these faces for the dice that it needs. With `finish`, throw the rest."""

    def run(throw: Throw) -> State:
        fixed = change.run(replace(state, world=state.world._replace(throw=throw)))
        return replace(fixed, world=state.world)

    return real.replayed(run, faces, state.world.throw if finish else None)


def _fix_or_ask(
    state: State, change: Tap, faces: tuple[int, ...], *, finish: bool = False
) -> State:
    result = with_real_dice(state, change, faces, finish=finish)
    return (
        state.opening(sheets.FIX_DIE, change, faces) if isinstance(result, real.Wanted) else result
    )


def fix(state: State, roll_id: str, change: Tap) -> State:
    """Make a fix. On a card of real dice, any die that it needs is asked for and never thrown."""
    return (
        _fix_or_ask(state, change, ())
        if state.shelf.need(Roll, roll_id).entered
        else change.run(state)
    )


def enter_fix_die(state: State, change: Tap, faces: tuple[int, ...], face: int) -> State:
    return _fix_or_ask(back(state), change, (*faces, face))


def throw_fix_dice(state: State, change: Tap, faces: tuple[int, ...]) -> State:
    return _fix_or_ask(back(state), change, faces, finish=True)


def _what_returns(before: Character, after: Character) -> list[str]:
    told = []
    if points := before.points - after.points:
        told.append(f"{before.title} gives back {points} CP.")
    if luck := before.luck_spent - after.luck_spent:
        told.append(f"{before.title} gets {plural(luck, 'LUC die', 'LUC dice')} back.")
    return told


def delete_rolls(state: State, roll_ids: Sequence[str], name: str) -> State:
    """`name` is what they are called, at the start of a sentence."""
    shelf = state.shelf
    for roll_id in roll_ids:
        shelf = rolls.delete(shelf, shelf.logged(roll_id), state.world.now)
    told = [f"{name} is deleted."]
    for before in state.shelf.all(Character):
        told += _what_returns(before, shelf.need(Character, before.id))
    after = give_back_setup(replace(state, sheets=(), shelf=shelf), set(roll_ids))
    if after.seat.setups != state.seat.setups:
        told.append("What was set up for it is back.")
    return after.telling(" ".join(told)).undoable("delete", f"deleting {name[0].lower()}{name[1:]}")


def delete_roll(state: State, id: str) -> State:
    return delete_rolls(state, [id], f"Roll {state.shelf.logged(id).number}")
