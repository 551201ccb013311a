"""A fight in Dungeons of Olde."""

from fractions import Fraction

from aplomb.games.combat import Combat, FighterNumber, Position, defence_value
from aplomb.games.game import Game
from aplomb.games.kind import DamageResult
from aplomb.games.mechanics import RollChoice
from aplomb.games.olde.kinds import Attack, Defend
from aplomb.model.attempts import AttackSpec, Attempt, Challenge, DamageFormula
from aplomb.model.characters import Character, NamedRoll
from aplomb.model.rolls import Roll
from aplomb.model.words import number, signed
from aplomb.rules import Die, combat, dice, limits, olde
from aplomb.rules.combat import Contender
from aplomb.rules.dice import Throw
from aplomb.rules.odds import DiceSet

_UNARMED = "unarmed"


def _die(character: Character, name: str) -> int:
    return olde.die_size(character.stat(name).value, character.stat(name).modifier)


def _column(attack: AttackSpec) -> str:
    return "finesse" if attack.style == "finesse" else "brawn"


def _deal(attack: AttackSpec, damage: DamageFormula, margin: int, thrown: int) -> int:
    rolled, top = _rolled_and_top(attack, damage, thrown)
    return olde.damage(margin, rolled, top, _column(attack), damage.bonus, attack.armour or 0)


def _rolled_and_top(attack: AttackSpec, damage: DamageFormula, thrown: int) -> tuple[int, int]:
    top = damage.count * damage.sides
    return (
        (combat.unarmed_damage(thrown), combat.unarmed_damage(top))
        if attack.style == _UNARMED
        else (thrown, top)
    )


class OldeCombat(Combat):
    attack_kind, defend_kind = Attack.key, Defend.key
    defences = (FighterNumber("Defense", "added to Finesse; a shield is 1 to 4", range(8)),)
    armour = FighterNumber("Armour", "1 is leather, 6 full plate", range(8))
    initiative = FighterNumber("AP adjustment", "added to action points", range(0))
    foe_stats = weapon_stats = ("Brawn", "Finesse")
    positions = (
        Position("Partial sight", -3),
        Position("Minimal sight", -6),
        Position("Range doubled", -3, 4),
    )
    weapon_dice = tuple(DamageFormula(1, sides) for sides in (3, 4, 6, 8, 10, 12))
    weapons_have_one_die = stat_sets_damage = True
    surprise_effect = f"They have {combat.SURPRISED_AP} AP in the next turn that you roll."
    score_name, turn_name = "AP", "Turn"
    rolls_order_each_turn, stun_effect = (
        True,
        f"Hit on CR {combat.STUNNED_CR}, until you clear this.",
    )

    def __init__(self, game: Game) -> None:
        self.game = game

    def surprised_score(self) -> int:
        return combat.SURPRISED_AP

    def attack_spec(self, named: NamedRoll) -> AttackSpec:
        return AttackSpec(named.damage, "brawn" if named.stat == "Brawn" else "finesse")

    def weapons(self, character: Character) -> list[RollChoice]:
        brawn = character.stat("Brawn")
        attack = AttackSpec(
            DamageFormula(1, min(limits.SIDES.high, _die(character, "Brawn"))), _UNARMED
        )
        fist = RollChoice(
            _UNARMED,
            "Fist",
            brawn.value,
            brawn.modifier,
            kind=self.attack_kind,
            attack=attack,
            stat=brawn.name,
        )
        return [*self._as_weapons(character, self.game.named_choices(character)), fist]

    def defence_choice(self, character: Character) -> RollChoice | None:
        stat, bonus = character.stat("Finesse"), defence_value(character, 0)
        return RollChoice(
            "defence",
            "Defense",
            stat.value,
            stat.modifier,
            bonus=bonus,
            kind=self.defend_kind,
            stat=stat.name,
        )

    def challenge_against(
        self, attack: AttackSpec, target: Character, stunned: bool, guard: int
    ) -> Challenge:
        if stunned:
            return Challenge(self.game.key, self.attack_kind, combat.STUNNED_CR)
        rival, bonus = (
            min(limits.STAT.high, _die(target, "Finesse")),
            defence_value(target, 0) + guard,
        )
        return Challenge(self.game.key, self.attack_kind, rival=rival, rival_adjustment=bonus)

    def stumble(self, tier: int | None) -> int:
        return combat.STUMBLE if tier == Attack().tier(combat.STUMBLES_ON) else 0

    def counts_dice(self, attack: AttackSpec, tier: int) -> bool:
        return not olde.DAMAGE[_column(attack)][tier - 1].tops

    def throw_damage(self, attack: AttackSpec, throw: Throw) -> tuple[Die, ...]:
        return (
            dice.plain(attack.damage.count, attack.damage.sides, throw=throw)
            if attack.damage
            else ()
        )

    def damage_result(
        self, roll: Roll, attack: AttackSpec, total: int, target: int
    ) -> DamageResult:
        damage, thrown, margin = attack.damage, dice.total(roll.damage_dice.dice), total - target
        if damage is None:
            return DamageResult(None)
        thrown = thrown or damage.count  # real dice are not asked for where the top face counts
        amount, (rolled, top) = (
            _deal(attack, damage, margin, thrown),
            _rolled_and_top(attack, damage, thrown),
        )
        rule = olde.damage_rule(margin, _column(attack))
        base = f"half of {thrown} is {rolled}" if attack.style == _UNARMED else str(rolled)
        base = (base, f"top face {top}", f"twice {top}")[rule.tops]
        sums = [base, *(signed(each) for each in (damage.bonus, rule.extra) if each)]
        if not rule.armoured:
            armour = "past armour"
        elif attack.armour is None:
            armour = "less their armour" + f", but at least {rule.least}" * bool(rule.least)
        else:
            armour = f"less armour {attack.armour}" if attack.armour else "no armour"
        words = [" ".join(sums), armour]
        plain = rule.sum(rolled, top, damage.bonus, attack.armour or 0)
        if amount > max(0, plain) and not (rule.least and attack.armour is None):
            words.append(f"but at least {number(amount)}")
        settled = attack.armour is not None or not rule.armoured
        return DamageResult(
            amount, ", ".join(words), () if rule.tops else roll.damage_dice.dice, (), settled
        )

    def mean_damage(self, attempt: Attempt, attack: AttackSpec) -> Fraction | None:
        if (damage := attack.damage) is None:
            return None
        return combat.mean_olde_damage(
            self.game.odds(attempt),
            DiceSet(damage.sides, damage.count),
            lambda margin, thrown: _deal(attack, damage, margin, thrown),
        )

    def roll_initiative(self, character: Character, throw: Throw) -> tuple[tuple[Die, ...], int]:
        thrown = combat.roll_stat_dice(1, _die(character, "Finesse"), throw)
        return thrown, dice.total(thrown) + character.initiative

    def contender(self, character: Character, score: int) -> Contender:
        return Contender(
            character.id, score, character.stat("Finesse").value, _die(character, "Finesse")
        )

    def describe_fighter(self, character: Character) -> str:
        return f"Defense 2d{_die(character, 'Finesse')}!{signed(defence_value(character, 0))} · armour {character.armour}"
