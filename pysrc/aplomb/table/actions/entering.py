"""Entering what real dice showed."""

from dataclasses import replace

from aplomb.games import real
from aplomb.games.catalogue import dice_notation, kind_of
from aplomb.games.mechanics import Pick
from aplomb.model import Attempt
from aplomb.model.words import number, signed
from aplomb.rules import AplombError, Die, limits
from aplomb.table.actions.rolling import blank, played, their_dice
from aplomb.table.attempts import Planner, find_pick
from aplomb.table.state import Entry, State


def planned(state: State) -> tuple[Pick | None, Attempt]:
    pick = None if state.entry.pick is None else find_pick(state, state.entry.pick)
    return pick, Planner.of(state).attempt(pick)


def _entered(
    state: State, dice: tuple[Die, ...] = (), given: int | None = None, sixes: bool = False
) -> State:
    pick, attempt = planned(state)
    entry, theirs = blank(state, attempt, pick, state.character), their_dice(state, attempt)
    roll = replace(entry, dice=dice, given=given, sixes=sixes, theirs=theirs, entered=True)
    return played(replace(state, entry=Entry()), roll)


def set_entry(state: State, entry: Entry) -> State:
    state = replace(state, entry=entry._replace(faces=(), total=None))
    pick, attempt = planned(state)
    if pick:
        state.game.handful(attempt)  # refuses a pool that is too large
    return state


def enter_total(state: State, total: int) -> State:
    pick, attempt = planned(state)
    game = state.game
    included = game.total(attempt) if state.entry.included else 0
    given = limits.TOTAL.check(total) - included
    if given < 0 or (pick and not game.handful(attempt).exactly(given)):
        dice = dice_notation(game.handful(attempt)) if pick else "Dice"
        less = f", which is {number(total)} without the {signed(included)}" if included else ""
        raise AplombError(f"{dice} cannot come to {number(given)}{less}.")
    if kind_of(attempt.challenge).sixes:
        return state.entering(total=given)
    return _entered(state, given=given)


def enter_sixes(state: State, sixes: bool) -> State:
    total, asked = state.entry.total or 0, kind_of(state.seat.challenge).sixes
    if sixes and asked and total < asked.least:
        raise AplombError(
            f"Three sixes come to {asked.least}, which is more than your total of {total}."
        )
    return _entered(state, given=total, sixes=sixes)


def enter_face(state: State, face: int) -> State:
    faces = (*state.entry.faces, face)
    dice = real.replay(planned(state)[1], faces)
    return state.entering(faces=faces) if isinstance(dice, real.Wanted) else _entered(state, dice)


def take_back_face(state: State) -> State:
    return state.entering(faces=state.entry.faces[:-1])
