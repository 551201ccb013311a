"""Putting a fighter of Dungeons of Olde into the numbers that a forecast takes."""

from aplomb.games.combat import Situation, defence_value
from aplomb.games.olde.hit_points import OldeHealth
from aplomb.model import Character
from aplomb.rules.forecast import OldeFighter, OldeWeapon


def make_fighter(character: Character, situation: Situation) -> OldeFighter:
    weapons = tuple(
        OldeWeapon(
            stat=attempt.size or 0,
            sides=attempt.attack.damage.sides,
            style=attempt.attack.style,
            adjustment=attempt.added,
            modifier=attempt.modifier,
            dice=attempt.attack.damage.count,
            bonus=attempt.attack.damage.bonus,
        )
        for attempt in situation.attacks
        if attempt.attack and attempt.attack.damage
    )
    health, finesse = situation.health, character.stat("Finesse")
    endurance = character.stat(OldeHealth().endurance_roll(character))
    return OldeFighter(
        hit_points=health.maximum,
        finesse=finesse.value,
        endurance=endurance.value,
        weapons=weapons,
        defense=defence_value(character, 0),
        armour=character.armour,
        ap_adjustment=character.initiative,
        finesse_modifier=finesse.modifier,
        endurance_modifier=endurance.modifier,
        damage=max(health.damage, health.maximum) if health.is_down else health.damage,
        stable=health.stable,
        conditions=situation.conditions,
        surprised=situation.surprised,
        ap=situation.score_left,
        stumbled=situation.stumbled,
        stun_cr=situation.stun_target,
        stun_checks=situation.stun_checks,
    )
