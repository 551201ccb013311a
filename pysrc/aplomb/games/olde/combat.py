"""The rules of a fight in Dungeons of Olde.

The defender rolls too, a better hit deals more damage, and the order of play is rolled each turn as
action points (AP).
"""

from collections.abc import Sequence
from fractions import Fraction

from aplomb.games.combat import DAMAGE_BACK, Combat, FighterNumber, Position, defence_value
from aplomb.games.game import Game
from aplomb.games.kind import DamageResult
from aplomb.games.mechanics import RollChoice
from aplomb.games.olde import samples
from aplomb.games.olde.health import OldeHealth
from aplomb.games.olde.kinds import Attack, Defend
from aplomb.games.olde.ranks import rank_in
from aplomb.model.attempts import AttackSpec, Attempt, Challenge, DamageFormula
from aplomb.model.characters import Character, NamedRoll
from aplomb.model.rolls import Roll
from aplomb.model.words import number, signed
from aplomb.rules import Die, combat, dice, limits, olde, turns
from aplomb.rules.combat import Contender
from aplomb.rules.dice import Throw
from aplomb.rules.odds import DiceSet

# The `style` of an attack with a fist. A weapon's is "brawn" or "finesse", after its stat.
_UNARMED = "unarmed"
# What the GM chooses between, by the name of the outcome.
_MISHAPS = {
    "Critical Miss": ("Weapon dropped", "Prone"),
    "Disastrous Miss": ("Weapon broken", DAMAGE_BACK),
}
# The margin of a Finesse weapon's hit that armour treats in each way.
_MARGIN_OF_SORT = {"armour": 0, "at least": 3, "past": 6}


def _die_sides(character: Character, stat_name: str) -> int:
    """Give the sides of the die that a character rolls for a stat, with any modifier."""
    stat = character.stat(stat_name)
    return olde.die_size(stat.value, stat.modifier)


def _damage_column(attack: AttackSpec) -> str:
    """Give the column of the damage table that an attack uses. A fist uses Brawn's."""
    return "finesse" if attack.style == "finesse" else "brawn"


def _rolled_and_top(attack: AttackSpec, damage: DamageFormula, thrown: int) -> tuple[int, int]:
    """Give what the damage dice count for, and the most that they could. A fist halves both."""
    top = damage.count * damage.sides
    if attack.style == _UNARMED:
        return combat.unarmed_damage(thrown), combat.unarmed_damage(top)
    return thrown, top


def _damage_amount(attack: AttackSpec, damage: DamageFormula, margin: int, thrown: int) -> int:
    """Give the damage of an attack that beat its target by `margin`, if its dice show `thrown`."""
    rolled, top = _rolled_and_top(attack, damage, thrown)
    column = _damage_column(attack)
    return olde.damage(margin, rolled, top, column, bonus=damage.bonus, armour=attack.armour or 0)


def _describe_armour(rule: olde.DamageRule, armour: int | None) -> str:
    """Say what armour does to a hit. `armour` is None if the defender's is not known."""
    if not rule.armoured:
        return "past armour"
    if armour is not None:
        return f"less armour {armour}" if armour else "no armour"
    if rule.minimum:
        return f"less their armour, but at least {rule.minimum}"
    return "less their armour"


class OldeCombat(Combat):
    attack_kind = Attack.key
    defend_kind = Defend.key
    defences = (
        FighterNumber(
            "Defense", "a shield’s bonus, plus your rank with it or with your weapon", range(10)
        ),
    )
    armour = FighterNumber("Armour", "1 is leather, 6 full plate", range(8))
    initiative = FighterNumber("AP adjustment", "added to action points", range(0))
    foe_stats = ("Brawn", "Finesse", "Nerve")
    weapon_stats = ("Brawn", "Finesse")
    positions = (
        Position("Partial sight", -3),
        Position("Minimal sight", -6),
        Position("Range doubled", -3, most=4),
    )
    weapon_dice = tuple(DamageFormula(1, sides) for sides in (3, 4, 6, 8, 10, 12))
    weapons_have_one_die = True
    stat_sets_damage = True
    score_name = "AP"
    turn_name = "Turn"
    has_action_points = True
    attack_cost = turns.ATTACK_AP
    first_aid_cost = turns.FIRST_AID_AP
    health = OldeHealth()
    surprise_effect = f"They have {combat.SURPRISED_AP} AP in the next turn that you roll."
    stun_effect = f"Hit on CR {combat.STUNNED_CR}, and no AP, until they recover."

    def __init__(self, game: Game) -> None:
        self.game = game

    def describe_fighter(self, character: Character) -> str:
        defence = f"2d{_die_sides(character, 'Finesse')}!{signed(defence_value(character, 0))}"
        return f"Defense {defence} · armour {character.armour}"

    def other_numbers(self, character: Character) -> list[tuple[str, FighterNumber, bool]]:
        usual = olde.hit_points(character.stat("Brawn").value, character.stat("Nerve").value)
        hit_points = FighterNumber("Hit points", f"Brawn and Nerve give {usual}", range(0), usual)
        return [
            ("armour", self.armour, True),
            ("max_health", hit_points, False),
            ("initiative", self.initiative, False),
        ]

    def samples(self) -> list[tuple[Character, int]]:
        return samples.party_and_foes(self.game.key)

    def roll_initiative(self, character: Character, throw: Throw) -> tuple[tuple[Die, ...], int]:
        thrown = combat.roll_stat_dice(1, _die_sides(character, "Finesse"), throw)
        return thrown, dice.total(thrown) + character.initiative

    def surprised_score(self) -> int:
        return combat.SURPRISED_AP

    def contender(self, character: Character, score: int) -> Contender:
        """Break a tie in the order by Finesse, and then by a roll-off of Finesse dice."""
        finesse = character.stat("Finesse").value
        return Contender(character.id, score, finesse, _die_sides(character, "Finesse"))

    def attack_spec(self, named: NamedRoll) -> AttackSpec:
        return AttackSpec(named.damage, "brawn" if named.stat == "Brawn" else "finesse")

    def weapons(self, character: Character) -> list[RollChoice]:
        """List a fighter's weapons, and then the fist that everyone has."""
        brawn = character.stat("Brawn")
        sides = min(limits.SIDES.high, _die_sides(character, "Brawn"))
        fist = RollChoice(
            ref=_UNARMED,
            name="Fist",
            size=brawn.value,
            modifier=brawn.modifier,
            skill=rank_in(character, olde.UNARMED_SKILL),
            kind=self.attack_kind,
            attack=AttackSpec(DamageFormula(1, sides), _UNARMED),
            stat=brawn.name,
        )
        return [*self._as_weapons(character, self.game.named_choices(character)), fist]

    def defence_choice(self, character: Character) -> RollChoice | None:
        finesse = character.stat("Finesse")
        return RollChoice(
            ref="defence",
            name="Defense",
            size=finesse.value,
            modifier=finesse.modifier,
            bonus=defence_value(character, 0),
            kind=self.defend_kind,
            stat=finesse.name,
        )

    def challenge_against(
        self, attack: AttackSpec, target: Character, stunned: bool, stumble: int
    ) -> Challenge:
        """Set an attack against the target's Defense roll, or a fixed CR if they are stunned.

        `stumble` is the penalty to that roll if they have stumbled.
        """
        if stunned:
            return Challenge(self.game.key, self.attack_kind, combat.STUNNED_CR)
        return Challenge(
            self.game.key,
            self.attack_kind,
            rival=min(limits.STAT.high, _die_sides(target, "Finesse")),
            rival_adjustment=defence_value(target, 0) + stumble,
        )

    def stumble(self, tier: int | None) -> int:
        """Give the penalty to the attacker's Defense: −2 after a Clean Miss, and otherwise 0."""
        return combat.STUMBLE if tier == Attack().tier(combat.STUMBLES_ON) else 0

    def needs_damage_dice(self, attack: AttackSpec, tier: int) -> bool:
        """Say whether a hit needs its damage dice. The best hits count the top face instead."""
        rule = olde.DAMAGE[_damage_column(attack)][tier - 1]
        return not rule.tops

    def throw_damage(self, attack: AttackSpec, throw: Throw) -> tuple[Die, ...]:
        if attack.damage is None:
            return ()
        return dice.plain(attack.damage.count, attack.damage.sides, throw=throw)

    def damage_result(
        self, roll: Roll, attack: AttackSpec, total: int, target: int
    ) -> DamageResult:
        damage = attack.damage
        if damage is None:
            return DamageResult(None)
        # Real dice are not asked for when the top face counts, so the lowest throw stands in.
        thrown = dice.total(roll.damage_dice.dice) or damage.count
        margin = total - target
        amount = _damage_amount(attack, damage, margin, thrown)
        rolled, top = _rolled_and_top(attack, damage, thrown)
        rule = olde.damage_rule(margin, _damage_column(attack))

        if rule.tops:
            working = f"top face {top}" if rule.tops == 1 else f"twice {top}"
        elif attack.style == _UNARMED:
            working = f"half of {thrown} is {rolled}"
        else:
            working = str(rolled)
        for addend in (damage.bonus, rule.extra):
            if addend:
                working += f" {signed(addend)}"
        working += f", {_describe_armour(rule, attack.armour)}"
        # The amount exceeds the sum when the rule has a minimum, or a lesser hit would deal more.
        plain_sum = rule.sum(rolled, top, damage.bonus, attack.armour or 0)
        minimum_is_shown = rule.minimum and attack.armour is None
        if amount > max(0, plain_sum) and not minimum_is_shown:
            working += f", but at least {number(amount)}"

        return DamageResult(
            amount,
            working,
            dice=() if rule.tops else roll.damage_dice.dice,
            includes_armour=attack.armour is not None or not rule.armoured,
        )

    def mishaps(self, tier: int | None) -> Sequence[str]:
        return next((each for name, each in _MISHAPS.items() if Attack().tier(name) == tier), ())

    def hit_sorts(self, character: Character) -> dict[str, str]:
        if not character.armour:
            return {"armour": "No armour"}
        least = olde.damage_rule(_MARGIN_OF_SORT["at least"], "finesse").minimum
        return {
            "armour": f"Less armour {character.armour}",
            "at least": f"But at least {least}",
            "past": "Past armour",
        }

    def damage_taken(
        self, character: Character, sort: str, damage: int, sixes: int
    ) -> tuple[int, str]:
        rule = olde.damage_rule(_MARGIN_OF_SORT.get(sort, 0), "finesse")
        after_armour = max(0, damage - character.armour) if rule.armoured else damage
        working = f"{damage}, {_describe_armour(rule, character.armour)}"
        if rule.minimum > after_armour:
            return rule.minimum, f"{working}, but at least {rule.minimum}"
        return after_armour, working

    def chance_to_deal(self, attempt: Attempt, attack: AttackSpec, least: int) -> Fraction | None:
        if (damage := attack.damage) is None:
            return None
        # The mean of a count that is 1 for enough damage, and otherwise 0, is the chance of it.
        return combat.mean_olde_damage(
            self.game.odds(attempt),
            DiceSet(damage.sides, damage.count),
            lambda margin, thrown: int(_damage_amount(attack, damage, margin, thrown) >= least),
        )

    def mean_damage(self, attempt: Attempt, attack: AttackSpec) -> Fraction | None:
        if (damage := attack.damage) is None:
            return None
        return combat.mean_olde_damage(
            self.game.odds(attempt),
            DiceSet(damage.sides, damage.count),
            lambda margin, thrown: _damage_amount(attack, damage, margin, thrown),
        )
