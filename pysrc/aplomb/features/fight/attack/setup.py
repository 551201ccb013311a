"""Actions that set up the next attack: who makes it, on whom, and with what adjustments."""

from aplomb.app import State, add_fight_event
from aplomb.features.fight.state import (
    attack_setup,
    chosen_setup,
    current_fight,
    fight_setup,
    with_fight_tab,
)
from aplomb.features.rolling.setup import check_luck
from aplomb.features.rolling.state import ChosenRoll
from aplomb.games.attacks import Position
from aplomb.model import (
    NUMBER_TARGET,
    AttackAdjustments,
    AttackSetup,
    FightSetup,
    NamedAdjustment,
    NamedRoll,
)
from aplomb.model.fight import AdjustmentsKept
from aplomb.model.immutable import replace

_NUMBERS_KEPT = 3


def set_up_attack(state: State, setup: AttackSetup) -> State:
    """Replace the acting fighter's setup, unless it asks for more LUC dice than they have."""
    old = chosen_setup(state)
    luck = setup.luck + setup.damage_luck
    if state.character and luck > old.luck + old.damage_luck:
        check_luck(state, state.character, luck)
    attacks = [each for each in state.table.fight.attacks if each != old]
    if setup != AttackSetup(setup.game, setup.character):
        attacks.append(setup)
    return with_fight_tab(state, attacks=tuple(attacks))


def set_up_fight(state: State, setup: FightSetup) -> State:
    """Replace what the Fight tab remembers for one game."""
    others = [each for each in state.table.fight.fights if each.game != setup.game]
    return with_fight_tab(state, fights=(*others, setup))


def act_as(state: State, character_id: str) -> State:
    """Choose the fighter who acts next. An empty id means no character."""
    state = replace(state.with_table(character=character_id), sheets=())
    return state.with_selection(ChosenRoll())


def aim_at(state: State, target_id: str) -> State:
    """Aim the next attack at a fighter. With `DEFENDING`, the next roll is a Defense instead."""
    return set_up_attack(state, replace(chosen_setup(state), target=target_id))


def aim_at_number(state: State, number: int | None) -> State:
    """Aim the next attack at a number to beat. None means that the number is not known yet."""
    return set_up_attack(state, replace(chosen_setup(state), target=NUMBER_TARGET, number=number))


def choose_target_number(state: State, number: int | None) -> State:
    """Aim at a number, add it to the recent ones that get a button, and close any sheet."""
    setup = fight_setup(state)
    if number is not None and number not in setup.numbers:
        numbers = (*setup.numbers, number)[-_NUMBERS_KEPT:]
        state = set_up_fight(state, replace(setup, numbers=numbers))
    return aim_at_number(state, number).back_at_table()


def aim_at_link_number(state: State) -> State:
    """Aim at the number that an attack link put on the table, unless the fighter has a target."""
    number = state.table.challenge.target
    if attack_setup(state).target or number is None:
        return state
    return choose_target_number(state, number)


def set_attack_adjustments(state: State, once: AttackAdjustments) -> State:
    """Set the adjustments that apply to the next attack only."""
    return set_up_attack(state, replace(chosen_setup(state), once=once))


def adjust_attack(state: State, adjustment: int, power: int, luck: int) -> State:
    """Add these amounts to the next attack's adjustment, its power dice and its LUC dice."""
    setup = chosen_setup(state)
    once = setup.once.plus(AttackAdjustments(adjustment, power=power))
    return set_up_attack(state, replace(setup, once=once, luck=setup.luck + luck))


def times_applied(adjustments: AttackAdjustments, position: Position) -> int:
    """Count how many times a position, which is a named adjustment, is in these adjustments."""
    total = sum(part.value for part in adjustments.parts if part.name == position.name)
    return total // position.value


def cycle_position(state: State, position: Position) -> State:
    """Apply a position once more. Past its limit, take it off altogether, even if it was kept."""
    once, kept = chosen_setup(state).once, _kept_adjustments(state)
    times_kept = times_applied(kept, position)
    count = times_applied(once, position) + 1
    if times_kept + count > position.most:
        count = 0
        if times_kept:
            state = set_kept_adjustments(state, _with_position(kept, position, 0))
    return set_attack_adjustments(state, _with_position(once, position, count))


def _with_position(
    adjustments: AttackAdjustments, position: Position, count: int
) -> AttackAdjustments:
    parts = [part for part in adjustments.parts if part.name != position.name]
    if count:
        parts.append(NamedAdjustment(position.name, count * position.value))
    return replace(adjustments, parts=tuple(parts))


def set_weapon(state: State, weapon: NamedRoll) -> State:
    """Choose the weapon that the plain, numbered roll buttons attack with."""
    return set_up_fight(state, replace(fight_setup(state), weapon=weapon))


def _kept_adjustments(state: State) -> AttackAdjustments:
    return current_fight(state).kept.get(state.roller_id, AttackAdjustments())


def set_kept_adjustments(state: State, adjustments: AttackAdjustments) -> State:
    """Set the adjustments that apply to all of the acting fighter's attacks from here on."""
    state = add_fight_event(state, AdjustmentsKept(0, state.roller_id, adjustments))
    if adjustments == AttackAdjustments():
        return state.undoable("clear", "clearing the adjustment")
    return state.undoable("keep", "keeping the adjustment")


def spend_on_power(state: State, dice: int) -> State:
    """Trade this many of the next attack's dice for damage, counting any that are kept for it."""
    kept = _kept_adjustments(state)
    if dice < kept.power:
        state = set_kept_adjustments(state, replace(kept, power=dice))
    once = replace(chosen_setup(state).once, power=max(0, dice - kept.power))
    return set_attack_adjustments(state, once).back_at_table()


def keep_adjustments(state: State) -> State:
    """Keep the next attack's adjustments for the fighter's later attacks too."""
    kept = _kept_adjustments(state).plus(chosen_setup(state).once)
    state = set_attack_adjustments(state, AttackAdjustments())
    return set_kept_adjustments(state.back_at_table(), kept)
