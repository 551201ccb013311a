"""Entering what real dice showed."""

from dataclasses import replace
from typing import Any

from aplomb.rules import AplombError, limits
from aplomb.table import real
from aplomb.table.actions import action
from aplomb.table.actions.rolling import blank, played, their_dice
from aplomb.table.attempts import Planner, find_pick
from aplomb.table.game import Pick
from aplomb.table.games import dice_notation
from aplomb.table.model import Attempt
from aplomb.table.state import Entry, State, World
from aplomb.table.words import number, signed


def planned(state: State) -> tuple[Pick | None, Attempt]:
    pick = None if state.entry.pick is None else find_pick(state, state.entry.pick)
    return pick, Planner.of(state).attempt(pick)


def _entered(state: State, world: World, **result: Any) -> State:
    pick, attempt = planned(state)
    entry = blank(state, world, attempt, pick, state.character)
    theirs = their_dice(state, world, attempt.challenge)
    roll = replace(entry, theirs=theirs, entered=True, **result)
    return played(replace(state, entry=Entry()), world, roll)


@action
def set_entry(state: State, field: str, value: Any) -> State:
    entry = state.entry._replace(faces=(), total=None)._replace(**{field: value})
    state = replace(state, entry=entry)
    pick, attempt = planned(state)
    if pick:
        state.game.handful(attempt)  # refuses a pool that is too large
    return state


@action
def enter_total(state: State, world: World, total: int) -> State:
    pick, attempt = planned(state)
    game = state.game
    included = game.points(attempt) if state.entry.included else 0
    given = limits.TOTAL.check(total) - included
    if given < 0 or (pick and not game.handful(attempt).exactly(given)):
        dice = dice_notation(game.handful(attempt)) if pick else "Dice"
        less = f", which is {number(total)} without the {signed(included)}" if included else ""
        raise AplombError(f"{dice} cannot come to {number(given)}{less}.")
    if game.has_sixes and attempt.challenge.kind == "attack":
        return replace(state, entry=state.entry._replace(total=given))
    return _entered(state, world, given=given)


@action
def enter_sixes(state: State, world: World, sixes: bool) -> State:
    total = state.entry.total or 0
    if sixes and total < 18:
        raise AplombError(f"Three sixes come to 18, which is more than your total of {total}.")
    return _entered(state, world, given=total, sixes=sixes)


@action
def enter_face(state: State, world: World, face: int) -> State:
    faces = (*state.entry.faces, face)
    dice = real.replay(planned(state)[1], faces)
    if isinstance(dice, real.Wanted):
        return replace(state, entry=state.entry._replace(faces=faces))
    return _entered(state, world, dice=dice)


@action
def take_back_face(state: State) -> State:
    return replace(state, entry=state.entry._replace(faces=state.entry.faces[:-1]))
