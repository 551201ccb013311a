"""Saying what to tell a player whose hero has changed, where no card says it."""

from collections.abc import Sequence

from aplomb.app import State
from aplomb.features.fight.health.telling_entries import describe_entries
from aplomb.features.fight.state import current_fight
from aplomb.games import calling, cards
from aplomb.games.conditions import condition_title
from aplomb.games.health import last_agreed
from aplomb.model import (
    Character,
    LoggedRoll,
    Rested,
    Roll,
)
from aplomb.store import encoding, rolls
from aplomb.store.players import kept_player


def _changed_roll_ids(before: State, state: State) -> list[str]:
    keys = state.records.changed_since(before.records)
    return [encoding.id_of(key) for key in keys if key.startswith(encoding.key_prefix(Roll))]


def _outcome_told(roll: LoggedRoll | None, hero: Character) -> str:
    """Give the outcome that a hero's own card has for a roll, if it is theirs."""
    verdict = cards.read(roll).verdict if roll and roll.character == hero.id else None
    return verdict.name if verdict else ""


def _describe_points(
    before: State, state: State, hero: Character, roll_ids: Sequence[str]
) -> list[str]:
    """Say how many CP a correction has taken from a hero, or has given them.

    Those for their own roll follow their card, so they are told what to do to that card.
    """
    latest, words, change = current_fight(state).latest_roll, [], 0
    for roll_id in roll_ids:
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


def _describe_conditions(before: State, state: State, old: Character, new: Character) -> list[str]:
    """List the conditions and the stun that a hero has gained or lost, other than by a new roll."""

    def words_by_name(each: State, hero: Character) -> dict[str, str]:
        fight, persistent = current_fight(each), hero.persistent_conditions()
        words = {}
        for name, level in fight.conditions_of(hero).items():
            title = condition_title(name, level)
            words[name] = f"persistent {title}" if name in persistent else title
        if hero.id in fight.stunned:
            words["stunned"] = "stunned"
        return words

    def rest_ids(hero: Character) -> set[str]:
        return {line.id for line in hero.ledger if isinstance(line.health, Rested)}

    # What a rest has ended follows that rest, on their phone too.
    if state.new_rolls or rest_ids(old) != rest_ids(new):
        return []
    was, now = words_by_name(before, old), words_by_name(state, new)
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
        roll_ids = _changed_roll_ids(before, state)
        words = [
            *_describe_points(before, state, hero, roll_ids),
            *_describe_conditions(before, state, old, hero),
            *describe_entries(before, state, old, hero, roll_ids),
        ]
        if words:
            state = state.adding_notice(f"Tell {hero.title}: {', '.join(words)}.")
    return state
