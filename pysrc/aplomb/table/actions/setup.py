"""Setting up the next roll."""

from dataclasses import replace

from aplomb.model import Damage, Recipe, Setup
from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.table.attempts import luck_left
from aplomb.table.state import State


def set_up(state: State, setup: Setup) -> State:
    return state.seated(setup=setup)


def adjust(state: State, step: int) -> State:
    setup = state.seat.setup
    return set_up(state, replace(setup, adjustment=setup.adjustment + step))


def check_luck(state: State, wanted: int) -> None:
    left = luck_left(state)
    if left is not None and wanted > left:
        dice = plural(left, "LUC die", "LUC dice")
        raise AplombError(f"This character has {dice} left. Refill the pool under Adjust.")


def set_luck(state: State, dice: int) -> State:
    if dice > state.seat.setup.luck:
        check_luck(state, dice)
    return set_up(state, replace(state.seat.setup, luck=dice))


def set_skill(state: State, rank: int | None) -> State:
    return replace(set_up(state, replace(state.seat.setup, skill=rank)), sheets=())


def set_modifier(state: State, modifier: int) -> State:
    return state.seated(modifier=modifier)


def keep_help(state: State, roll_id: str) -> State:
    """Add an assistant's result to the instigator's next roll."""
    aside = state.seat.aside
    setup = aside.setup if aside else state.seat.setup
    setup = replace(setup, help=tuple(dict.fromkeys((*setup.help, roll_id))))
    return state.seated(aside=replace(aside, setup=setup)) if aside else set_up(state, setup)


def set_recipe(state: State, recipe: Recipe) -> State:
    return state.seated(recipe=recipe)


def set_plain(state: State, plain: Damage) -> State:
    return state.seated(plain=plain)
