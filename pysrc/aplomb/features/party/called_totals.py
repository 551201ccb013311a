"""A party check in which the players roll for themselves and call out their totals to the GM."""

from aplomb.app import Announce, State, close_sheets
from aplomb.features.party.actions import PARTY_SIZE, change_card, party_challenge, taking_part
from aplomb.features.party.sheets import CALLED_TOTALS_SHEET
from aplomb.features.party.state import CalledTotal
from aplomb.features.rolling.making import add_shown_card, new_roll, save_roll, throw_their_dice
from aplomb.features.rolling.planning import Plan
from aplomb.features.rolling.state import card_is_current, rolls_on_card, shown_card
from aplomb.games import card_text, cards
from aplomb.games.catalogue import kind_of
from aplomb.model import Attempt, Character, RealDice, Roll, Setup, ShownRolls
from aplomb.model.immutable import replace
from aplomb.rules import AplombError, limits


def ask_for_totals(state: State, starts_new_card: bool) -> State:
    """Open the sheet for called-out totals, which go on a new card or join the one on show."""
    state = close_sheets(state).with_sheet(CALLED_TOTALS_SHEET)
    return state.with_sheet_input(CalledTotal(starts_new_card=starts_new_card))


def totals_so_far(state: State) -> list[Roll]:
    """List the rolls on the party's card that the next called-out total joins."""
    joins_card = (
        shown_card(state).party
        and card_is_current(state)
        and not state.sheet_input(CalledTotal).starts_new_card
    )
    return rolls_on_card(state) if joins_card else []


def next_caller(state: State) -> str:
    """Give the id of the hero whose total comes next, or an empty one for someone else.

    Unless one has been chosen, it is the first hero who takes part and has no total yet.
    """
    chosen = state.sheet_input(CalledTotal).caller
    if chosen is not None:
        return chosen
    have_totals = {roll.character for roll in totals_so_far(state)}
    return next((hero.id for hero in taking_part(state) if hero.id not in have_totals), "")


def set_caller(state: State, character_id: str) -> State:
    """Choose whose total comes next."""
    return state.with_sheet_input(state.sheet_input(CalledTotal)._replace(caller=character_id))


def _attempt_for_total(state: State, total: int) -> Attempt:
    """Make the attempt for a called-out total. The total is final, so no setup is added to it."""
    limits.TOTAL.check(total)
    # Dice cannot add up to less than 0, so a negative total is saved as an adjustment.
    plan = Plan(state.table.challenge, state.settings, Setup(adjustment=min(0, total)))
    attempt = plan.attempt(None)
    if totals_so_far(state):
        # Fix may have given the card another target than the table's.
        return replace(attempt, challenge=party_challenge(state))
    return attempt


def enter_total(state: State, total: int) -> State:
    """Save a called-out total, or first ask whether it had three sixes, if that could matter."""
    attempt = _attempt_for_total(state, total)
    sixes_question = kind_of(attempt.challenge).sixes_question
    if sixes_question and len(sixes_question.answers(attempt, total)) > 1:
        return state.with_sheet_input(state.sheet_input(CalledTotal)._replace(total=total))
    return save_total(state, total, three_sixes=False)


def save_total(state: State, total: int, three_sixes: bool) -> State:
    """Log a called-out total as a roll, and put it on the party's card."""
    earlier = totals_so_far(state)
    character = state.records.get(Character, next_caller(state))
    if character and any(roll.character == character.id for roll in earlier):
        raise AplombError(
            f"{character.title} has a total already. Tap their line on the card to fix it."
        )
    PARTY_SIZE.check(len(earlier) + 1)
    attempt = _attempt_for_total(state, total)
    roll = replace(
        new_roll(state, attempt, None, character),
        real=RealDice(True, max(0, total), includes_adjustment=True, three_sixes=three_sixes),
        their_dice=earlier[0].their_dice if earlier else throw_their_dice(state, attempt),
        roll_name=shown_card(state).call if earlier else "",
    )
    state = save_roll(state, roll).with_table(fighting=False)
    if earlier:
        card = shown_card(state)
        state = change_card(state, replace(card, rolls=(*card.rolls, roll.id)))
    else:
        state = add_shown_card(
            state, ShownRolls((roll.id,), state.table.challenge_number, True, attempt.challenge)
        )
    state = state.with_sheet_input(CalledTotal())
    state = state.undoable("total", f"{character.title}’s total" if character else "the total")
    return state.with_effect(Announce(card_text.as_speech(cards.read(roll))))


def finish_totals(state: State) -> State:
    """Close the sheet, unless a total that was just typed still waits for an answer."""
    return close_sheets(state) if state.sheet_input(CalledTotal).total is None else state
