"""Sheets that set up the next attack."""

from aplomb.app import State, close_sheets, do, do_with
from aplomb.features.characters.roll_editor import weapon_damage_fields
from aplomb.features.check.mechanic_views import luck_buttons
from aplomb.features.check.sheets import OTHER_ROLLS_SHEET
from aplomb.features.fight.attack.planning import NextAttack
from aplomb.features.fight.attack.setup import (
    aim_at,
    aim_at_number,
    choose_target_number,
    cycle_position,
    keep_adjustments,
    set_attack_adjustments,
    set_kept_adjustments,
    set_up_attack,
    set_weapon,
    times_applied,
)
from aplomb.features.fight.sheets import ADJUST_ATTACK_SHEET, ANY_WEAPON_SHEET, TARGET_NUMBER_SHEET
from aplomb.features.fight.state import attack_setup, chosen_setup, fight_setup, other_targets
from aplomb.features.fight.stun import stun_switch
from aplomb.features.rolling.targets import target_chooser
from aplomb.games.mechanics import Luck, PowerAttacks
from aplomb.model import AttackAdjustments, Challenge, signed
from aplomb.model.immutable import replace
from aplomb.ui import (
    Child,
    Element,
    SheetContent,
    button,
    chip,
    draws,
    h,
    hint,
    opens,
    option_buttons,
    row,
    stepper,
)


def _position_chips(state: State, adjustments: AttackAdjustments) -> Element:
    """Draw a button for each of the game's usual named adjustments to an attack."""
    chips = []
    for position in state.game.combat.attacks.positions:
        count = times_applied(adjustments, position)
        value = signed(position.value * max(1, count))
        action = do(cycle_position, position)
        chips.append(chip(position.name, value, action, bool(count), steps=position.most > 1))
    return h("div.ladder.positions", chips)


def _kept_row(state: State, kept: AttackAdjustments) -> Child:
    """Draw the adjustments that are kept for all of a fighter's attacks, if there are any."""
    if kept == AttackAdjustments():
        return None
    phrases = [f"{part.name} {signed(part.value)}" for part in kept.parts]
    if kept.adjustment:
        phrases.append(state.game.adjustments.describe(kept.adjustment))
    if kept.power:
        phrases.append(f"power {kept.power}")
    clear = button("narrow", do(set_kept_adjustments, AttackAdjustments()), "Clear")
    return row(h("p", f"Kept for every attack: {', '.join(phrases)}"), clear)


def _luck_section(state: State) -> Child:
    """Draw the controls that spend LUC dice on the attack and its damage, in a game with LUC."""
    luck = state.game.mechanic(Luck)
    if luck is None:
        return None
    character, setup = state.character, chosen_setup(state)
    return [
        stepper(
            "LUC on the attack",
            f"{luck.left(character)} left in the pool" if character else "",
            setup.luck,
            lambda dice: do(set_up_attack, replace(setup, luck=dice)),
            look="lucky",
        ),
        stepper(
            "LUC on damage",
            "spent only on a hit",
            setup.damage_luck,
            lambda dice: do(set_up_attack, replace(setup, damage_luck=dice)),
            look="lucky",
        ),
        luck_buttons(luck, character) if character else None,
    ]


@draws(ADJUST_ATTACK_SHEET)
def _adjust_attack_sheet(state: State) -> SheetContent:
    attack = NextAttack.of(state)
    once, target = attack.setup.once, attack.target and attack.target.character
    unit = state.game.adjustments.many
    other_adjustment = stepper(
        "Anything else",
        unit,
        once.adjustment,
        lambda amount: do(set_attack_adjustments, replace(once, adjustment=amount)),
    )
    power = stepper(
        "Power",
        "each die spent adds 1d6 damage",
        once.power,
        lambda dice: do(set_attack_adjustments, replace(once, power=dice)),
    )
    keep = None
    if once != AttackAdjustments():
        keep = button("", do(keep_adjustments), "Keep for every attack")
    body = [
        _position_chips(state, attack.kept.plus(once)),
        other_adjustment,
        power if state.game.mechanic(PowerAttacks) else None,
        _kept_row(state, attack.kept),
        stun_switch(state, target, f"{target.title} is stunned") if target else None,
        _luck_section(state),
        h("div.row.built", keep, button("primary", do(close_sheets), "Done")),
    ]
    title = f"{state.character.title}’s attack" if state.character else "The next attack"
    return SheetContent(title, body)


def aim_and_close(state: State, target_id: str) -> State:
    return close_sheets(aim_at(state, target_id))


@draws(TARGET_NUMBER_SHEET)
def _target_number_sheet(state: State) -> SheetContent:
    game = state.game
    challenge = Challenge(game.key, game.combat.attacks.kind, attack_setup(state).number)
    others = {each.id: each.title for each in other_targets(state)}
    body = [
        option_buttons("On", others, "", do_with(aim_and_close)) if others else None,
        target_chooser(challenge, do_with(choose_target_number), do_with(aim_at_number)),
        button("", do(choose_target_number, None), "Not known yet: I roll first"),
    ]
    target_name = game.kind(challenge.kind).target_name
    return SheetContent(
        f"Someone else, or a {target_name}" if others else f"Their {target_name}", body
    )


@draws(ANY_WEAPON_SHEET)
def _weapon_sheet(state: State) -> SheetContent:
    """Offer the weapons that the plain, numbered roll buttons can attack with."""
    combat = state.game.combat
    weapon = fight_setup(state).weapon or combat.attacks.new_weapon()
    stat_buttons = None
    if stats := combat.attacks.damage_stats:
        stat_buttons = option_buttons(
            "Rolled with",
            {stat: stat for stat in stats},
            weapon.stat,
            lambda stat: do(set_weapon, replace(weapon, stat=stat)),
        )
    return SheetContent(
        "Weapon",
        hint("For the plain roll buttons. A character’s own weapons are one tap each."),
        stat_buttons,
        weapon_damage_fields(state.game, weapon, do_with(set_weapon)),
        row(
            button("", opens(OTHER_ROLLS_SHEET), "Other rolls"),
            button("primary", do(close_sheets), "Done"),
        ),
    )
