"""The card that shows a party check's results, and the buttons that roll one."""

from functools import lru_cache

from aplomb.app import State, do
from aplomb.features.party import results
from aplomb.features.party.actions import party_challenge, plan_party_rolls, roll_party
from aplomb.features.party.called_totals import ask_for_totals
from aplomb.features.party.sheets import PARTY_ATTRIBUTE_SHEET, PARTY_FIX_SHEET, PARTY_TARGET_SHEET
from aplomb.features.rolling.calls import words_to_tell
from aplomb.features.rolling.card_view import with_result_attributes
from aplomb.features.rolling.cards import claim_points
from aplomb.features.rolling.sheets import DETAILS_SHEET
from aplomb.features.rolling.state import card_is_current, shown_card
from aplomb.games import card_text, cards
from aplomb.games.calls import Call, read_call
from aplomb.games.cards import Card
from aplomb.games.catalogue import describe_target, kind_of
from aplomb.model import Attempt, Challenge, Roll, name_key, number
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
    if not (card.points_offered and card.roll.claims):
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


def _outcome(state: State, card: Card, name: str) -> Element:
    """Draw a hero's outcome, or the words for their player if they are on their own phone."""
    if words := words_to_tell(state, card.roll, card.roll.character):
        whom = h("span.unseen", f" {name}:")
        return h("small.say", "Tell", whom, " ", h("b", words), data_say=True)
    return h("small", outcome_mark(card.tier), card.headline)


def _roll_line(state: State, card: Card, differences: list[str], *, is_last: bool) -> Element:
    """Draw one hero's total and outcome, as a button that opens the details of their roll.

    `differences` are the ways in which it is not the roll that the rest of the party made.
    """
    name = card.roll.character_name or (
        "Unnamed" if card.roll.character else f"Roll {card.roll.number}"
    )
    own = " · ".join(differences)
    line = button(
        "line",
        opens(DETAILS_SHEET, card.roll.id),
        h("bdi", name, data_cut=True),
        " ",
        h("span.total", number(card.total)),
        " ",
        _outcome(state, card, name),
        " ",
        h("em.own", user_text(own), data_cut=True) if own else None,
    )
    if is_last:  # the page has one set of `data-` attributes for the latest roll
        line = with_result_attributes(line, card)
    return h("li", line, _claim_button(card, name), data_tier=card.tier)


def _differences(roll: Roll, challenge: Challenge, call: str) -> list[str]:
    """Say how a fix has made one line's roll, or its target, its own."""
    differences = []
    if (
        call
        and roll.edited
        and name_key(call.partition(" (")[0]) != name_key(roll.roll_name.partition(" (")[0])
    ):
        differences.append(roll.roll_name)
    if roll.attempt.challenge.target != challenge.target:
        differences.append(f"against {number(cards.read(roll).target or 0)}")
    return [each for each in differences if each]


def party_card(state: State, rolls: list[Roll]) -> Element:
    """Draw a party's card: the result for the group, and then a line for each roll."""
    challenge, call, is_current = (
        party_challenge(state),
        shown_card(state).call,
        card_is_current(state),
    )
    roll_cards = [cards.read(roll) for roll in rolls]
    as_set = (
        cards.read(roll) for roll in rolls if roll.attempt.challenge.target == challenge.target
    )
    first = next(as_set, None)
    result = results.party_result(roll_cards)
    facts = [result.detail, call]
    # The challenge line says the target, if it is still the table's.
    if (
        not is_current
        or challenge.rival is not None
        or challenge.target != state.table.challenge.target
    ):
        facts.append(_describe_target(first) if first else describe_target(challenge))
    chance = _describe_chance(tuple(roll.attempt for roll in rolls))
    if chance not in ("", _TOO_MANY):
        has_verdict = results.has_group_verdict(rolls[0].attempt.challenge)
        facts.append(f"odds were {chance}" if has_verdict else f"{chance} expected")
    summary = h(
        "div",
        h("h2", outcome_mark(result.tier), result.headline),
        h("small", user_text(" · ".join(filter(None, facts)))),
    )
    if not challenge.has_target and kind_of(challenge).target_type == "none":
        fix = button("primary", opens(PARTY_TARGET_SHEET), "Add their total")
    else:
        fix = button("quiet", opens(PARTY_FIX_SHEET), "Fix")
    add = button(
        "quiet", do(ask_for_totals, False), icon("plus"), aria_label="Add a called-out total"
    )
    lines = [
        _roll_line(
            state, cards.read(roll), _differences(roll, challenge, call), is_last=roll is rolls[-1]
        )
        for roll in rolls
    ]
    return h(
        "article.card.party",
        h("div.party-top", summary, fix, add if is_current else None),
        h("ul.lines", lines),
        key="party",
        data_tier=result.tier,
    )
