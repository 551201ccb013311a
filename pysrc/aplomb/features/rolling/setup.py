"""The actions that set up the next roll, and that keep count of a character's LUC dice."""

from aplomb.app import State, edit_record
from aplomb.features.rolling.places import LUCK_BARS
from aplomb.features.rolling.state import (
    current_setup,
    setup_of,
    setup_owner,
    with_check,
    with_setup,
)
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import Luck
from aplomb.model import (
    AssistantRoll,
    Character,
    DamageFormula,
    LedgerLine,
    LoggedRoll,
    PoolInputs,
    Roll,
    Setup,
    Stat,
    ledger,
    new_id,
    plural,
)
from aplomb.model.immutable import replace
from aplomb.rules import AplombError


def set_setup(state: State, setup: Setup) -> State:
    """Replace what is set up for the chosen character's next roll."""
    return with_setup(state, setup, setup_owner(state))


def adjust_next_roll(state: State, step: int) -> State:
    setup = current_setup(state)
    return set_setup(state, replace(setup, adjustment=setup.adjustment + step))


def set_skill_rank(state: State, rank: int | None) -> State:
    """Choose the next roll's skill rank, and close the sheet. None leaves the roll its own rank."""
    state = set_setup(state, replace(current_setup(state), skill=rank))
    return replace(state, sheets=())


def set_modifier(state: State, modifier: int) -> State:
    """Make the dice larger or smaller for every roll that has no character."""
    return with_check(state, modifier=modifier)


def add_help(state: State, roll_id: str) -> State:
    """Add an assistant's roll to the next roll of whoever is being helped, or else is chosen."""
    helping = state.table.helping
    helped_id = helping.character if helping else state.roller_id
    setup, added = (
        setup_of(state, helped_id),
        AssistantRoll(roll_id, helping.stat if helping else ""),
    )
    return with_setup(state, replace(setup, help=(*setup.help, added)), helped_id)


def set_own_call(state: State, name: str) -> State:
    """Choose a stat or skill for the next roll only, whatever the challenge calls for."""
    return set_setup(state, replace(current_setup(state), call=name))


def set_pool_inputs(state: State, inputs: PoolInputs) -> State:
    return with_check(state, pool_inputs=inputs)


def set_plain_dice(state: State, dice: DamageFormula) -> State:
    return with_check(state, plain_dice=dice)


def set_stat(state: State, character: Character, stat: Stat) -> State:
    """Save this stat in place of the character's stat of the same name."""
    stats = tuple(stat if each.name == stat.name else each for each in character.stats)
    return edit_record(state, character, replace(character, stats=stats))


def ensure_character_saved(state: State, character_id: str) -> tuple[State, Character]:
    """Give a character as they are saved, saving them first if they are new."""
    character = state.need(Character, character_id)
    return edit_record(state, character, character), character


def check_luck(state: State, character: Character, wanted: int) -> None:
    """Refuse if a character cannot spend LUC, or has fewer dice left than are wanted."""
    if wanted > 0 and (reason := LUCK_BARS.first(state, character)):
        raise AplombError(reason)
    luck = GAMES[character.game].mechanic(Luck)
    if luck and wanted > luck.left(character):
        dice = plural(luck.left(character), "LUC die", "LUC dice")
        raise AplombError(f"{character.title} has {dice} left. Refill the pool under Adjust.")


def set_luck(state: State, dice: int) -> State:
    """Choose how many LUC dice the next roll adds. They are spent only when it is made."""
    setup = current_setup(state)
    if state.character and dice > setup.luck:
        check_luck(state, state.character, dice)
    return set_setup(state, replace(setup, luck=dice))


def spend_luck(state: State, character_id: str, dice: int) -> State:
    """Spend a character's LUC dice without a roll. A negative number gives dice back."""
    state, character = ensure_character_saved(state, character_id)
    if dice < 0 and (luck := GAMES[character.game].mechanic(Luck)):
        dice -= max(0, character.luck_spent - luck.pool(character))  # two phones may overspend
    at = ledger.next_time(character, state.environment.now)
    line = LedgerLine(new_id(at, state.environment.token), by_hand=True, luck=dice)
    state = state.with_record(ledger.merge_lines(character, [line]))
    return state.undoable("LUC", f"changing {character.title}’s LUC")


def refill_luck(state: State, character_id: str) -> State:
    """Give a character all their LUC dice back."""
    state, character = ensure_character_saved(state, character_id)
    at = ledger.next_time(character, state.environment.now)
    line = LedgerLine(new_id(at, state.environment.token), luck_set=0)
    state = state.with_record(ledger.merge_lines(character, [line]))
    state = state.with_notice(f"{character.title}’s LUC is full.")
    return state.undoable("refill", f"refilling {character.title}’s LUC")


def return_unused_help(state: State, roll: LoggedRoll, changed: LoggedRoll) -> State:
    """Set up again, for the old owner's next roll, any help that a fix has taken off this one."""
    if not (isinstance(roll, Roll) and isinstance(changed, Roll)):
        return state
    unused = [
        part.help for part in roll.attempt.parts if part.help and part not in changed.attempt.parts
    ]
    setup = setup_of(state, roll.character)
    return with_setup(
        state, replace(setup, help=tuple(dict.fromkeys((*setup.help, *unused)))), roll.character
    )
