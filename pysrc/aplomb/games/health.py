"""Adding up the changes to a character's health, and what each game says of the result."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from aplomb.model import (
    Bled,
    Character,
    CountdownStarted,
    DiceLost,
    Healing,
    Health,
    HealthChange,
    Injury,
    Knockout,
    LedgerLine,
    Relapse,
    Rested,
    SetTo,
    Stabilised,
    StabilisingHealing,
    StunInjury,
    TurnPassed,
    Woke,
    WoundsBound,
    ledger,
    number,
    time_of_id,
)
from aplomb.model.immutable import replace
from aplomb.rules.injury import DICE_LOST_TO_A_HIT, is_dead, is_dying


class HealthStep(NamedTuple):
    """A ledger line that counts toward a character's health, and how they stood around it."""

    line: LedgerLine
    before: Health
    after: Health


def _after_injury(health: Health, points: int) -> Health:
    if not points:
        return health
    hurt = replace(health, damage=health.damage + points, stable=False, will_wake=False)
    if health.is_down and health.countdown_dice:
        return replace(hurt, dice_lost=hurt.dice_lost + DICE_LOST_TO_A_HIT)
    return hurt


def _after_stun_injury(health: Health, points: int) -> Health:
    """A stun weapon starts no countdown. To one that is running, it is a hit like any other."""
    if health.is_down and not health.stable:
        return _after_injury(health, points)
    hurt = replace(health, damage=health.damage + points)
    if hurt.is_down and not health.is_down:
        return replace(hurt, stable=True, will_wake=True)
    return hurt


def _after_relapse(health: Health, points: int) -> Health:
    hurt = _after_injury(health, points)
    if health.was_stopped and hurt.is_down and not health.is_down:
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
    awake = replace(healed, stable=False, will_wake=False)
    return replace(awake, dice_lost=healed.dice_lost if waits else 0, was_stopped=bool(waits))


def _after_waking(health: Health) -> Health:
    return _after_healing(health, 1 - health.left) if health.will_wake else health


@lru_cache(maxsize=2048)  # a ledger is added up again whenever it gains a line
def after_change(health: Health, change: HealthChange) -> Health:
    """Give how a character stands after one change."""
    match change:
        case StunInjury(amount=points):
            return _after_stun_injury(health, points)
        case Relapse(amount=points):
            return _after_relapse(health, points)
        case Bled() if is_dead(health.left, health.maximum):
            return health
        case Injury(amount=points):
            return _after_injury(health, points)
        case Knockout(amount=points):
            return replace(_after_injury(health, points), knocked_out=True)
        case StabilisingHealing(amount=points):
            healed = _after_healing(health, points)
            return replace(healed, stable=healed.is_down)
        case Woke():
            return _after_waking(health)
        case Healing(amount=points) | WoundsBound(amount=points):
            return _after_healing(health, points)
        case SetTo(amount=left):
            return _after_healing(health, left - health.left)
        case Rested(amount=points):
            awake = _after_waking(health)
            return _after_healing(replace(awake, dice_lost=0, was_stopped=False), points)
        case Stabilised() if health.is_down:
            return replace(health, stable=True, was_stopped=bool(health.countdown_dice))
        case TurnPassed(amount=points) if is_dying(health.left, health.maximum, health.stable):
            return replace(health, damage=health.damage + points)
        case CountdownStarted(amount=dice):
            return replace(health, countdown_dice=dice)
        case DiceLost(amount=dice) if health.is_down:
            return replace(health, dice_lost=health.dice_lost + dice)
    return health


def left_out_of_health(character: Character) -> set[str]:
    """Give the ids of the lines that the answer to a merge's question has left uncounted."""
    return ledger.left_out_ids(line for line in character.ledger if line.health_set)


def last_agreed(character: Character) -> int:
    """Say when a merge's question about a character's health was last answered; 0 if never."""
    answers = (line for line in character.ledger if line.is_answer and line.health_set)
    return max((line.changed for line in answers), default=0)


@lru_cache(maxsize=128)  # every draw asks for each fighter's health
def _history(rules: "HealthRules", character: Character) -> list[HealthStep]:
    health = unhurt = rules.unhurt(character)
    left_out = left_out_of_health(character)
    steps = []
    for line in character.ledger:
        if line.health and line.id not in left_out:
            before = rules.with_maximum(health, line.maximum)
            health = after_change(before, line.health)
            steps.append(HealthStep(line, before, health))
        elif line.health_set and line.id not in left_out:
            # A hero's countdown follows from their END. A foe's is part of the figure.
            dice = unhurt.countdown_dice or line.health_set.countdown_dice
            before, health = health, replace(line.health_set, countdown_dice=dice)
            steps.append(HealthStep(line, before, health))
    return steps


def as_figure(health: Health) -> str:
    """Write health in little room: "7/12", or "5 taken" if the maximum is not known."""
    if health.maximum:
        return f"{number(health.left)}/{health.maximum}"
    return f"{health.damage} taken" if health.damage else ""


class HealthRules(ABC):
    """One game's rules and words for injury and healing."""

    name: str  # what the game calls health, such as "hit points"
    healing: type[Healing] = Healing  # what Heal does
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

    def caregiver_target(self, health: Health) -> int | None:
        """Give the number that a caregiver must meet to add to a rest, if one can."""
        return None

    def help_from_caregiver(self, total: int, target: int) -> int:
        return 0

    def endurance_roll(self, character: Character) -> str:
        """Name the stat that a character rolls to resist a stun, or to rest."""
        return character.stats[0].name

    def restored_by_rest(self, total: int, target: int) -> int:
        """Give what a check to rest restores."""
        return 0

    def with_maximum(self, health: Health, maximum: int) -> Health:
        """Change a maximum. The damage is kept, unless that would fell someone or wake them."""
        if maximum == health.maximum:
            return health
        if not maximum or health.knocked_out:
            return replace(health, maximum=maximum, knocked_out=health.is_down)
        damage = max(health.damage, maximum) if health.is_down else min(health.damage, maximum - 1)
        return replace(health, maximum=maximum, damage=damage)

    def history(self, character: Character) -> Sequence[HealthStep]:
        """List the changes that count toward a character's health, in order."""
        return _history(self, character)

    def health_of(
        self, character: Character, before: str = "", maximum: int | None = None
    ) -> Health:
        """Give a character's health now, or just before the ledger line or the roll with an id.

        `maximum` is what theirs was then, if that is known. If not, their next change shows it.
        """
        steps, unhurt = self.history(character), self.unhurt(character)
        index = bisect_left(steps, before, key=lambda step: step.line.id) if before else len(steps)
        if maximum is None:
            has_next = index < len(steps) and steps[index].line.health
            maximum = steps[index].line.maximum if has_next else unhurt.maximum
        return self.with_maximum(steps[index - 1].after if index else unhurt, maximum)

    def taken_in_last_fight(
        self, character: Character, fight_starts: Sequence[int], before: str = ""
    ) -> int:
        """Give what the last fight that hurt a character took, less what has healed since.

        A rest or a binding also ends a fight, since a player's phone may be told of no other end.
        """
        taken, last_fight, has_ended = 0, 0, False
        for line, old, new in self.history(character):
            if before and line.id >= before:
                break
            if isinstance(line.health, Injury | Knockout):
                fight = bisect_right(fight_starts, time_of_id(line.id))
                if has_ended or fight != last_fight:
                    taken = 0
                last_fight, has_ended = fight, False
            elif isinstance(line.health, Rested | WoundsBound):
                has_ended = True
            taken = max(0, taken + new.damage - old.damage)
        return taken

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
