"""A fight in O.L.D./N.E.W."""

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

_AIMS = woin.DEFENSES
_SHOOTS = re.compile(r"bow|sling|pistol|rifle|gun|blaster|musket|javelin|dart|throw", re.I)
_PRINTED = re.compile(
    r"(?P<name>.*?)[\s:,]*(?<!\d)(?P<dice>\d{1,4}) ?d6(?P<between>\D*)"
    r"(?:(?P<count>\d{1,4}) ?d6(?P<bonus> ?[^\w\s,;)] ?\d{1,4})?(?P<after>\D*))?",
    re.I,
)
_CRITICAL = Attack().tier(woin.ATTACK[-1])


def _luck(count: int, held: tuple[Die, ...], throw: Throw) -> tuple[Die, ...]:
    return held + woin.roll(0, max(0, count - len(held)), throw=throw)


def _condition(roll: Roll, attack: AttackSpec) -> str:
    if attack.style not in combat.CONDITIONS:
        return "the GM picks a condition"
    face = roll.damage_dice.condition_face
    return combat.CONDITIONS[attack.style][face - 1] + (f" (d6: {face})" if face else "")


class WoinCombat(Combat):
    attack_kind = Attack.key
    defences = tuple(FighterNumber(f"{aim.title()} DEFENSE", "", range(6, 46)) for aim in _AIMS)
    armour = FighterNumber("SOAK", "", range(24))
    initiative = FighterNumber("INITIATIVE", "dice; 0 for an INT check", range(16))
    foe_stats = ()
    positions = (
        Position("Cover", -2),
        Position("Darkness", -2),
        Position("Into a melee", -2),
        Position("Range", -1, 6),
        Position("Higher ground", 1),
        Position("Flank", 1),
        Position("Crossfire", 1, 3),
        Position("Prone, in melee", 2),
        Position("Prone, at range", -1),
    )
    weapon_stats = ("STR", "AGI", "INT", "LOG", "WIL", "POW")
    weapon_dice = tuple(DamageFormula(count) for count in range(1, 7))
    score_name, turn_name = "Initiative", "Round"
    has_power = damage_is_optional = True
    damage_types = tuple(combat.CONDITIONS)
    attack_example = "Crossbow 5d6, 3d6+1 piercing"

    def __init__(self, game: Game) -> None:
        self.game = game

    def weapons(self, character: Character) -> list[RollChoice]:
        return self._as_weapons(character, self.game.named_choices(character))

    def new_foe(self, blank: Character) -> Character:
        return replace(blank, foe=True, stats=tuple(replace(each, value=0) for each in blank.stats))

    def attack_spec(self, named: NamedRoll) -> AttackSpec:
        """Until its DEFENSE is chosen, a weapon's name says which is likely."""
        return AttackSpec(
            named.damage,
            named.damage_type,
            named.defence_name or _AIMS[bool(_SHOOTS.search(named.name))],
        )

    def read_attack(self, text: str) -> NamedRoll:
        found = _PRINTED.fullmatch(text.strip()) if len(text) <= 300 else None
        bonus = read_number(found["bonus"] or "0") if found else None
        if not found or bonus is None:
            raise AplombError(f"{quoted(text)} is not written like “{self.attack_example}”.")
        words = re.findall(r"[a-z]+", f"{found['between']} {found['after'] or ''}".lower())
        damage = DamageFormula(int(found["count"]), 6, bonus) if found["count"] else None
        harms = [word for word in words if word not in (*_AIMS, "damage", "vs", "v", "range")]
        named = NamedRoll(found["name"] or "Attack", self.weapon_stats[0], damage=damage)
        aim = next((word for word in words if word in _AIMS), self.attack_spec(named).defence_name)
        printed = limits.POOL.check(int(found["dice"]))
        return replace(
            named, printed_dice=printed, defence_name=aim, damage_type="".join(harms[:1])
        )

    def read_blocks(self, text: str) -> list[PastedCreature]:

        return creatures.read(self.game.key, text)

    def block_parts(self) -> str:

        return LOOKED_FOR

    def challenge_against(
        self, attack: AttackSpec, target: Character, stunned: bool, guard: int
    ) -> Challenge:
        return Challenge(
            self.game.key,
            self.attack_kind,
            defence_value(target, _AIMS.index(attack.defence_name)) or None,
        )

    def throw_damage(self, attack: AttackSpec, throw: Throw) -> tuple[Die, ...]:
        if attack.damage is None:
            return ()
        own = dice.plain(attack.damage.count, attack.damage.sides, throw=throw)
        return own + woin.roll(attack.power, throw=throw)

    def throw_extra_dice(
        self, roll: Roll, attack: AttackSpec, tier: int, throw: Throw
    ) -> DamageDice:
        damage_dice = roll.damage_dice
        lucky, ward = (
            _luck(attack.damage_luck, damage_dice.luck_dice, throw),
            _luck(attack.defender_luck, damage_dice.defender_luck_dice, throw),
        )
        varies = len(set(combat.CONDITIONS.get(attack.style, ()))) > 1
        face = damage_dice.condition_face or (throw(6) if tier == _CRITICAL and varies else 0)
        return replace(damage_dice, luck_dice=lucky, defender_luck_dice=ward, condition_face=face)

    def damage_result(
        self, roll: Roll, attack: AttackSpec, total: int, target: int
    ) -> DamageResult:
        critical = self.game.kind(self.attack_kind).judge(roll, total, target).tier == _CRITICAL
        condition = _condition(roll, attack) if critical else ""
        if attack.damage is None:
            return DamageResult(None, condition=condition)
        thrown, ward = (
            roll.damage_dice.dice + roll.damage_dice.luck_dice[: attack.damage_luck],
            roll.damage_dice.defender_luck_dice[: attack.defender_luck],
        )
        whole, sixes = Computed(dice.total(thrown) + attack.damage.bonus), woin.count_sixes(thrown)
        through = woin.damage(whole, sixes, attack.armour or 0)
        bonus = f"{signed(attack.damage.bonus)} " if attack.damage.bonus else ""
        words = [f"{bonus}= {number(whole)}"]
        if attack.armour is None:
            words += ["less their SOAK"] + [f"but at least {sixes}"] * bool(sixes)
        else:
            words += [f"less SOAK {attack.armour}" if attack.armour else "no SOAK"]
            if through > max(0, whole - attack.armour):
                words.append(f"but {plural(sixes, 'six gets', 'sixes get')} through")
        words += [f"less LUC {dice.total(ward)}"] * bool(ward)
        amount = max(0, through - dice.total(ward))
        return DamageResult(
            amount, ", ".join(words), thrown, ward, attack.armour is not None, condition
        )

    def mean_damage(self, attempt: Attempt, attack: AttackSpec) -> Fraction | None:
        if attack.damage is None or attack.damage.sides != 6:
            return None
        count, soak = attack.damage.count + attack.power, attack.armour or 0
        return self.game.chance(attempt) * combat.mean_woin_damage(
            count, attack.damage_luck, attack.damage.bonus, soak
        )

    def roll_initiative(self, character: Character, throw: Throw) -> tuple[tuple[Die, ...], int]:
        check = next(
            (choice.size for choice in self.game.roll_choices(character) if choice.ref == "INT"), 0
        )
        thrown = woin.roll(character.initiative or check, throw=throw)
        return thrown, dice.total(thrown)

    def contender(self, character: Character, score: int) -> Contender:
        return Contender(character.id, score, character.stat("AGI").value, 6)

    def describe_fighter(self, character: Character) -> str:
        defences = "/".join(
            str(defence_value(character, index) or "?") for index in range(len(_AIMS))
        )
        return f"DEFENSE {defences} · SOAK {character.armour}"
