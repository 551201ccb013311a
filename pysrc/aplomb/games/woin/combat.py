"""The rules of a fight in O.L.D./N.E.W.

An attack is rolled against one of four fixed DEFENSEs, and SOAK (armour) comes off its damage. LUC
(luck) dice can add to the damage or take from it, and a Critical Hit inflicts a condition.
"""

import re
from dataclasses import replace
from fractions import Fraction

from aplomb.games.combat import Combat, FighterNumber, PastedCreature, Position, defence_value
from aplomb.games.game import Game
from aplomb.games.kind import DamageResult
from aplomb.games.mechanics import RollChoice
from aplomb.games.woin import creatures
from aplomb.games.woin.blocks import LOOKED_FOR
from aplomb.games.woin.kinds import Attack
from aplomb.model.attempts import AttackSpec, Attempt, Challenge, DamageFormula
from aplomb.model.characters import Character, NamedRoll
from aplomb.model.rolls import DamageDice, Roll
from aplomb.model.words import number, plural, quoted, read_number, signed
from aplomb.rules import AplombError, Die, combat, dice, limits, woin
from aplomb.rules.combat import Contender
from aplomb.rules.dice import Throw
from aplomb.rules.limits import Computed

_RANGED_WEAPON = re.compile(r"bow|sling|pistol|rifle|gun|blaster|musket|javelin|dart|throw", re.I)
# An attack on one line, such as "Crossbow 5d6, 3d6+1 piercing": its pool, then perhaps its damage.
_PRINTED_ATTACK = re.compile(
    r"(?P<name>.*?)[\s:,]*(?<!\d)(?P<dice>\d{1,4}) ?d6(?P<between>\D*)"
    r"(?:(?P<count>\d{1,4}) ?d6(?P<bonus> ?[^\w\s,;)] ?\d{1,4})?(?P<after>\D*))?",
    re.I,
)
_LONGEST_ATTACK = 300  # in characters
_NOT_DAMAGE_TYPES = (*woin.DEFENSES, "damage", "vs", "v", "range")
_CRITICAL_TIER = Attack().tier(woin.ATTACK[-1])


def _guess_defence(weapon_name: str) -> str:
    """Guess from a weapon's name which DEFENSE it attacks."""
    return "ranged" if _RANGED_WEAPON.search(weapon_name) else "melee"


def _top_up_luck(count: int, thrown: tuple[Die, ...], throw: Throw) -> tuple[Die, ...]:
    """Keep the LUC dice that are already `thrown`, and throw more until there are `count`."""
    return thrown + woin.roll(0, luck=max(0, count - len(thrown)), throw=throw)


def _describe_condition(roll: Roll, attack: AttackSpec) -> str:
    """Name the condition that a Critical Hit inflicts, by its type of damage (`attack.style`)."""
    if attack.style not in combat.CONDITIONS:
        return "the GM picks a condition"
    by_face = combat.CONDITIONS[attack.style]
    face = roll.damage_dice.condition_face
    if not face:  # no d6 is thrown when every face gives the same condition
        return by_face[-1]
    return f"{by_face[face - 1]} (d6: {face})"


def _describe_soak(soak: int | None, before_soak: int, sixes: int) -> str:
    """Say what SOAK does to damage, of which each six always deals 1. None is an unknown SOAK."""
    if soak is None:
        return f"less their SOAK, but at least {sixes}" if sixes else "less their SOAK"
    text = f"less SOAK {soak}" if soak else "no SOAK"
    if sixes > max(0, before_soak - soak):
        text += f", but {plural(sixes, 'six gets', 'sixes get')} through"
    return text


class WoinCombat(Combat):
    attack_kind = Attack.key
    defences = tuple(
        FighterNumber(f"{name.title()} DEFENSE", "", range(6, 46)) for name in woin.DEFENSES
    )
    armour = FighterNumber("SOAK", "", range(24))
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
    damage_is_optional = True
    damage_types = tuple(combat.CONDITIONS)
    attack_example = "Crossbow 5d6, 3d6+1 piercing"

    def __init__(self, game: Game) -> None:
        self.game = game

    def new_foe(self, blank: Character) -> Character:
        """Make a foe with no attribute scores, since a foe's attacks are given as printed pools."""
        return replace(blank, foe=True, stats=tuple(replace(stat, value=0) for stat in blank.stats))

    def read_attack(self, text: str) -> NamedRoll:
        """Read an attack that is written like `attack_example`, or refuse with the reason."""
        match = _PRINTED_ATTACK.fullmatch(text.strip()) if len(text) <= _LONGEST_ATTACK else None
        bonus = read_number(match["bonus"] or "0") if match else None
        if not match or bonus is None:
            raise AplombError(f"{quoted(text)} is not written like “{self.attack_example}”.")
        name = match["name"] or "Attack"
        words = re.findall(r"[a-z]+", f"{match['between']} {match['after'] or ''}".lower())
        return NamedRoll(
            name,
            stat=self.weapon_stats[0],
            damage=DamageFormula(int(match["count"]), 6, bonus) if match["count"] else None,
            printed_dice=limits.POOL.check(int(match["dice"])),
            defence_name=next(
                (word for word in words if word in woin.DEFENSES), _guess_defence(name)
            ),
            damage_type=next((word for word in words if word not in _NOT_DAMAGE_TYPES), ""),
        )

    def read_blocks(self, text: str) -> list[PastedCreature]:
        return creatures.read(self.game.key, text)

    def describe_stat_block(self) -> str:
        return LOOKED_FOR

    def describe_fighter(self, character: Character) -> str:
        values = [defence_value(character, index) for index in range(len(woin.DEFENSES))]
        defences = "/".join(str(value or "?") for value in values)
        return f"DEFENSE {defences} · SOAK {character.armour}"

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
        defence_name = named.defence_name or _guess_defence(named.name)
        return AttackSpec(named.damage, style=named.damage_type, defence_name=defence_name)

    def challenge_against(
        self, attack: AttackSpec, target: Character, stunned: bool, guard: int
    ) -> Challenge:
        """Set an attack against the DEFENSE that it is aimed at. One of 0 is not known yet."""
        defence = defence_value(target, woin.DEFENSES.index(attack.defence_name))
        return Challenge(self.game.key, self.attack_kind, defence or None)

    def throw_damage(self, attack: AttackSpec, throw: Throw) -> tuple[Die, ...]:
        """Throw the weapon's dice, and then a d6 for each die that was spent on power."""
        if attack.damage is None:
            return ()
        weapon_dice = dice.plain(attack.damage.count, attack.damage.sides, throw=throw)
        return weapon_dice + woin.roll(attack.power, throw=throw)

    def throw_extra_dice(
        self, roll: Roll, attack: AttackSpec, tier: int, throw: Throw
    ) -> DamageDice:
        """Throw what a hit still lacks: each side's LUC dice, and a Critical Hit's condition."""
        thrown = roll.damage_dice
        luck = _top_up_luck(attack.damage_luck, thrown.luck_dice, throw)
        defender_luck = _top_up_luck(attack.defender_luck, thrown.defender_luck_dice, throw)
        face = thrown.condition_face
        conditions = set(combat.CONDITIONS.get(attack.style, ()))
        if not face and tier == _CRITICAL_TIER and len(conditions) > 1:
            face = throw(6)
        return replace(
            thrown, luck_dice=luck, defender_luck_dice=defender_luck, condition_face=face
        )

    def damage_result(
        self, roll: Roll, attack: AttackSpec, total: int, target: int
    ) -> DamageResult:
        verdict = self.game.kind(self.attack_kind).judge(roll, total, target)
        condition = _describe_condition(roll, attack) if verdict.tier == _CRITICAL_TIER else ""
        if attack.damage is None:
            return DamageResult(None, condition=condition)
        # A roll keeps every LUC die that was thrown, even if a correction has since spent fewer.
        thrown = roll.damage_dice.dice + roll.damage_dice.luck_dice[: attack.damage_luck]
        defender_luck = roll.damage_dice.defender_luck_dice[: attack.defender_luck]
        before_soak = Computed(dice.total(thrown) + attack.damage.bonus)
        sixes = woin.count_sixes(thrown)
        after_soak = woin.damage(before_soak, sixes, attack.armour or 0)

        bonus = f"{signed(attack.damage.bonus)} " if attack.damage.bonus else ""
        steps = [
            f"{bonus}= {number(before_soak)}",
            _describe_soak(attack.armour, before_soak, sixes),
        ]
        if defender_luck:
            steps.append(f"less LUC {dice.total(defender_luck)}")
        return DamageResult(
            amount=max(0, after_soak - dice.total(defender_luck)),
            working=", ".join(steps),
            dice=thrown,
            defender_luck_dice=defender_luck,
            includes_armour=attack.armour is not None,
            condition=condition,
        )

    def mean_damage(self, attempt: Attempt, attack: AttackSpec) -> Fraction | None:
        if attack.damage is None or attack.damage.sides != 6:
            return None
        count = attack.damage.count + attack.power
        soak = attack.armour or 0
        chance_to_hit = self.game.chance(attempt)
        mean_of_hit = combat.mean_woin_damage(count, attack.damage_luck, attack.damage.bonus, soak)
        return chance_to_hit * mean_of_hit
