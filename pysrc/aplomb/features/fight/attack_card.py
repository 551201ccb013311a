"""An attack's card, whose largest number is the damage to write down, and the sheets it opens."""

from aplomb.app.taps import do
from aplomb.features.check.card_view import claim_button, with_card_hooks
from aplomb.features.check.sheets import DETAILS_SHEET, FIX_SHEET, FIX_TARGET_SHEET
from aplomb.features.fight.damage import attack_of
from aplomb.features.fight.fighters import take_out
from aplomb.features.fight.sheets import ARMOUR_SHEET, DAMAGE_DICE_SHEET, DAMAGE_LUCK_SHEET
from aplomb.games import cards
from aplomb.games.cards import Card
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.games.mechanics import Luck
from aplomb.model.attempts import AttackSpec
from aplomb.model.rolls import Roll
from aplomb.model.words import number
from aplomb.ui.dice import draw_dice, draw_die
from aplomb.ui.sheets import opens
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button, icon, outcome_mark, user_text


def _next_steps(roll: Roll, card: Card, attack: AttackSpec, can_take_out: bool) -> Child:
    game, damage_result = GAMES[card.game], card.damage_result
    if not card.verdict:
        name = kind_of(roll.attempt.challenge).target_name
        return button("primary", opens(FIX_TARGET_SHEET, roll.id), f"Add their {name}")
    if card.awaits_damage:
        return button("primary", opens(DAMAGE_DICE_SHEET, roll.id), "Enter damage")
    if not (damage_result and damage_result.amount is not None):
        return None
    armour = button("", opens(ARMOUR_SHEET, roll.id), game.combat.armour.title)
    return [
        None if damage_result.includes_armour else armour,
        button("", opens(DAMAGE_LUCK_SHEET, roll.id), "LUC") if game.mechanic(Luck) else None,
        button("", do(take_out, attack.defender_id), "Take out")
        if can_take_out and damage_result.amount
        else None,
    ]


def _amount(card: Card) -> Element | None:
    damage_result = card.damage_result
    if card.verdict and card.verdict.tier < 0:
        return h("p.total.dealt.none", h("b", "0"), " ", h("small", "damage"))
    if not damage_result or damage_result.amount is None:
        return None
    return h(
        "p.total.dealt", h("b", number(damage_result.amount)), " ", h("small", card.damage_name)
    )


def _note(roll: Roll, card: Card) -> str:
    """A stumble is applied to a character's Defense. With none, there is nobody to apply it to."""
    if not roll.character and GAMES[card.game].combat.stumble(card.tier):
        return f"{card.note} (left to the GM)"
    return card.note


def attack_card(roll: Roll, *, can_take_out: bool) -> Element:
    """Draw an attack's card. `can_take_out` is whether its target is a foe who still fights."""
    attack = attack_of(roll)
    read = cards.read(roll)
    damage_result, what = read.damage_result, read.subject[bool(roll.character_name) :][:1]
    top = h(
        "p.card-top",
        h(
            "span.subject",
            f"#{roll.number} · ",
            [h("bdi.name", roll.character_name, data_cut=True), "’s "]
            if roll.character_name
            else None,
            [h("bdi.what", each) for each in what],
            [" on ", h("bdi.name", attack.defender_name, data_cut=True)]
            if attack.defender_name
            else None,
        ),
        h("span.aim", [h("em", each) for each in read.tags]),
    )
    against = (
        [" against ", user_text(read.target_text)] if read.verdict and not read.theirs else None
    )
    summed = h("span.summed", h("b", f"= {number(read.total)}"), h("small", against))
    damage_dice = None
    if damage_result and damage_result.amount is not None:
        dice = [draw_die(die) for die in damage_result.dice]
        throws = sum(
            len(die.throws) for die in damage_result.dice + damage_result.defender_luck_dice
        )
        damage_dice = h(
            "div.hand.wound.many" if throws > 6 else "div.hand.wound",
            dice,
            h("span.rule", damage_result.working),
            map(draw_die, damage_result.defender_luck_dice),
        )
    body = h(
        "div.card-body",
        top,
        h("div.result", h("h2", outcome_mark(read.tier), read.headline), _amount(read)),
        draw_dice(read, summed),
        damage_dice,
        h(
            "p.note",
            h("b.gift", damage_result.condition)
            if damage_result and damage_result.condition
            else None,
            _note(roll, read),
        ),
        tabindex=0,
        role="group",
        aria_label=f"Roll {roll.number}",
    )
    buttons = h(
        "div.card-buttons",
        h("span.slot", _next_steps(roll, read, attack, can_take_out)),
        h("span.slot", None if read.awaits_damage else claim_button(read)),
        button("", opens(FIX_SHEET, roll.id), "Fix"),
        button("", opens(DETAILS_SHEET, roll.id), icon("dots"), aria_label="About this roll"),
    )
    damage = damage_result.amount if damage_result else None
    article = h("article.card.blow", body, buttons, data_tier=read.tier, data_damage=damage)
    return with_card_hooks(article, read)
