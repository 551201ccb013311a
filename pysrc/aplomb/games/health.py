"""Adding up the changes to a character's health, and what each game says of the result."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from typing import cast

from aplomb.model.characters import Character, LedgerLine
from aplomb.model.fields import new_id
from aplomb.model.health import (
    Correction,
    CountdownStarted,
    DiceLost,
    Healing,
    Health,
    HealthChange,
    Injury,
    Knockout,
    Overruled,
    Rested,
    Stabilised,
    TurnPassed,
    WoundsBound,
)
from aplomb.model.words import number
from aplomb.rules.injury import DICE_LOST_TO_A_HIT

# The attribute under which a character keeps their health, since every draw asks for it.
_HEALTH_NOW = "_health_now"


def _after_injury(health: Health, points: int) -> Health:
    hurt = replace(health, damage=health.damage + points, stable=health.stable and not points)
    if points and hurt.is_down and hurt.countdown_dice and (health.is_down or health.was_stopped):
        return replace(hurt, dice_lost=hurt.dice_lost + DICE_LOST_TO_A_HIT)
    return hurt


def _after_healing(health: Health, points: int) -> Health:
    healed = replace(health, damage=max(0, health.damage - points))
    if points > 0:
        healed = replace(healed, knocked_out=False)
    if healed.is_down:
        return healed
    # A countdown that first aid stopped waits until they rest. Any other is over.
    waits = healed.was_stopped and healed.dice_left and healed.damage
    return replace(
        healed, stable=False, dice_lost=healed.dice_lost if waits else 0, was_stopped=bool(waits)
    )


@lru_cache(maxsize=2048)  # a ledger is added up again whenever it gains a line
def after_change(health: Health, change: HealthChange) -> Health:
    """Give how a character stands after one change."""
    match change:
        case Injury(amount=points):
            return _after_injury(health, points)
        case Knockout(amount=points):
            return replace(_after_injury(health, points), knocked_out=True)
        case Healing(amount=points) | Correction(amount=points) | WoundsBound(amount=points):
            return _after_healing(health, points)
        case Rested(amount=points):
            return _after_healing(replace(health, dice_lost=0, was_stopped=False), points)
        case Stabilised() if health.is_down:
            return replace(health, stable=True, was_stopped=bool(health.countdown_dice))
        case TurnPassed(amount=points) if -health.maximum < health.left <= 0 and not health.stable:
            return replace(health, damage=health.damage + points)
        case CountdownStarted(amount=dice):
            return replace(health, countdown_dice=dice)
        case DiceLost(amount=dice) if health.is_down:
            return replace(health, dice_lost=health.dice_lost + dice)
    return health


def _set_aside(character: Character, overruled: Overruled) -> Iterator[str]:
    """Give the ids of the lines that a merge's ruling leaves out, after any corrections since."""
    amounts = {line.id: amount_of(line) for line in character.ledger}
    for line_id, amount, twin in zip_longest(overruled.lines, overruled.amounts, overruled.twins):
        yield line_id if amounts.get(line_id, amount) == amount else twin


def health_lines(character: Character) -> list[LedgerLine]:
    """List the lines of a ledger that count toward a character's health, in order."""
    healed = new_id(character.healed, "")
    lines = [line for line in character.ledger if line.health and line.id >= healed]
    left_out: set[str] = set()
    for line in lines:
        if isinstance(line.health, Overruled):
            left_out.update(_set_aside(character, line.health))
    return [line for line in lines if line.id not in left_out]


def amount_of(line: LedgerLine) -> int:
    return 0 if line.health is None or isinstance(line.health, Overruled) else line.health.amount


def as_figure(health: Health) -> str:
    """Write health in little room: "7/12", or "5 taken" if the maximum is not known."""
    if health.maximum:
        return f"{number(health.left)}/{health.maximum}"
    return f"{health.damage} taken" if health.damage else ""


class HealthRules(ABC):
    """One game's rules and words for injury, healing and conditions."""

    name: str  # what the game calls health, such as "hit points"
    # What each condition does, with a line for each of its levels.
    conditions: Mapping[str, Sequence[str]]
    shakes_off_conditions = False  # whether a die is thrown to be rid of a condition
    prone = ""  # the condition that a fighter ends by spending action points to rise
    lost_each_turn = 0  # what the dying lose between turns
    rest_targets: Mapping[str, int] = {}  # by the quality of the rest, if a rest is a check

    @abstractmethod
    def unhurt(self, character: Character) -> Health:
        """Give a character's health before anything has happened to them."""

    @abstractmethod
    def is_dead(self, health: Health) -> bool: ...

    @abstractmethod
    def is_dying(self, health: Health) -> bool: ...

    @abstractmethod
    def status(self, health: Health) -> str:
        """Give a word or two for how someone stands, such as "wounded"; or none if none fits."""

    @abstractmethod
    def first_aid_target(self, health: Health, *, on_oneself: bool) -> int | None:
        """Give the number that first aid must meet, or None if it can do nothing."""

    @abstractmethod
    def first_aid_roll(self, healer: Character) -> str:
        """Name the stat or skill that this healer rolls, as a GM would call for it."""

    def binding_restores(self, health: Health) -> int:
        """Give the most that binding wounds gives back to someone in this state."""
        return 0

    def stun_target(self, before: Health, damage: int) -> int | None:
        """Give the number to meet to resist being stunned by an injury, if it calls for that."""
        return None

    def endurance_roll(self, character: Character) -> str:
        """Name the stat that a character rolls to resist a stun, or to rest."""
        return character.stats[0].name

    def restored_by_rest(self, total: int, target: int) -> int:
        """Give what a check to rest restores."""
        return 0

    def history(self, character: Character) -> Iterator[tuple[LedgerLine, Health]]:
        """Go through a character's changes in health, each with how it left them."""
        health = self.unhurt(character)
        for line in health_lines(character):
            assert line.health
            health = after_change(health, line.health)
            yield line, health

    def health_of(self, character: Character, before: str = "") -> Health:
        """Give a character's health now, or just before the ledger line or the roll with an id."""
        if not before and _HEALTH_NOW in vars(character):
            return cast(Health, vars(character)[_HEALTH_NOW])
        health = self.unhurt(character)
        for line, after in self.history(character):
            if before and line.id >= before:
                return health
            health = after
        vars(character)[_HEALTH_NOW] = health
        return health

    def describe(self, health: Health) -> str:
        """Write health and status, such as "2/10, wounded"."""
        return ", ".join(filter(None, (as_figure(health), self.status(health))))

    def describe_change(self, name: str, before: Health, change: HealthChange) -> str:
        """Say what a change did, such as "Orc A: 10 → 2, wounded"."""
        after = after_change(before, change)
        if not before.maximum:
            figures = f"{after.damage} damage so far"
        elif after.left == before.left:
            figures = f"still {number(after.left)}"
        else:
            figures = f"{number(before.left)} → {number(after.left)}"
        return ", ".join(filter(None, (f"{name or 'Unnamed'}: {figures}", self.status(after))))
