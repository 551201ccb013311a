"""Bringing scenes, tasks, countdowns and fights up to date after every action.

Because this is done here, the actions that roll, fix and delete need to know nothing about them.
"""

from dataclasses import replace
from typing import TypeVar

from aplomb.app.state import State
from aplomb.features.check.challenge import follow_secrecy, forget_rank_for_other_call
from aplomb.features.fight import actions as fight_actions
from aplomb.features.fight import corrections as fight_corrections
from aplomb.features.fight.order import actions as fight_order
from aplomb.features.scenes import following as scenes_following
from aplomb.features.tasks import actions as tasks_actions
from aplomb.games.catalogue import kind_of
from aplomb.model.characters import Character, Creature
from aplomb.model.rolls import Roll
from aplomb.model.scenes import Scene
from aplomb.store import creatures, encoding, rolls

R = TypeVar("R", Creature, Scene)


def _changed_records(before: State, after: State, kind: type[R]) -> list[tuple[R, R | None]]:
    """List the records of one kind that an action has changed or deleted, as they were and are."""
    changes = []
    for key in after.records.changed_since(before.records):
        if key.startswith(encoding.key_prefix(kind)):
            old = before.records.read(key)
            new = after.records.read(key)
            if isinstance(old, kind) and old != new:
                changes.append((old, new if isinstance(new, kind) else None))
    return changes


def _has_changed_health(before: State, after: State) -> bool:
    """Say whether an action has changed anyone who has been hurt."""
    keys = after.records.changed_since(before.records)
    changed = (
        after.records.read(key) for key in keys if key.startswith(encoding.key_prefix(Character))
    )
    return any(
        isinstance(each, Character)
        and any(line.health or line.replaces for line in reversed(each.ledger))
        for each in changed
    )


def follow(before: State, state: State) -> State:
    """Bring every feature up to date, after an action has turned `before` into `state`.

    Each is asked only if it may have something to do, so that the rest need not be loaded.
    """
    state = forget_rank_for_other_call(before, follow_secrecy(before, state))
    if _changed_records(before, state, Creature):
        state = replace(state, records=creatures.update_fighters(state.records))
    for old, new in _changed_records(before, state, Scene):
        if new:
            state = scenes_following.follow_edit(state, old, new)
    if state.table.scene:
        if state.table.task and state.table.task != before.table.task:
            state = scenes_following.go_to_step_of_task(state)
        state = scenes_following.follow_bookmark(state)
    if state.table.challenge.needs or state.table.task:
        state = tasks_actions.sync_task(before, state)
    for new_roll in state.new_rolls:
        if isinstance(new_roll, Roll) and kind_of(new_roll.attempt.challenge).is_for_fights:
            state = fight_actions.add_roll_to_fight(state, new_roll)
    corrected = rolls.corrected_between(before.records, state.records)
    if corrected or _has_changed_health(before, state):
        state = fight_corrections.follow_corrections(before, state, corrected)
    if state.undo_label and not state.undo_label.local and state.table.fighting:
        state = fight_order.place_newcomers(before, state)
    return state
