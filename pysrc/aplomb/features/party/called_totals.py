from dataclasses import replace

from aplomb.app.effects import Say
from aplomb.app.navigation import close_sheets
from aplomb.app.state import State
from aplomb.features.check.rolling import new_roll, put_on_show, save_roll, throw_their_dice
from aplomb.features.check.state import card_is_current, rolls_on_card, shown_card, with_check
from aplomb.features.party.actions import PARTY_SIZE, taking_part
from aplomb.features.party.sheets import CALLED_TOTALS_SHEET
from aplomb.features.party.state import CalledTotal
from aplomb.games import cards
from aplomb.games.catalogue import kind_of
from aplomb.games.mechanics import RollRequest
from aplomb.model.attempts import Attempt
from aplomb.model.characters import Character
from aplomb.model.rolls import Roll
from aplomb.model.setups import Setup, ShownRolls
from aplomb.rules import AplombError, limits


def ask_totals(state: State, afresh: bool) -> State:
    return (
        close_sheets(state)
        .with_sheet(CALLED_TOTALS_SHEET)
        .with_sheet_input(CalledTotal(starts_new_card=afresh))
    )


def totals_so_far(state: State) -> list[Roll]:
    """List the rolls on the party's card that the next called-out total joins."""
    joins = (
        shown_card(state).party
        and card_is_current(state)
        and not state.sheet_input(CalledTotal).starts_new_card
    )
    return rolls_on_card(state) if joins else []


def next_caller(state: State) -> str:
    """Whoever has been chosen, or else the first hero who takes part and has no total yet."""
    chosen = state.sheet_input(CalledTotal).caller
    if chosen is not None:
        return chosen
    done = {roll.character for roll in totals_so_far(state)}
    return next((character.id for character in taking_part(state) if character.id not in done), "")


def set_caller(state: State, record_id: str) -> State:
    return state.with_sheet_input(state.sheet_input(CalledTotal)._replace(caller=record_id))


def _called_attempt(state: State, total: int) -> Attempt:
    """A total from a player's own phone is finished, so nothing here is added to it."""
    order = RollRequest(None, Setup(min(0, limits.TOTAL.check(total))), state.settings, ())
    attempt = state.game.attempt(state.table.challenge, order)
    if earlier := totals_so_far(
        state
    ):  # Fix may have given the card another target than the table's
        return replace(attempt, challenge=earlier[0].attempt.challenge)
    return attempt


def call_total(state: State, total: int) -> State:
    """Grade a called-out total, or first ask about its sixes where they may matter."""
    attempt = _called_attempt(state, total)
    sixes = kind_of(attempt.challenge).sixes_question
    if sixes and len(sixes.answers(attempt, total)) > 1:
        return state.with_sheet_input(state.sheet_input(CalledTotal)._replace(total=total))
    return call_with_sixes(state, total, False)


def call_with_sixes(state: State, total: int, sixes: bool) -> State:
    earlier, character = totals_so_far(state), state.records.get(Character, next_caller(state))
    if character and any(roll.character == character.id for roll in earlier):
        raise AplombError(
            f"{character.title} has a total already. Tap their line on the card to fix it."
        )
    PARTY_SIZE.check(len(earlier) + 1)
    attempt = _called_attempt(state, total)
    roll = replace(
        new_roll(state, attempt, None, character),
        entered_sum=max(0, total),
        includes_adjustment=True,
        three_sixes=sixes,
        their_dice=earlier[0].their_dice if earlier else throw_their_dice(state, attempt),
        entered=True,
        roll_name=earlier[0].roll_name if earlier else "",
    )
    state = save_roll(state, roll).with_table(fighting=False)
    if earlier:
        card = shown_card(state)
        joined = replace(card, rolls=(*card.rolls, roll.id))
        state = with_check(
            state, shown=tuple(joined if each == card else each for each in state.table.check.shown)
        )
    else:
        state = put_on_show(state, ShownRolls((roll.id,), state.table.challenge_number, party=True))
    state = state.with_sheet_input(CalledTotal())
    state = state.undoable("total", f"{character.title}’s total" if character else "the total")
    return state.with_effect(Say(cards.as_speech(cards.read(roll))))
