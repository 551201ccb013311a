"""Everyone rolls, here or on their own phones."""

from dataclasses import replace

from aplomb.games import cards, party
from aplomb.games.catalogue import kind_of
from aplomb.games.mechanics import Order, Pick
from aplomb.games.party import Call
from aplomb.model import Attempt, Character, Roll, Setup
from aplomb.model.seat import ShownRolls
from aplomb.rules import AplombError, limits
from aplomb.table import sheets
from aplomb.table.actions.card import delete_rolls, regraded
from aplomb.table.actions.fixing import with_target
from aplomb.table.actions.rolling import (
    blank,
    dealt,
    logging,
    put_on_show,
    their_dice,
    use_up_setup,
)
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
        state = use_up_setup(logging(state, rolls[-1]), rolls[-1], pick)
    state = dealt(adjust_everyone(state, 0).seated(fighting=False), rolls, party=True)
    state = state.undoable("party", "the party check")
    headline, count, _ = party.tally([*map(cards.read, rolls)])
    return state.causing(Say(f"{headline}. {count}"))


def ask_totals(state: State, afresh: bool) -> State:
    return replace(state, sheets=()).opening(sheets.CALLED).entering(new_party=afresh)


def so_far(state: State) -> list[Roll]:
    """List the rolls on the party's card that the next called-out total joins."""
    joins = state.shown.party and state.tried and not state.entry.new_party
    return state.cards if joins else []


def next_caller(state: State) -> str:
    """Whoever has been chosen, or else the first hero who takes part and has no total yet."""
    if state.entry.caller is not None:
        return state.entry.caller
    done = {roll.character for roll in so_far(state)}
    return next((who.id for who in taking_part(state) if who.id not in done), "")


def set_caller(state: State, id: str) -> State:
    return state.entering(caller=id)


def _called_attempt(state: State, total: int) -> Attempt:
    """A total from a player's own phone is finished, so nothing here is added to it."""
    order = Order(None, Setup(min(0, limits.TOTAL.check(total))), state.settings, ())
    attempt = state.game.attempt(state.seat.challenge, order)
    if earlier := so_far(state):  # Fix may have given the card another target than the table's
        return replace(attempt, challenge=earlier[0].attempt.challenge)
    return attempt


def call_total(state: State, total: int) -> State:
    """Grade a called-out total, or first ask about its sixes where they may matter."""
    attempt = _called_attempt(state, total)
    sixes = kind_of(attempt.challenge).sixes
    if sixes and len(sixes.answers(attempt, total)) > 1:
        return state.entering(total=total)
    return call_with_sixes(state, total, False)


def call_with_sixes(state: State, total: int, sixes: bool) -> State:
    earlier, who = so_far(state), state.shelf.get(Character, next_caller(state))
    if who and any(roll.character == who.id for roll in earlier):
        raise AplombError(f"{who.title} has a total already. Tap their line on the card to fix it.")
    PARTY.check(len(earlier) + 1)
    attempt = _called_attempt(state, total)
    roll = replace(
        blank(state, attempt, None, who),
        given=max(0, total),
        included=True,
        sixes=sixes,
        theirs=earlier[0].theirs if earlier else their_dice(state, attempt),
        entered=True,
        what=earlier[0].what if earlier else "",
    )
    state = logging(state, roll).seated(fighting=False)
    if earlier:
        card = state.shown
        joined = replace(card, rolls=(*card.rolls, roll.id))
        state = state.seated(
            shown=tuple(joined if each == card else each for each in state.seat.shown)
        )
    else:
        state = put_on_show(state, ShownRolls((roll.id,), state.seat.asked, party=True))
    state = state.entering(caller=None, total=None, new_party=False)
    state = state.undoable("total", f"{who.title}’s total" if who else "the total")
    return state.causing(Say(cards.spoken(cards.read(roll))))


def _fixed_as_a_whole(state: State) -> State:
    headline, count, _ = party.tally([*map(cards.read, state.cards)])
    state = replace(state, effects=(Say(f"{headline}. {count}"),), notice=None)
    return state.undoable("fix", "the fix to the party check")


def fix_party_target(state: State, target: int | None) -> State:
    """Grade every roll on the party's card against another target."""
    for roll in state.cards:
        if cards.read(roll).target != target:
            state = regraded(state, with_target(roll, target))
    return _fixed_as_a_whole(replace(state, sheets=()))


def delete_party_check(state: State) -> State:
    return delete_rolls(state, [roll.id for roll in state.cards], "The party check")
