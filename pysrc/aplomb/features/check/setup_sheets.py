"""The sheets for the less usual roll: adjustments, other sizes, a built pool, and plain dice."""

from aplomb.app import State, Tap, close_sheets, do, do_with
from aplomb.features.check.mechanic_views import aid_stepper, mechanic_views
from aplomb.features.check.plain_dice import roll_effect, roll_plain_dice
from aplomb.features.check.sheets import (
    ADJUST_SHEET,
    ANY_SIZE_SHEET,
    CALL_SHEET,
    EFFECT_SHEET,
    HELP_SHEET,
    OTHER_ROLLS_SHEET,
    OTHER_SKILL_SHEET,
    PLAIN_DICE_SHEET,
    POOL_SHEET,
)
from aplomb.features.rolling.challenge import set_kind, start_help
from aplomb.features.rolling.choices import BUILT_POOL, find_choice, named_choices, number_choice
from aplomb.features.rolling.making import roll_check
from aplomb.features.rolling.planning import current_plan
from aplomb.features.rolling.roll_buttons import roll_button
from aplomb.features.rolling.setup import (
    adjust_next_roll,
    set_plain_dice,
    set_pool_inputs,
    set_setup,
)
from aplomb.features.rolling.state import current_setup
from aplomb.games.mechanics import Aid, BuiltPool, EffectRolls, Help, Pools
from aplomb.model import DamageFormula, plural, signed
from aplomb.model.immutable import replace
from aplomb.rules import AplombError
from aplomb.rules.limits import Computed
from aplomb.ui import (
    Child,
    SheetContent,
    button,
    draws,
    h,
    hint,
    list_button,
    number_form,
    opens,
    option_buttons,
    row,
    stepper,
    toggle,
    with_signed_values,
)

_USUAL_HELP = (-3, -2, -1, 1, 2, 3, 4, 5)
_USUAL_DICE = {sides: f"d{sides}" for sides in (3, 4, 6, 8, 10, 12, 20)}


@draws(ADJUST_SHEET)
def _draw_adjust_sheet(state: State) -> SheetContent:
    adjustments = state.game.adjustments
    setup = current_setup(state)

    def change(adjustment: int) -> Tap:
        return do(set_setup, replace(setup, adjustment=adjustment))

    return SheetContent(
        "Adjust the next roll",
        stepper(adjustments.title, adjustments.detail, setup.adjustment, change),
        [view.in_adjust(state) for view in mechanic_views(state.game)],
        button("primary", do(close_sheets), "Done"),
    )


def _size_buttons(state: State) -> Child:
    """Draw a roll button for each bare number that the Roll tab does not show already."""
    sizes, plan = state.game.sizes, current_plan(state)
    buttons = [
        roll_button(plan, number_choice(state, size))
        for size in sizes.from_size(sizes.limit.low, 24)
        if state.character or size not in sizes.usual
    ]
    return [h("div.rolls.all", buttons), number_form(sizes.title, "Roll", do_with(roll_check))]


@draws(OTHER_ROLLS_SHEET)
def _draw_other_rolls_sheet(state: State) -> SheetContent:
    """Lead with a character's own skills and weapons, and put the rest a tap further on."""
    game, plan = state.game, current_plan(state)
    choices = sorted(named_choices(state), key=lambda choice: choice.ref in game.stats)
    own = [roll_button(plan, choice) for choice in choices]
    tiles = [view.in_other_rolls(state) for view in mechanic_views(game)]
    tiles.append(list_button("Damage", "Plain dice, such as 3d6+2.", opens(PLAIN_DICE_SHEET)))
    any_size = f"Any {game.sizes.noun}"
    if not own:
        return SheetContent(
            "Other rolls", h("div.tiles", tiles), h("h3", any_size), _size_buttons(state)
        )
    tiles.append(list_button(any_size, "Roll by its number.", opens(ANY_SIZE_SHEET)))
    if not state.table.fighting:
        # With nothing else asked for, it becomes the call, so that rolling again is one tap.
        table = state.table
        is_open = not (table.on_table or table.is_on_step or table.challenge.called_roll)
        choose = opens(CALL_SHEET, False) if is_open else opens(OTHER_SKILL_SHEET)
        tiles.insert(0, list_button("Another skill", "Even untrained.", choose))
    return SheetContent("Other rolls", h("div.rolls.loose", own), h("div.tiles", tiles))


@draws(ANY_SIZE_SHEET)
def _draw_any_size_sheet(state: State) -> SheetContent:
    return SheetContent(f"Any {state.game.sizes.noun}", _size_buttons(state))


@draws(EFFECT_SHEET)
def _draw_effect_sheet(state: State) -> SheetContent:
    """Offer one to four of each stat's exploding dice."""
    effects, character = state.game.mechanic(EffectRolls), state.character
    if not (effects and character):
        raise AplombError("An effect roll needs a character.")
    rows = []
    for stat in character.stats:
        name, sides = f"{stat.name} effect", effects.sides(stat.value, stat.modifier)
        buttons = []
        for count in range(1, 5):
            dice, roll = f"{count}d{sides}!", do(roll_effect, name, count, sides, 0)
            buttons.append(button("", roll, dice, aria_label=f"{name} {dice}"))
        rows.append(row(h("b.effect", stat.name), buttons))
    return SheetContent("Effect roll", rows)


def _take_help(state: State, bonus: int) -> State:
    return adjust_next_roll(close_sheets(state), bonus)


@draws(HELP_SHEET)
def _draw_help_sheet(state: State) -> SheetContent:
    """Ask on whose phone the assistants roll."""
    help_rules = state.game.mechanic(Help)
    if help_rules is None:
        raise AplombError(f"Nobody rolls to assist in {state.game.name}.")
    kind = help_rules.kind.key
    return SheetContent(
        "Help",
        hint("An assistant rolls against the stat that they help. Each rank of success adds 1."),
        list_button(
            "Get help", "Roll for the assistants here, and then roll.", do(start_help, kind)
        ),
        list_button("Assist", "Help someone who rolls on another phone.", do(set_kind, kind)),
        h("h3", "Help? Tap what an assistant calls out"),
        option_buttons("Help", {n: signed(n) for n in _USUAL_HELP}, 0, do_with(_take_help)),
    )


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
        h("p", h("b", f"{max(0, built.dice)}d6"), " ", h("small", built.working)),
        roll_button(current_plan(state), find_choice(state, BUILT_POOL)._replace(name="Roll")),
    )
    return SheetContent("Build a pool", _pool_fields(state, pools, built), result)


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
    return SheetContent("Damage", _plain_dice_fields(dice), row(effect_button, plain_button))
