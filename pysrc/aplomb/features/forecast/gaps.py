"""What a forecast cannot do without, and what it has to leave out."""

import re
from functools import lru_cache

from aplomb.features.forecast.sides import Member, Sides
from aplomb.games.catalogue import GAMES
from aplomb.model import AttackSpec, Character
from aplomb.rules.conditions import Effects

# An attack for each DEFENSE that one side aims at.
Aims = tuple[AttackSpec, ...]
# In "HEALTH 90 (regen 1d6)", the number counts, and only what is in brackets is left out.
_AFTER_A_NUMBER = re.compile(r"^[A-Z]+ \d+ \((.*)\)$")
# A stat block's text gives each ability a line that starts with its name and a full stop.
_ABILITY = re.compile(r"^([A-Z][^.\d\n]{1,30})\. \S", re.M)


def aims_of(side: list[Member]) -> Aims:
    attacks = (attempt.attack for member in side for attempt in member.situation.attacks)
    return tuple({each.defence_name: each for each in attacks if each}.values())


@lru_cache(maxsize=128)  # the sheet is drawn again after every slice
def numbers_lacked(member: Member, aims: Aims) -> tuple[str, ...]:
    """Name what a fighter needs before they can be forecast against these attacks."""
    character, situation = member
    combat = GAMES[character.game].combat
    lacked = [] if situation.health.maximum else [combat.health.name]
    if not situation.attacks:
        lacked.append("attack")
    for attack in aims:
        is_known = combat.attacks.challenge_against(attack, character, False, 0).has_target
        if not (is_known or attack.defence_name in dict(situation.given_defences)):
            lacked.append(f"{attack.defence_name} DEFENSE")
    return tuple(lacked)


def find_lacks(sides: Sides) -> dict[Character, tuple[str, ...]]:
    """Give what is lacked by each who must be edited. A creature stands for its fighters."""
    on_heroes, on_foes = aims_of(sides.foes), aims_of(sides.heroes)
    lacks = {hero.character: numbers_lacked(hero, on_heroes) for hero in sides.heroes}
    for members, newcomer in sides.groups:
        for member in members:
            lacked = numbers_lacked(member, on_foes)
            is_inherited = newcomer and numbers_lacked(newcomer, on_foes) == lacked
            lacks[(newcomer if newcomer and is_inherited else member).character] = lacked
    return {character: lacked for character, lacked in lacks.items() if lacked}


@lru_cache(maxsize=128)
def _left_out(member: Member) -> list[str]:
    character, situation = member
    combat = GAMES[character.game].combat
    *_, lines = combat.fighters.explain_resistances(character) or ("", "", [])
    lines = [_AFTER_A_NUMBER.sub(r"\1", line) for line in lines]
    weapons = [
        (each.name, each.attack) for each in combat.attacks.weapons(character) if each.attack
    ]
    for name, attack in weapons:
        if not attack.damage and any(other.damage for _, other in weapons):
            lines.append(f"{name}, which deals no damage")
        elif attack.remark:
            lines.append(f"“{attack.remark}” on {name}")
    levels = combat.conditions.levels(character, dict(situation.conditions))
    return lines + combat.conditions.those_that(levels, lambda each: each == Effects())


def _with_titles(sides: Sides) -> list[tuple[str, Member]]:
    """List everyone, each with their own name or else their creature's."""
    heroes = [(hero.character.title, hero) for hero in sides.heroes]
    return heroes + [(group.title, foe) for group in sides.groups for foe in group.members]


def find_left_out(sides: Sides) -> dict[str, list[str]]:
    """List what the fighters have that only a GM can apply, such as regeneration, by name."""
    left_out: dict[str, list[str]] = {}
    for title, member in _with_titles(sides):
        for line in _left_out(member):
            if line not in left_out.setdefault(title, []):
                left_out[title].append(line)
    creatures = [group.newcomer or group.members[0] for group in sides.groups]
    for character, _ in (*sides.heroes, *creatures):
        if names := _ABILITY.findall(character.prose):
            left_out.setdefault(character.title, []).insert(0, ", ".join(names))
    return left_out


def list_unarmed(sides: Sides) -> list[str]:
    """Name those who have no weapon, in a game where they can attack without one."""
    unarmed = (
        name
        for name, member in _with_titles(sides)
        if not any(each.is_weapon for each in member.character.rolls)
    )
    return list(dict.fromkeys(unarmed))
