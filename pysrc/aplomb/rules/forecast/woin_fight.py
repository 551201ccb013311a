"""A simulated fight in O.L.D./N.E.W."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

from aplomb.rules import condition_levels, injury, limits, turns, woin
from aplomb.rules.conditions import LOWERED_DEFENSES, WOIN
from aplomb.rules.forecast.fight import Combatant, Fight, Random
from aplomb.rules.forecast.fighters import Pairs, WoinFighter
from aplomb.rules.forecast.tables import table_of
from aplomb.rules.forecast.woin_attacks import Attack, Defender, best_attack
from aplomb.rules.odds import DiceSet
from aplomb.rules.resistance import standard_type

_CHANCE_DIE_LEAVES = float(woin.chance_countdown_ends(1))
_ABOVE_ANY_SCORE = limits.SCORE.high + 1
_RANK = itemgetter(0)


@lru_cache(maxsize=64)
def _goes(actions: int, usable: int) -> list[turns.Go]:
    """List the goes in each round of a fighter whose initiative is 0."""
    return turns.ByInitiative().goes(turns.Turn(), "", 0, actions, usable)


class _Status:
    """What one set of conditions makes of a fighter."""

    def __init__(self, fighter: WoinFighter, of_fight: Pairs, persistent: Pairs) -> None:
        self.fighter, self.of_fight, self.persistent = fighter, of_fight, persistent
        immunities = frozenset(map(standard_type, fighter.immune))

        def is_immune(name: str) -> bool:
            return standard_type(name) in immunities

        levels = condition_levels.add_levels(WOIN, dict(persistent), dict(of_fight), is_immune)
        effects = condition_levels.effects_of(WOIN, levels)
        damage_dice = condition_levels.turn_damage(WOIN, levels, is_immune).values()
        self.turn_damage = [table_of(DiceSet(6, dice)) for dice in damage_dice]
        self.dice_penalty = effects.dice_penalty
        self.actions = [0] * fighter.actions  # for each go
        for go in _goes(fighter.actions, effects.actions(fighter.actions)):
            self.actions[go.number] = go.actions
        self.as_defender = Defender(
            tuple(
                effects.defense(full) if name in LOWERED_DEFENSES else full
                for name, full in zip(woin.DEFENSES, fighter.defenses, strict=True)
            ),
            fighter.natural_soak,
            fighter.armour_soak,
            tuple((standard_type(name), dice) for name, dice in fighter.vuln),
            immunities,
            frozenset(map(standard_type, fighter.soak_types)),
            effects.exposure,
        )
        self.attacks: dict[Defender, Attack] = {}  # their own, as they are needed


_status = lru_cache(maxsize=2048)(_Status)


@lru_cache(maxsize=8192)
def _inflict(status: _Status, names: Sequence[str], persistent: Sequence[str]) -> _Status:
    """Give a fighter's status after a hit that inflicts these conditions."""
    of_fight = dict(status.of_fight)
    for name in names:
        of_fight[name] = condition_levels.next_level(WOIN, name, of_fight)
    counts = Counter(dict(status.persistent)) + Counter(persistent)
    lasting = condition_levels.persistent_levels(WOIN, counts)
    return _status(status.fighter, tuple(sorted(of_fight.items())), tuple(sorted(lasting.items())))


class WoinCombatant(Combatant):
    def __init__(self, fighter: WoinFighter, is_foe: bool) -> None:
        super().__init__(fighter.health - fighter.damage, is_foe)
        self.fighter = fighter
        self.status = self.first_status = _status(fighter, fighter.conditions, fighter.persistent)
        self.initiative = table_of(woin.dice_set(fighter.initiative - self.status.dice_penalty))
        self.goes = [(go.number, go.score) for go in _goes(fighter.actions, fighter.actions)]
        self.countdown, self.stable = fighter.countdown, fighter.stable

    @property
    def is_dead(self) -> bool:
        return self.health <= 0 and self.countdown <= 0 < self.fighter.countdown


class WoinFight(Fight[WoinCombatant]):
    _order: list[tuple[float, WoinCombatant, int]]  # the rank, fighter and number of each go

    def start(self, random: Random) -> None:
        self._order = order = []
        for each in self.everyone:
            fighter = each.fighter
            each.health, each.status = each.starting_health, each.first_status
            each.countdown, each.stable = fighter.countdown, fighter.stable
            score = fighter.score
            if score is None:
                score = each.initiative[0][bisect(each.initiative[1], random())]
            tie_break = fighter.agility + random()  # AGI comes first, and then a roll-off
            for number, count in each.goes:
                order.append(((score + count) * _ABOVE_ANY_SCORE + tie_break, each, number))
        order.sort(key=_RANK, reverse=True)

    def _suffer(self, fighter: WoinCombatant, random: Random) -> bool:
        """Deal the damage of a fighter's conditions, and roll their countdown if they are dying.

        Say whether that has ended the fight.
        """
        for values, bounds in fighter.status.turn_damage:
            was_standing = fighter.health > 0
            fighter.health -= values[bisect(bounds, random())]
            fighter.stable = False
            if not was_standing:
                fighter.countdown -= injury.DICE_LOST_TO_A_HIT
            elif fighter.health <= 0 and self.fell(fighter):
                return True
        if fighter.is_foe:
            if self.standing_foes[0] is not fighter:
                self.sort_foes()
        elif fighter.health <= 0 and not fighter.stable:
            for _ in range(fighter.countdown):
                fighter.countdown -= random() < _CHANCE_DIE_LEAVES
        return False

    def play_turn(self, turn: int, random: Random) -> None:
        heroes, foes = self.standing_heroes, self.standing_foes
        for _, attacker, go in self._order:
            status = attacker.status
            actions, starts_turn = status.actions[go], not go
            if turn == 1 and (spent := attacker.fighter.spent) is not None:
                actions, starts_turn = min(actions, sum(status.actions[: go + 1]) - spent), False
            if attacker.health <= 0:
                if starts_turn and not attacker.is_foe and attacker.countdown > 0:
                    self._suffer(attacker, random)
                continue
            if status.turn_damage and starts_turn:
                if self._suffer(attacker, random):
                    return
                if attacker.health <= 0:
                    continue
            for _ in range(actions):
                self.attacks += 1
                target = heroes[int(random() * len(heroes))] if attacker.is_foe else foes[0]
                defender = target.status.as_defender
                attack = status.attacks.get(defender)
                if attack is None:
                    attack = best_attack(attacker.fighter.weapons, status.dice_penalty, defender)
                    status.attacks[defender] = attack
                roll = random()
                if roll < attack.misses_below:
                    continue
                inflicts = attack.inflicts
                if roll >= attack.critical_from:
                    inflicts = attack.criticals[int(random() * len(attack.criticals))]
                values, bounds = attack.damage
                target.health -= values[bisect(bounds, random())]
                if target.health <= 0:
                    target.stable = attack.stuns
                    if self.fell(target):
                        return
                    if target.is_foe:  # their conditions no longer matter
                        continue
                if inflicts or attack.persistent:
                    target.status = _inflict(target.status, inflicts, attack.persistent)
