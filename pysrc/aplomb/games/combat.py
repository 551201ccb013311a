"""What a game adds for a fight. It is imported on first use, so it costs nothing at start-up."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from aplomb.games.kind import STUMBLED, DamageResult
from aplomb.games.mechanics import RollChoice
from aplomb.model.attempts import AttackSpec, Attempt, Challenge, DamageFormula, NamedAdjustment
from aplomb.model.characters import Character, NamedRoll
from aplomb.model.rolls import DamageDice, Roll
from aplomb.rules import AplombError, Die
from aplomb.rules.combat import Contender
from aplomb.rules.dice import Throw


class FighterNumber(NamedTuple):
    """One of a fighter's numbers, with the values that it usually has."""

    title: str
    detail: str
    usual: range


class Position(NamedTuple):
    """A usual adjustment, which can apply up to `most` times."""

    name: str
    value: int
    most: int = 1


class PastedCreature(NamedTuple):
    """A pasted creature. Its numbers are None where `who` has only a stand-in for them.

    Each slip is printed text that was not used whole, and why.
    """

    character: Character
    defences: tuple[int | None, ...]
    armour: int | None
    initiative: int | None
    facts: tuple[str, ...]
    unused: tuple[tuple[str, str], ...]


class Combat(ABC):
    attack_kind: str  # the key of the kind
    defences: Sequence[FighterNumber]
    armour: FighterNumber
    initiative: FighterNumber
    foe_stats: Sequence[str]  # those that a foe's short form asks for
    positions: Sequence[Position]
    weapon_stats: Sequence[str]
    weapon_dice: Sequence[DamageFormula]
    score_name: str
    turn_name: str

    defend_kind: str | None = None  # the key of the kind, where a defender rolls
    rolls_order_each_turn = (
        False  # whether the order is rolled each turn, with surprise in the first
    )
    has_power = False
    stun_effect = ""  # what being stunned does
    damage_types: Sequence[str] = ()
    weapons_have_one_die = False  # whether a weapon's damage is usually a single die
    damage_is_optional = False  # whether an attack may deal none, and only have an effect
    stat_sets_damage = False  # whether the stat that a weapon is rolled with changes its damage
    surprise_effect = ""  # what being surprised does, in a game that has surprise
    attack_example = ""  # how a foe's attack is printed, where it is

    @abstractmethod
    def attack_spec(self, named: NamedRoll) -> AttackSpec: ...

    @abstractmethod
    def challenge_against(
        self, attack: AttackSpec, target: Character, stunned: bool, guard: int
    ) -> Challenge:
        """`guard` is what a stumble adds to their defence."""

    @abstractmethod
    def throw_damage(self, attack: AttackSpec, throw: Throw) -> tuple[Die, ...]:
        """A hit's own dice, which LUC does not change."""

    @abstractmethod
    def damage_result(
        self, roll: Roll, attack: AttackSpec, total: int, target: int
    ) -> DamageResult:
        """For a hit whose dice have been thrown."""

    @abstractmethod
    def mean_damage(self, attempt: Attempt, attack: AttackSpec) -> Fraction | None:
        """The mean damage of an attack, misses included."""

    @abstractmethod
    def roll_initiative(self, character: Character, throw: Throw) -> tuple[tuple[Die, ...], int]:
        """The dice and the score for a place in the order."""

    @abstractmethod
    def contender(self, character: Character, score: int) -> Contender: ...

    def surprised_score(self) -> int:
        """Give the score of a surprised fighter, who does not roll for a place in the order."""
        return 0

    @abstractmethod
    def describe_fighter(self, character: Character) -> str: ...

    def new_weapon(self) -> NamedRoll:
        return NamedRoll("", self.weapon_stats[0], damage=DamageFormula())

    def new_foe(self, blank: Character) -> Character:
        return replace(blank, foe=True)

    @abstractmethod
    def weapons(self, character: Character) -> list[RollChoice]:
        """List a fighter's attack buttons."""

    def _as_weapons(self, character: Character, named: list[RollChoice]) -> list[RollChoice]:
        """Turn the buttons for a character's named rolls into attacks, and drop the rest."""
        return [
            choice._replace(kind=self.attack_kind, attack=self.attack_spec(roll))
            for choice, roll in zip(named, character.rolls, strict=True)
            if roll.is_weapon
        ]

    def defence_choice(self, character: Character) -> RollChoice | None:
        return None

    def stumble(self, tier: int | None) -> int:
        """What an attack that went like this adds to its maker's defence until the turn ends."""
        return 0

    def damage_dice_size(self, attack: AttackSpec) -> tuple[int, int]:
        """Give how many dice a hit throws for its damage, LUC aside, and their sides."""
        return (
            (attack.damage.count + attack.power, attack.damage.sides) if attack.damage else (0, 0)
        )

    def with_stumble(self, attempt: Attempt, penalty: int) -> Attempt:
        """Give a fighter's own Defense roll their stumble's penalty, in place of any other."""
        if attempt.challenge.kind != self.defend_kind:
            return attempt
        parts = [part for part in attempt.parts if part.name != STUMBLED]
        if penalty:
            parts.append(NamedAdjustment(STUMBLED, penalty))
        return replace(attempt, parts=tuple(parts))

    def counts_dice(self, attack: AttackSpec, tier: int) -> bool:
        """Whether what the weapon's dice show matters to this hit."""
        return True

    def read_attack(self, text: str) -> NamedRoll:
        raise AplombError("This game has no printed attacks.")

    def read_blocks(self, text: str) -> list[PastedCreature]:
        return []

    def block_parts(self) -> str:
        """What a stat block is known by, if this game has them."""
        return ""

    def throw_extra_dice(
        self, roll: Roll, attack: AttackSpec, tier: int, throw: Throw
    ) -> DamageDice:
        """With whatever else a hit of this tier still has to throw."""
        return roll.damage_dice

    def roll_damage(self, roll: Roll, tier: int | None, throw: Throw, *, wait: bool) -> Roll:
        """Throw what a hit lacks. Dice once thrown are kept, so that a Fix never throws them again.

        With `wait`, the weapon's dice are real ones, still to be entered.
        """
        attack, damage_dice = roll.attempt.attack, roll.damage_dice
        if attack is None or tier is None or tier < 0:
            return replace(roll, damage_dice=replace(damage_dice, landed=False))
        if attack.damage and not damage_dice.dice:
            if not wait:
                roll = replace(
                    roll, damage_dice=replace(damage_dice, dice=self.throw_damage(attack, throw))
                )
            elif self.counts_dice(attack, tier):
                return replace(roll, damage_dice=replace(damage_dice, landed=False))
        return replace(
            roll, damage_dice=replace(self.throw_extra_dice(roll, attack, tier, throw), landed=True)
        )


def defence_value(character: Character, index: int) -> int:
    """One of their defences. It is 0 until it is given."""
    return character.defences[index] if index < len(character.defences) else 0
