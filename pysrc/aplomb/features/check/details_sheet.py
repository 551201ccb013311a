from aplomb.app.effects import Send
from aplomb.app.navigation import request_effect
from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check.card_view import claim_button
from aplomb.features.check.cards import delete_roll
from aplomb.features.check.challenge import take_passed_total
from aplomb.features.check.fix_sheets import whose_roll_button
from aplomb.features.check.setup import add_help
from aplomb.features.check.sheets import DETAILS_SHEET, FIX_SHEET, PASS_ON_SHEET
from aplomb.features.check.state import current_setup
from aplomb.games import cards
from aplomb.games.catalogue import kind_of
from aplomb.model.rolls import Roll
from aplomb.model.scenes import CheckStep
from aplomb.model.words import number
from aplomb.rules import AplombError
from aplomb.sharing.links import StepLink
from aplomb.ui.dice import draw_dice
from aplomb.ui.sending import link_sender
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import button, data_table, hint, join_with_dots, outcome_mark


def _reading(roll: Roll) -> Child:
    judged = cards.read(roll).verdict
    if judged and judged.ideas:
        ideas = [h("li", idea) for idea in judged.ideas.ideas]
        return [h("h3", f"Ideas for a {judged.ideas.of}"), h("ul", ideas)]
    rows = [
        (f"{rung.name} {rung.target}", [outcome_mark(verdict.tier), verdict.name])
        for rung, verdict in cards.grade_against_ladder(roll)
    ]
    return data_table(("Against", "It is"), rows) if rows else None


def _follow_ups(state: State, roll: Roll) -> Child:
    """What can be done with an attempt, though not with plain dice."""
    record_id, challenge, help = roll.id, roll.attempt.challenge, None
    if kind_of(challenge).target_type == "stat" and challenge.game == state.game.key:
        suspended = state.table.check.suspended
        setup = suspended.setup if suspended else current_setup(state)
        used = any(help.roll == record_id for help in setup.help)
        text = "In the next roll" if used else "Add to the next roll"
        help = button("", None if used else do(add_help, record_id), text)
    pass_on = button("", opens(PASS_ON_SHEET, record_id), "Pass on the total")
    fix = button("", opens(FIX_SHEET, record_id), "Fix")
    return [pass_on if cards.challenge_passed_on(roll) else None, help, fix]


@draws(DETAILS_SHEET)
def _details(state: State, record_id: str) -> SheetContent:
    roll = state.records.need_roll(record_id)
    card = cards.read(roll)
    return SheetContent(
        f"#{roll.number} {card.headline}, {number(card.total)}",
        [
            h("p", join_with_dots([*card.subject, card.target_text, *card.tags])),
            draw_dice(card),
            hint(". ".join(filter(None, (card.remarks, cards.describe_rarity(roll))))),
            _reading(roll) if isinstance(roll, Roll) else None,
            h(
                "div.tiles",
                claim_button(card),
                button("", do(request_effect, Send(cards.as_text(card))), "Share as text"),
                _follow_ups(state, roll)
                if isinstance(roll, Roll)
                else whose_roll_button(state, roll),
                button("danger", do(delete_roll, record_id), "Delete"),
            ),
        ],
    )


@draws(PASS_ON_SHEET)
def _pass_on(state: State, record_id: str) -> SheetContent:
    challenge = cards.challenge_passed_on(state.records.need(Roll, record_id))
    if challenge is None:
        raise AplombError("That roll has its outcome now.")
    here = button("", do(take_passed_total, challenge), "Roll against it on this phone")
    return SheetContent(
        "Pass on the total", [link_sender(state, StepLink(CheckStep(challenge))), here]
    )
