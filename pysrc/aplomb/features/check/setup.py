"""Setting up the next roll."""

from dataclasses import replace

from aplomb.app.editing import edit_record
from aplomb.app.state import State
from aplomb.features.check.state import current_setup, with_check, with_setup
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import Luck
from aplomb.model import ledger
from aplomb.model.attempts import AssistantRoll, DamageFormula
from aplomb.model.characters import Character, LedgerLine, Stat
from aplomb.model.fields import new_id
from aplomb.model.setups import PoolInputs, Setup
from aplomb.model.words import plural
from aplomb.rules import AplombError


def set_setup(state: State, setup: Setup) -> State:
    return with_setup(state, setup, state.roller_id)


def adjust_next_roll(state: State, step: int) -> State:
    setup = current_setup(state)
    return set_setup(state, replace(setup, adjustment=setup.adjustment + step))


def check_luck(character: Character, wanted: int) -> None:
    luck = GAMES[character.game].mechanic(Luck)
    if luck and wanted > luck.left(character):
        dice = plural(luck.left(character), "LUC die", "LUC dice")
        raise AplombError(f"{character.title} has {dice} left. Refill the pool under Adjust.")


def set_luck(state: State, dice: int) -> State:
    if state.character and dice > current_setup(state).luck:
        check_luck(state.character, dice)
    return set_setup(state, replace(current_setup(state), luck=dice))


def set_skill_rank(state: State, rank: int | None) -> State:
    return replace(set_setup(state, replace(current_setup(state), skill=rank)), sheets=())


def set_modifier(state: State, modifier: int) -> State:
    return with_check(state, modifier=modifier)


def add_help(state: State, roll_id: str) -> State:
    """Add an assistant's result to the instigator's next roll."""
    suspended = state.table.check.suspended
    setup = suspended.setup if suspended else current_setup(state)
    if all(help.roll != roll_id for help in setup.help):
        setup = replace(
            setup, help=(*setup.help, AssistantRoll(roll_id, suspended.stat if suspended else ""))
        )
    return (
        with_check(state, suspended=replace(suspended, setup=setup))
        if suspended
        else set_setup(state, setup)
    )


def set_pool_inputs(state: State, inputs: PoolInputs) -> State:
    return with_check(state, pool_inputs=inputs)


def set_plain_dice(state: State, plain: DamageFormula) -> State:
    return with_check(state, plain_dice=plain)


def set_stat(state: State, character: Character, stat: Stat) -> State:
    stats = tuple(stat if each.name == stat.name else each for each in character.stats)
    return edit_record(state, character, replace(character, stats=stats))


def saved_character(state: State, record_id: str) -> tuple[State, Character]:
    """Give a character as they are saved now, saving them first if they are new."""
    character = state.need(Character, record_id)
    return edit_record(state, character, character), character


def spend_luck(state: State, record_id: str, dice: int) -> State:
    """Fewer than none gives dice back."""
    state, character = saved_character(state, record_id)
    line = LedgerLine(
        new_id(ledger.next_time(character, state.environment.now), state.environment.token),
        luck=dice,
    )
    return state.with_record(ledger.merge_lines(character, [line])).undoable(
        "LUC", f"changing {character.title}’s LUC"
    )


def refill_luck(state: State, record_id: str) -> State:
    character = state.need(Character, record_id)
    state = edit_record(
        state,
        character,
        replace(character, refilled=ledger.next_time(character, state.environment.now)),
    )
    return state.with_notice(f"{character.title}’s LUC is full.").undoable(
        "refill", f"refilling {character.title}’s LUC"
    )
