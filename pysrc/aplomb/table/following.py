"""What follows from any action: scenes, tasks, countdowns and fights each catch up with it.

So the actions that roll, fix and delete need to know nothing about them.
"""

from dataclasses import replace

from aplomb.games.catalogue import kind_of
from aplomb.model import Roll, Scene, Seat
from aplomb.store import records
from aplomb.table.actions import playing
from aplomb.table.state import State


def _edited_scenes(before: State, after: State) -> list[tuple[Scene, Scene]]:
    keys = [key for key in after.shelf.pending if key.startswith(records.prefix(Scene))]
    versions = [(before.shelf.read(key), after.shelf.read(key)) for key in keys]
    return [
        (old, new)
        for old, new in versions
        if isinstance(old, Scene) and isinstance(new, Scene) and old != new
    ]


def _corrected_attacks(before: State, after: State) -> list[Roll]:
    """List the attacks that were fixed or deleted, as they were. Undo restores its own."""
    if after.label is None or after.label.local:
        return []
    keys = [key for key in after.shelf.changed_since(before.shelf) if key.startswith("roll:")]
    return [
        roll
        for key in keys
        if isinstance(roll := before.shelf.read(key), Roll) and roll.attempt.blow
    ]


def _follow_secrecy(before: State, state: State) -> State:
    """Take up the switch for secrecy, if another tab has changed it for this same challenge."""
    ours, latest = state.seat.challenge, state.shelf.own(Seat).challenge
    if ours != before.seat.challenge or latest != replace(ours, secret=not ours.secret):
        return state
    return state.seated(challenge=latest, keeps_secrets=latest.secret)


def follow(before: State, state: State) -> State:
    """Bring everything into step, after an action has turned `before` into `state`."""
    state = _follow_secrecy(before, state)
    for old, new in _edited_scenes(before, state):
        from aplomb.table.actions import countdowns, tasks  # not needed at start-up

        state = tasks.follow_scene(countdowns.follow_scene(state, old, new), old, new)
    if state.seat.scene and state.seat.task not in ("", before.seat.task):
        from aplomb.table.actions import tasks  # not needed at start-up

        state = tasks.follow_to_step(state)
    state = playing.follow_bookmark(state)
    if state.seat.challenge.needs or state.seat.task:
        from aplomb.table.actions import tasks  # not needed at start-up

        state = tasks.follow(before, state)
    for attack in _corrected_attacks(before, state):
        from aplomb.table.actions import wounding  # not needed at start-up

        state = wounding.follow_correction(before, state, attack)
    for roll in state.new_rolls:
        if isinstance(roll, Roll) and kind_of(roll.attempt.challenge).fights:
            from aplomb.table.actions import fighting  # not needed at start-up

            state = fighting.count_roll(state, roll)
    return state
