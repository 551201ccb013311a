"""The card that shows a party check's results, and the buttons that roll one."""

from functools import lru_cache

from aplomb.app import State, do
from aplomb.features.party import results
from aplomb.features.party.actions import plan_party_rolls, roll_party
from aplomb.features.party.called_totals import ask_for_totals
from aplomb.features.party.sheets import PARTY_ATTRIBUTE_SHEET, PARTY_FIX_SHEET, PARTY_TARGET_SHEET
from aplomb.features.rolling.card_view import short_outcome_name, with_result_attributes
from aplomb.features.rolling.cards import claim_points
from aplomb.features.rolling.sheets import DETAILS_SHEET
from aplomb.games import card_text, cards
from aplomb.games.calls import Call, read_call
from aplomb.games.cards import Card
from aplomb.games.catalogue import kind_of
from aplomb.model import Attempt, Roll, number
from aplomb.rules import AplombError
from aplomb.ui import Element, button, h, icon, opens, outcome_mark, user_text

_TOO_MANY = "too many"


@lru_cache(maxsize=64)
def _describe_chance(attempts: tuple[Attempt, ...]) -> str:
    try:
        return results.describe_chance(attempts)
    except AplombError:  # there are too many dice to work it out
        return _TOO_MANY


def party_roll_button(state: State, call: Call, label: str = "", look: str = "roll") -> Element:
    """Draw the button that rolls for everyone. If the stat is left open, it asks for one first."""
    plans = plan_party_rolls(state, call)
    name = user_text(label or call.title)
    if any(choice.attribute_choices for _, choice, _ in plans):
        return button(
            look, opens(PARTY_ATTRIBUTE_SHEET, call.skill), name, " ", h("small", "with…")
        )
    chance = h("small", _describe_chance(tuple(attempt for _, _, attempt in plans)))
    return button(look, do(roll_party, call), name, " ", chance)


def everyone_rolls_button(state: State, name: str) -> Element:
    """Draw the button for a step that asks everyone to roll the stat or skill with this name."""
    call = read_call(state.game, name)
    return party_roll_button(state, call, f"Everyone rolls {call.title}", look="roll.called")


def called_totals_button() -> Element:
    return button("quiet", do(ask_for_totals, True), "Enter their totals")


def _describe_target(card: Card) -> str:
    """Say what a roll was up against: the other side's dice, or a target."""
    if card.theirs:
        return f"against {card_text.describe_side(card.theirs)}"
    return card.target_text if card.verdict else ""


def _claim_button(card: Card, name: str) -> Element | None:
    """Draw the button that claims a roll's character points (CP), or gives them back."""
    if not card.points_offered:
        return None
    verb = "Got" if card.points_claimed else "Claim"
    points = f"{card.points_offered} CP"
    return button(
        "claim",
        do(claim_points, card.roll.id, not card.points_claimed),
        h("small", verb),
        " ",
        h("b", points),
        aria_pressed=bool(card.points_claimed),
        aria_label=f"{verb} {points}: {name}",
    )


def _roll_line(card: Card, *, is_last: bool) -> Element:
    """Draw one hero's total and outcome, as a button that opens the details of their roll."""
    name = card.roll.character_name or (
        "Unnamed" if card.roll.character else f"Roll {card.roll.number}"
    )
    outcome = short_outcome_name(card.verdict) if card.verdict else card.headline
    # A button's accessible name should contain the words that are seen on it.
    full_outcome = card.headline
    if not full_outcome.startswith(outcome):
        full_outcome = f"{outcome}, {full_outcome}"
    line = button(
        "line",
        opens(DETAILS_SHEET, card.roll.id),
        h("bdi", name, data_cut=True),
        " ",
        h("span.total", number(card.total)),
        " ",
        h("small", outcome_mark(card.tier), outcome),
        aria_label=f"{name} {number(card.total)} {full_outcome}",
    )
    if is_last:  # the page has one set of `data-` attributes for the latest roll
        line = with_result_attributes(line, card)
    return h("li", line, _claim_button(card, name), data_tier=card.tier)


def party_card(rolls: list[Roll], is_current: bool, table_target: int | None) -> Element:
    """Draw a party's card: the result for the group, and then a line for each roll.

    `is_current` says whether it was rolled for the challenge that is on the table.
    """
    roll_cards = [cards.read(roll) for roll in rolls]
    first = roll_cards[0]
    result = results.party_result(roll_cards)
    facts = [result.detail, rolls[0].roll_name]
    if not is_current or first.target != table_target:  # otherwise the challenge line says it
        facts.append(_describe_target(first))
    chance = _describe_chance(tuple(roll.attempt for roll in rolls))
    if chance not in ("", _TOO_MANY):
        has_verdict = results.has_group_verdict(rolls[0].attempt.challenge)
        facts.append(f"odds were {chance}" if has_verdict else f"{chance} expected")
    summary = h(
        "div",
        h("h2", outcome_mark(result.tier), result.headline),
        h("small", user_text(" · ".join(filter(None, facts)))),
    )
    if not first.verdict and kind_of(rolls[0].attempt.challenge).target_type == "none":
        fix = button("primary", opens(PARTY_TARGET_SHEET), "Add their total")
    else:
        fix = button("quiet", opens(PARTY_FIX_SHEET), "Fix")
    add = button(
        "quiet", do(ask_for_totals, False), icon("plus"), aria_label="Add a called-out total"
    )
    return h(
        "article.card.party",
        h("div.party-top", summary, fix, add if is_current else None),
        h("ul.lines", [_roll_line(card, is_last=card is roll_cards[-1]) for card in roll_cards]),
        key="party",
        data_tier=result.tier,
    )
