"""A simulated fight in Dungeons of Olde."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from aplomb.rules import attacks, conditions, injury, limits, olde
from aplomb.rules.condition_levels import effects_of
from aplomb.rules.forecast.fight import Combatant, Fight, Random
from aplomb.rules.forecast.fighters import OldeFighter, OldeWeapon
from aplomb.rules.forecast.tables import Table, chances_of, make_table, table_of
from aplomb.rules.limits import Computed
from aplomb.rules.odds import DiceSet
from aplomb.rules.turns import ATTACK_AP, SURPRISED_AP

_STUMBLE = -1  # in the table of an attack's damage, the miss that makes the attacker stumble
_RANK = attrgetter("rank")
_ABOVE_ANY_STAT = limits.STAT.high + 1


class _Defender(NamedTuple):
    """All that matters of a fighter to an attack on them."""

    armour: int
    sides: int = 0  # of their Defense dice; 0 if they are stunned
    adjustment: int = 0


@lru_cache(maxsize=4096)
def _outcome_chances(sides: int, against: int, lead: int) -> list[float]:
    """List the chance of each outcome of an attack, worst first. `lead` is the net adjustment."""
    if against:
        odds = olde.opposed_odds(Computed(sides), Computed(against), Computed(lead))
    else:
        odds = olde.attack_odds(Computed(sides), injury.STUNNED_CR, lead)
    return [float(chance) for chance in odds.values()]


@lru_cache(maxsize=4096)
def _damage_chances(weapon: OldeWeapon, margin: int, armour: int) -> Mapping[int, float]:
    """Give the chance of each amount of damage, from a hit with this margin."""
    chances: dict[int, float] = defaultdict(float)
    top = weapon.dice * weapon.sides
    for thrown, chance in chances_of(DiceSet(weapon.sides, weapon.dice)).items():
        damage = attacks.olde_damage(weapon.style, margin, thrown, top, weapon.bonus, armour)
        chances[damage] += chance
    return chances


def _attack_chances(weapon: OldeWeapon, defender: _Defender) -> Mapping[int, float]:
    """Give the chance of each amount of damage from an attack, misses included."""
    sides = olde.die_size(weapon.stat, weapon.modifier)
    worst, *rest = _outcome_chances(sides, defender.sides, weapon.adjustment - defender.adjustment)
    chances: dict[int, float] = defaultdict(float, {0: worst})
    for margin, name, chance in zip(olde.MARGINS, olde.ATTACK.names[1:], rest, strict=True):
        if margin < 0:
            chances[_STUMBLE if name == attacks.STUMBLES_ON else 0] += chance
            continue
        for damage, share in _damage_chances(weapon, margin, defender.armour).items():
            chances[damage] += chance * share
    return chances


@lru_cache(maxsize=4096)
def _best_attack(weapons: Sequence[OldeWeapon], defender: _Defender) -> Table:
    """Give the table for the weapon that has the highest mean damage."""

    def mean(chances: Mapping[int, float]) -> float:
        return sum(damage * chance for damage, chance in chances.items() if damage > 0)

    return make_table(max((_attack_chances(each, defender) for each in weapons), key=mean))


@lru_cache(maxsize=4096)
def _chance_to_pass(stat: int, modifier: int, cr: int) -> float:
    return float(olde.dice_set(stat, modifier).at_least(cr))


class OldeCombatant(Combatant):
    def __init__(self, fighter: OldeFighter, is_foe: bool) -> None:
        super().__init__(fighter.hit_points - fighter.damage, is_foe)
        self.fighter, self.maximum = fighter, fighter.hit_points
        effects = effects_of(conditions.OLDE, dict(fighter.conditions))
        self.bleeding = effects.hit_points_lost
        sides = olde.die_size(fighter.finesse, fighter.finesse_modifier)
        totals, self.ap_bounds = table_of(DiceSet(sides, exploding=1))
        self.ap_values = [effects.action_points(each + fighter.ap_adjustment) for each in totals]
        self.when_ready = _Defender(fighter.armour, sides, fighter.defense)
        self.when_stumbling = _Defender(fighter.armour, sides, fighter.defense + attacks.STUMBLE)
        self.when_stunned = _Defender(fighter.armour)
        self.tables: dict[_Defender, Table] = {}  # those of their own attacks, as they are needed
        self.as_defender = self.when_ready
        self.stable, self.stun_cr = fighter.stable, fighter.stun_cr
        self.first_new_turn = 1 if fighter.ap is None else 2
        self.ap = 0
        self.rank = 0.0  # in this turn's order

    @property
    def is_dead(self) -> bool:
        return injury.is_dead(self.health, self.maximum)

    def passes(self, cr: int, random: Random) -> bool:
        """Roll their check to resist a stun, or to recover from one."""
        fighter = self.fighter
        return random() < _chance_to_pass(fighter.endurance, fighter.endurance_modifier, cr)

    def go_on_with_turn(self, ap: int) -> int:
        """Stand as they do in the turn that is under way, and give the AP that they can use."""
        if self.stun_cr is not None:
            self.as_defender = self.when_stunned
            return 0
        self.as_defender = self.when_stumbling if self.fighter.stumbled else self.when_ready
        return ap

    def resist_stun(self, cr: int, random: Random) -> None:
        if not self.passes(cr, random):
            self.stun_cr = injury.recovery_cr(self.stun_cr or 0, cr)
            self.as_defender, self.ap = self.when_stunned, 0


class OldeFight(Fight[OldeCombatant]):
    def start(self, random: Random) -> None:
        for each in self.everyone:
            fighter = each.fighter
            each.health, each.stable = each.starting_health, fighter.stable
            each.stun_cr = fighter.stun_cr
            for cr in fighter.stun_checks:
                each.resist_stun(cr, random)

    def _lose_hit_points(self) -> None:
        """Take what dying and bleeding cost between turns. A foe who is down no longer matters."""
        for each in (*self.heroes, *self.standing_foes):
            if each.health <= 0 and injury.is_dying(each.health, each.maximum, each.stable):
                each.health -= injury.LOST_EACH_TURN
            if each.bleeding and not each.is_dead:
                was_standing = each.health > 0
                each.health -= each.bleeding
                each.stable = False
                if each.is_foe:
                    self.sort_foes()
                elif was_standing and each.health <= 0:
                    self.fell(each)

    def _roll_order(self, turn: int, random: Random) -> list[OldeCombatant]:
        """Let the stunned try to recover, roll AP, and list those who can attack in order."""
        order = []
        for each in self.standing_heroes + self.standing_foes:
            if turn == 1 and each.fighter.ap is not None:
                ap = each.go_on_with_turn(each.fighter.ap)
            elif each.stun_cr is not None and not each.passes(each.stun_cr, random):
                each.as_defender, ap = each.when_stunned, 0
            else:
                each.stun_cr, each.as_defender = None, each.when_ready
                if each.fighter.surprised and turn == each.first_new_turn:
                    ap = SURPRISED_AP
                else:
                    ap = each.ap_values[bisect(each.ap_bounds, random())]
            each.ap = ap
            if ap >= ATTACK_AP:
                # AP come first, then Finesse, and then a roll-off.
                each.rank = ap * _ABOVE_ANY_STAT + each.fighter.finesse + random()
                order.append(each)
        order.sort(key=_RANK, reverse=True)
        return order

    def play_turn(self, turn: int, random: Random) -> None:
        if turn > 1:
            self._lose_hit_points()
        heroes, foes = self.standing_heroes, self.standing_foes
        order = self._roll_order(turn, random) if heroes and foes else []
        # Every attack costs the same, so each round has the order of the one before. Those who can
        # attack again therefore join the end of the list that is being gone through.
        for attacker in order:
            if attacker.ap < ATTACK_AP:  # they have been stunned or brought down
                continue
            attacker.ap -= ATTACK_AP
            if attacker.ap >= ATTACK_AP:
                order.append(attacker)
            self.attacks += 1
            target = heroes[int(random() * len(heroes))] if attacker.is_foe else foes[0]
            table = attacker.tables.get(target.as_defender)
            if table is None:
                table = _best_attack(attacker.fighter.weapons, target.as_defender)
                attacker.tables[target.as_defender] = table
            damage = table[0][bisect(table[1], random())]
            if damage == _STUMBLE:
                attacker.as_defender = attacker.when_stumbling
            elif damage:
                target.health -= damage
                if target.health <= 0:
                    target.ap, target.stable = 0, False
                    if self.fell(target):
                        return
                elif cr := injury.stun_cr(damage, target.health, target.maximum):
                    target.resist_stun(cr, random)
