from functools import lru_cache

from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check.card_view import short_name, with_card_hooks
from aplomb.features.check.cards import claim_points
from aplomb.features.check.sheets import DETAILS_SHEET
from aplomb.features.party.actions import plan_party_rolls, roll_party, taking_part
from aplomb.features.party.called_totals import ask_totals
from aplomb.features.party.sheets import (
    PARTY_ATTRIBUTE_SHEET,
    PARTY_FIX_SHEET,
    PARTY_SHEET,
    PARTY_TARGET_SHEET,
)
from aplomb.games import cards, party
from aplomb.games.cards import Card
from aplomb.games.catalogue import kind_of
from aplomb.games.party import PartyRoll
from aplomb.model.attempts import Attempt
from aplomb.model.rolls import Roll
from aplomb.model.words import number
from aplomb.rules import AplombError
from aplomb.ui.sheets import opens
from aplomb.ui.tree import Element, h
from aplomb.ui.widgets import button, icon, outcome_mark, user_text


@lru_cache(maxsize=64)
def _chance(attempts: tuple[Attempt, ...]) -> str:
    try:
        return party.describe_chance(attempts)
    except AplombError:
        return "too many"


def party_roll_button(state: State, call: PartyRoll, words: str = "") -> Element:
    if not call.stat:
        return button(
            "roll",
            opens(PARTY_ATTRIBUTE_SHEET, call.skill),
            user_text(call.skill),
            " ",
            h("small", "with…"),
        )
    chance = _chance(tuple(attempt for *_, attempt in plan_party_rolls(state, call)))
    return button(
        "roll", do(roll_party, call), user_text(words or call.title), " ", h("small", chance)
    )


def party_invitation(state: State, name: str) -> Element:
    call, words = (
        party.party_roll_named(state.game, taking_part(state), name),
        f"Everyone rolls {name}",
    )
    return h(
        "div.row",
        party_roll_button(state, call, words)
        if call
        else button("", opens(PARTY_SHEET), user_text(words)),
    )


def _against(card: Card) -> str:
    if card.theirs:
        return f"against {cards.describe_side(card.theirs)}"
    return card.target_text if card.verdict else ""


def _line(card: Card, last: bool) -> Element:
    name, verdict = card.roll.character_name or f"Roll {card.roll.number}", card.verdict
    short = short_name(verdict) if verdict else card.headline
    whole = card.headline if card.headline.startswith(short) else f"{short}, {card.headline}"
    line = button(
        "line",
        opens(DETAILS_SHEET, card.roll.id),
        h("bdi", name, data_cut=True),
        " ",
        h("span.total", number(card.total)),
        " ",
        h("small", outcome_mark(card.tier), short),
        aria_label=f"{name} {number(card.total)} {whole}",
    )
    offer = None
    if card.points_offered:
        offer = button(
            "claim",
            do(claim_points, card.roll.id, not card.points_claimed),
            h("small", "Got" if card.points_claimed else "Claim"),
            " ",
            h("b", f"{card.points_offered} CP"),
            aria_pressed=bool(card.points_claimed),
            aria_label=f"{'Got' if card.points_claimed else 'Claim'} {card.points_offered} CP: {name}",
        )
    return h("li", with_card_hooks(line, card) if last else line, offer, data_tier=card.tier)


def party_card(rolls: list[Roll], current: bool, table_target: int | None) -> Element:
    """Draw a party's card. It leaves its target to the challenge line, if that says the same."""
    read = [*map(cards.read, rolls)]
    headline, count, tier = party.party_result(read)
    chance = _chance(tuple(roll.attempt for roll in rolls))
    facts = [
        count,
        rolls[0].roll_name,
        "" if current and read[0].target == table_target else _against(read[0]),
        f"odds were {chance}" if chance else "",
    ]
    fix = button("quiet", opens(PARTY_FIX_SHEET), "Fix")
    if not read[0].verdict and kind_of(rolls[0].attempt.challenge).target_type == "none":
        fix = button("primary", opens(PARTY_TARGET_SHEET), "Add their total")
    add = button("quiet", do(ask_totals, False), icon("plus"), aria_label="Add a called-out total")
    return h(
        "article.card.party",
        h(
            "div.party-top",
            h(
                "div",
                h("h2", outcome_mark(tier), headline),
                h("small", user_text(" · ".join(filter(None, facts)))),
            ),
            fix,
            add if current else None,
        ),
        h("ul.lines", [_line(each, each is read[-1]) for each in read]),
        key="party",
        data_tier=tier,
    )
