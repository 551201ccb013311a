"""The card of a change in health that was no attack."""

from collections.abc import Sequence

from aplomb.features.fight.sheets import CONDITIONS_SHEET, FIX_AMOUNT_SHEET, HIT_LUCK_SHEET
from aplomb.features.rolling.card_view import effect_line, with_result_attributes
from aplomb.features.rolling.sheets import DETAILS_SHEET
from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import Luck
from aplomb.model import (
    AFTER_ARMOUR,
    DiceLost,
    Healing,
    HealthRoll,
    Injury,
    Rested,
    ScoreRoll,
    ShakeOffRoll,
    WoundsBound,
    number,
    signed,
)
from aplomb.ui import Child, Element, button, draw_die, h, opens


def luck_button(roll: HealthRoll) -> Element | None:
    """Draw the button that spends LUC against a hit that was called out."""
    has_damage = roll.hit_sort is not None and (roll.change.amount or roll.luck)
    if not (has_damage and roll.character and GAMES[roll.game].mechanic(Luck)):
        return None
    return button("", opens(HIT_LUCK_SHEET, roll.id), "LUC")


def health_card(roll: HealthRoll | ShakeOffRoll | ScoreRoll, prompts: Sequence[Element]) -> Element:
    """Draw the card of a change in health that was no attack, a try at shaking off, or a score."""
    card = cards.read(roll)
    total = None
    if isinstance(roll, HealthRoll) and isinstance(
        roll.change, Injury | Healing | Rested | WoundsBound
    ):
        name = "damage" if isinstance(roll.change, Injury) else "healed"
        points = card.total if name == "damage" else min(card.total, roll.health.damage)
        total = h("p.total.damage-total", h("b", number(points)), " ", h("small", name))
    elif isinstance(roll, ScoreRoll):
        total = h("p.total", number(card.total))
    working = roll.working if isinstance(roll, HealthRoll) else card.target_text
    luck_dice = roll.luck_dice[: roll.luck] if isinstance(roll, HealthRoll) else ()
    name_text = h("bdi.name", roll.character_name, data_cut=True)
    body = h(
        "div.card-body",
        h("p.card-top", h("span.subject", f"#{roll.number} · ", name_text)),
        h("div.result", h("h2", card.headline), total),
        h(
            "div.hand",
            map(draw_die, roll.dice),
            h("span.rule", f"{signed(roll.bonus)} {working}" if roll.bonus else working),
            map(draw_die, luck_dice),
        ),
        h("p.note", effect_line(card), card.note),
        tabindex=0,
        role="group",
        aria_label=f"Roll {roll.number}",
    )
    add_condition = None
    is_told = isinstance(roll, HealthRoll) and roll.hit_sort == AFTER_ARMOUR and roll.character
    if is_told and GAMES[roll.game].combat.conditions.are_shaken_off:  # there, hits inflict them
        add_condition = button("", opens(CONDITIONS_SHEET, roll.character), "Condition")
    buttons = h(
        "div.card-buttons",
        h("span.slot", prompts),
        h("span.slot", luck_button(roll) if isinstance(roll, HealthRoll) else None),
        h("span.slot", add_condition),
        button("", opens(DETAILS_SHEET, roll.id), "Fix"),
    )
    damage = card.total if isinstance(card.health_change, Injury) else None
    return with_result_attributes(
        h("article.card.attack.health", body, buttons, data_damage=damage), card
    )


def amount_fix_button(roll: HealthRoll) -> Child:
    """Draw the button that changes how much an entry hurt or healed."""
    if not (roll.character and isinstance(roll.change, Injury | Healing | Rested | DiceLost)):
        return None
    return [button("", opens(FIX_AMOUNT_SHEET, roll.id), "Change the number"), luck_button(roll)]
