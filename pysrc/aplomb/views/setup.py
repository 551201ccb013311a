"""Sheets for the less usual roll: adjustments, other sizes, a built pool, damage."""

from aplomb.table import cards
from aplomb.table.actions import Action, do
from aplomb.table.actions.challenge import start_help
from aplomb.table.actions.characters import edit_character, edit_stat
from aplomb.table.actions.rolling import roll, roll_damage
from aplomb.table.actions.screen import close_sheets
from aplomb.table.actions.setup import (
    drop_help,
    set_luck,
    set_modifier,
    set_plain,
    set_recipe,
    set_skill,
    set_up,
)
from aplomb.table.attempts import POOL, Planner, find_pick, help_parts, luck_left, picks, plain_pick
from aplomb.table.model import Damage
from aplomb.table.state import Arg, State
from aplomb.table.woin import explain, pool_of
from aplomb.table.words import number, plural, signed
from aplomb.views.controls import roll_button
from aplomb.views.tree import Child, h
from aplomb.views.widgets import (
    Panel,
    button,
    dotted,
    hint,
    item,
    named_values,
    number_form,
    options,
    row,
    sheet,
    stepper,
    toggle,
)

_USUAL_DICE = (3, 4, 6, 8, 10, 12, 20)


def _modifiers(state: State) -> Child:
    character = state.character
    if character is None:
        value = state.seat.modifier
        steppers = [stepper("Modifier", "on every button", value, set_modifier, look="sides")]
    else:
        steppers = [
            stepper(
                f"{stat.name} modifier",
                f"stat {stat.value}",
                stat.modifier,
                edit_stat,
                *(character.id, stat.name, "modifier"),
                look="sides",
            )
            for stat in character.stats
        ]
    return [
        h("h3", "Die size, until cleared"),
        hint("A modifier changes the dice, not the total: stat 8 with −2 rolls d6s."),
        steppers,
    ]


def _help(state: State) -> Child:
    parts = help_parts(state, state.seat.setup)
    return [
        h("p", dotted(f"{part.name} {signed(part.value)}" for part in parts)) if parts else None,
        row(
            button("", do(start_help), "Get help"),
            button("", do(drop_help), "Drop the help") if state.seat.setup.help else None,
        ),
    ]


def _luck(state: State) -> Child:
    setup, character, left = state.seat.setup, state.character, luck_left(state)
    detail = "they explode on a 6" if left is None else f"{left} left in the pool"
    refill = None
    if character and character.luck_spent:
        refill = button("", do(edit_character, character.id, "luck_spent", 0), "Refill LUC")
    why = "For a hook or trait. Never on attacks."
    return [
        stepper("LUC dice", detail, setup.luck, set_luck, look="lucky"),
        refill,
        toggle("Explode the whole pool", why, setup.explode, set_up, "explode"),
    ]


def setup(state: State) -> Panel:
    game, current = state.game, state.seat.setup
    title, detail = "Adjustment", "added to the total"
    if game.adjusts_dice:
        title, detail = "Situational dice", "after the cap; a helper is one"
    ranks = None
    if game.skill_ranks:
        names = {None: "No rank", **named_values(game.skill_ranks)}
        ranks = options("Skill rank", names, current.skill, set_skill)
    return Panel(
        "Adjust the next roll",
        [
            stepper(title, detail, current.adjustment, set_up, "adjustment"),
            ranks,
            _help(state) if "assist" in game.kinds and not state.seat.aside else None,
            _luck(state) if game.has_luck else None,
            _modifiers(state) if game.has_modifiers else None,
            button("primary", do(close_sheets), "Done"),
        ],
    )


def sizes(state: State) -> Panel:
    game, planner = state.game, Planner.of(state)
    named = picks(state) if state.character else []
    plain = [size for size in range(1, 25) if state.character or size not in game.sizes]
    builder = item("Build a pool", "From attribute, skill, gear and grade.", sheet("pool"))
    return Panel(
        "Other rolls",
        [
            builder if game.has_pools else None,
            h("div.rolls.loose", [roll_button(planner, pick) for pick in named]) if named else None,
            h("div.rolls.all", [roll_button(planner, plain_pick(state, size)) for size in plain]),
            number_form(game.size_name, "Roll", roll),
        ],
    )


def grade_fields(grade: int, foe: bool, action: Action, *args: Arg) -> Child:
    why = "A player character’s cap is at least 3."
    return [
        stepper("Grade", "sets the cap", grade, action, *args, "grade"),
        toggle("Not a player character", why, foe, action, *args, "foe") if grade < 3 else None,
    ]


def pool(state: State) -> Panel:
    recipe = state.seat.recipe
    built, gear = pool_of(recipe), state.game.bonus_field

    def dice(count: int) -> str:
        return f"gives {plural(count, 'die', 'dice')}"

    return Panel(
        "Build a pool",
        [
            stepper("Attribute", dice(built.attribute), recipe.attribute, set_recipe, "attribute"),
            stepper("Skill", dice(built.skill), recipe.skill, set_recipe, "skill"),
            h("h3", f"Gear: {signed(built.gear)} with this skill"),
            options("Gear", named_values(gear.names or {}), recipe.gear, set_recipe, "gear"),
            grade_fields(recipe.grade, recipe.foe, set_recipe),
            h(
                "div.built",
                h("p", h("b", f"{number(built.dice)}d6"), " ", h("small", explain(built))),
                roll_button(Planner.of(state), find_pick(state, POOL)._replace(name="Roll")),
            ),
        ],
    )


def damage_fields(dice: Damage, action: Action, *args: Arg) -> Child:
    usual: dict[Arg, str] = {sides: f"d{sides}" for sides in _USUAL_DICE}
    return [
        options("Die", usual, dice.sides, action, *args, "sides"),
        stepper("Sides", "", dice.sides, action, *args, "sides"),
        stepper("Dice", "", dice.count, action, *args, "count"),
        stepper("Plus", "", dice.bonus, action, *args, "bonus"),
    ]


def damage(state: State) -> Panel:
    dice = state.seat.plain
    action = do(roll_damage, dice.count, dice.sides, dice.bonus)
    go = button("primary", action, f"Roll {cards.damage_name(dice)}")
    return Panel("Damage", [damage_fields(dice, set_plain), go])
