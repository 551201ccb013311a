"""Setting up the next roll."""

from dataclasses import replace
from typing import Any

from aplomb.rules import AplombError
from aplomb.table.actions import action
from aplomb.table.attempts import luck_left
from aplomb.table.state import State
from aplomb.table.words import plural


@action
def set_up(state: State, field: str, value: Any) -> State:
    return state.seated(setup=replace(state.seat.setup, **{field: value}))


@action
def adjust(state: State, step: int) -> State:
    return set_up(state, "adjustment", state.seat.setup.adjustment + step)


def check_luck(state: State, wanted: int) -> None:
    left = luck_left(state)
    if left is not None and wanted > left:
        dice = plural(left, "LUC die", "LUC dice")
        raise AplombError(f"This character has {dice} left. Refill the pool under Adjust.")


@action
def set_luck(state: State, dice: int) -> State:
    if dice > state.seat.setup.luck:
        check_luck(state, dice)
    return set_up(state, "luck", dice)


@action
def set_modifier(state: State, modifier: int) -> State:
    return state.seated(modifier=modifier)


@action
def keep_help(state: State, roll_id: str) -> State:
    """Add an assistant's result to the instigator's next roll."""
    aside = state.seat.aside
    setup = aside.setup if aside else state.seat.setup
    setup = replace(setup, help=tuple(dict.fromkeys((*setup.help, roll_id))))
    return state.seated(aside=replace(aside, setup=setup)) if aside else state.seated(setup=setup)


@action
def drop_help(state: State) -> State:
    return set_up(state, "help", ())


@action
def set_recipe(state: State, field: str, value: Any) -> State:
    return state.seated(recipe=replace(state.seat.recipe, **{field: value}))


@action
def set_plain(state: State, field: str, value: int) -> State:
    return state.seated(plain=replace(state.seat.plain, **{field: value}))


@action
def set_skill(state: State, rank: int | None) -> State:
    return replace(set_up(state, "skill", rank), sheets=())
