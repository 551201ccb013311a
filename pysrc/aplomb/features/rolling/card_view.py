"""The card, which shows how the last roll went, large enough to read across the table."""

from collections.abc import Sequence
from functools import lru_cache

from aplomb.app import State, do
from aplomb.features.rolling.calls import outcome_button
from aplomb.features.rolling.cards import claim_points
from aplomb.features.rolling.sheets import DETAILS_SHEET, FIX_SHEET, FIX_TARGET_SHEET, PASS_ON_SHEET
from aplomb.games import card_text, cards
from aplomb.games.cards import Card
from aplomb.games.catalogue import kind_of
from aplomb.model import Claim, DamageRoll, PlainRoll, Roll, number
from aplomb.ui import Child, Element, button, draw_dice, h, opens, outcome_mark, user_text

# How many difficulties a card with no target lists, and how many of those it has beaten at most,
# unless the ladder runs out.
_RUNGS_SHOWN = 4
_RUNGS_BEATEN_SHOWN = 3


def with_result_attributes(element: Element, card: Card) -> Element:
    """Add a card's result as `data-` attributes, so that styles and tests can find and read it."""
    attrs = {
        "data-card": "",
        "data-number": str(card.roll.number),
        "data-outcome": card.verdict.name.lower().replace(" ", "-") if card.verdict else "",
        "data-total": str(card.total),
        "data-target": "" if card.target is None else str(card.target),
        "data-throws": card_text.throws_as_text(card.ours.dice),
    }
    return element._replace(attrs=element.attrs | attrs)


def _claim_button(card: Card, claim: Claim, *, shows_name: bool) -> Element:
    points, name = card.points_offered, claim.name if claim.by_defender else ""
    text = f"{points} CP claimed" if claim.is_made else f"Claim {points} CP"
    label = f"{text} for {name}" if name and not shows_name else None
    if name and shows_name:
        text += f" for {name}" if len(name) < 12 else f" for {name[:10]}…"
    action = do(claim_points, card.roll.id, not claim.is_made, claim.by_defender)
    return button("claim", action, text, aria_pressed=claim.is_made, aria_label=label)


def claim_buttons(card: Card, *, is_crowded: bool = False) -> list[Element]:
    """Draw a button for each side that can claim a roll's character points (CP).

    A defending hero's names them, unless it is the only one on a crowded card.
    """
    claims = card.roll.claims if card.points_offered else []
    shows_name = len(claims) > 1 or not is_crowded
    return [_claim_button(card, claim, shows_name=shows_name) for claim in claims]


def _top_line(roll: Roll, card: Card) -> Element:
    """Draw the roll's number, who rolled what, the challenge's label, and the target.

    Short of room, the label is cut first and then the name. What was rolled never is.
    """
    # The card's subject starts with the name and ends with the label, where there are any.
    what_was_rolled = card.subject
    name: Child = None
    label: Child = None
    if roll.character_name:
        name = [" · ", h("bdi.name", roll.character_name, data_cut=True)]
        what_was_rolled = what_was_rolled[1:]
    if roll.attempt.challenge.label:
        label = h("span.label", " · ", user_text(roll.attempt.challenge.label), data_cut=True)
        what_was_rolled = what_was_rolled[:-1]
    middle = [[" · ", h("bdi.what", text)] for text in what_was_rolled]
    return h(
        "p.card-top",
        h("span.subject", f"#{roll.number}", name, middle, label),
        h(
            "span.aim",
            [h("em", tag) for tag in card.tags],
            h("b", "" if card.target_text == card.headline else card.target_text),
        ),
    )


def effect_line(card: Card) -> Element | None:
    """Draw what a roll did to someone, such as "Orc A: 10 → 2, wounded"."""
    return h("b.effect", user_text(card.effect), " ") if card.effect else None


def _note_with_idea(roll: Roll, card: Card) -> str:
    """Give a card's note, with one idea for any bonus or penalty that the outcome brings."""
    if not (card.verdict and card.verdict.ideas) or roll.purpose or card.help_text:
        return card.note
    ideas, brings = card.verdict.ideas.ideas, card.verdict.note
    idea = ideas[card.total % len(ideas)]
    return f"{card.note[: len(brings)]}, such as {idea}{card.note[len(brings) :]}"


def _card_body(roll: Roll, card: Card) -> Element:
    total = h("p.total", h("span.unseen", "Total "), number(card.total))
    if kind_of(roll.attempt.challenge).is_for_fights:  # a large bare number would read as damage
        total = h("p.total.defence-total", h("small", "Total"), " ", number(card.total))
    result = h(
        "div.result",
        h("h2", outcome_mark(card.tier), card.headline),
        total,
    )
    return h(
        "div.card-body",
        _top_line(roll, card),
        result,
        draw_dice(card),
        h(
            "p.note",
            effect_line(card),
            h("b.gift", card.help_text) if card.help_text else None,
            _note_with_idea(roll, card),
        ),
        tabindex=0,
        role="group",
        aria_label=f"Roll {roll.number}",
        on=opens(DETAILS_SHEET, roll.id),
        data_do=True,
    )


def _ladder_outcomes(roll: Roll) -> Element | None:
    """Draw what a total with no target would be against each of the difficulties nearest to it."""
    ladder = cards.grade_against_ladder(roll)
    beaten = sum(verdict.tier > 0 for _, verdict in ladder)
    first = max(0, min(beaten - _RUNGS_BEATEN_SHOWN, len(ladder) - _RUNGS_SHOWN))
    items = []
    for rung, verdict in ladder[first : first + _RUNGS_SHOWN]:
        text = [h("b", str(rung.target)), " ", h("small", verdict.name)]
        items.append(h("li", text, data_tier=verdict.tier))
    return h("ol.rungs", items, aria_label="Against each difficulty") if items else None


def _outcome_scale(roll: Roll, card: Card) -> Element | None:
    """Draw where the total fell among the possible outcomes; or with no target, on the ladder."""
    if not card.verdict or card.target is None:
        return _ladder_outcomes(roll)
    kind = kind_of(roll.attempt.challenge)
    names = kind.outcomes(roll.attempt, card.target)
    return _scale(tuple((kind.tier(name), name == card.verdict.name) for name in names))


@lru_cache(maxsize=64)
def _scale(tiers: tuple[tuple[int, bool], ...]) -> Element:
    """Draw a segment for each tier, and mark the one that was rolled."""
    segments = [h("i.here" if is_rolled else "i", data_tier=tier) for tier, is_rolled in tiers]
    return h("div.scale", h("small", "worst"), segments, h("small", "best"), aria_hidden=True)


def _next_step_button(roll: Roll, card: Card) -> Element | None:
    """Draw the button for the one thing that usually follows this kind of roll, if any does."""
    kind = kind_of(roll.attempt.challenge)
    if not card.verdict and kind.target_type == "none":
        text = f"Add {kind.target_name.lower()}"
        return button("primary", opens(FIX_TARGET_SHEET, roll.id), text)
    return None


def _count_extra_lines(card: Card) -> int:
    """Estimate how many lines more than usual a card needs on a small phone, up to three.

    The styles shrink a crowded card by this number.
    """
    top_letters = sum(min(len(text), 14) for text in (*card.subject[:2], *card.tags))
    top_letters += len(card.target_text)
    # The width of the sum is counted in dice. "Against" and the other side's total take three.
    sum_width = 3 if card.theirs else 0
    for side in filter(None, (card.ours, card.theirs)):
        sum_width += sum(len(die.throws) for die in side.dice)
        sum_width += sum(1 + len(part.name) // 5 for part in side.addends)
    lines = (len(card.remarks) + (26 if card.verdict and card.verdict.ideas else 0)) // 54
    if top_letters > 42:
        lines += 1
    if sum_width > 7:
        lines += 2 if sum_width > 10 else 1
    return min(3, lines)


def check_card(
    state: State, roll: Roll, prompts: Sequence[Element] = (), others: Sequence[Element | None] = ()
) -> Element:
    """Draw a check's card. `prompts` are buttons for what the rules call for next.

    `others` are further buttons.
    """
    card = cards.read(roll)
    pass_on = None
    if cards.challenge_passed_on(roll) and not prompts:
        pass_on = button("", opens(PASS_ON_SHEET, roll.id), "Pass on")
    buttons = h(
        "div.card-buttons",
        h("span.slot", prompts),
        h(
            "span.slot",
            others
            if any(others) and card.verdict
            else outcome_button(state, roll) or _next_step_button(roll, card),
        ),
        h("span.slot", claim_buttons(card) or pass_on),
        button("", opens(FIX_SHEET, roll.id), "Fix"),
        None
        if prompts
        else button("", opens(DETAILS_SHEET, roll.id), "About", aria_label="About this roll"),
    )
    article = h(
        "article.card",
        _card_body(roll, card),
        h("div.reading", _outcome_scale(roll, card)),
        buttons,
        data_tier=card.tier,
        data_extra=_count_extra_lines(card),
    )
    return with_result_attributes(article, card)


def plain_dice_strip(state: State) -> Element | None:
    """Draw the latest roll of plain dice, such as damage, in a strip to go beneath the card."""
    roll = state.records.get_roll(state.table.check.plain_roll)
    if not isinstance(roll, PlainRoll):
        return None
    card = cards.read(roll)
    return h(
        "div.damage",
        h("small", f"#{roll.number} · {card.headline} {card.target_text}"),
        draw_dice(card),
        h("b.total", number(card.total)),
        key=roll.id,
        tabindex=0,
        role="group",
        aria_label=card.headline,
        data_damage=card.total if isinstance(roll, DamageRoll) else None,
    )
