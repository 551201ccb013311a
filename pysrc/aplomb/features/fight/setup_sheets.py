"""Sheets that set up the next attack."""

from dataclasses import replace

from aplomb.app.navigation import close_sheets
from aplomb.app.state import State
from aplomb.app.taps import do, do_with
from aplomb.features.characters.roll_editor import damage_choices
from aplomb.features.check.mechanic_views import luck_buttons
from aplomb.features.check.sheets import OTHER_ROLLS_SHEET
from aplomb.features.check.target_sheets import target_chooser
from aplomb.features.fight.actions import set_kept, set_stunned
from aplomb.features.fight.planning import AttackPlanner
from aplomb.features.fight.setup import (
    aim_number,
    choose_target_number,
    set_attack_adjustments,
    set_up_attack,
    set_weapon,
    take_position,
    times_taken,
)
from aplomb.features.fight.sheets import ADJUST_ATTACK_SHEET, ANY_WEAPON_SHEET, TARGET_NUMBER_SHEET
from aplomb.features.fight.state import chosen_setup, fight_setup
from aplomb.games.mechanics import Luck
from aplomb.model.attempts import AttackAdjustments, Challenge
from aplomb.model.words import signed
from aplomb.ui.fields import stepper
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import button, chip, hint, option_buttons, row, toggle


def _kept(adjustments: AttackAdjustments, unit: str) -> str:
    told = [f"{part.name} {signed(part.value)}" for part in adjustments.parts]
    told += [f"{signed(adjustments.adjustment)} {unit}"] * bool(adjustments.adjustment)
    return ", ".join(told + [f"power {adjustments.power}"] * bool(adjustments.power))


def _luck(state: State) -> Child:
    fighter, change = chosen_setup(state), do_with(set_up_attack)
    character, luck = state.character, state.game.mechanic(Luck)
    if luck is None:
        return None
    left = f"{luck.left(character)} left in the pool" if character else ""
    return [
        stepper(
            "LUC on the attack",
            left,
            fighter.luck,
            lambda n: change(replace(fighter, luck=n)),
            "lucky",
        ),
        stepper(
            "LUC on damage",
            "spent only on a hit",
            fighter.damage_luck,
            lambda n: change(replace(fighter, damage_luck=n)),
            "lucky",
        ),
        luck_buttons(luck, character) if character else None,
    ]


@draws(ADJUST_ATTACK_SHEET)
def _adjust_attack(state: State) -> SheetContent:
    planner, combat, measure = AttackPlanner.of(state), state.game.combat, state.game.adjustments
    once, change = planner.setup.once, do_with(set_attack_adjustments)
    chips = [
        chip(
            each.name,
            signed(each.value * max(1, count)),
            do(take_position, each),
            bool(count),
            steps=each.most > 1,
        )
        for each in combat.positions
        for count in [times_taken(once, each)]
    ]
    power = stepper(
        "Power",
        "each die spent adds 1d6 damage",
        once.power,
        lambda n: change(replace(once, power=n)),
    )
    stunned = kept = None
    if combat.stun_effect and (target := planner.target):
        character = target.character
        stunned = toggle(
            f"{character.title} is stunned",
            combat.stun_effect,
            target.stunned,
            do_with(set_stunned, character),
        )
    if planner.kept != AttackAdjustments():
        clear = button("narrow", do(set_kept, AttackAdjustments()), "Clear")
        kept = row(h("p", f"Kept as well: {_kept(planner.kept, measure.many)}"), clear)
    return SheetContent(
        f"{state.character.title}’s attack" if state.character else "The next attack",
        [
            h("div.ladder.positions", chips),
            stepper(
                "Anything else",
                measure.many,
                once.adjustment,
                lambda n: change(replace(once, adjustment=n)),
            ),
            power if combat.has_power else None,
            kept,
            stunned,
            _luck(state),
            button("primary", do(close_sheets), "Done"),
        ],
    )


@draws(TARGET_NUMBER_SHEET)
def _target_number(state: State) -> SheetContent:
    game, fighter = state.game, AttackPlanner.of(state).setup
    challenge = Challenge(game.key, game.combat.attack_kind, fighter.number)
    return SheetContent(
        f"Their {game.kind(challenge.kind).target_name}",
        [
            target_chooser(challenge, do_with(choose_target_number), do_with(aim_number)),
            button("", do(choose_target_number, None), "Not known yet: I roll first"),
        ],
    )


@draws(ANY_WEAPON_SHEET)
def _any_weapon(state: State) -> SheetContent:
    combat, change = state.game.combat, do_with(set_weapon)
    named = fight_setup(state).weapon or combat.new_weapon()
    stats = {name: name for name in combat.weapon_stats}
    return SheetContent(
        "Weapon",
        [
            hint("For the plain roll buttons. A character’s own weapons are one tap each."),
            None
            if not combat.stat_sets_damage
            else option_buttons(
                "Rolled with", stats, named.stat, lambda each: change(replace(named, stat=each))
            ),
            damage_choices(state.game, named, change),
            row(
                button("", opens(OTHER_ROLLS_SHEET), "Other rolls"),
                button("primary", do(close_sheets), "Done"),
            ),
        ],
    )
