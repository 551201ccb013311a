"""Setting up the next roll."""

from dataclasses import replace

from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import Luck
from aplomb.model import Character, Damage, Recipe, Setup
from aplomb.model.rolls import Help
from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.table.state import State


def set_up(state: State, setup: Setup) -> State:
    return state.setting_up(setup, state.roller)


def adjust(state: State, step: int) -> State:
    setup = state.setup
    return set_up(state, replace(setup, adjustment=setup.adjustment + step))


def check_luck(who: Character, wanted: int) -> None:
    luck = GAMES[who.game].mechanic(Luck)
    if luck and wanted > luck.left(who):
        dice = plural(luck.left(who), "LUC die", "LUC dice")
        raise AplombError(f"{who.title} has {dice} left. Refill the pool under Adjust.")


def set_luck(state: State, dice: int) -> State:
    if state.character and dice > state.setup.luck:
        check_luck(state.character, dice)
    return set_up(state, replace(state.setup, luck=dice))


def set_skill(state: State, rank: int | None) -> State:
    return replace(set_up(state, replace(state.setup, skill=rank)), sheets=())


def set_modifier(state: State, modifier: int) -> State:
    return state.seated(modifier=modifier)


def keep_help(state: State, roll_id: str) -> State:
    """Add an assistant's result to the instigator's next roll."""
    aside = state.seat.aside
    setup = aside.setup if aside else state.setup
    if all(help.roll != roll_id for help in setup.help):
        setup = replace(setup, help=(*setup.help, Help(roll_id, aside.stat if aside else "")))
    return state.seated(aside=replace(aside, setup=setup)) if aside else set_up(state, setup)


def set_recipe(state: State, recipe: Recipe) -> State:
    return state.seated(recipe=recipe)


def set_plain(state: State, plain: Damage) -> State:
    return state.seated(plain=plain)
