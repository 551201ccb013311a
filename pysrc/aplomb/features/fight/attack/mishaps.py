"""What befalls someone who has missed very badly."""

from aplomb.app import State
from aplomb.features.fight.attack.damage import attack_of, change_attack
from aplomb.features.fight.health.care import health_roll, show_in_fight
from aplomb.features.fight.sheets import HIT_SHEET, TOLD_HIT_SHEET
from aplomb.features.fight.state import current_fight
from aplomb.games.attacks import DAMAGE_BACK
from aplomb.model import AttackSpec, Character, DamageDice, Injury, Roll
from aplomb.model.immutable import replace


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
        return state.with_sheet(HIT_SHEET if state.is_gm else TOLD_HIT_SHEET, attacker.id)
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
    was_dealt = roll_id in current_fight(state).damage_back_dealt
    if mishap == DAMAGE_BACK and state.settings.counts_health and not was_dealt:
        state = deal_damage_back(state, roll_id)
    return state.undoable("choice", f"the choice for roll {roll.number}")
