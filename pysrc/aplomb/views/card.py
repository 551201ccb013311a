"""The card: how the last roll went, readable across the table."""

from aplomb.games import cards
from aplomb.games.cards import Card
from aplomb.games.catalogue import describe_target, kind_of
from aplomb.games.kind import Verdict
from aplomb.model import PlainRoll, Roll
from aplomb.model.words import number
from aplomb.table import sheets
from aplomb.table.actions.card import claim
from aplomb.table.state import State
from aplomb.table.taps import do
from aplomb.views.dice import hand
from aplomb.views.panels import sheet
from aplomb.views.tree import El, h
from aplomb.views.widgets import button, icon, mark, own_words

_RUNGS_SHOWN = 7
_SHORT = {0: "Setback", -3: "Crit. fail", -4: "Catastr."}


def hooked(element: El, card: Card) -> El:
    hooks = {
        "data-card": "",
        "data-number": str(card.roll.number),
        "data-outcome": card.verdict.name.lower().replace(" ", "-") if card.verdict else "",
        "data-total": str(card.total),
        "data-target": "" if card.target is None else str(card.target),
        "data-throws": cards.throws(card.ours.dice),
    }
    return element._replace(attrs=element.attrs | hooks)


def _scale(roll: Roll, card: Card) -> El | None:
    """Where the total fell among the outcomes, or else along the ladder."""
    if card.verdict and card.target is not None:
        kind = kind_of(roll.attempt.challenge)
        steps = [
            h("i.here" if name == card.verdict.name else "i", data_tier=kind.tier(name))
            for name in kind.outcomes(roll.attempt, card.target)
        ]
        return h("div.scale", steps, aria_hidden=True)
    ladder = cards.whole_ladder(roll)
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
    return verdict.said or _SHORT.get(verdict.tier) or verdict.name.split()[0]


def claim_button(card: Card) -> El | None:
    if not card.offered:
        return None
    text = f"{card.offered} CP claimed" if card.claimed else f"Claim {card.offered} CP"
    blow = card.roll.attempt.blow if isinstance(card.roll, Roll) else None
    if (
        blow
        and isinstance(card.roll, Roll)
        and card.roll.claimant == blow.target != card.roll.character
    ):
        text += f" for {blow.whom if len(blow.whom) < 12 else blow.whom[:10] + '…'}"
    action = do(claim, card.roll.id, not card.claimed)
    return button("claim", action, text, aria_pressed=bool(card.claimed))


def _next_step(roll: Roll, card: Card) -> El | None:
    """The one thing that usually follows this kind of roll."""
    judged = card.verdict
    if not judged and kind_of(roll.attempt.challenge).aim == "none":
        name = kind_of(roll.attempt.challenge).target_name
        return button("primary", sheet(sheets.FIX_TARGET, roll.id), f"Add {name.lower()}")
    if judged and judged.ideas:
        return button("", sheet(sheets.DETAILS, roll.id), "Ideas")
    return None


def _pass_on(roll: Roll) -> El | None:
    if not cards.passed_on(roll):
        return None
    return button("", sheet(sheets.SHARE_TOTAL, roll.id), "Pass on")


def _top(roll: Roll, card: Card) -> El:
    """Short of room, the label gives way, and then the name. What was rolled never does."""
    label = roll.attempt.challenge.label
    what = card.subject[bool(roll.who) : len(card.subject) - bool(label)]
    return h(
        "p.card-top",
        h(
            "span.subject",
            f"#{roll.number}",
            [" · ", h("bdi.name", roll.who, data_cut=True)] if roll.who else None,
            [[" · ", h("bdi.what", each)] for each in what],
            h("span.label", " · ", own_words(label), data_cut=True) if label else None,
        ),
        h("span.aim", [h("em", each) for each in card.marks], h("b", card.against)),
    )


def _extra_lines(card: Card) -> int:
    """Roughly how many lines more than usual its words and dice need on a small phone."""
    top = sum(min(len(each), 14) for each in (*card.subject[:2], *card.marks)) + len(card.against)
    sides = [side for side in (card.ours, card.theirs) if side]
    terms = sum(len(die.throws) for side in sides for die in side.dice) + 3 * (len(sides) - 1)
    terms += sum(1 + len(part.name) // 5 for side in sides for part in side.addends)
    return min(3, (top > 42) + len(card.remarks) // 54 + (terms > 7) + (terms > 10))


def _card(roll: Roll) -> El:
    card, rarity = cards.read(roll), h("small.rarity", cards.rarity(roll))
    result = h(
        "div.result",
        h("h2", mark(card.tier), card.headline),
        h("p.total", h("span.unseen", "Total "), number(card.total)),
    )
    body = h(
        "div.card-body",
        _top(roll, card),
        result,
        hand(card),
        h("p.note", h("b.gift", card.gift) if card.gift else None, card.note),
        tabindex=0,
        role="group",
        aria_label=f"Roll {roll.number}",
    )
    buttons = h(
        "div.card-buttons",
        h("span.spare", None if card.verdict or cards.passed_on(roll) else rarity),
        h("span.slot", _next_step(roll, card)),
        h("span.slot", claim_button(card) or _pass_on(roll)),
        button("", sheet(sheets.FIX, roll.id), "Fix"),
        button("", sheet(sheets.DETAILS, roll.id), icon("dots"), aria_label="About this roll"),
    )
    reading = h("div.reading", _scale(roll, card), rarity if card.verdict else None)
    extra = _extra_lines(card)
    return h("article.card", body, reading, buttons, data_tier=card.tier, data_extra=extra)


def full_card(roll: Roll, *, beaten: bool = False) -> El:
    if roll.attempt.blow is None:
        return hooked(_card(roll), cards.read(roll))
    from aplomb.views import blow  # not needed at start-up

    return hooked(blow.card(roll, roll.attempt.blow, beaten), cards.read(roll))


def plain_strip(state: State) -> El | None:
    """Plain dice, beneath the card."""
    if not (roll := state.shelf.get(PlainRoll, state.seat.damage)):
        return None
    card = cards.read(roll)
    return h(
        "div.damage",
        h("small", f"#{card.roll.number} · {card.headline} {card.against}"),
        hand(card),
        h("b.total", number(card.total)),
        key=card.roll.id,
        tabindex=0,
        role="group",
        aria_label=card.headline,
        data_damage=None if roll.effect else card.total,
    )


def _asked(state: State) -> El | None:
    """What a link or a scene has asked for, if that is more than one roll."""
    step, name = state.step, state.step.party
    if step.fuse or step.fight:
        return h("p", "It is under Fight." if step.fight else "Tap the countdown once a turn.")
    if not name:
        return None
    if not state.heroes[1:]:
        return h("p", "Everyone rolls ", own_words(name), ". Call out your total.")
    from aplomb.views import party  # not needed at start-up

    return party.invitation(state, name)


def _welcome(state: State) -> El:
    challenge, game = state.seat.challenge, state.game
    first = kind_of(challenge).hint
    if kind_of(challenge).aim == "ladder":
        first = "Pick a difficulty." if challenge.target is None else "The difficulty is set."
    if challenge.needs and kind_of(challenge).lasts == "contest":
        first = "A tied round goes to nobody."
    if challenge.secret and not challenge.aimed:
        first = "The GM has the target."
    below = "a roll" if state.character else game.sizes.prompt
    title = describe_target(challenge) if state.cards else game.name
    return h(
        "div.welcome",
        h("i.emblem", aria_hidden=True),
        h("h2", own_words(challenge.label or title), data_cut=True),
        _asked(state) or h("p", f"{first} Tap {below} below to roll."),
        key="welcome",
        tabindex=-1,
    )


def stage(state: State) -> El:
    rolls = [roll for roll in state.cards if roll.attempt.challenge.game == state.game.key]
    hurt = plain_strip(state)
    if rolls[1:] or (rolls and state.shown.party):
        from aplomb.views import party  # not needed at start-up

        shown = party.card(rolls, state.tried, state.seat.challenge.target)
    else:
        shown = full_card(rolls[0]) if rolls else _welcome(state)
    if rolls and not state.tried:
        earlier = h("section.earlier", h("h3", "Earlier"), shown, aria_label="An earlier challenge")
        return h("div.stage.moved-on", _welcome(state), earlier, hurt)
    return h("div.stage.hurt" if hurt else "div.stage", shown, hurt, data_deal=state.deals % 2)
