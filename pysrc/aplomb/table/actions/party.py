"""Everyone rolls, here or on their own phones."""

from dataclasses import replace

from aplomb.games import cards, party
from aplomb.games.catalogue import kind_of
from aplomb.games.mechanics import Order, Pick
from aplomb.games.party import Call
from aplomb.model import Attempt, Character, Roll, Setup
from aplomb.rules import AplombError, limits
from aplomb.table import sheets
from aplomb.table.actions.rolling import blank, counted, dealt, logging, their_dice
from aplomb.table.attempts import Planner
from aplomb.table.effects import Say
from aplomb.table.state import State

PARTY = limits.Limit("The number of rollers in a party check", 1, 40)


def taking_part(state: State) -> list[Character]:
    return [who for who in state.heroes if who.id not in state.seat.left_out]


def take_part(state: State, id: str, wanted: bool) -> State:
    known = {who.id for who in state.shelf.all(Character)}
    others = tuple(each for each in state.seat.left_out if each != id and each in known)
    return state.seated(left_out=others if wanted else (*others, id))


def adjust_everyone(state: State, adjustment: int) -> State:
    """It is the adjustment that is nobody's in particular."""
    return state.setting_up(replace(state.setup_of(""), adjustment=adjustment), "")


def planned(state: State, call: Call) -> list[tuple[Character, Pick, Attempt]]:
    """Each has their own setup, and everyone's adjustment."""
    shared, found = state.setup_of("").adjustment, []
    for who in taking_part(state):
        own, pick = state.setup_of(who.id), party.pick_for(state.game, who, call)
        setup = replace(own, adjustment=own.adjustment + shared)
        found.append((who, pick, Planner.of(state, setup, who).attempt(pick)))
    return found


def roll_party(state: State, call: Call) -> State:
    """All face one roll of the other side."""
    plans, rolls = planned(state, call), []
    if not plans:
        raise AplombError("First choose who rolls.")
    PARTY.check(len(plans))
    theirs = their_dice(state, plans[0][2])
    for who, pick, attempt in plans:
        dice = state.game.throw(attempt, state.world.throw)
        rolls.append(replace(blank(state, attempt, pick, who), dice=dice, theirs=theirs))
        state = logging(state, rolls[-1])
    state = dealt(adjust_everyone(state, 0).seated(fighting=False), rolls).seated(party=True)
    headline, count, _ = party.tally([*map(cards.read, rolls)])
    return state.causing(Say(f"{headline}. {count}"))


def ask_totals(state: State, afresh: bool) -> State:
    if afresh:
        state = state.seated(tried=False)
    return replace(state, sheets=()).opening(sheets.CALLED)


def so_far(state: State) -> list[Roll]:
    return state.cards if state.seat.party and state.seat.tried else []


def next_caller(state: State) -> str:
    """Whoever has been chosen, or else the first hero who has no total yet."""
    if state.entry.caller is not None:
        return state.entry.caller
    done = {roll.character for roll in so_far(state)}
    return next((who.id for who in state.heroes if who.id not in done), "")


def set_caller(state: State, id: str) -> State:
    return state.entering(caller=id)


def call_total(state: State, total: int) -> State:
    """A finished total from a player's own phone: nothing here is added to it."""
    earlier, who = so_far(state), state.shelf.get(Character, next_caller(state))
    if who and any(roll.character == who.id for roll in earlier):
        raise AplombError(f"{who.title} has a total already. Tap their line on the card to fix it.")
    PARTY.check(len(earlier) + 1)
    if kind_of(state.seat.challenge).fights:
        raise AplombError("A party makes checks. Choose Check first.")
    order = Order(None, Setup(min(0, limits.TOTAL.check(total))), state.settings, ())
    attempt = state.game.attempt(state.seat.challenge, order)
    theirs = earlier[0].theirs if earlier else their_dice(state, attempt)
    entry = replace(blank(state, attempt, None, who), given=max(0, total), theirs=theirs)
    entry = replace(entry, entered=True, what=earlier[0].what if earlier else "")
    state = counted(logging(state, entry), [entry]).entering(caller=None)
    ids = tuple(roll.id for roll in (*earlier, entry))
    state = state.seated(cards=ids, party=True, tried=True, damage="", fighting=False)
    return state.causing(Say(cards.spoken(cards.read(entry))))
