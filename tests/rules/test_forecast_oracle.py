"""Forecasts of duels against their exact chances, which are worked out here from the rulebooks.

Nothing but the forecast comes from the package.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import product
from math import sqrt

import pytest

from aplomb.rules.forecast import OldeFighter, OldeWeapon, WoinFighter, WoinWeapon, play

FIGHTS = 40_000


def check(sides, start, play_turn):
    """Compare the chance to win in each turn. `play_turn` gives the chance of each next state.

    A state starts with the hero's health and the foe's.
    """
    result = play(*([each] for each in sides), FIGHTS)
    states, chance_to_win = {start: 1.0}, 0
    for turn in range(1, 51):
        after = defaultdict(float)
        for state, chance in states.items():
            for reached, share in play_turn(state).items():
                after[reached] += chance * share
        won = sum(chance for state, chance in after.items() if state[1] <= 0)
        assert abs(result.turns.get(turn, 0) - won * FIGHTS) < 4 * sqrt(won * FIGHTS + 1), turn
        chance_to_win += won
        states = {
            state: chance for state, chance in after.items() if min(state[:2]) > 0 and chance > 1e-9
        }
    assert 0.2 < chance_to_win < 0.8
    assert result.wins / FIGHTS == pytest.approx(chance_to_win, abs=4 * sqrt(0.25 / FIGHTS))


def ended(state):
    """Give the one state that stands for every win, or for every defeat."""
    return {(1, 0) if state[0] > 0 else (0, 1): 1.0}


def changed(values, index, value):
    return (*values[:index], value, *values[index + 1 :])


def mixed(branches):
    """Add up pairs of a chance and the chances of what follows it."""
    chances = defaultdict(float)
    for chance, following in branches:
        for state, share in following.items():
            chances[state] += chance * share
    return chances


@cache
def exploding(sides, dice=1):
    one = {sides * n + face: sides ** -(n + 1) for n in range(8) for face in range(1, sides)}
    if dice == 1:
        return one
    return mixed((p, {a + b: q for b, q in one.items()}) for a, p in one.items())


def olde_damage(weapon, margin, face, armour):
    top, bonus = weapon.sides, weapon.bonus
    if weapon.style == "unarmed":
        face, top = (face + 1) // 2, (top + 1) // 2
    plain = face + bonus - armour
    if weapon.style == "finesse":
        by_rank = (plain, max(2, plain), face + bonus, top + bonus)
    else:
        by_rank = (plain, plain + 2, top + bonus + 2 - armour, 2 * top + bonus - armour)
    return max(0, *by_rank[: margin // 3 + 1])


@pytest.mark.parametrize(
    "sides",
    [
        (
            OldeFighter(5, 5, 6, (OldeWeapon(7, 6, adjustment=1),), defense=1, armour=2),
            OldeFighter(4, 7, 4, (OldeWeapon(7, 8, "finesse", bonus=1),), armour=1),
        ),
        (
            OldeFighter(4, 6, 3, (OldeWeapon(9, 9, "unarmed"),), ap_adjustment=1),
            OldeFighter(5, 6, 3, (OldeWeapon(4, 6, adjustment=-1),), defense=3),
        ),
        (  # most hits stun, and a stun takes away a high Defense
            OldeFighter(5, 8, 2, (OldeWeapon(6, 2, "finesse", bonus=2),), 4, ap_adjustment=2),
            OldeFighter(5, 8, 2, (OldeWeapon(7, 2, "finesse", bonus=2),), 3),
        ),
    ],
)
def test_olde_duels(sides):
    """A state is each one's hit points, and then each one's stun CR or 0."""

    def passes(who, cr):
        return sum(p for total, p in exploding(sides[who].endurance, 2).items() if total >= cr)

    @cache
    def attack(who, is_stunned, has_stumbled):
        (weapon,), target = sides[who].weapons, sides[1 - who]
        added = target.defense - 2 * has_stumbled
        defenses = {6 - added: 1} if is_stunned else exploding(target.finesse, 2)
        results = defaultdict(float)
        for (total, p), (defense, q) in product(
            exploding(weapon.stat, 2).items(), defenses.items()
        ):
            margin = total + weapon.adjustment - defense - added
            for face in range(1, weapon.sides + 1):
                damage = olde_damage(weapon, margin, face, target.armour) if margin >= 0 else 0
                results[damage, -5 <= margin <= -3] += p * q / weapon.sides
        return results

    @cache
    def rounds(state, points, stumbled, first, waiting):
        """Play on from a point in a turn. `waiting` are those yet to act in this round."""
        able = [who for who in (first, 1 - first) if points[who] >= 2 and not state[2 + who]]
        if min(state[:2]) <= 0:
            return ended(state)
        if not able:
            return {state: 1.0}
        waiting = [who for who in waiting if who in able] or sorted(able, key=lambda w: -points[w])
        who, other, branches = waiting[0], 1 - waiting[0], []
        left = changed(points, who, points[who] - 2)
        for (damage, stumbles), p in attack(who, state[2 + other] > 0, stumbled[other]).items():
            hurt = changed(state, other, max(0, state[other] - damage))
            rest = (left, changed(stumbled, who, stumbled[who] or stumbles), first, (*waiting[1:],))
            calls_for_check = 2 * damage > sides[other].hit_points and hurt[other] > 0
            resists = passes(other, damage) if calls_for_check else 1
            branches.append((p * resists, rounds(hurt, *rest)))
            if calls_for_check:
                stunned = changed(hurt, 2 + other, max(damage, hurt[2 + other]))
                branches.append((p * (1 - resists), rounds(stunned, *rest)))
        return mixed(branches)

    def action_points(who):
        """List the chances of their AP. Past 21, more would almost never be needed."""
        rolls = exploding(sides[who].finesse).items()
        return mixed(
            (p, {min(21, roll + sides[who].ap_adjustment): 1}) for roll, p in rolls
        ).items()

    @cache
    def from_the_order(state):
        lead = sides[0].finesse - sides[1].finesse
        firsts = [int(lead < 0)] if lead else [0, 1]
        return mixed(
            (p * q / len(firsts), rounds(state, (ours, theirs), (False, False), first, ()))
            for (ours, p), (theirs, q), first in product(action_points(0), action_points(1), firsts)
        )

    @cache
    def play_turn(state):
        ours, theirs = (
            [(0, passes(who, cr)), (cr, 1 - passes(who, cr))] if cr else [(0, 1)]
            for who, cr in enumerate(state[2:])
        )
        pairs = product(ours, theirs)
        return mixed((p * q, from_the_order((*state[:2], a, b))) for (a, p), (b, q) in pairs)

    check(sides, (sides[0].hit_points, sides[1].hit_points, 0, 0), play_turn)


@cache
def d6s(count):
    """Give the chance of each total and number of sixes."""
    throws = Counter((sum(faces), faces.count(6)) for faces in product(range(1, 7), repeat=count))
    return {result: ways / 6**count for result, ways in throws.items()}


def test_a_woin_duel():
    """A state is each one's HEALTH, each one's level of Burning, and who has the initiative."""
    torch, claw = WoinWeapon(6, 1, 0, ("heat",)), WoinWeapon(6, 2, 1, ("fire",), aim="vital")
    hero = WoinFighter(7, (9, 9, 9, 22), 2, (torch,), armour_soak=7, agility=5)
    foe = WoinFighter(11, (23, 9, 9, 9), 2, (claw,), 2, 9, vuln=(("fire", 3),), actions=3)
    # The VULN adds no more than the torch's one die, and leaves the foe only their armour.
    attacks = ((6, 23, 2, 0, 2), (6, 22, 2, 1, 7))  # pool, DEFENSE, damage dice, bonus and SOAK

    @cache
    def results(who):
        pool, defense, dice, bonus, soak = attacks[who]
        chances = defaultdict(float)
        for ((total, sixes), p), ((rolled, least), q) in product(
            d6s(pool).items(), d6s(dice).items()
        ):
            step = (total >= defense) + (sixes >= 3)
            chances[max(least, rolled + bonus - soak) if step else 0, step == 2] += p * q
        return chances

    @cache
    def play_steps(state, steps):
        if min(state[:2]) <= 0:
            return ended(state)
        if not steps:
            return {state: 1.0}
        (who, is_burning), branches = steps[0], []
        if is_burning:
            for (damage, _), p in d6s(state[2 + who]).items():
                branches.append((p, changed(state, who, max(0, state[who] - damage))))
        else:
            for (damage, is_critical), p in results(who).items():
                hurt = changed(state, 1 - who, max(0, state[1 - who] - damage))
                branches.append((p, changed(hurt, 3 - who, min(3, hurt[3 - who] + is_critical))))
        return mixed((p, play_steps(after, steps[1:])) for p, after in branches)

    ours, theirs = (((who, True), (who, False), (who, False)) for who in (0, 1))
    # On 2d6, the foe cannot lead by more than 10, so their third action always comes last.
    orders = {"hero": (*ours, *theirs, (1, False)), "foe": (*theirs, *ours, (1, False))}
    rolls = product(d6s(2).items(), repeat=2)
    leads = sum(p * q for ((mine, _), p), ((other, _), q) in rolls if mine >= other)

    def play_turn(state):
        if state[4]:
            return play_steps(state, orders[state[4]])
        shares = {"hero": leads, "foe": 1 - leads}
        return mixed((p, play_turn(changed(state, 4, first))) for first, p in shares.items())

    check((hero, foe), (hero.health, foe.health, 0, 0, ""), play_turn)
