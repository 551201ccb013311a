"""The sheets for the less usual roll: adjustments, other sizes, a built pool, and plain dice."""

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
from aplomb.games.mechanics import Aid, BuiltPool, EffectRolls, Pools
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
def _draw_adjust_sheet(state: State) -> SheetContent:
    adjustments = state.game.adjustments
    setup = current_setup(state)

    def change(adjustment: int) -> Tap:
        return do(set_setup, replace(setup, adjustment=adjustment))

    body = [
        stepper(adjustments.title, adjustments.detail, setup.adjustment, change),
        [view.in_adjust(state) for view in mechanic_views(state.game)],
        button("primary", do(close_sheets), "Done"),
    ]
    return SheetContent("Adjust the next roll", body)


@draws(OTHER_ROLLS_SHEET)
def _draw_other_rolls_sheet(state: State) -> SheetContent:
    game = state.game
    planner = current_planner(state)
    views = mechanic_views(game)
    tiles = h(
        "div.tiles",
        [view.in_other_rolls() for view in views],
        list_button("Damage", "Plain dice, such as 3d6+2.", opens(PLAIN_DICE_SHEET)),
    )
    named_buttons = [roll_button(planner, choice) for choice in named_choices(state)]
    number_buttons = [
        roll_button(planner, number_choice(state, size))
        for size in game.sizes.from_size(game.sizes.limit.low, 24)
        # With no character, the usual sizes are on the screen already.
        if state.character or size not in game.sizes.usual
    ]
    body = [
        tiles,
        h("div.rolls.loose", named_buttons) if named_buttons else None,
        [view.after_named_rolls(state) for view in views],
        h("h3", f"Any {game.sizes.noun}"),
        h("div.rolls.all", number_buttons),
        number_form(game.sizes.title, "Roll", do_with(roll_check)),
    ]
    return SheetContent("Other rolls", body)


@draws(ATTRIBUTE_SHEET)
def _draw_attribute_sheet(state: State, skill_ref: str) -> SheetContent:
    """Ask which attribute a skill is rolled with."""
    skill = find_choice(state, skill_ref)
    planner = current_planner(state)
    buttons = [roll_button(planner, choice) for choice in skill.attribute_choices]
    return SheetContent(f"{skill.name}, with which attribute?", h("div.rolls.loose", buttons))


def _describe_dice_given(count: int) -> str:
    return f"gives {plural(count, 'die', 'dice')}"


def _pool_fields(state: State, pools: Pools, built: BuiltPool) -> Child:
    """Draw a field for each thing that a pool is built from, with the dice that it gives."""
    inputs = state.table.check.pool_inputs
    change = do_with(set_pool_inputs)
    attribute = stepper(
        "Attribute",
        _describe_dice_given(built.attribute),
        inputs.attribute,
        lambda score: change(replace(inputs, attribute=score)),
    )
    aid = aid_stepper(state) if state.game.mechanic(Aid) else None
    skill = stepper(
        "Skill",
        _describe_dice_given(built.skill),
        inputs.skill,
        lambda score: change(replace(inputs, skill=score)),
    )
    gear_heading = h("h3", f"Gear: {signed(built.gear)} with this skill")
    gear = option_buttons(
        "Gear",
        with_signed_values(pools.gear),
        inputs.gear,
        lambda dice: change(replace(inputs, gear=dice)),
    )
    grade = stepper(
        "Grade", "sets the cap", inputs.grade, lambda grade: change(replace(inputs, grade=grade))
    )
    foe = None
    if inputs.grade < pools.least_player_cap:  # otherwise the cap is the same for everyone
        foe = toggle(
            "Not a player character",
            f"A player character’s cap is at least {pools.least_player_cap}.",
            inputs.foe,
            lambda on: change(replace(inputs, foe=on)),
        )
    return [attribute, aid, skill, gear_heading, gear, grade, foe]


@draws(POOL_SHEET)
def _draw_pool_sheet(state: State) -> SheetContent:
    """Work out how many dice to roll from an attribute, a skill and gear, and offer to roll."""
    pools = state.game.mechanic(Pools)
    if pools is None:
        raise AplombError(f"{state.game.name} has no pools to build.")
    inputs = state.table.check.pool_inputs
    aided_attribute = Computed(inputs.attribute + current_setup(state).aid_score)
    built = pools.build(replace(inputs, attribute=aided_attribute))
    result = h(
        "div.built",
        h("p", h("b", f"{number(built.dice)}d6"), " ", h("small", built.working)),
        roll_button(current_planner(state), find_choice(state, BUILT_POOL)._replace(name="Roll")),
    )
    return SheetContent("Build a pool", [_pool_fields(state, pools, built), result])


def _plain_dice_fields(dice: DamageFormula) -> Child:
    change = do_with(set_plain_dice)
    return [
        option_buttons("Die", _USUAL_DICE, dice.sides, lambda n: change(replace(dice, sides=n))),
        stepper("Sides", "", dice.sides, lambda n: change(replace(dice, sides=n))),
        stepper("Dice", "", dice.count, lambda n: change(replace(dice, count=n))),
        stepper("Plus", "", dice.bonus, lambda n: change(replace(dice, bonus=n))),
    ]


@draws(PLAIN_DICE_SHEET)
def _draw_plain_dice_sheet(state: State) -> SheetContent:
    dice = state.table.check.plain_dice
    effect_button = None
    if state.game.mechanic(EffectRolls):
        explode = do(roll_effect, "Effect", dice.count, dice.sides, dice.bonus)
        effect_button = button("", explode, "Explode, as an effect")
    plain_button = button("primary", do(roll_plain_dice, dice), f"Roll {dice}")
    return SheetContent("Damage", [_plain_dice_fields(dice), row(effect_button, plain_button)])
