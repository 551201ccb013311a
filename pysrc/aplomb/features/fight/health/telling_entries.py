"""Saying which entries a player must add, fix or delete, for their health to match the GM's.

They are told the entries, and not only the figure, since a hit does more than its damage: it may
have called for a stun check, or cost a die of a countdown.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aplomb.app import State
from aplomb.features.fight.state import current_fight, health_of
from aplomb.games import calling
from aplomb.games.health import after_change
from aplomb.model import (
    Character,
    DiceLost,
    Health,
    HealthChange,
    Rested,
    Roll,
    SetTo,
    Stabilised,
    TurnPassed,
    ledger,
)

Changes = dict[str, HealthChange]  # by the id of the ledger line


def _changes(state: State, hero: Character) -> Changes:
    """Give a hero's changes in health by id, less a dying point that they no longer lose."""
    changes = {line.id: line.health for line in hero.ledger if line.health}
    for line, before, after in state.game.combat.health.history(hero):
        if isinstance(line.health, TurnPassed) and before == after:
            del changes[line.id]
    return changes


def _as_entered(state: State, hero_id: str, line_id: str, change: HealthChange | None) -> str:
    """Give the words for a change as the player enters it. Their LUC comes off by itself."""
    roll = state.records.get_roll(line_id)
    part = roll.part_on(hero_id) if isinstance(roll, Roll) else None
    attack = part.attempt.attack if part and part.target_id == hero_id else None
    if part and attack and attack.rulings.luck_called:
        change = calling.card_before_luck(part, attack).health_change
    return calling.describe_change(change)


def _steps_to(health: Health, start: Health) -> list[str]:
    """Say what to enter to get from one state of health to another, whatever lay between."""
    steps: list[HealthChange] = [SetTo(health.left)]
    start = after_change(start, steps[0])
    if health.is_down and health.dice_lost > start.dice_lost:
        steps.append(DiceLost(health.dice_lost - start.dice_lost))
    if health.stable and not start.stable:
        steps.append(Stabilised())
    return [calling.describe_change(step) for step in steps]


class _Entry(NamedTuple):
    """An entry on the player's phone, in words: `was` is empty if new, and `now` if deleted."""

    id: str
    was: str
    now: str

    def __str__(self) -> str:
        if self.was and self.now:
            return f"fix “{self.was}” to “{self.now}”"
        return self.now or f"delete “{self.was}”"


def _entries_that_differ(
    before: State, state: State, hero_id: str, was: Changes, now: Changes, roll_ids: Sequence[str]
) -> Iterator[_Entry]:
    """Give the entries that the player must add, fix or delete, oldest first."""
    changed_lines = {line_id for line_id, _ in was.items() ^ now.items()}
    dropped = ledger.last_drop(state.records.need(Character, hero_id).ledger)
    new_rolls = {roll.id for roll in state.new_rolls}
    # A hit that LUC has wholly stopped is an entry on their phone, but no change in health here.
    for line_id in sorted(each for each in {*changed_lines, *roll_ids} if each > dropped):
        is_called_rest = isinstance(now.get(line_id), Rested) and line_id in new_rolls
        old_words = _as_entered(before, hero_id, line_id, was.get(line_id))
        new_words = _as_entered(state, hero_id, line_id, now.get(line_id))
        if old_words != new_words and not is_called_rest:
            yield _Entry(line_id, old_words, new_words)


def _has_come_back(before: State, state: State, roll_id: str) -> bool:
    """Say whether Undo or Redo has put a roll back in the log."""
    roll = state.records.get_roll(roll_id)
    return bool(roll and roll not in state.new_rolls and not before.records.get_roll(roll_id))


def _without_card_entry(before: State, state: State, entries: list[_Entry]) -> list[_Entry]:
    """Leave out an entry that the card tells of: a new roll's, or one that is only now settled."""
    latest = current_fight(state).latest_roll
    if not latest:
        return entries
    is_new = any(roll.id == latest.id for roll in state.new_rolls)
    if is_new or (len(entries) == 1 and not _has_come_back(before, state, latest.id)):
        return [each for each in entries if each.was or each.id != latest.id]
    return entries


def describe_entries(
    before: State, state: State, old: Character, new: Character, roll_ids: Sequence[str]
) -> list[str]:
    """Say what has become of each change to a hero's health. `roll_ids` have just changed."""
    if old == new and not roll_ids:
        return []
    old_health, health = health_of(before, old), health_of(state, new)
    was, now = _changes(before, old), _changes(state, new)
    differing = list(_entries_that_differ(before, state, new.id, was, now, roll_ids))
    entries = _without_card_entry(before, state, differing)
    if not (entries and old_health and health):
        return []
    figure = f"now {state.game.combat.health.describe(health)}"
    # No correction gets past a Set that they were told earlier.
    figure_or_set = f"{figure}. If theirs differs, they Set it"
    if any(_has_come_back(before, state, each.id) for each in entries):
        # Only Undo gives an entry back with its dice, its LUC and its place in the order.
        words = [str(each) if each.was else f"undo deleting “{each}”" for each in entries]
        return [*words, figure_or_set]
    # Entered now, these would come after a rest or a healing that they were before.
    last_told = max(was, default="")
    if earlier := [each for each in entries if not each.was and each.id < last_told]:
        words = [f"“{each}” belongs before their later entries" for each in earlier]
        return [*words, f"so {', then '.join(_steps_to(health, old_health))}"]
    if any(line.health_set and line.id > entries[0].id for line in new.ledger):
        ending = "and send your hero again"  # a figure of theirs has arrived since, and stands here
    elif any(each.was and each.now and each.id not in was for each in entries):
        ending = "and say what is left after LUC"  # it stopped all, and may stop more
    elif any(each.was for each in entries):
        ending = figure_or_set
    else:
        ending = figure
    return [*map(str, entries), ending]
