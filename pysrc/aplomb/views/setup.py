"""Sheets for the less usual roll: adjustments, other sizes, a built pool, damage."""

from collections.abc import Callable
from dataclasses import replace

from aplomb.games.mechanics import Aid, EffectRolls, Pools
from aplomb.model import Damage
from aplomb.model.words import number, plural, signed
from aplomb.rules import AplombError
from aplomb.rules.limits import Worked
from aplomb.table import sheets
from aplomb.table.actions.rolling import roll, roll_damage, roll_effect
from aplomb.table.actions.screen import close_sheets
from aplomb.table.actions.setup import set_plain, set_recipe, set_up
from aplomb.table.attempts import POOL, all_picks, find_pick, plain_pick, plans
from aplomb.table.state import State
from aplomb.table.taps import Tap, asking, do
from aplomb.views.controls import roll_button
from aplomb.views.fields import number_form, stepper
from aplomb.views.mechanics import aid_stepper, views_of
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import Child, h
from aplomb.views.widgets import button, item, named_values, options, row, toggle

_USUAL_DICE = {sides: f"d{sides}" for sides in (3, 4, 6, 8, 10, 12, 20)}


@draws(sheets.SETUP)
def _setup(state: State) -> Panel:
    measure, setup = state.game.measure, state.setup
    return Panel(
        "Adjust the next roll",
        [
            stepper(
                measure.title,
                measure.detail,
                setup.adjustment,
                lambda value: do(set_up, replace(setup, adjustment=value)),
            ),
            [view.in_adjust(state) for view in views_of(state.game)],
            button("primary", do(close_sheets), "Done"),
        ],
    )


@draws(sheets.SIZES)
def _sizes(state: State) -> Panel:
    game, planner, named = state.game, plans(state), all_picks(state)
    plain = [size for size in range(1, 25) if state.character or size not in game.sizes.usual]
    return Panel(
        "Other rolls",
        [
            h(
                "div.tiles",
                [view.in_other_rolls() for view in views_of(game)],
                item("Damage", "Plain dice, such as 3d6+2.", sheet(sheets.DAMAGE)),
            ),
            h("div.rolls.loose", [roll_button(planner, pick) for pick in named]) if named else None,
            [view.after_picks(state) for view in views_of(game)],
            h("h3", f"Any {game.sizes.noun}"),
            h("div.rolls.all", [roll_button(planner, plain_pick(state, size)) for size in plain]),
            number_form(game.sizes.title, "Roll", asking(roll)),
        ],
    )


@draws(sheets.SKILL)
def _skill(state: State, ref: str) -> Panel:
    pick, planner = find_pick(state, ref), plans(state)
    buttons = [roll_button(planner, each) for each in pick.choices]
    return Panel(f"{pick.name}, with which attribute?", h("div.rolls.loose", buttons))


def _grade_fields(grade: int, foe: bool, set: Callable[[int, bool], Tap]) -> Child:
    why = "A player character’s cap is at least 3."
    return [
        stepper("Grade", "sets the cap", grade, lambda value: set(value, foe)),
        toggle("Not a player character", why, foe, lambda on: set(grade, on))
        if grade < 3
        else None,
    ]


@draws(sheets.POOL)
def _pool(state: State) -> Panel:
    recipe, pools, set = state.seat.recipe, state.game.mechanic(Pools), asking(set_recipe)
    if pools is None:
        raise AplombError(f"{state.game.name} has no pools to build.")
    aided = replace(recipe, attribute=Worked(recipe.attribute + state.setup.aid))
    built, gear = pools.build(aided), named_values(pools.gear)

    def gives(count: int) -> str:
        return f"gives {plural(count, 'die', 'dice')}"

    return Panel(
        "Build a pool",
        [
            stepper(
                "Attribute",
                gives(built.attribute),
                recipe.attribute,
                lambda n: set(replace(recipe, attribute=n)),
            ),
            aid_stepper(state) if state.game.mechanic(Aid) else None,
            stepper(
                "Skill", gives(built.skill), recipe.skill, lambda n: set(replace(recipe, skill=n))
            ),
            h("h3", f"Gear: {signed(built.gear)} with this skill"),
            options("Gear", gear, recipe.gear, lambda n: set(replace(recipe, gear=n))),
            _grade_fields(
                recipe.grade, recipe.foe, lambda n, foe: set(replace(recipe, grade=n, foe=foe))
            ),
            h(
                "div.built",
                h("p", h("b", f"{number(built.dice)}d6"), " ", h("small", built.working)),
                roll_button(plans(state), find_pick(state, POOL)._replace(name="Roll")),
            ),
        ],
    )


def damage_fields(dice: Damage, set: Callable[[Damage], Tap]) -> Child:
    return [
        options("Die", _USUAL_DICE, dice.sides, lambda n: set(replace(dice, sides=n))),
        stepper("Sides", "", dice.sides, lambda n: set(replace(dice, sides=n))),
        stepper("Dice", "", dice.count, lambda n: set(replace(dice, count=n))),
        stepper("Plus", "", dice.bonus, lambda n: set(replace(dice, bonus=n))),
    ]


@draws(sheets.DAMAGE)
def _damage(state: State) -> Panel:
    dice = state.seat.plain
    go = button("primary", do(roll_damage, dice), f"Roll {dice}")
    explode = do(roll_effect, "Effect", dice.count, dice.sides, dice.bonus)
    effect = (
        button("", explode, "Explode, as an effect") if state.game.mechanic(EffectRolls) else None
    )
    return Panel("Damage", [damage_fields(dice, asking(set_plain)), row(effect, go)])
