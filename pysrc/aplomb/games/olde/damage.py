"""Damage in Dungeons of Olde, where a better hit deals more."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from aplomb.games.damage import Damage
from aplomb.games.game import Game
from aplomb.games.kind import DamageResult
from aplomb.model import (
    AttackSpec,
    Attempt,
    Character,
    DamageFormula,
    HealthRoll,
    Roll,
    number,
    signed,
)
from aplomb.rules import attacks, dice, olde
from aplomb.rules.attacks import UNARMED
from aplomb.rules.dice import Die
from aplomb.rules.limits import AplombError
from aplomb.rules.odds import DiceSet

# The margin of a Finesse weapon's hit that armour treats in each way.
_MARGIN_OF_SORT = {"armour": 0, "at least": 3, "past": 6}


def _damage_amount(attack: AttackSpec, damage: DamageFormula, margin: int, thrown: int) -> int:
    """Give the damage of an attack that beat its target by `margin`, if its dice show `thrown`."""
    top = damage.count * damage.sides
    return attacks.olde_damage(attack.style, margin, thrown, top, damage.bonus, attack.armour or 0)


def _called_for(attack: AttackSpec, thrown: int) -> int:
    """Give the damage that a player calls out, if the weapon's dice show `thrown`."""
    if attack.damage is None:
        return 0
    rolled, _ = attacks.rolled_and_top(attack.style, thrown, thrown)
    return rolled + attack.damage.bonus


def _throw_behind(attack: AttackSpec, called: int | None) -> int | None:
    """Give what a weapon's dice showed for damage that was called out, if they can give it."""
    if attack.damage is None or called is None:
        return None
    throws = range(attack.damage.count, attack.damage.count * attack.damage.sides + 1)
    return next((each for each in throws if _called_for(attack, each) == called), None)


def _describe_armour(rule: olde.DamageRule, armour: int | None) -> str:
    """Say what armour does to a hit. `armour` is None if the defender's is not known."""
    if not rule.armoured:
        return "past armour"
    if armour is not None:
        return f"less armour {armour}" if armour else "no armour"
    if rule.minimum:
        return f"less their armour, but at least {rule.minimum}"
    return "less their armour"


class OldeDamage(Damage):
    def __init__(self, game: Game) -> None:
        self.game = game

    def needs_damage_dice(self, attack: AttackSpec, tier: int) -> bool:
        """Say whether a hit needs its damage dice. The best hits count the top face instead."""
        rule = olde.DAMAGE[attacks.damage_column(attack.style)][tier - 1]
        return not rule.tops

    def to_call(self, attack: AttackSpec, thrown: Sequence[Die]) -> int:
        return _called_for(attack, dice.total(thrown))

    def check_called(self, attack: AttackSpec, called: int) -> None:
        if _throw_behind(attack, called) is None:
            raise AplombError(
                f"On this phone the weapon deals {self.describe_dice(attack)}, which cannot come "
                f"to {number(called)}. If it has changed, use Fix, Set the damage."
            )

    def describe_dice(self, attack: AttackSpec) -> str:
        return f"half of {attack.damage}" if attack.style == UNARMED else str(attack.damage)

    def damage_result(
        self, roll: Roll, attack: AttackSpec, total: int, target: int
    ) -> DamageResult:
        damage = attack.damage
        if damage is None:
            return DamageResult(None)
        # Real dice are not asked for when the top face counts, so the lowest throw stands in.
        called = roll.damage_dice.called
        thrown = _throw_behind(attack, called) or dice.total(roll.damage_dice.dice) or damage.count
        margin = total - target
        amount = _damage_amount(attack, damage, margin, thrown)
        rolled, top = attacks.rolled_and_top(attack.style, thrown, damage.count * damage.sides)
        rule = olde.damage_rule(margin, attacks.damage_column(attack.style))

        if rule.tops:
            working = f"top face {top}" if rule.tops == 1 else f"twice {top}"
        elif called is not None:
            working = number(called)
        elif attack.style == UNARMED:
            working = f"half of {thrown} is {rolled}"
        else:
            working = str(rolled)
        for addend in (damage.bonus if rule.tops or called is None else 0, rule.extra):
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

    def hit_sorts(self, character: Character) -> dict[str, str]:
        if not character.armour:
            return {"armour": "No armour"}
        least = olde.damage_rule(_MARGIN_OF_SORT["at least"], "finesse").minimum
        return {
            "armour": f"Less armour {character.armour}",
            "at least": f"But at least {least}",
            "past": "Past armour",
        }

    def damage_taken(self, character: Character, hit: HealthRoll) -> tuple[int, str]:
        damage = hit.called
        rule = olde.damage_rule(_MARGIN_OF_SORT.get(hit.hit_sort or "", 0), "finesse")
        after_armour = max(0, damage - character.armour) if rule.armoured else damage
        working = f"{damage}, {_describe_armour(rule, character.armour)}"
        if rule.minimum > after_armour:
            return rule.minimum, f"{working}, but at least {rule.minimum}"
        return after_armour, working

    def _mean(
        self, attempt: Attempt, attack: AttackSpec, worth: Callable[[int], int]
    ) -> Fraction | None:
        """Give the mean of what a hit's damage is worth, if a miss is worth 0."""
        if (damage := attack.damage) is None:
            return None
        return attacks.mean_olde_damage(
            self.game.odds(attempt),
            DiceSet(damage.sides, damage.count),
            lambda margin, thrown: worth(_damage_amount(attack, damage, margin, thrown)),
        )

    def chance_to_deal(self, attempt: Attempt, attack: AttackSpec, least: int) -> Fraction | None:
        return self._mean(attempt, attack, lambda amount: int(amount >= least))

    def mean_damage(self, attempt: Attempt, attack: AttackSpec) -> Fraction | None:
        return self._mean(attempt, attack, lambda amount: amount)
