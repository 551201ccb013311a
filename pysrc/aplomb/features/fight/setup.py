from dataclasses import replace

from aplomb.app.state import State
from aplomb.features.check.setup import check_luck
from aplomb.features.check.state import ChosenRoll
from aplomb.features.fight.state import attack_setup, chosen_setup, fight_setup, with_fight_tab
from aplomb.games.combat import Position
from aplomb.model.attempts import AttackAdjustments, NamedAdjustment
from aplomb.model.characters import NamedRoll
from aplomb.model.setups import SPOKEN, AttackSetup, FightSetup

_NUMBERS_KEPT = 3


def set_up_attack(state: State, setup: AttackSetup) -> State:
    was = chosen_setup(state)
    if state.character and setup.luck + setup.damage_luck > was.luck + was.damage_luck:
        check_luck(state.character, setup.luck + setup.damage_luck)
    attacks = [each for each in state.table.fight.attacks if each != was]
    if setup != AttackSetup(setup.game, setup.character):
        attacks.append(setup)
    return with_fight_tab(state, attacks=tuple(attacks))


def set_up_fight(state: State, setup: FightSetup) -> State:
    others = [each for each in state.table.fight.fights if each.game != setup.game]
    return with_fight_tab(state, fights=(*others, setup))


def act_as(state: State, record_id: str) -> State:
    return replace(state.with_table(character=record_id), sheets=()).with_selection(ChosenRoll())


def aim_at_link_number(state: State) -> State:
    """The number in an attack link, for someone who has no target of their own yet."""
    target = state.table.challenge.target
    return (
        state
        if attack_setup(state).target or target is None
        else choose_target_number(state, target)
    )


def aim_at(state: State, record_id: str) -> State:
    return set_up_attack(state, replace(chosen_setup(state), target=record_id))


def aim_number(state: State, number: int | None) -> State:
    return set_up_attack(state, replace(chosen_setup(state), target=SPOKEN, number=number))


def choose_target_number(state: State, number: int | None) -> State:
    setup = fight_setup(state)
    if number is not None and number not in setup.numbers:
        numbers = (*setup.numbers, number)[-_NUMBERS_KEPT:]
        state = set_up_fight(state, replace(setup, numbers=numbers))
    return aim_number(state, number).back_at_table()


def set_attack_adjustments(state: State, once: AttackAdjustments) -> State:
    return set_up_attack(state, replace(chosen_setup(state), once=once))


def adjust_attack(state: State, adjustment: int, power: int, luck: int) -> State:
    setup = chosen_setup(state)
    once = setup.once.plus(AttackAdjustments(adjustment, (), power))
    return set_up_attack(state, replace(setup, once=once, luck=setup.luck + luck))


def times_taken(adjustments: AttackAdjustments, position: Position) -> int:
    return (
        sum(part.value for part in adjustments.parts if part.name == position.name)
        // position.value
    )


def take_position(state: State, position: Position) -> State:
    """Once more, or not at all after its most."""
    once = chosen_setup(state).once
    count = (times_taken(once, position) + 1) % (position.most + 1)
    parts = [part for part in once.parts if part.name != position.name]
    if count:
        parts.append(NamedAdjustment(position.name, count * position.value))
    return set_attack_adjustments(state, replace(once, parts=tuple(parts)))


def set_weapon(state: State, weapon: NamedRoll) -> State:
    return set_up_fight(state, replace(fight_setup(state), weapon=weapon))
