"""An attack's card, whose largest number is the damage."""

from collections.abc import Sequence

from aplomb.app import State, do
from aplomb.features.fight.attack.called_damage import ask_for_damage, luck_button
from aplomb.features.fight.attack.damage import allow_hit, attack_of, knock_out
from aplomb.features.fight.fighters import take_out
from aplomb.features.fight.replay import can_stumble
from aplomb.features.fight.sheets import (
    ARMOUR_SHEET,
    SET_DAMAGE_SHEET,
)
from aplomb.features.fight.state import current_fight
from aplomb.features.rolling.calls import awaits_outcome
from aplomb.features.rolling.card_view import claim_buttons, effect_line, with_result_attributes
from aplomb.features.rolling.outcomes import outcome_buttons
from aplomb.features.rolling.sheets import DETAILS_SHEET, FIX_SHEET, FIX_TARGET_SHEET
from aplomb.games import cards
from aplomb.games.cards import Card
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.games.conditions import Conditions
from aplomb.games.mechanics import Luck
from aplomb.model import AttackSpec, Roll, number
from aplomb.rules.conditions import LEVELS
from aplomb.ui import (
    Child,
    Element,
    button,
    draw_dice,
    draw_die,
    h,
    icon,
    opens,
    outcome_mark,
    user_text,
)
from aplomb.ui.names import short_names


def top_line(roll: Roll, card: Card, attack: AttackSpec) -> Element:
    """Draw who attacked whom with what, as in "#4 · Brak’s axe on Orc A"."""
    subject: list[Child] = [f"#{roll.number} · "]
    details = card.subject
    names = short_names((roll.character_name, attack.defender.name))
    if roll.character_name:
        subject += [h("bdi.name", names[roll.character_name], data_cut=True), "’s "]
        details = details[1:]  # the first is the character's name
    if details:
        subject.append(h("bdi.what", details[0]))
    if attack.defender.name and not attack.others:
        subject += [" on ", h("bdi.name", names[attack.defender.name], data_cut=True)]
    tags = [h("em", tag) for tag in card.tags]
    return h("p.card-top", h("span.subject", subject), h("span.aim", tags))


def _damage_total(card: Card) -> Element | None:
    """Draw the amount of damage, which is 0 for a miss, if it is known."""
    damage = card.damage_result
    if card.verdict and card.verdict.tier < 0:
        return h("p.total.damage-total.none", h("b", "0"), " ", h("small", "damage"))
    if not damage or damage.amount is None:
        return None
    amount, name = number(damage.amount), card.damage_name
    if card.awaits_judgement:
        return h("p.total.damage-total.none", h("b", f"{amount}?"), " ", h("small", name))
    return h("p.total.damage-total", h("b", amount), " ", h("small", name))


def _attack_dice(card: Card) -> Child:
    """Draw the dice that were rolled to hit, with their total and the number to beat."""
    against = None
    if card.target is not None and not card.theirs:
        against = [" against ", user_text(card.target_text)]
    total = h("span.summed", h("b", f"= {number(card.total)}"), h("small", against))
    return draw_dice(card, total)


def _dice_to_call(roll: Roll, attack: AttackSpec) -> Element | None:
    """Draw the damage dice of an attack that is settled on the GM's phone."""
    thrown, rules = roll.damage_thrown, GAMES[roll.attempt.challenge.game].combat.damage
    if not (roll.damage_dice.landed and thrown):
        return None
    working = (
        f"{rules.describe_dice(attack)}: {number(rules.to_call(attack, thrown))} before armour"
    )
    selector = "div.hand.damage-dice.many" if len(thrown) > 6 else "div.hand.damage-dice"
    return h(selector, map(draw_die, thrown), h("span.rule", working))


def _damage_dice(card: Card) -> Element | None:
    """Draw a hit's damage dice, how the damage follows from them, and the defender's LUC dice."""
    damage = card.damage_result
    if not damage or damage.amount is None:
        return None
    throws = sum(len(die.throws) for die in damage.dice + damage.defender_luck_dice)
    return h(
        "div.hand.damage-dice.many" if throws > 6 else "div.hand.damage-dice",
        map(draw_die, damage.dice),
        h("span.rule", damage.working),
        map(draw_die, damage.defender_luck_dice),
    )


def _describe_condition(card: Card, levels: Conditions) -> str:
    """Say in a line what the condition that a hit inflicts does, at the defender's level of it."""
    inflicted = (*card.applied.persistent, *card.applied.inflicts) if card.applied else ()
    if not inflicted:
        return ""
    level = levels.get(inflicted[-1], 1)
    severity = f"Now {LEVELS[level - 1]}: " if level > 1 else ""
    return f"{severity}{GAMES[card.game].combat.conditions.describe(inflicted[-1], level)}. "


def _consequences(card: Card) -> Element:
    """Draw what the attack did, and what the GM must judge. It comes before the dice, in sight."""
    damage = card.damage_result
    condition = h("b.gift", damage.condition) if damage and damage.condition else None
    to_judge = h("b.judge", f"GM to judge: {card.left_to_the_gm}") if card.left_to_the_gm else None
    return h("p.note", effect_line(card), condition, to_judge)


def _note(state: State, roll: Roll, card: Card, levels: Conditions) -> Element:
    note = _describe_condition(card, levels) + card.note
    is_applied = can_stumble(current_fight(state), roll)
    if GAMES[card.game].combat.attacks.stumble(card.tier) and not is_applied:
        note += " (left to the GM)"
    return h("p.note", note, data_cut=True)  # a tap on the card shows it, if there is no room


def _next_step_buttons(state: State, roll: Roll, card: Card, can_take_out: bool) -> Child:
    """Draw the button for what the attack still lacks, or else those that act on its damage."""
    attack, game, damage = attack_of(roll), GAMES[card.game], card.damage_result
    if card.target is None or not card.verdict:
        name = kind_of(roll.attempt.challenge).target_name
        look = "" if awaits_outcome(state, roll) else "primary"
        add = button(look, opens(FIX_TARGET_SHEET, roll.id), f"Add their {name}")
        can_add_luck = game.mechanic(Luck) and roll.damage_dice.dice and (card.tier or 0) >= 0
        return [None if card.verdict else add, luck_button(state, roll) if can_add_luck else None]
    if card.awaits_damage:
        return button("primary", do(ask_for_damage, roll.id), "Enter damage")
    if not damage or damage.amount is None:
        return None
    buttons: list[Element | None] = []
    ids = roll.id, roll.target_id
    if not damage.includes_armour:
        buttons.append(button("", opens(ARMOUR_SHEET, *ids), game.combat.fighters.armour.title))
    if card.left_to_the_gm:
        buttons.append(button("", opens(SET_DAMAGE_SHEET, *ids), "Set damage"))
    if card.awaits_judgement:
        return buttons
    if game.mechanic(Luck) and not attack.defender.is_immune:
        buttons.append(luck_button(state, roll))
    return [*buttons, take_out_button(roll) if can_take_out else None]


def allow_button(part: Roll) -> Element:
    """Draw the button that applies a hit which has waited for the GM."""
    result = cards.read(part).damage_result
    amount = "it" if result is None or result.amount is None else result.amount
    return button("primary", do(allow_hit, part.id, part.target_id), f"Apply {amount}")


def take_out_button(part: Roll) -> Element | None:
    """Draw the button that brings down a foe who has been hurt, if their health is not known."""
    attack, damage = attack_of(part), cards.read(part).applied
    if not (damage and damage.amount):
        return None
    if attack.defender.health is None:
        return button("", do(take_out, part.target_id), "Take out")
    if attack.defender.health.maximum or attack.rulings.knocks_out:
        return None
    return button("", do(knock_out, part.id, part.target_id), "Take out")


def attack_card(
    state: State,
    roll: Roll,
    prompts: Sequence[Element] = (),
    levels: Conditions | None = None,
    *,
    can_take_out: bool,
) -> Element:
    """Draw an attack's card, with buttons for what the rules call for next.

    `levels` are its target's conditions. `can_take_out` is whether they are a foe who still fights.
    """
    attack, card = attack_of(roll), cards.read(roll)
    body = h(
        "div.card-body",
        top_line(roll, card, attack),
        h("div.result", h("h2", outcome_mark(card.tier), card.headline), _damage_total(card)),
        _consequences(card),
        _attack_dice(card),
        _dice_to_call(roll, attack) if card.target is None else _damage_dice(card),
        _note(state, roll, card, levels or {}),
        tabindex=0,
        role="group",
        aria_label=f"Roll {roll.number}",
        on=opens(DETAILS_SHEET, roll.id),
        data_do=True,
    )
    buttons = h(
        "div.card-buttons",
        h("span.slot", prompts),
        h("span.slot", _next_step_buttons(state, roll, card, can_take_out)),
        h(
            "span.slot",
            None if card.awaits_damage else claim_buttons(card, is_crowded=bool(prompts)),
        ),
        button("", opens(FIX_SHEET, roll.id), "Fix"),
        None
        if prompts
        else button("", opens(DETAILS_SHEET, roll.id), icon("dots"), aria_label="About this roll"),
    )
    amount = card.applied.amount if card.applied else None
    outcomes = outcome_buttons(roll) if awaits_outcome(state, roll) else None
    article = h(
        "article.card.attack", body, outcomes, buttons, data_tier=card.tier, data_damage=amount
    )
    return with_result_attributes(article, card)
