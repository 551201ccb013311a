"""The card: how the last roll went, readable across the table."""

from aplomb.table import cards
from aplomb.table.actions import do
from aplomb.table.actions.card import claim, offered
from aplomb.table.actions.rolling import roll_damage
from aplomb.table.game import Verdict
from aplomb.table.model import Roll
from aplomb.table.state import State
from aplomb.table.words import number
from aplomb.views.dice import hand
from aplomb.views.tree import El, h
from aplomb.views.widgets import button, dotted, icon, mark, own_words, sheet

_RUNGS_SHOWN = 7
_SHORT = {0: "Setback", -3: "Crit. fail", -4: "Catastr."}


def _hooks(roll: Roll, judged: Verdict | None) -> dict[str, object]:
    target = cards.target(roll)
    return {
        "data_card": True,
        "data_number": roll.number,
        "data_outcome": judged.name.lower().replace(" ", "-") if judged else "",
        "data_total": cards.total(roll),
        "data_target": "" if target is None else target,
        "data_throws": cards.throws(roll.dice),
    }


def _scale(roll: Roll, judged: Verdict | None) -> El | None:
    """Where the total fell among the outcomes, or else along the ladder."""
    game, target = cards.game_of(roll), cards.target(roll)
    if judged and target is not None:
        side = -1 if roll.attempt.challenge.kind == "defend" else 1
        steps = [
            h("i.here" if name == judged.name else "i", data_tier=side * game.tier(name))
            for name in game.outcomes(roll.attempt, target)[::side]
        ]
        return h("div.scale", steps, aria_hidden=True)
    if roll.attempt.challenge.kind != "check":
        return None
    ladder = cards.whole_ladder(roll)
    met = sum(verdict.tier > 0 for _, verdict in ladder)
    first = max(0, min(met - 5, len(ladder) - _RUNGS_SHOWN))
    rungs = [
        h("li", h("b", str(rung.target)), " ", h("small", _short(verdict)), data_tier=verdict.tier)
        for rung, verdict in ladder[first : first + _RUNGS_SHOWN]
    ]
    return h("ol.rungs", rungs, aria_label="Against each difficulty")


def _short(verdict: Verdict) -> str:
    """One word, but two for a Critical Failure, since a success may be Critical too."""
    return _SHORT.get(verdict.tier) or verdict.name.split()[0]


def claim_button(roll: Roll) -> El | None:
    if not (points := offered(roll)):
        return None
    text = f"{points} CP claimed" if roll.claimed else f"Claim {points} CP"
    action = do(claim, roll.id, not roll.claimed)
    return button("claim", action, text, aria_pressed=bool(roll.claimed))


def next_step(roll: Roll) -> El | None:
    """The one thing that usually follows this kind of roll."""
    kind, judged = roll.attempt.challenge.kind, cards.verdict(roll)
    if not judged and kind == "defend":
        return button("primary", sheet("fix-target", roll.id), "Attacker’s total")
    if not judged and kind == "opposed":
        return button("primary", sheet("share-total", roll.id), "Pass on")
    missed = judged is not None and judged.tier < 0
    if roll.damage and not missed:
        dice = roll.damage
        action = do(roll_damage, dice.count, dice.sides, dice.bonus, roll.character)
        return button("primary", action, f"Damage {cards.damage_name(dice)}")
    if judged and judged.ideas:
        return button("", sheet("details", roll.id), "Ideas")
    return None


def _card(roll: Roll) -> El:
    judged, note = cards.verdict(roll), cards.note(roll)
    rarity, gift = h("small.rarity", cards.rarity(roll)), cards.gift(roll)
    top = h(
        "p.card-top",
        h("span", dotted([f"#{roll.number}", *cards.subject(roll)])),
        [h("em", each) for each in cards.marks(roll)],
        h("b", cards.against(roll)),
    )
    result = h(
        "div.result",
        h("h2", mark(judged.tier) if judged else None, cards.headline(roll)),
        h("p.total", h("span.unseen", "Total "), number(cards.total(roll))),
    )
    body = h(
        "div.card-body",
        top,
        result,
        hand(roll),
        h("p.note", h("b.gift", gift) if gift else None, note.removeprefix(f"{gift} · ")),
        tabindex=0,
        role="group",
        aria_label=f"Roll {roll.number}",
    )
    buttons = h(
        "div.card-buttons",
        h("span.spare", None if judged else rarity),
        h("span.slot", next_step(roll)),
        h("span.slot", claim_button(roll)),
        button("", sheet("fix", roll.id), "Fix"),
        button("", sheet("details", roll.id), icon("dots"), aria_label="About this roll"),
    )
    return h(
        "article.card",
        body,
        h("div.reading", _scale(roll, judged), rarity if judged else None),
        buttons,
        data_tier=judged.tier if judged else None,
        **_hooks(roll, judged),
    )


def _group(rolls: list[Roll]) -> El:
    small_cards = []
    for roll in rolls:
        judged = cards.verdict(roll)
        small_cards.append(
            button(
                "card.small",
                sheet("details", roll.id),
                h("small", own_words(roll.who or "Unnamed")),
                " ",
                h("span.total", number(cards.total(roll))),
                " ",
                h("b", mark(judged.tier) if judged else None, cards.headline(roll)),
                " ",
                hand(roll),
                h("em", f" {offered(roll)} CP") if offered(roll) else None,
                data_tier=judged.tier if judged else None,
                **(_hooks(roll, judged) if roll is rolls[-1] else {}),
            )
        )
    return h("div.group", small_cards, key="group")


def _damage(roll: Roll) -> El:
    return h(
        "div.damage",
        h("small", f"#{roll.number} · Damage {cards.against(roll)}"),
        hand(roll),
        h("b.total", number(cards.total(roll))),
        key=roll.id,
        tabindex=0,
        role="group",
        aria_label="Damage",
        data_damage=cards.total(roll),
    )


def _welcome(state: State) -> El:
    challenge, game = state.seat.challenge, state.game
    size = "a roll" if state.character else "how many dice" if game.adjusts_dice else "your stat"
    if challenge.kind != "check":
        first = game.kinds[challenge.kind].hint
    else:
        first = "Pick a difficulty." if challenge.target is None else "The difficulty is set."
    return h(
        "div.welcome",
        h("i.emblem", aria_hidden=True),
        h("h2", own_words(challenge.label or game.name)),
        h("p", f"{first} Tap {size} below to roll."),
        key="welcome",
    )


def stage(state: State) -> El:
    rolls, damage = state.cards, state.shelf.get(Roll, state.seat.damage)
    shown = _group(rolls) if rolls[1:] else _card(rolls[0]) if rolls else _welcome(state)
    hurt = _damage(damage) if damage else None
    return h("div.stage.hurt" if hurt else "div.stage", shown, hurt, data_deal=state.deals % 2)
