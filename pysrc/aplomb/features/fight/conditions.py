"""Conditions: choosing and tagging them, the damage that they deal, and shaking them off."""

from dataclasses import replace

from aplomb.app import State, add_fight_event, time_after_fight
from aplomb.features.fight.attack.damage import attack_of, change_attack
from aplomb.features.fight.health.care import health_roll, show_in_fight
from aplomb.features.fight.sheets import HIT_SHEET
from aplomb.features.fight.state import current_fight
from aplomb.features.rolling.making import next_log_entry
from aplomb.games.attacks import DAMAGE_BACK
from aplomb.model import AttackSpec, Character, DamageDice, HealthRoll, Injury, Roll, ShakeOffRoll
from aplomb.model.fight import Tagged
from aplomb.rules import Die, dice
from aplomb.rules.conditions import LEVELS


def condition_title(name: str, level: int) -> str:
    """Name a condition with its level, such as "Bleeding (severe)"."""
    return f"{name} ({LEVELS[level - 1]})" if level > 1 else name


def set_condition(state: State, fighter_id: str, condition: str, level: int) -> State:
    """Put a condition on a fighter by hand. A level of 0 removes it."""
    state = add_fight_event(state, Tagged(0, fighter_id, condition, level))
    return state.undoable("condition", f"{'adding' if level else 'removing'} {condition}")


def choose_condition(state: State, roll_id: str, condition: str) -> State:
    """Choose what a Critical Hit inflicts. An empty name goes back to what was rolled."""
    roll = state.records.need(Roll, roll_id)
    attack = attack_of(roll).with_rulings(condition=condition)
    state = change_attack(replace(state, sheets=()), roll, attack)
    return state.undoable("condition", f"choosing roll {roll.number}’s condition")


def shake_off(state: State, fighter_id: str, condition: str) -> State:
    fighter = state.records.need(Character, fighter_id)
    roll = ShakeOffRoll(
        *next_log_entry(state, time_after_fight(state, fighter)),
        game=fighter.game,
        dice=dice.plain(1, 6, throw=state.environment.throw),
        character=fighter.id,
        character_name=fighter.name,
        condition=condition,
    )
    return show_in_fight(state, roll).undoable("shake off", f"{fighter.title}’s try at {condition}")


def turn_damage_due(state: State, fighter: Character) -> dict[str, int]:
    """Give the dice of damage that a fighter's conditions have still to deal in this turn."""
    fight = current_fight(state)
    dice_by_condition = state.game.combat.conditions.turn_damage(
        fighter, fight.conditions_of(fighter.id)
    )
    dealt = fight.this_turn.condition_damage
    return {
        name: count for name, count in dice_by_condition.items() if (fighter.id, name) not in dealt
    }


def with_turn_damage(roll: HealthRoll, thrown: tuple[Die, ...]) -> HealthRoll:
    """Give the entry for a condition's damage these dice."""
    working = f"{len(thrown)}d6, no SOAK"
    return replace(roll, dice=thrown, change=Injury(dice.total(thrown)), working=working)


def take_turn_damage(state: State, fighter_id: str) -> State:
    """Roll and apply the damage that a fighter's conditions deal as their go starts."""
    results = []
    for name, count in turn_damage_due(state, state.records.need(Character, fighter_id)).items():
        fighter = state.records.need(Character, fighter_id)
        thrown = dice.plain(count, 6, throw=state.environment.throw)
        roll = replace(health_roll(state, fighter, name, Injury()), condition=name)
        state = show_in_fight(state, with_turn_damage(roll, thrown))
        results.append(f"{dice.total(thrown)} for {name}")
    if len(results) > 1:  # the card shows only the last
        return state.with_notice(f"{fighter.title} takes {' and '.join(results)}.")
    return state


def _ready_weapon(state: State, fighter: Character) -> AttackSpec | None:
    """Give the weapon that a fighter last attacked with, or else their first."""
    last_attack = current_fight(state).last_attacks.get(fighter.id)
    if last_attack and attack_of(last_attack).damage:
        used = attack_of(last_attack)
        return AttackSpec(used.damage, used.style)
    weapons = (choice.attack for choice in state.game.combat.attacks.weapons(fighter))
    return next((weapon for weapon in weapons if weapon and weapon.damage), None)


def deal_damage_back(state: State, roll_id: str) -> State:
    """Roll the defender's weapon against someone who has missed them, as an ordinary hit.

    If the defender is on another phone, ask for the damage.
    """
    miss = state.records.need(Roll, roll_id)
    attacker = state.records.need(Character, miss.character)
    defender = state.records.get(Character, attack_of(miss).defender.id)
    weapon = _ready_weapon(state, defender) if defender else None
    if weapon is None:
        return state.with_sheet(HIT_SHEET, attacker.id)
    combat = state.game.combat
    weapon = combat.damage.against(weapon, attacker)
    thrown = combat.damage.throw_damage(weapon, state.environment.throw)
    result = combat.damage.damage_result(
        replace(miss, damage_dice=DamageDice(thrown)), weapon, 0, 0
    )
    roll = health_roll(state, attacker, DAMAGE_BACK, Injury(result.amount or 0), thrown)
    return show_in_fight(state, replace(roll, working=result.working, cause=miss.id))


def choose_mishap(state: State, roll_id: str, mishap: str) -> State:
    """Choose what befalls someone who has missed very badly."""
    roll = state.records.need(Roll, roll_id)
    state = change_attack(
        replace(state, sheets=()), roll, attack_of(roll).with_rulings(mishap=mishap)
    )
    was_dealt = roll_id in current_fight(state).answered
    if mishap == DAMAGE_BACK and state.settings.counts_health and not was_dealt:
        state = deal_damage_back(state, roll_id)
    return state.undoable("choice", f"the choice for roll {roll.number}")
