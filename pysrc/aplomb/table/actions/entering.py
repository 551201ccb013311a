"""Entering what real dice showed, or entering it again to put a card right."""

from dataclasses import replace

from aplomb.games import cards, real
from aplomb.games.catalogue import GAMES, dice_notation, kind_of
from aplomb.games.mechanics import Pick
from aplomb.model import Attempt, Roll
from aplomb.model.words import number, signed
from aplomb.rules import AplombError, Die, limits
from aplomb.table import sheets
from aplomb.table.actions.card import fix, regraded
from aplomb.table.actions.rolling import blank, played, their_dice
from aplomb.table.attempts import all_picks, find_pick, plans
from aplomb.table.state import Entry, State
from aplomb.table.taps import do


def planned(state: State) -> tuple[Pick | None, Attempt]:
    if state.entry.fixing:
        return None, state.entry.fixing.attempt
    entry = state.entry
    pick = None if entry.pick is None else find_pick(state, entry.pick)
    if pick is None and state.seat.fighting and (armed := all_picks(state)):
        pick = armed[0]
    return pick, plans(state).attempt(pick)


def enter_defence(state: State, thrown: int | None) -> State:
    """What the defender's own dice came to; or None, to throw them here."""
    attempt = planned(state)[1]
    theirs = GAMES[attempt.challenge.game].handful(attempt.theirs)
    if thrown is not None and not theirs.exactly(limits.TOTAL.check(thrown)):
        raise AplombError(f"{dice_notation(theirs)} cannot come to {number(thrown)}.")
    if roll := state.entry.fixing:
        attempt = replace(attempt, challenge=replace(attempt.challenge, target=None))
        roll = replace(roll, attempt=attempt, theirs=(), theirs_given=thrown, edited=True)
        return fix(replace(state, sheets=()), roll.id, do(regraded, roll))
    return state.entering(against=thrown, defended=True)


def enter_defence_again(state: State) -> State:
    return state.entering(defended=False)


def enter_again(state: State, roll: Roll) -> State:
    """Ask for a roll's real dice again. `roll` may have changes that wait for those dice."""
    by_faces = roll.given is None and roll.attempt.size is not None
    return state.opening(sheets.REAL).entering(
        fixing=roll, by_faces=by_faces, included=roll.included, defended=True
    )


def _entered(
    state: State, dice: tuple[Die, ...] = (), given: int | None = None, sixes: bool = False
) -> State:
    (pick, attempt), entry = planned(state), state.entry
    included = entry.included and given is not None
    state = replace(state, entry=Entry())
    if entry.fixing:
        roll = replace(entry.fixing, dice=dice, given=given, sixes=sixes, included=included)
        roll = replace(roll, dropped=(), edited=True)
        return fix(replace(state, sheets=()), roll.id, do(regraded, roll))
    roll = replace(
        blank(state, attempt, pick, state.character),
        dice=dice,
        given=given,
        included=included,
        sixes=sixes,
        theirs=their_dice(state, attempt) if entry.against is None else (),
        theirs_given=entry.against,
        entered=True,
    )
    state = played(state, roll, pick)
    waits = cards.read(state.shelf.need(Roll, roll.id)).awaits_damage
    return state.opening(sheets.WOUND, roll.id) if waits else state


def set_entry(state: State, entry: Entry) -> State:
    state = replace(state, entry=entry._replace(faces=(), total=None))
    pick, attempt = planned(state)
    if pick:
        state.game.handful(attempt)  # refuses a pool that is too large
    return state


def enter_total(state: State, total: int) -> State:
    _, attempt = planned(state)
    game, known = GAMES[attempt.challenge.game], attempt.size is not None
    included = game.total(attempt) if state.entry.included else 0
    given = limits.TOTAL.check(total) - included
    if given < 0 or (known and not game.handful(attempt).exactly(given)):
        dice = dice_notation(game.handful(attempt)) if known else "Dice"
        less = f", which is {number(total)} without the {signed(included)}" if included else ""
        raise AplombError(f"{dice} cannot come to {number(given)}{less}.")
    sixes = kind_of(attempt.challenge).sixes
    answers = sixes.answers(attempt, given) if sixes else [False]
    return state.entering(total=given) if answers[1:] else _entered(state, (), given, answers[0])


def enter_sixes(state: State, sixes: bool) -> State:
    return _entered(state, given=state.entry.total or 0, sixes=sixes)


def enter_face(state: State, face: int) -> State:
    faces = (*state.entry.faces, face)
    dice = real.replay(planned(state)[1], faces)
    return state.entering(faces=faces) if isinstance(dice, real.Wanted) else _entered(state, dice)


def take_back_face(state: State) -> State:
    return state.entering(faces=state.entry.faces[:-1])
