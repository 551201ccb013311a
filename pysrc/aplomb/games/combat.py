"""What a game adds for a fight. It is imported on first use, so it costs nothing at start-up."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from aplomb.games.game import Game
from aplomb.games.kind import STUMBLED, Hurt
from aplomb.games.mechanics import Pick
from aplomb.model import Attempt, Blow, Challenge, Character, Damage, NamedRoll, Part, Roll, Wound
from aplomb.rules import AplombError, Die
from aplomb.rules.blows import Runner
from aplomb.rules.dice import Throw


class Number(NamedTuple):
    """One of a fighter's numbers, with the values that it usually has."""

    title: str
    detail: str
    usual: range


class Position(NamedTuple):
    """A usual adjustment, which can apply up to `most` times."""

    name: str
    value: int
    most: int = 1


class Found(NamedTuple):
    """A pasted creature. Its numbers are None where `who` has only a stand-in for them.

    Each slip is printed text that was not used whole, and why.
    """

    who: Character
    defences: tuple[int | None, ...]
    armour: int | None
    initiative: int | None
    facts: tuple[str, ...]
    slips: tuple[tuple[str, str], ...]


class Combat(ABC):
    attack: str  # the key of the kind
    defences: Sequence[Number]
    armour: Number
    initiative: Number
    foe_stats: Sequence[str]  # those that a foe's short form asks for
    positions: Sequence[Position]
    weapon_stats: Sequence[str]
    weapon_dice: Sequence[Damage]
    score_name: str
    turn_name: str

    defend: str | None = None  # the key of the kind, where a defender rolls
    every_turn = False  # whether the order is rolled each turn, with surprise in the first
    power = False
    stun = ""  # what being stunned does
    harms: Sequence[str] = ()
    aims: Sequence[str] = ()
    printed = ""  # how a foe's attack is printed, where it is

    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def blow(self, named: NamedRoll) -> Blow: ...

    @abstractmethod
    def aimed(self, blow: Blow, target: Character, stunned: bool, guard: int) -> Challenge:
        """`guard` is what a stumble adds to their defence."""

    @abstractmethod
    def harm(self, blow: Blow, throw: Throw) -> tuple[Die, ...]:
        """A hit's own dice, which LUC does not change."""

    @abstractmethod
    def hurt(self, roll: Roll, blow: Blow, total: int, target: int) -> Hurt:
        """For a hit whose dice have been thrown."""

    @abstractmethod
    def mean(self, attempt: Attempt, blow: Blow) -> Fraction | None:
        """The mean damage of an attack, misses included."""

    @abstractmethod
    def rush(self, who: Character, throw: Throw) -> tuple[tuple[Die, ...], int]:
        """The dice and the score for a place in the order."""

    @abstractmethod
    def runner(self, who: Character, score: int) -> Runner: ...

    @abstractmethod
    def outline(self, who: Character) -> str: ...

    def new_weapon(self) -> NamedRoll:
        return NamedRoll("", self.weapon_stats[0], damage=Damage())

    def new_foe(self, blank: Character) -> Character:
        return replace(blank, foe=True)

    def weapons(self, who: Character) -> list[Pick]:
        armed = {f"#{index}": each for index, each in enumerate(who.rolls) if each.is_weapon}
        return [
            pick._replace(kind=self.attack, blow=self.blow(armed[pick.ref]))
            for pick in self.game.named(who)
            if pick.ref in armed
        ]

    def defence(self, who: Character) -> Pick | None:
        return None

    def stumble(self, tier: int | None) -> int:
        """What an attack that went like this adds to its maker's defence until the turn ends."""
        return 0

    def damage_dice(self, blow: Blow) -> tuple[int, int]:
        """Give how many dice a hit throws for its damage, LUC aside, and their sides."""
        return (blow.damage.count + blow.power, blow.damage.sides) if blow.damage else (0, 0)

    def with_stumble(self, attempt: Attempt, penalty: int) -> Attempt:
        """Give a fighter's own Defense roll their stumble's penalty, in place of any other."""
        if attempt.challenge.kind != self.defend:
            return attempt
        parts = [part for part in attempt.parts if part.name != STUMBLED]
        if penalty:
            parts.append(Part(STUMBLED, penalty))
        return replace(attempt, parts=tuple(parts))

    def counts_dice(self, blow: Blow, tier: int) -> bool:
        """Whether what the weapon's dice show matters to this hit."""
        return True

    def read_attack(self, text: str) -> NamedRoll:
        raise AplombError(f"{self.game.name} has no printed attacks.")

    def read_blocks(self, text: str) -> list[Found]:
        return []

    def block_parts(self) -> str:
        """What a stat block is known by, if this game has them."""
        return ""

    def finished(self, roll: Roll, blow: Blow, tier: int, throw: Throw) -> Wound:
        """With whatever else a hit of this tier still has to throw."""
        return roll.wound

    def struck(self, roll: Roll, tier: int | None, throw: Throw, *, wait: bool) -> Roll:
        """Throw what a hit lacks. Dice once thrown are kept, so that a Fix never throws them again.

        With `wait`, the weapon's dice are real ones, still to be entered.
        """
        blow, wound = roll.attempt.blow, roll.wound
        if blow is None or tier is None or tier < 0:
            return replace(roll, wound=replace(wound, landed=False))
        if blow.damage and not wound.dice:
            if not wait:
                roll = replace(roll, wound=replace(wound, dice=self.harm(blow, throw)))
            elif self.counts_dice(blow, tier):
                return replace(roll, wound=replace(wound, landed=False))
        return replace(roll, wound=replace(self.finished(roll, blow, tier, throw), landed=True))


def shield(who: Character, index: int) -> int:
    """One of their defences. It is 0 until it is given."""
    return who.defences[index] if index < len(who.defences) else 0
