"""Putting a fighter of O.L.D./N.E.W. into the numbers that a forecast takes."""

from aplomb.games.combat import Situation, defence_value
from aplomb.games.woin.resistances import damage_types, read_resistances
from aplomb.model import AttackSpec, Character
from aplomb.rules import AplombError, woin
from aplomb.rules.forecast import WoinFighter, WoinWeapon


def _make_weapon(character: Character, pool: int, attack: AttackSpec) -> WoinWeapon:
    damage = attack.damage
    if damage and damage.sides != 6:
        raise AplombError(f"A forecast needs d6s, and {character.title} deals {damage} damage.")
    return WoinWeapon(
        pool=pool,
        dice=damage.count if damage else 0,
        bonus=damage.bonus if damage else 0,
        types=tuple(damage_types(attack.style)),
        aim=attack.defence_name,
        stuns=attack.traits.stuns,
        inflicts=attack.traits.inflicts,
        persistent=attack.traits.persistent,
    )


def make_fighter(character: Character, situation: Situation, initiative: int) -> WoinFighter:
    health, given = situation.health, dict(situation.given_defences)
    resistances = read_resistances(character.resistance, character.armour)
    return WoinFighter(
        health=health.maximum,
        defenses=tuple(
            defence_value(character, index) or given.get(name, 0)
            for index, name in enumerate(woin.DEFENSES)
        ),
        initiative=initiative,
        weapons=tuple(
            _make_weapon(character, (attempt.size or 0) + attempt.added, attempt.attack)
            for attempt in situation.attacks
            if attempt.attack
        ),
        armour_soak=resistances.armour_soak,
        natural_soak=resistances.natural_soak,
        soak_types=tuple(sorted(resistances.soak_types)),
        vuln=tuple(resistances.vulnerabilities.items()),
        immune=tuple(sorted(resistances.immunities)),
        actions=character.actions,
        agility=character.stat("AGI").value,
        countdown=health.dice_left,
        damage=max(health.damage, health.maximum) if health.is_down else health.damage,
        stable=health.stable,
        conditions=situation.conditions,
        persistent=situation.persistent,
        score=situation.score,
        spent=situation.actions_spent,
    )
