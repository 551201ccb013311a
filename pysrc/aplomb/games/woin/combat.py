"""The rules of a fight in O.L.D./N.E.W.

An attack is rolled against one of four fixed DEFENSEs, and SOAK (armour) comes off its damage. LUC
(luck) dice can add to the damage or take from it, and a Critical Hit inflicts a condition.
"""

import re
from dataclasses import replace
from fractions import Fraction

from aplomb.games.combat import (
    Combat,
    Conditions,
    FighterNumber,
    PastedCreature,
    Position,
    defence_value,
)
from aplomb.games.game import Game
from aplomb.games.kind import DamageResult
from aplomb.games.mechanics import RollChoice
from aplomb.games.woin import creatures, damage, samples, spoken_damage
from aplomb.games.woin.aiming import guess_aim
from aplomb.games.woin.blocks import LOOKED_FOR, typed
from aplomb.games.woin.health import WoinHealth
from aplomb.games.woin.kinds import Attack
from aplomb.games.woin.resistances import (
    immunities,
    left_to_the_gm,
    protection_against,
    read_immune,
    read_vuln,
)
from aplomb.model.attempts import (
    AttackSpec,
    Attempt,
    Challenge,
    DamageFormula,
    NamedAdjustment,
    Resistance,
)
from aplomb.model.characters import Character, NamedRoll
from aplomb.model.rolls import DamageDice, Roll
from aplomb.rules import Die, combat, conditions, dice, woin
from aplomb.rules.combat import Contender
from aplomb.rules.dice import Throw

_CRITICAL_TIER = Attack().tier(woin.ATTACK[-1])
# A weapon's range or area, which has no bearing on a hit once it is made.
_DISTANCE = re.compile(r"(range|reach|cone|burst|radius|line)( \w+)? [0-9]+\W*(ft|feet)?", re.I)
_SICK = "Sick"  # the name of the adjustment for being severely sick
_NATURAL_SOAK = FighterNumber("Natural SOAK", "from hide or scales", range(24))
_HEALTH = FighterNumber("HEALTH", "when unhurt; 0 if not known", range(42))
_ACTIONS = FighterNumber("ACTIONS", "in a round", range(0))


def _top_up_luck(count: int, thrown: tuple[Die, ...], throw: Throw) -> tuple[Die, ...]:
    """Keep the LUC dice that are already `thrown`, and throw more until there are `count`."""
    return thrown + woin.roll(0, luck=max(0, count - len(thrown)), throw=throw)


class WoinCombat(Combat):
    attack_kind = Attack.key
    defences = tuple(
        FighterNumber(f"{name.title()} DEFENSE", "", range(6, 46)) for name in woin.DEFENSES
    )
    armour = FighterNumber("SOAK", "from armour", range(24))
    initiative = FighterNumber("INITIATIVE", "dice; 0 for an INT check", range(16))
    foe_stats = ()
    positions = (
        Position("Cover", -2),
        Position("Darkness", -2),
        Position("Into a melee", -2),
        Position("Range", -1, most=6),
        Position("Higher ground", 1),
        Position("Flank", 1),
        Position("Crossfire", 1, most=3),
        Position("Prone, in melee", 2),
        Position("Prone, at range", -1),
    )
    weapon_stats = ("STR", "AGI", "INT", "LOG", "WIL", "POW")
    weapon_dice = tuple(DamageFormula(count) for count in range(1, 7))
    score_name = "Initiative"
    turn_name = "Round"
    has_power = True
    health = WoinHealth()
    damage_is_optional = True
    damage_types = tuple(conditions.CRITICALS)
    has_resistances = True
    attack_example = "Crossbow 5d6, 3d6+1 piercing"

    def __init__(self, game: Game) -> None:
        self.game = game

    def new_foe(self, blank: Character) -> Character:
        """Make a foe with no attribute scores, since a foe's attacks are given as printed pools."""
        return replace(blank, foe=True, stats=tuple(replace(stat, value=0) for stat in blank.stats))

    def read_attack(self, text: str) -> NamedRoll:
        return creatures.as_weapon(typed.read_typed_attack(text))

    def read_blocks(self, text: str) -> list[PastedCreature]:
        return creatures.read(self.game.key, text)

    def describe_stat_block(self) -> str:
        return LOOKED_FOR

    def describe_fighter(self, character: Character) -> str:
        values = [defence_value(character, index) for index in range(len(woin.DEFENSES))]
        defences = "/".join(str(value or "?") for value in values)
        return f"DEFENSE {defences} · SOAK {max(character.armour, character.natural_soak)}"

    def other_numbers(self, character: Character) -> list[tuple[str, FighterNumber, bool]]:
        """List the other numbers. A foe is asked for natural SOAK, and a hero for armour."""
        soaks = [("armour", self.armour), ("natural_soak", _NATURAL_SOAK)]
        if character.foe:
            soaks.reverse()
        return [
            (*soaks[0], True),
            ("max_health", _HEALTH, True),
            (*soaks[1], False),
            ("initiative", self.initiative, character.foe),
            ("actions", _ACTIONS, False),
        ]

    def explain_resistances(self, character: Character) -> tuple[str, str, list[str]]:
        vuln, immune = read_vuln(character.vuln), read_immune(character.immune)
        return str(vuln), str(immune), left_to_the_gm(character.resistance)

    def samples(self) -> list[tuple[Character, int]]:
        return samples.party_and_foes(self.game.key)

    def roll_initiative(self, character: Character, throw: Throw) -> tuple[tuple[Die, ...], int]:
        """Roll a fighter's INITIATIVE dice or, if they have none, an INT check."""
        choices = self.game.roll_choices(character)
        int_dice = next((choice.size for choice in choices if choice.ref == "INT"), 0)
        thrown = woin.roll(character.initiative or int_dice, throw=throw)
        return thrown, dice.total(thrown)

    def contender(self, character: Character, score: int) -> Contender:
        """Break a tie in the order by AGI, and then by a roll-off of a d6 each."""
        return Contender(character.id, score, character.stat("AGI").value, sides=6)

    def weapons(self, character: Character) -> list[RollChoice]:
        return self._as_weapons(character, self.game.named_choices(character))

    def attack_spec(self, named: NamedRoll) -> AttackSpec:
        defence_name = named.defence_name or guess_aim(named.name)
        remarks = [each for each in named.remark.split("; ") if not _DISTANCE.fullmatch(each)]
        attack = AttackSpec(named.damage, named.damage_type, defence_name, resistance=Resistance())
        return replace(attack, remark="; ".join(remarks))

    def against(self, attack: AttackSpec, defender: Character) -> AttackSpec:
        return replace(attack, armour=defender.armour, resistance=defender.resistance)

    def armour_that_counts(self, attack: AttackSpec) -> int | None:
        return None if attack.armour is None else protection_against(attack).soak

    def with_armour(self, attack: AttackSpec, armour: int) -> AttackSpec:
        """Take a SOAK that is given for one card to be of the sort that stops this attack."""
        if attack.resistance is None:
            return replace(attack, armour=armour)
        natural = 0 if protection_against(attack).armour_applies else armour
        resistance = replace(attack.resistance, natural_soak=natural)
        return replace(attack, armour=armour - natural, resistance=resistance)

    def left_to_the_gm(self, attack: AttackSpec) -> list[str]:
        if attack.resistance is None:
            return []
        lines = left_to_the_gm(attack.resistance, protection_against(attack).vulnerable_to)
        return [*lines, attack.remark] if attack.remark else lines

    def needs_damage_dice(self, attack: AttackSpec, tier: int) -> bool:
        return not protection_against(attack).immune

    def vuln_dice(self, attack: AttackSpec) -> int:
        return protection_against(attack).extra_dice

    def challenge_against(
        self, attack: AttackSpec, target: Character, stunned: bool, stumble: int
    ) -> Challenge:
        """Set an attack against the DEFENSE that it is aimed at. One of 0 is not known yet."""
        defence = defence_value(target, woin.DEFENSES.index(attack.defence_name))
        return Challenge(self.game.key, self.attack_kind, defence or None)

    def defence_under(self, defence: int, defence_name: str, levels: Conditions) -> int:
        is_physical = defence_name in woin.DEFENSES[:2]
        return conditions.physical_defense(defence, levels) if is_physical else defence

    def with_conditions(self, attempt: Attempt, levels: Conditions) -> Attempt:
        parts = [part for part in attempt.parts if part.name != _SICK]
        if penalty := conditions.check_penalty(levels):
            parts.append(NamedAdjustment(_SICK, penalty))
        return replace(attempt, parts=tuple(parts))

    def turn_damage(self, character: Character, levels: Conditions) -> dict[str, int]:
        immune = immunities(character.immune, mindless=False)
        dice = {
            name: rule.dice_by_level[levels[name] - 1]
            for name, rule in conditions.TURN_DAMAGE.items()
            if levels.get(name) and immune.isdisjoint((rule.damage_type, name.lower()))
        }
        return {name: count for name, count in dice.items() if count}

    def stops_healing(self, levels: Conditions) -> str:
        return "Poisoned" if conditions.stops_healing(levels) else ""

    def hit_sorts(self, character: Character) -> dict[str, str]:
        return spoken_damage.hit_sorts(character)

    def damage_taken(
        self, character: Character, sort: str, damage: int, sixes: int
    ) -> tuple[int, str]:
        return spoken_damage.damage_taken(character, sort, damage, sixes)

    def chance_to_deal(self, attempt: Attempt, attack: AttackSpec, least: int) -> Fraction | None:
        if attack.damage is None or attack.damage.sides != 6:
            return None
        protection = protection_against(attack)
        if protection.immune:
            return Fraction(0)
        count = attack.damage.count + attack.power + protection.extra_dice
        bonus, soak = attack.damage.bonus, protection.soak
        enough = combat.chance_of_woin_damage(count, attack.damage_luck, bonus, soak, least)
        return self.game.chance(attempt) * enough

    def throw_damage(self, attack: AttackSpec, throw: Throw) -> tuple[Die, ...]:
        """Throw the weapon's dice, and then a d6 for each die that was spent on power."""
        if attack.damage is None:
            return ()
        weapon_dice = dice.plain(attack.damage.count, attack.damage.sides, throw=throw)
        return weapon_dice + woin.roll(attack.power, throw=throw)

    def throw_extra_dice(
        self, roll: Roll, attack: AttackSpec, tier: int, throw: Throw
    ) -> DamageDice:
        """Throw what a hit still lacks: VULN dice, LUC dice, and a Critical Hit's condition."""
        thrown = roll.damage_dice
        lacking = max(0, self.vuln_dice(attack) - len(thrown.vuln_dice))
        thrown = replace(thrown, vuln_dice=thrown.vuln_dice + woin.roll(lacking, throw=throw))
        luck = _top_up_luck(attack.damage_luck, thrown.luck_dice, throw)
        defender_luck = _top_up_luck(attack.defender_luck, thrown.defender_luck_dice, throw)
        face = thrown.condition_face
        if not face and tier == _CRITICAL_TIER and len(set(damage.critical_table(attack))) > 1:
            face = throw(6)
        return replace(
            thrown, luck_dice=luck, defender_luck_dice=defender_luck, condition_face=face
        )

    def damage_result(
        self, roll: Roll, attack: AttackSpec, total: int, target: int
    ) -> DamageResult:
        verdict = self.game.kind(self.attack_kind).judge(roll, total, target)
        return damage.damage_result(roll, attack, is_critical=verdict.tier == _CRITICAL_TIER)

    def mean_damage(self, attempt: Attempt, attack: AttackSpec) -> Fraction | None:
        if attack.damage is None or attack.damage.sides != 6:
            return None
        protection = protection_against(attack)
        if protection.immune:
            return Fraction(0)
        count = attack.damage.count + attack.power + protection.extra_dice
        soak = protection.soak
        chance_to_hit = self.game.chance(attempt)
        mean_of_hit = combat.mean_woin_damage(count, attack.damage_luck, attack.damage.bonus, soak)
        return chance_to_hit * mean_of_hit
