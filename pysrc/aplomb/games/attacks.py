"""What the app needs to know of a game's attacks, up to whether they hit.

A "tier" says how well an attack went, from −4 to 4. Above 0, it is a hit.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from aplomb.games.kind import STUMBLED
from aplomb.games.mechanics import RollChoice
from aplomb.model import (
    AttackSpec,
    Attempt,
    Challenge,
    Character,
    DamageFormula,
    NamedAdjustment,
    NamedRoll,
)
from aplomb.model.immutable import replace

# What the GM can choose for a very bad miss, other than a condition on the attacker.
DAMAGE_BACK = "Damage back"


class Position(NamedTuple):
    """A common circumstance that adjusts an attack, such as cover."""

    name: str
    value: int  # the adjustment, for each time that it applies
    most: int = 1  # how many times it can apply


class Attacks(ABC):
    """One game's weapons, what they are rolled against, and what a bad miss costs."""

    kind: str  # the key of the kind of attempt that attacks
    defend_kind: str | None = None  # the key of the kind that a defender rolls, if they do
    positions: Sequence[Position]
    weapon_stats: Sequence[str]  # the stats that a weapon can use, the most usual first
    usual_damage: Mapping[DamageFormula | None, str]  # the label of each one's button
    damage_stats: Sequence[str] = ()  # the stats that give a weapon different damage, if any do
    damage_types: Sequence[str] = ()  # such as "fire"

    def __init__(self, named_choices: Callable[[Character], list[RollChoice]]) -> None:
        self._named_choices = named_choices  # it gives a button for each of a character's rolls

    def new_weapon(self) -> NamedRoll:
        return NamedRoll("", self.weapon_stats[0], damage=DamageFormula())

    @abstractmethod
    def attack_spec(self, named: NamedRoll) -> AttackSpec:
        """Give what an attack with this weapon does, before it has a defender."""

    def weapons(self, character: Character) -> list[RollChoice]:
        """List a fighter's attack buttons. Two of one name each say which skill they use."""
        names = [roll.title for roll in character.rolls if roll.is_weapon]
        weapons = []
        for choice, roll in zip(self._named_choices(character), character.rolls, strict=True):
            if roll.is_weapon:
                skill = roll.uses_skill or roll.stat
                name = (
                    f"{choice.name} ({skill})"
                    if skill and names.count(roll.title) > 1
                    else choice.name
                )
                weapons.append(
                    choice._replace(name=name, kind=self.kind, attack=self.attack_spec(roll))
                )
        return weapons

    def defence_choice(self, character: Character) -> RollChoice | None:
        """Give a fighter's Defense button, in a game where a defender rolls."""
        return None

    @abstractmethod
    def challenge_against(
        self, attack: AttackSpec, target: Character, stunned: bool, stumble: int
    ) -> Challenge:
        """Give the challenge of hitting a fighter. `stumble` is added to their Defense."""

    def stumble(self, tier: int | None) -> int:
        """Give the penalty, or 0, to the attacker's Defense after an attack of this tier."""
        return 0

    def mishaps(self, tier: int | None) -> Sequence[str]:
        """List what the GM chooses between after an attack of this tier, if anything."""
        return ()

    def with_stumble(self, attempt: Attempt, penalty: int) -> Attempt:
        """Give a fighter's own Defense roll their stumble's penalty, in place of any other."""
        if attempt.challenge.kind != self.defend_kind:
            return attempt
        parts = [part for part in attempt.parts if part.name != STUMBLED]
        if penalty:
            parts.append(NamedAdjustment(STUMBLED, penalty))
        return replace(attempt, parts=tuple(parts))
