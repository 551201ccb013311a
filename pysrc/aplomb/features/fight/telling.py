"""Saying what to tell a player whose hero has changed, where no card says it.

They are told which entry to add, fix or delete, and not only the figure, since a hit does more than
its damage: it may have called for a stun check, or cost a die of a countdown.
"""

from collections.abc import Iterator
from typing import NamedTuple

from aplomb.app import State
from aplomb.features.fight.state import current_fight, health_of
from aplomb.games import calling, cards
from aplomb.games.conditions import condition_title
from aplomb.games.health import after_change, last_agreed
from aplomb.model import (
    Character,
    DiceLost,
    Health,
    HealthChange,
    LoggedRoll,
    Rested,
    Roll,
    SetTo,
    Stabilised,
    TurnPassed,
    ledger,
)
from aplomb.store import encoding, rolls
from aplomb.store.players import kept_player


def _changes(state: State, hero: Character) -> dict[str, HealthChange]:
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


class _Edit(NamedTuple):
    """An entry on the player's phone, in words. It has none where it does not exist."""

    id: str
    was: str
    now: str

    def __str__(self) -> str:
        if self.was and self.now:
            return f"fix “{self.was}” to “{self.now}”"
        return self.now or f"delete “{self.was}”"


def _changed_roll_ids(before: State, state: State) -> list[str]:
    keys = state.records.changed_since(before.records)
    return [encoding.id_of(key) for key in keys if key.startswith(encoding.key_prefix(Roll))]


def _edits(before: State, state: State, old: Character, new: Character) -> Iterator[_Edit]:
    """Give the entries that the player must add, fix or delete, oldest first."""
    was, now = _changes(before, old), _changes(state, new)
    # A hit that LUC has wholly stopped is an entry on their phone, but no change in health here.
    ids = {line_id for line_id, _ in was.items() ^ now.items()} | {
        *_changed_roll_ids(before, state)
    }
    dropped, new_rolls = ledger.last_drop(new.ledger), {roll.id for roll in state.new_rolls}
    for line_id in sorted(each for each in ids if each > dropped):
        is_their_word = isinstance(now.get(line_id), Rested) and line_id in new_rolls
        old_words = _as_entered(before, new.id, line_id, was.get(line_id))
        new_words = _as_entered(state, new.id, line_id, now.get(line_id))
        if old_words != new_words and not is_their_word:
            yield _Edit(line_id, old_words, new_words)


def _has_come_back(before: State, state: State, roll_id: str) -> bool:
    """Say whether Undo or Redo has put a roll back in the log."""
    roll = state.records.get_roll(roll_id)
    return bool(roll and roll not in state.new_rolls and not before.records.get_roll(roll_id))


def _less_the_card(before: State, state: State, edits: list[_Edit]) -> list[_Edit]:
    """Leave out an entry that the card tells of: a new roll's, or one that is only now settled."""
    latest = current_fight(state).latest_roll
    if not latest:
        return edits
    is_new = any(roll.id == latest.id for roll in state.new_rolls)
    if is_new or (len(edits) == 1 and not _has_come_back(before, state, latest.id)):
        return [edit for edit in edits if edit.was or edit.id != latest.id]
    return edits


def _describe_entries(before: State, state: State, old: Character, new: Character) -> list[str]:
    """Say what has become of each change to a hero's health."""
    if old == new and not _changed_roll_ids(before, state):
        return []
    old_health, health = health_of(before, old), health_of(state, new)
    edits = _less_the_card(before, state, list(_edits(before, state, old, new)))
    if not (edits and old_health and health):
        return []
    told, figure = _changes(before, old), f"now {state.game.combat.health.describe(health)}"
    check = f"{figure}. If theirs differs, they Set it"  # no correction gets past an earlier Set
    if any(_has_come_back(before, state, edit.id) for edit in edits):
        # Only Undo gives an entry back with its dice, its LUC and its place in the order.
        words = [str(edit) if edit.was else f"undo deleting “{edit}”" for edit in edits]
        return [*words, check]
    # Entered now, these would come after a rest or a healing that they were before.
    if earlier := [edit for edit in edits if not edit.was and edit.id < max(told, default="")]:
        steps = ", then ".join(_steps_to(health, old_health))
        return [
            *(f"“{edit}” belongs before their later entries" for edit in earlier),
            f"so {steps}",
        ]
    ending = check if any(edit.was for edit in edits) else figure
    if any(line.health_set and line.id > edits[0].id for line in new.ledger):
        ending = "and send your hero again"  # a figure of theirs has arrived since, and stands here
    elif any(edit.was and edit.now and edit.id not in told for edit in edits):
        ending = "and say what is left after LUC"  # it stopped all, and may stop more
    return [*map(str, edits), ending]


def _outcome_told(roll: LoggedRoll | None, hero: Character) -> str:
    """Give the outcome that a hero's own card has for a roll, if it is theirs."""
    verdict = cards.read(roll).verdict if roll and roll.character == hero.id else None
    return verdict.name if verdict else ""


def _describe_points(before: State, state: State, hero: Character) -> list[str]:
    """Say how many CP a correction has taken from a hero, or has given them.

    Those for their own roll follow their card, so they are told what to do to that card.
    """
    latest, words, change = current_fight(state).latest_roll, [], 0
    for roll_id in _changed_roll_ids(before, state):
        old, new = (rolls.find(each.records, roll_id) for each in (before, state))
        was, now = calling.points_to_tell(old, hero.id), calling.points_to_tell(new, hero.id)
        # A card tells of CP that are new, but not of a change to those that were told.
        if now == was or (new and (new in state.new_rolls or (new == latest and not was))):
            continue
        old_outcome, new_outcome = _outcome_told(old, hero), _outcome_told(new, hero)
        worth = f"for {abs(now - was)} CP {'more' if now > was else 'less'}"
        if old_outcome and new_outcome:
            words.append(f"fix “{old_outcome}” to “{new_outcome}”, {worth}")
        elif old_outcome:
            words.append(f"delete “{old_outcome}”, {worth}")
        else:
            change += now - was
    if change:
        words.append(f"{change} CP more" if change > 0 else f"give back {-change} CP")
    return words


def _describe_marks(before: State, state: State, old: Character, new: Character) -> list[str]:
    """List the conditions and the stun that a hero has gained or lost, other than by a new roll."""

    def marks(each: State, hero: Character) -> dict[str, str]:
        """Give the words for each, by its name."""
        fight, persistent = current_fight(each), hero.persistent_conditions()
        words = {}
        for name, level in fight.conditions_of(hero).items():
            title = condition_title(name, level)
            words[name] = f"persistent {title}" if name in persistent else title
        if hero.id in fight.stunned:
            words["stunned"] = "stunned"
        return words

    def count_rests(hero: Character) -> int:
        return sum(isinstance(line.health, Rested) for line in hero.ledger)

    # What a rest has ended follows that rest, on their phone too.
    if state.new_rolls or count_rests(old) != count_rests(new):
        return []
    was, now = marks(before, old), marks(state, new)
    latest = current_fight(state).latest_roll
    is_changed = latest and latest != current_fight(before).latest_roll
    on_card = calling.to_tell(latest, new.id) if latest and is_changed else ""
    told = [f"no longer {name}" for name in was if name not in now]
    for name, words in now.items():
        if words != was.get(name) and name not in on_card:
            told.append(f"{was[name]} is now {words}" if name in was else words)
    return told


def tell_kept_heroes(state: State, before: State) -> State:
    """Add a notice for each hero on their own phone whose working copy an action has changed."""
    label = state.undo_label or state.reversed_label
    if state.game is not before.game or (label and label.local):  # such as clearing the log
        return state
    for hero in state.heroes:
        old, player = before.records.get(Character, hero.id), kept_player(state.records, hero.id)
        if not (old and player):
            continue
        # A hero who has just arrived from their own phone knows it all already.
        if player != kept_player(before.records, hero.id) or last_agreed(old) != last_agreed(hero):
            continue
        words = [
            *_describe_points(before, state, hero),
            *_describe_marks(before, state, old, hero),
            *_describe_entries(before, state, old, hero),
        ]
        if words:
            state = state.adding_notice(f"Tell {hero.title}: {', '.join(words)}.")
    return state
