"""The sheets behind a card: all that it has no room for, and passing its total on."""

from aplomb.app import Send, State, do, request_effect
from aplomb.features.rolling.card_view import claim_buttons
from aplomb.features.rolling.cards import delete_roll
from aplomb.features.rolling.challenge import answer_here
from aplomb.features.rolling.fix_sheets import whose_roll_button
from aplomb.features.rolling.help import rolls_helped_by
from aplomb.features.rolling.places import DETAIL_BUTTONS, FIX_HINTS
from aplomb.features.rolling.setup import add_help
from aplomb.features.rolling.sheets import DETAILS_SHEET, FIX_SHEET, PASS_ON_SHEET
from aplomb.games import card_text, cards, explaining
from aplomb.games.catalogue import kind_of
from aplomb.model import CheckStep, Roll, number
from aplomb.rules import AplombError
from aplomb.sharing.links import StepLink
from aplomb.ui import (
    Child,
    SheetContent,
    button,
    data_table,
    draw_dice,
    draws,
    h,
    hint,
    join_with_dots,
    opens,
    outcome_mark,
    user_text,
)
from aplomb.ui.sending import link_sender


def _explanation(roll: Roll) -> Child:
    """Draw how a roll adds up, and what the words on its card mean."""
    terms = explaining.explain_terms(roll) | {"Fix": "corrects a slip, and keeps the same dice"}
    return [
        h("p", user_text(" ".join(explaining.explain_sum(roll)))),
        h("ul.terms", [h("li", h("b", term), f": {meaning}.") for term, meaning in terms.items()]),
    ]


def _explain_outcome(roll: Roll) -> Child:
    """Draw ideas for narrating the outcome; or with no target, the outcome at each difficulty."""
    verdict = cards.read(roll).verdict
    if verdict and verdict.ideas:
        ideas = [h("li", idea) for idea in verdict.ideas.ideas]
        return [h("h3", f"Ideas for a {verdict.ideas.subject}"), h("ul", ideas)]
    rows = [
        (f"{rung.name} {rung.target}", [outcome_mark(outcome.tier), outcome.name])
        for rung, outcome in cards.grade_against_ladder(roll)
    ]
    return data_table(("Against", "It is"), rows) if rows else None


def _help_button(state: State, roll: Roll) -> Child:
    """If this is an assistant's roll, draw the button that adds its help to the next roll."""
    challenge = roll.attempt.challenge
    if kind_of(challenge).target_type != "stat" or challenge.game != state.game.key:
        return None
    if helped := rolls_helped_by(state.records, roll.id):
        return button("", None, f"Used in roll {helped[0].number}")
    if any(
        each.roll == roll.id for pending in state.table.check.setups for each in pending.setup.help
    ):
        return button("", None, "In the next roll")
    return button("", do(add_help, roll.id), "Add to the next roll")


def _attempt_buttons(state: State, roll: Roll) -> Child:
    """Draw the buttons for what can be done with an attempt, but not with plain dice."""
    pass_on = button("", opens(PASS_ON_SHEET, roll.id), "Pass on the total")
    return [
        pass_on if cards.challenge_passed_on(roll) else None,
        _help_button(state, roll),
        button("", opens(FIX_SHEET, roll.id), "Fix"),
    ]


@draws(DETAILS_SHEET)
def _draw_details_sheet(state: State, roll_id: str) -> SheetContent:
    roll = state.records.need_roll(roll_id)
    card = cards.read(roll)
    buttons = h(
        "div.tiles",
        DETAIL_BUTTONS.ask(state, roll),
        claim_buttons(card),
        button("", do(request_effect, Send(card_text.as_text(card))), "Share as text"),
        _attempt_buttons(state, roll) if isinstance(roll, Roll) else whose_roll_button(state, roll),
        button("danger", do(delete_roll, roll_id), "Delete"),
    )
    return SheetContent(
        f"#{roll.number} {card.headline}, {number(card.total)}",
        h("p", join_with_dots([*card.subject, card.target_text, *card.tags])),
        draw_dice(card),
        hint(". ".join(filter(None, (card.remarks, card_text.describe_rarity(roll))))),
        [_explanation(roll), _explain_outcome(roll)] if isinstance(roll, Roll) else None,
        FIX_HINTS.ask(state, roll),
        buttons,
    )


@draws(PASS_ON_SHEET)
def _draw_pass_on_sheet(state: State, roll_id: str) -> SheetContent:
    """Offer the total of a roll that went first as the other side's target, here or by a link."""
    roll = state.records.need(Roll, roll_id)
    challenge = cards.challenge_passed_on(roll)
    if challenge is None:
        raise AplombError("That roll has its outcome now.")
    sender = link_sender(state, StepLink(CheckStep(challenge)))
    roll_here = button("", do(answer_here, roll, challenge), "Roll against it on this phone")
    return SheetContent("Pass on the total", sender, roll_here)
