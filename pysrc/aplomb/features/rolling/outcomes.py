"""Giving a player's card the outcome that the GM has called out."""

from aplomb.app import State, do
from aplomb.features.rolling.cards import save_and_regrade
from aplomb.features.rolling.kinds import roll_kind
from aplomb.features.rolling.sheets import FIX_TARGET_SHEET, OUTCOME_SHEET
from aplomb.games import cards
from aplomb.games.catalogue import kind_of
from aplomb.model import Roll
from aplomb.model.immutable import replace
from aplomb.ui import Element, SheetContent, button, draws, h, opens


def _finish_card(state: State, roll_id: str, outcome: str) -> State:
    """Give a roll its outcome, and claim any CP that come with it."""
    roll = replace(state.records.need(Roll, roll_id), told=outcome)
    points = cards.read(roll).points_offered
    roll = replace(roll, claimed=bool(points and roll.character))
    state = replace(save_and_regrade(state, roll), sheets=(), notice=None)
    state = replace(state, cards_shown=state.cards_shown + 1)  # the card makes its entrance again
    state = roll_kind(state, roll.attempt).after_told(state, roll)
    return state.undoable("outcome", f"the outcome of roll {roll.number}")


def outcome_buttons(roll: Roll) -> Element:
    """Draw a button for each outcome that a roll can be told: the successes, and then the rest."""
    kind = kind_of(roll.attempt.challenge)
    verdicts = [kind.verdict_named(roll, name) for name in kind.outcomes_to_tell(roll.attempt)]
    buttons = [
        button(
            "outcome",
            do(_finish_card, roll.id, each.name),
            each.name,
            aria_pressed=each.name == roll.told,
            data_tier=each.tier,
        )
        for each in sorted(verdicts, key=lambda each: (each.tier < 0, abs(each.tier)))
    ]
    return h("div.outcomes", buttons, role="group", aria_label="What the GM says")


@draws(OUTCOME_SHEET)
def _draw_outcome_sheet(state: State, roll_id: str) -> SheetContent:
    roll = state.records.need(Roll, roll_id)
    kind = kind_of(roll.attempt.challenge)
    by_number = f"Add their {kind.target_name}" if kind.is_for_fights else "Add the target"
    if kind.target_type == "none":
        by_number = f"Add {kind.target_name.lower()}"
    return SheetContent(
        "What does the GM say?",
        outcome_buttons(roll),
        button("quiet", opens(FIX_TARGET_SHEET, roll_id), by_number),
    )
