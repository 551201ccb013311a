"""Sheets for the less usual roll: adjustments, other sizes, a built pool, damage."""

from collections.abc import Callable
from dataclasses import replace

from aplomb.app.navigation import close_sheets
from aplomb.app.state import State
from aplomb.app.taps import Tap, do, do_with
from aplomb.features.check.controls import roll_button
from aplomb.features.check.mechanic_views import aid_stepper, mechanic_views
from aplomb.features.check.planning import (
    BUILT_POOL,
    current_planner,
    find_choice,
    named_choices,
    number_choice,
)
from aplomb.features.check.rolling import roll_check, roll_effect, roll_plain_dice
from aplomb.features.check.setup import set_plain_dice, set_pool_inputs, set_setup
from aplomb.features.check.sheets import (
    ADJUST_SHEET,
    ATTRIBUTE_SHEET,
    OTHER_ROLLS_SHEET,
    PLAIN_DICE_SHEET,
    POOL_SHEET,
)
from aplomb.features.check.state import current_setup
from aplomb.games.mechanics import Aid, EffectRolls, Pools
from aplomb.model.attempts import DamageFormula
from aplomb.model.words import number, plural, signed
from aplomb.rules import AplombError
from aplomb.rules.limits import Computed
from aplomb.ui.fields import number_form, stepper
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import button, list_button, option_buttons, row, toggle, with_signed_values

_USUAL_DICE = {sides: f"d{sides}" for sides in (3, 4, 6, 8, 10, 12, 20)}


@draws(ADJUST_SHEET)
def _adjust(state: State) -> SheetContent:
    measure, setup = state.game.adjustments, current_setup(state)
    return SheetContent(
        "Adjust the next roll",
        [
            stepper(
                measure.title,
                measure.detail,
                setup.adjustment,
                lambda value: do(set_setup, replace(setup, adjustment=value)),
            ),
            [view.in_adjust(state) for view in mechanic_views(state.game)],
            button("primary", do(close_sheets), "Done"),
        ],
    )


@draws(OTHER_ROLLS_SHEET)
def _other_rolls(state: State) -> SheetContent:
    game, planner, named = state.game, current_planner(state), named_choices(state)
    sizes = game.sizes.from_size(game.sizes.limit.low, 24)
    plain = [size for size in sizes if state.character or size not in game.sizes.usual]
    return SheetContent(
        "Other rolls",
        [
            h(
                "div.tiles",
                [view.in_other_rolls() for view in mechanic_views(game)],
                list_button("Damage", "Plain dice, such as 3d6+2.", opens(PLAIN_DICE_SHEET)),
            ),
            h("div.rolls.loose", [roll_button(planner, choice) for choice in named])
            if named
            else None,
            [view.after_picks(state) for view in mechanic_views(game)],
            h("h3", f"Any {game.sizes.noun}"),
            h(
                "div.rolls.all",
                [roll_button(planner, number_choice(state, size)) for size in plain],
            ),
            number_form(game.sizes.title, "Roll", do_with(roll_check)),
        ],
    )


@draws(ATTRIBUTE_SHEET)
def _attribute(state: State, ref: str) -> SheetContent:
    choice, planner = find_choice(state, ref), current_planner(state)
    buttons = [roll_button(planner, each) for each in choice.attribute_choices]
    return SheetContent(f"{choice.name}, with which attribute?", h("div.rolls.loose", buttons))


def _grade_fields(pools: Pools, grade: int, foe: bool, change: Callable[[int, bool], Tap]) -> Child:
    why = f"A player character’s cap is at least {pools.least_player_cap}."
    return [
        stepper("Grade", "sets the cap", grade, lambda value: change(value, foe)),
        toggle("Not a player character", why, foe, lambda on: change(grade, on))
        if grade < pools.least_player_cap
        else None,
    ]


@draws(POOL_SHEET)
def _pool(state: State) -> SheetContent:
    inputs, pools, change = (
        state.table.check.pool_inputs,
        state.game.mechanic(Pools),
        do_with(set_pool_inputs),
    )
    if pools is None:
        raise AplombError(f"{state.game.name} has no pools to build.")
    aided = replace(inputs, attribute=Computed(inputs.attribute + current_setup(state).aid_score))
    built, gear = pools.build(aided), with_signed_values(pools.gear)

    def gives(count: int) -> str:
        return f"gives {plural(count, 'die', 'dice')}"

    return SheetContent(
        "Build a pool",
        [
            stepper(
                "Attribute",
                gives(built.attribute),
                inputs.attribute,
                lambda n: change(replace(inputs, attribute=n)),
            ),
            aid_stepper(state) if state.game.mechanic(Aid) else None,
            stepper(
                "Skill",
                gives(built.skill),
                inputs.skill,
                lambda n: change(replace(inputs, skill=n)),
            ),
            h("h3", f"Gear: {signed(built.gear)} with this skill"),
            option_buttons("Gear", gear, inputs.gear, lambda n: change(replace(inputs, gear=n))),
            _grade_fields(
                pools,
                inputs.grade,
                inputs.foe,
                lambda n, foe: change(replace(inputs, grade=n, foe=foe)),
            ),
            h(
                "div.built",
                h("p", h("b", f"{number(built.dice)}d6"), " ", h("small", built.working)),
                roll_button(
                    current_planner(state), find_choice(state, BUILT_POOL)._replace(name="Roll")
                ),
            ),
        ],
    )


def damage_fields(dice: DamageFormula, change: Callable[[DamageFormula], Tap]) -> Child:
    return [
        option_buttons("Die", _USUAL_DICE, dice.sides, lambda n: change(replace(dice, sides=n))),
        stepper("Sides", "", dice.sides, lambda n: change(replace(dice, sides=n))),
        stepper("Dice", "", dice.count, lambda n: change(replace(dice, count=n))),
        stepper("Plus", "", dice.bonus, lambda n: change(replace(dice, bonus=n))),
    ]


@draws(PLAIN_DICE_SHEET)
def _plain_dice(state: State) -> SheetContent:
    dice = state.table.check.plain_dice
    go = button("primary", do(roll_plain_dice, dice), f"Roll {dice}")
    explode = do(roll_effect, "Effect", dice.count, dice.sides, dice.bonus)
    effect = (
        button("", explode, "Explode, as an effect") if state.game.mechanic(EffectRolls) else None
    )
    return SheetContent("Damage", [damage_fields(dice, do_with(set_plain_dice)), row(effect, go)])
