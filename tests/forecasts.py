"""Plays whole fights by the forecast's tactics through the app's own actions, to check it."""

import random
from collections import Counter
from math import sqrt
from statistics import mean, stdev

from aplomb.features.creatures.sheets import THE_FIGHT
from aplomb.features.fight import stun
from aplomb.features.fight.attack import damage, planning, setup
from aplomb.features.fight.health.care import roll_dying_countdown
from aplomb.features.fight.order.actions import new_turn, next_fighter
from aplomb.features.fight.state import chosen_setup, current_fight, health_of, is_down
from aplomb.features.forecast.progress import Matchup
from aplomb.features.forecast.sides import read_sides
from aplomb.features.rolling.making import roll_check
from aplomb.model import Character
from aplomb.model.immutable import replace
from aplomb.rules import forecast
from aplomb.store.records import MemoryStore
from tests import fights
from tests.tabletop import Tab


def samples(game):
    """Set up a game's sample party against its sample foes."""
    return Tab(f"#game={game}").as_gm().press("Fight", "Try a sample party")


def battered(game):
    """Set up the samples with wounds, conditions and the rarer sorts of attack."""
    tab = samples(game)
    if game == "olde":
        tab.press("Fighters", "Hurt Wren", 9, "Fighters", "Hurt Odo", 4)
        tab.do(stun.set_stunned, fights.who(tab, "Brak"), True)
        tab.press("Fighters", "Hurt Ogre", 8)  # which leaves a stun check to make
        for name, condition in (("Odo", "Bleeding"), ("Orc C", "Bleeding"), ("Isa", "Slowed")):
            fights.tag(tab, name, condition)
        return tab
    fights.arm(tab, "Raider A", "Prod 5d6, 3d6+2 electricity damage; stun")
    fights.arm(tab, "Raider B", "Sting 6d6, 2d6 poison damage; exposed")
    fights.arm(tab, "Raider C", "Torch 7d6, 3d6 fire damage; persistent slowed")
    tab.press("Fighters", "Hurt Sable", 24, "Fighters", "Hurt Tor", 10)
    return fights.tag(fights.tag(tab, "Sable", "Bleeding"), "Pike", "Sick", "Sick")


def matchup_of(tab):
    sides = read_sides(tab.state, THE_FIGHT)
    return Matchup.of(sides.heroes, sides.foes)


def _standing(tab, *, foe):
    return [each for each in tab.state.fighters if each.foe == foe and not is_down(tab.state, each)]


def _is_over(tab):
    return not (_standing(tab, foe=True) and _standing(tab, foe=False))


def _resist_stuns(tab):
    for fighter in tab.state.fighters:
        for cause in stun.stun_checks_owed(tab.state, fighter):
            tab.do(stun.resist_stun, cause)


def _recover_from_stuns(tab):
    for fighter_id, target in list(current_fight(tab.state).stunned.items()):
        fighter = tab.state.records.get(Character, fighter_id)
        if not target:
            tab.do(stun.set_stunned, fighter, False)
        elif not is_down(tab.state, fighter):
            tab.do(stun.recover_from_stun, fighter_id, target)


def _attack(tab, chooser):
    if tab.state.character.foe:
        target = chooser.choice(_standing(tab, foe=False))
    else:
        target = min(_standing(tab, foe=True), key=lambda foe: health_of(tab.state, foe).left)
    tab.do(setup.aim_at, target.id)
    plan, combat = planning.plan_attack(tab.state), tab.state.game.combat

    def mean_damage(choice):
        attempt = plan.attempt(choice)
        return combat.damage.mean_damage(attempt, attempt.attack) or 0

    weapon = max(combat.attacks.weapons(tab.state.character), key=mean_damage)
    if weapon.attack.traits.area:
        tab.do(setup.set_up_attack, replace(chosen_setup(tab.state), area=(target.id,)))
    tab.do(roll_check, weapon.ref)
    assert not tab.alert
    if tab.read.awaits_judgement:
        tab.do(damage.allow_hit, tab.card.id, target.id)
    _resist_stuns(tab)


def _take_go(tab, chooser):
    state, actor = tab.state, tab.state.character
    fight, combat = current_fight(state), state.game.combat
    if actor is None or not fight.this_turn.goes:
        return
    health = health_of(state, actor)
    if health.is_down:
        if health.countdown_dice and combat.health.is_dying(health):
            tab.do(roll_dying_countdown, actor.id)
    elif combat.order.move_cost:
        if fight.score_left(combat.order, actor.id) >= combat.order.rule.attack_cost:
            _attack(tab, chooser)
    else:
        _, number = fight.this_turn.goes[-1]
        go = next(each for each in fight.goes(combat.order, [actor]) if each.number == number)
        for _ in range(go.actions_left(fight.this_turn)):
            if not _is_over(tab):
                _attack(tab, chooser)


def play_in_app(start, seed):
    """Play the fight on a copy of this phone, and give the figures that a forecast counts."""
    store = MemoryStore()
    store.texts = dict(start.store.texts)
    tab, chooser = Tab(store=store, now=start.now, seed=seed), random.Random(f"targets {seed}")
    _resist_stuns(tab)
    tab.do(new_turn)
    turn = 0
    while not _is_over(tab) and current_fight(tab.state).turn <= 50:
        if current_fight(tab.state).turn != turn:
            turn = current_fight(tab.state).turn
            _recover_from_stuns(tab)
        _take_go(tab, chooser)
        if not _is_over(tab):
            tab.do(next_fighter)
    state, fight = tab.state, current_fight(tab.state)
    has_won = bool(_standing(tab, foe=False)) and not _standing(tab, foe=True)
    figures = {"wins": has_won, "attacks": fight.attack_count, "turns": fight.turn * has_won}
    for before, hero in zip(start.state.heroes, state.heroes, strict=True):
        figures[f"{hero.name} down"] = is_down(state, hero) and not is_down(start.state, before)
        figures[f"{hero.name} dead"] = state.game.combat.health.is_dead(health_of(state, hero))
    return figures


def compare(start, count):
    """Give each figure's mean in the app and in a forecast, and their gap in standard errors."""
    result = forecast.play(*matchup_of(start), 10_000)
    turns = sum(Counter(result.turns).elements())
    totals = {"wins": result.wins, "attacks": result.attacks, "turns": turns}
    for hero, downs, deaths in zip(start.state.heroes, result.downs, result.deaths, strict=True):
        totals |= {f"{hero.name} down": downs, f"{hero.name} dead": deaths}
    played = [play_in_app(start, seed) for seed in range(count)]
    gaps = {}
    for name, total in totals.items():
        values, expected = [each[name] for each in played], total / result.fights
        if isinstance(values[0], bool):  # one fight more allows for a rare event in a small sample
            error = sqrt((expected * (1 - expected) + 1 / count) / count)
        else:
            error = max(stdev(values), 1 / count) / sqrt(count)
        gaps[name] = mean(values), expected, abs(mean(values) - expected) / error
    return gaps
