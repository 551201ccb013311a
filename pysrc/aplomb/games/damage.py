"""What the app needs to know of how a game's hits deal damage."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction

from aplomb.games.kind import DamageResult
from aplomb.model import AttackSpec, Attempt, Character, DamageDice, HealthRoll, Roll, number
from aplomb.model.immutable import replace
from aplomb.rules import Die, dice, limits
from aplomb.rules.dice import Throw
from aplomb.rules.limits import AplombError


class Damage(ABC):
    """One game's damage dice, and what armour takes off them."""

    has_stun_weapons = False

    def against(self, attack: AttackSpec, defender: Character) -> AttackSpec:
        """Give an attack with all that protects this defender from its damage."""
        return replace(attack, armour=defender.armour)

    def with_what_follows(self, attack: AttackSpec) -> AttackSpec:
        """Note on an aimed attack whether its target is immune, or the GM must judge a hit."""
        return attack

    def armour_that_counts(self, attack: AttackSpec) -> int | None:
        """Give the armour that an attack is up against, or None if that is not known."""
        return attack.armour

    def with_armour(self, attack: AttackSpec, armour: int) -> AttackSpec:
        """Give an attack with the armour that someone has called out for it."""
        return replace(attack, armour=armour)

    def left_to_the_gm(self, attack: AttackSpec) -> list[str]:
        """List what may change an attack's damage, but the app cannot judge."""
        return []

    def vuln_dice(self, attack: AttackSpec) -> int:
        """Give the damage dice that a hit gains because its defender is vulnerable to it."""
        return 0

    def dice_size(self, attack: AttackSpec) -> tuple[int, int]:
        """Give how many dice a hit throws for its damage, not counting LUC, and their sides."""
        if attack.damage is None:
            return 0, 0
        return attack.damage.count + attack.power, attack.damage.sides

    def needs_damage_dice(self, attack: AttackSpec, tier: int) -> bool:
        """Say whether the damage of a hit of this tier depends on what the weapon's dice show."""
        return True

    def throw_damage(self, attack: AttackSpec, throw: Throw) -> tuple[Die, ...]:
        """Throw the weapon's dice, and then a d6 for each die that was spent on power."""
        if attack.damage is None:
            return ()
        weapon_dice = dice.plain(attack.damage.count, attack.damage.sides, throw=throw)
        return weapon_dice + tuple(dice.roll_die(6, throw) for _ in range(attack.power))

    def to_call(self, attack: AttackSpec, thrown: Sequence[Die]) -> int:
        """Give the damage that a player calls out for these dice: with the bonus, before armour."""
        return dice.total(thrown) + (attack.damage.bonus if attack.damage else 0)

    def sixes_to_call(self, thrown: Sequence[Die]) -> int:
        """Count the dice that get through any armour, in a game where some do."""
        return 0

    def can_sixes_matter(self, attack: AttackSpec, called: int) -> bool:
        """Say whether what gets through of damage that was called out depends on its sixes."""
        return False

    def check_called(self, attack: AttackSpec, called: int) -> None:
        """Refuse damage that was called out, if the weapon cannot deal it."""
        least = attack.damage.count + attack.damage.bonus if attack.damage else 0
        if limits.ADJUSTMENT.check(called) < least:  # power and LUC may make it more, but not less
            raise AplombError(f"{self.describe_dice(attack)} cannot come to {number(called)}.")

    def describe_dice(self, attack: AttackSpec) -> str:
        """Say what is thrown and added for the damage that a player calls out."""
        return f"{attack.damage} and {attack.power}d6" if attack.power else str(attack.damage)

    def throw_extra_dice(
        self, roll: Roll, attack: AttackSpec, tier: int, throw: Throw
    ) -> DamageDice:
        """Give a hit's damage dice with any others that it still lacks, such as LUC dice."""
        return roll.damage_dice

    def roll_damage(self, roll: Roll, tier: int | None, throw: Throw, *, wait: bool) -> Roll:
        """Throw the damage dice that a hit lacks, and note whether its damage counts.

        Dice once thrown are kept, so that a Fix never throws them again. With `wait`, the weapon's
        dice are real ones, which the player will enter.
        """
        attack = roll.attempt.attack
        damage_dice = roll.damage_dice
        # An attack on nobody here, with no number to beat, is called out with its damage.
        is_to_call = tier is None and not (wait or roll.target_id)
        if attack is None or (tier or 0) < 0 or (tier is None and not is_to_call):
            return replace(roll, damage_dice=replace(damage_dice, landed=False))
        tier = tier or 1
        if damage_dice.called is not None and attack.rulings.damage is None:
            if damage_dice.called_sixes is None and self.can_sixes_matter(
                attack, damage_dice.called
            ):
                return replace(roll, damage_dice=replace(damage_dice, landed=False))
        elif attack.damage and not damage_dice.dice:
            if not wait:
                damage_dice = replace(damage_dice, dice=self.throw_damage(attack, throw))
                roll = replace(roll, damage_dice=damage_dice)
            elif attack.rulings.damage is not None:
                return replace(roll, damage_dice=replace(damage_dice, landed=True))
            elif self.needs_damage_dice(attack, tier):
                return replace(roll, damage_dice=replace(damage_dice, landed=False))
        damage_dice = self.throw_extra_dice(roll, attack, tier, throw)
        return replace(roll, damage_dice=replace(damage_dice, landed=True))

    @abstractmethod
    def damage_result(
        self, roll: Roll, attack: AttackSpec, total: int, target: int
    ) -> DamageResult:
        """Work out the damage of a hit whose damage dice have been thrown."""

    @abstractmethod
    def hit_sorts(self, character: Character) -> dict[str, str]:
        """Name each sort of hit that a character's armour treats differently, by a key for it."""

    def vuln_dice_for_sort(self, character: Character, sort: str) -> int:
        """Give the dice that a character's VULN adds to a sort of hit that is called out."""
        return 0

    @abstractmethod
    def damage_taken(self, character: Character, hit: HealthRoll) -> tuple[int, str]:
        """Give what gets through of damage that was called out, and the words for why."""

    @abstractmethod
    def chance_to_deal(self, attempt: Attempt, attack: AttackSpec, least: int) -> Fraction | None:
        """Give the chance that an attack hits and deals at least this much, if it can be given."""

    @abstractmethod
    def mean_damage(self, attempt: Attempt, attack: AttackSpec) -> Fraction | None:
        """Give the mean damage of an attack, misses included, or None if it cannot be given."""
