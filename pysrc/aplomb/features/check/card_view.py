"""The card: how the last roll went, readable across the table."""

from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check.cards import claim_points
from aplomb.features.check.sheets import DETAILS_SHEET, FIX_SHEET, FIX_TARGET_SHEET, PASS_ON_SHEET
from aplomb.games import cards
from aplomb.games.cards import Card
from aplomb.games.catalogue import kind_of
from aplomb.games.kind import Verdict
from aplomb.model.rolls import DamageRoll, PlainRoll, Roll
from aplomb.model.words import number
from aplomb.ui.dice import draw_dice
from aplomb.ui.sheets import opens
from aplomb.ui.tree import Element, h
from aplomb.ui.widgets import button, icon, outcome_mark, user_text

_RUNGS_SHOWN = 7
_SHORT = {0: "Setback", -3: "Crit. fail", -4: "Catastr."}


def with_card_hooks(element: Element, card: Card) -> Element:
    hooks = {
        "data-card": "",
        "data-number": str(card.roll.number),
        "data-outcome": card.verdict.name.lower().replace(" ", "-") if card.verdict else "",
        "data-total": str(card.total),
        "data-target": "" if card.target is None else str(card.target),
        "data-throws": cards.throws_as_text(card.ours.dice),
    }
    return element._replace(attrs=element.attrs | hooks)


def _scale(roll: Roll, card: Card) -> Element | None:
    """Where the total fell among the outcomes, or else along the ladder."""
    if card.verdict and card.target is not None:
        kind = kind_of(roll.attempt.challenge)
        steps = [
            h("i.here" if name == card.verdict.name else "i", data_tier=kind.tier(name))
            for name in kind.outcomes(roll.attempt, card.target)
        ]
        return h("div.scale", steps, aria_hidden=True)
    ladder = cards.grade_against_ladder(roll)
    met = sum(verdict.tier > 0 for _, verdict in ladder)
    first = max(0, min(met - 5, len(ladder) - _RUNGS_SHOWN))
    rungs = [
        h(
            "li",
            h("b", str(rung.target)),
            " ",
            h("small", short_name(verdict)),
            data_tier=verdict.tier,
        )
        for rung, verdict in ladder[first : first + _RUNGS_SHOWN]
    ]
    return h("ol.rungs", rungs, aria_label="Against each difficulty") if rungs else None


def short_name(verdict: Verdict) -> str:
    """One word, but two for a Critical Failure, since a success may be Critical too."""
    return verdict.headline or _SHORT.get(verdict.tier) or verdict.name.split()[0]


def claim_button(card: Card) -> Element | None:
    if not card.points_offered:
        return None
    text = (
        f"{card.points_offered} CP claimed"
        if card.points_claimed
        else f"Claim {card.points_offered} CP"
    )
    attack = card.roll.attempt.attack if isinstance(card.roll, Roll) else None
    if (
        attack
        and isinstance(card.roll, Roll)
        and card.roll.claimant == attack.defender_id != card.roll.character
    ):
        text += f" for {attack.defender_name if len(attack.defender_name) < 12 else attack.defender_name[:10] + '…'}"
    action = do(claim_points, card.roll.id, not card.points_claimed)
    return button("claim", action, text, aria_pressed=bool(card.points_claimed))


def _next_step(roll: Roll, card: Card) -> Element | None:
    """The one thing that usually follows this kind of roll."""
    judged = card.verdict
    if not judged and kind_of(roll.attempt.challenge).target_type == "none":
        name = kind_of(roll.attempt.challenge).target_name
        return button("primary", opens(FIX_TARGET_SHEET, roll.id), f"Add {name.lower()}")
    if judged and judged.ideas:
        return button("", opens(DETAILS_SHEET, roll.id), "Ideas")
    return None


def _pass_on(roll: Roll) -> Element | None:
    if not cards.challenge_passed_on(roll):
        return None
    return button("", opens(PASS_ON_SHEET, roll.id), "Pass on")


def _top(roll: Roll, card: Card) -> Element:
    """Short of room, the label gives way, and then the name. What was rolled never does."""
    label = roll.attempt.challenge.label
    what = card.subject[bool(roll.character_name) : len(card.subject) - bool(label)]
    return h(
        "p.card-top",
        h(
            "span.subject",
            f"#{roll.number}",
            [" · ", h("bdi.name", roll.character_name, data_cut=True)]
            if roll.character_name
            else None,
            [[" · ", h("bdi.what", each)] for each in what],
            h("span.label", " · ", user_text(label), data_cut=True) if label else None,
        ),
        h("span.aim", [h("em", each) for each in card.tags], h("b", card.target_text)),
    )


def _extra_lines(card: Card) -> int:
    """Roughly how many lines more than usual its words and dice need on a small phone."""
    top = sum(min(len(each), 14) for each in (*card.subject[:2], *card.tags)) + len(
        card.target_text
    )
    sides = [side for side in (card.ours, card.theirs) if side]
    terms = sum(len(die.throws) for side in sides for die in side.dice) + 3 * (len(sides) - 1)
    terms += sum(1 + len(part.name) // 5 for side in sides for part in side.addends)
    return min(3, (top > 42) + len(card.remarks) // 54 + (terms > 7) + (terms > 10))


def check_card(roll: Roll) -> Element:
    card, rarity = cards.read(roll), h("small.rarity", cards.describe_rarity(roll))
    result = h(
        "div.result",
        h("h2", outcome_mark(card.tier), card.headline),
        h("p.total", h("span.unseen", "Total "), number(card.total)),
    )
    body = h(
        "div.card-body",
        _top(roll, card),
        result,
        draw_dice(card),
        h("p.note", h("b.gift", card.help_text) if card.help_text else None, card.note),
        tabindex=0,
        role="group",
        aria_label=f"Roll {roll.number}",
    )
    buttons = h(
        "div.card-buttons",
        h("span.spare", None if card.verdict or cards.challenge_passed_on(roll) else rarity),
        h("span.slot", _next_step(roll, card)),
        h("span.slot", claim_button(card) or _pass_on(roll)),
        button("", opens(FIX_SHEET, roll.id), "Fix"),
        button("", opens(DETAILS_SHEET, roll.id), icon("dots"), aria_label="About this roll"),
    )
    reading = h("div.reading", _scale(roll, card), rarity if card.verdict else None)
    extra = _extra_lines(card)
    article = h("article.card", body, reading, buttons, data_tier=card.tier, data_extra=extra)
    return with_card_hooks(article, card)


def plain_dice_strip(state: State) -> Element | None:
    """Plain dice, beneath the card."""
    roll = state.records.get_roll(state.table.check.plain_roll)
    if not isinstance(roll, PlainRoll):
        return None
    card = cards.read(roll)
    return h(
        "div.damage",
        h("small", f"#{card.roll.number} · {card.headline} {card.target_text}"),
        draw_dice(card),
        h("b.total", number(card.total)),
        key=card.roll.id,
        tabindex=0,
        role="group",
        aria_label=card.headline,
        data_damage=card.total if isinstance(roll, DamageRoll) else None,
    )
