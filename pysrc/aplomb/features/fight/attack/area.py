"""Area attacks, which are one roll on several targets: choosing them, the card, and Fix."""

from collections.abc import Callable, Container, Sequence

from aplomb.app import State, Tap, close_sheets, do, do_with
from aplomb.features.fight.attack import card as attack_card
from aplomb.features.fight.attack import fixing
from aplomb.features.fight.attack.called_damage import ask_for_damage, luck_button
from aplomb.features.fight.attack.damage import attack_of, change_attack, part_of
from aplomb.features.fight.attack.planning import Defender, NextAttack
from aplomb.features.fight.attack.setup import set_up_attack
from aplomb.features.fight.roster import look_of, target_chip
from aplomb.features.fight.sheets import (
    AREA_TARGET_SHEET,
    THEIR_DEFENCE_SHEET,
)
from aplomb.features.fight.state import chosen_setup, possible_targets
from aplomb.features.rolling.card_view import with_result_attributes
from aplomb.features.rolling.cards import run_fix, save_and_regrade
from aplomb.features.rolling.fixing import with_target
from aplomb.features.rolling.kinds import TargetQuestion
from aplomb.features.rolling.sheets import DETAILS_SHEET, FIX_SHEET
from aplomb.features.rolling.targets import target_chooser
from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.model import Character, DamageDice, Roll, Rulings, number, signed
from aplomb.model.immutable import replace
from aplomb.rules.limits import AplombError
from aplomb.ui import (
    Child,
    Element,
    SheetContent,
    button,
    draw_dice,
    draw_die,
    draws,
    h,
    hint,
    icon,
    opens,
    user_text,
)
from aplomb.ui.names import short_names


def _target_chips(
    state: State, fighters: list[Character], chosen: Container[str], switch: Callable[[str], Tap]
) -> Element:
    names = short_names(tuple(each.title for each in fighters))
    chips = [
        target_chip(
            switch(each.id), look_of(state, each), names[each.title], chosen=each.id in chosen
        )
        for each in fighters
    ]
    return h("div.area-targets", chips, role="group", aria_label="Targets")


def _switch_in_area(state: State, fighter_id: str) -> State:
    setup = chosen_setup(state)
    return set_up_attack(state, replace(setup, area=tuple(sorted({*setup.area} ^ {fighter_id}))))


def ask_for_targets(state: State, area: str) -> TargetQuestion:
    """Ask who is in the next attack's area. Anyone can be, on either side, standing or not."""
    fighters = possible_targets(state.character, state.fighters)
    chosen = {each.character.id for each in NextAttack.of(state).area}
    chips = _target_chips(state, fighters, chosen, do_with(_switch_in_area))
    return TargetQuestion(f"{area.capitalize()}: who is in it?", chips, bool(chosen))


def _switch_target(state: State, roll_id: str, target_id: str) -> State:
    roll = state.records.need(Roll, roll_id)
    parts = [part for part in roll.parts if part.target_id != target_id]
    if not parts:
        raise AplombError("An attack needs a target. Add another first, or delete the roll.")
    if len(parts) == len(roll.parts):
        defender = Defender.at_roll(state, state.records.need(Character, target_id), roll)
        blank = replace(attack_of(roll), rulings=Rulings())
        challenge, attack = defender.aim(GAMES[roll.attempt.challenge.game], blank)
        attempt = replace(roll.attempt, challenge=challenge, attack=attack)
        parts.append(replace(roll, attempt=attempt, damage_dice=DamageDice(), left_out=False))
    return save_and_regrade(state, replace(roll.with_parts(parts), edited=True))


def switch_target(state: State, roll_id: str, target_id: str) -> State:
    """Add a fighter to an area attack that has been rolled, or take them out of it."""
    return run_fix(state, roll_id, do(_switch_target, roll_id, target_id))


def target_fix_buttons(state: State, roll: Roll, numbers: Child) -> Child:
    """Draw the buttons that add and remove targets, and `numbers` if there is only one."""
    attacker = state.records.get(Character, roll.character)
    fighters = possible_targets(attacker, state.fighters)
    if roll.attempt.challenge.game != state.game.key:
        fighters = []
    chosen = {part.target_id for part in roll.parts}
    return [
        hint("Tap a fighter to add them, or to take them out."),
        _target_chips(state, fighters, chosen, do_with(switch_target, roll.id)),
        button("primary", do(close_sheets), "Done"),
        None if attack_of(roll).others else [h("h3", "Or another DEFENSE"), numbers],
    ]


def _describe_soak(part: Roll) -> str:
    attack, combat = attack_of(part), GAMES[part.attempt.challenge.game].combat
    if attack.defender.is_immune:
        return "immune"
    if not (attack.damage and cards.read(part).damage_result):
        return ""
    soak = f"{combat.fighters.armour.title} {combat.damage.armour_that_counts(attack) or 0}"
    vuln_dice = part.damage_dice.vuln_dice[: combat.damage.vuln_dice(attack)]
    return f"VULN +{sum(die.total for die in vuln_dice)} · {soak}" if vuln_dice else soak


def _target_line(part: Roll, name: str) -> Element:
    """Draw what an area attack did to one target, as a button that leads to their corrections."""
    card, attack = cards.read(part), attack_of(part)
    result = card.damage_result
    amount = "–" if result is None or result.amount is None else number(result.amount)
    if card.awaits_judgement or card.awaits_damage or not card.verdict:
        amount = f"{amount}?".lstrip("–")
    defence = f"DEFENSE {'?' if card.target is None else number(card.target)}"
    figures = " · ".join(filter(None, (defence, _describe_soak(part))))
    effect = card.effect.removeprefix(f"{attack.defender.name}: ")
    results = " · ".join(filter(None, (effect, result.condition if result else "")))
    outcome = card.headline if card.verdict else ""
    line = button(
        "line",
        opens(AREA_TARGET_SHEET, part.id, part.target_id),
        h("span.whom", h("bdi", name, data_cut=True), " ", h("em", outcome)),
        " ",
        h("b.total", amount),
        " ",
        h("small", figures),
        " ",
        h("small", user_text(results)) if results else None,
        data_tier=card.tier,
    )
    return h("li", line)


def area_card(roll: Roll, prompts: Sequence[Element] = ()) -> Element:
    """Draw an area attack's card: its dice once, and a line for each target."""
    card, names = cards.read(roll), short_names(tuple(cards.target_names(roll)))
    lines = [_target_line(part, names[attack_of(part).defender.name]) for part in roll.parts]
    thrown = roll.damage_thrown
    has_hit = any(each.damage_result for each in (card, *card.others))
    formula = attack_of(roll).damage
    bonus = signed(formula.bonus) if formula and formula.bonus else ""
    body = h(
        "div.card-body",
        attack_card.top_line(roll, card, attack_of(roll)),
        h("h2.unseen", card.headline),
        h("ul.area-lines", lines),
        draw_dice(card, h("span.summed", h("b", f"= {number(card.total)}"), h("small", "to hit"))),
        h("div.hand.damage-dice", map(draw_die, thrown), h("span.rule", f"{bonus} damage"))
        if thrown and has_hit
        else None,
        tabindex=0,
        role="group",
        aria_label=f"Roll {roll.number}",
    )
    enter = button("primary", do(ask_for_damage, roll.id), "Enter damage")
    buttons = h(
        "div.card-buttons",
        h("span.slot", enter if card.awaits_damage else prompts),
        button("", opens(FIX_SHEET, roll.id), "Fix"),
        button("", opens(DETAILS_SHEET, roll.id), icon("dots"), aria_label="About this roll"),
    )
    best = max(each.tier or 0 for each in (card, *card.others))
    return with_result_attributes(
        h("article.card.attack.area", body, buttons, data_tier=best), card
    )


def _set_defence(state: State, roll_id: str, target_id: str, defence: int | None) -> State:
    part = with_target(state, part_of(state, roll_id, target_id), defence)
    return change_attack(close_sheets(state), part, attack_of(part))


@draws(THEIR_DEFENCE_SHEET)
def _their_defence_sheet(state: State, roll_id: str, target_id: str) -> SheetContent:
    part = part_of(state, roll_id, target_id)
    attack, choose = attack_of(part), do_with(_set_defence, roll_id, target_id)
    title = f"{attack.defender.name}’s {attack.defence_name} DEFENSE"
    return SheetContent(title, target_chooser(part.attempt.challenge, choose))


def _take_target_out(state: State, roll_id: str, target_id: str) -> State:
    return switch_target(close_sheets(state), roll_id, target_id)


@draws(AREA_TARGET_SHEET)
def _area_target_sheet(state: State, roll_id: str, target_id: str) -> SheetContent:
    """Say in full what an area attack did to one target, and offer to correct it."""
    part, ids = part_of(state, roll_id, target_id), (roll_id, target_id)
    card, attack = cards.read(part), attack_of(part)
    has_damage = card.damage_result and attack.damage and not attack.defender.is_immune
    buttons = h(
        "div.tiles",
        attack_card.allow_button(part) if card.awaits_judgement else None,
        button("", opens(THEIR_DEFENCE_SHEET, *ids), "Their DEFENSE"),
        luck_button(state, part) if has_damage else None,
        None if attack.defender.is_hero else attack_card.take_out_button(part),
        button("danger", do(_take_target_out, *ids), "Not in the area"),
    )
    return SheetContent(
        f"{attack.defender.name}: {card.headline}",
        h("p", user_text(f"{number(card.total)} against {card.target_text}. {card.remarks}")),
        fixing.damage_fix_buttons(part),
        buttons,
    )
