"""Bringing scenes, tasks, countdowns and fights up to date after every action.

Because this is done here, the actions that roll, fix and delete need to know nothing about them.
"""

from dataclasses import replace
from typing import TypeVar

from aplomb.app.state import State
from aplomb.features.check.challenge import follow_secrecy, forget_rank_for_other_call
from aplomb.features.fight import actions as fight_actions
from aplomb.features.fight import order as fight_order
from aplomb.features.fight import regrading as fight_regrading
from aplomb.features.scenes import following as scenes_following
from aplomb.features.tasks import actions as tasks_actions
from aplomb.games.catalogue import kind_of
from aplomb.model.characters import Creature
from aplomb.model.rolls import HealthRoll, LoggedRoll, Roll, ShakeOffRoll
from aplomb.model.scenes import Scene
from aplomb.store import creatures, encoding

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


def _corrected_fight_rolls(before: State, after: State) -> list[LoggedRoll]:
    """List a fight's rolls that an action has changed or deleted, as they were, oldest first."""
    corrected = []
    for key in sorted(after.records.changed_since(before.records)):
        old = before.records.read(key) if key.startswith(encoding.key_prefix(Roll)) else None
        is_attempt = isinstance(old, Roll) and (old.attempt.attack or old.purpose)
        if isinstance(old, LoggedRoll) and (
            is_attempt or isinstance(old, HealthRoll | ShakeOffRoll)
        ):
            corrected.append(old)
    return corrected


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
    # A correction can change later rolls. An Undo puts those back as well, and a merge brings each
    # roll as its own phone graded it.
    if state.undo_label and not state.undo_label.local:
        for roll in _corrected_fight_rolls(before, state)[:1]:
            state = fight_regrading.regrade_later_rolls(before, state, roll)
        if state.table.fighting:
            state = fight_order.place_newcomers(before, state)
    return state
