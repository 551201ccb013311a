"""Making a target secret, or public again, everywhere that it is saved."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from aplomb.model import Challenge, Roll, Scene
from aplomb.store import rolls, scenes
from aplomb.table import log
from aplomb.table.actions.editing import edit
from aplomb.table.state import State

# How far back to look for rolls against a labelled challenge, which may span evenings.
_ROLLS_SEARCHED = 600


def _is_against(roll: Roll, challenge: Challenge) -> bool:
    rolled = roll.attempt.challenge
    return replace(rolled, secret=challenge.secret, needs=challenge.needs) == challenge


def _mark_rolls(state: State, challenges: Sequence[Challenge], secret: bool) -> State:
    """Hide or show the target on the rolls that were made before the switch."""
    shelf, tonight = state.shelf, log.day_start(state.world.now)
    on_show = state.cards if state.tried and state.seat.challenge in challenges else []
    for roll in islice(log.newest_first(state.shelf), _ROLLS_SEARCHED):
        if not isinstance(roll, Roll) or roll.attempt.challenge.secret == secret:
            continue
        rolled = roll.attempt.challenge
        is_recent = roll.at >= tonight or rolled.label or rolled.needs
        if roll in on_show or (is_recent and any(_is_against(roll, each) for each in challenges)):
            attempt = replace(roll.attempt, challenge=replace(rolled, secret=secret))
            shelf = rolls.change(shelf, replace(roll, attempt=attempt), state.world.now)
    return replace(state, shelf=shelf)


def _named(state: State, secret: bool) -> State:
    return state.undoable("secret", "keeping the secret" if secret else "giving up the secret")


def set_step_secret(state: State, scene: Scene, step_id: int, secret: bool) -> State:
    steps = []
    for step in scene.steps:
        if step.id == step_id:
            state = _mark_rolls(state, [step.challenge], secret)
            step = replace(step, challenge=replace(step.challenge, secret=secret))
        steps.append(step)
    return _named(edit(state, scene, replace(scene, steps=tuple(steps))), secret)


def set_secret(state: State, secret: bool) -> State:
    """Switch secrecy for the challenge on the table, and for its step if it is one of a scene's."""
    challenge, played = state.seat.challenge, state.seat.played
    scene = state.shelf.get(Scene, state.seat.scene)
    if scene and played and state.is_on_step:
        state = set_step_secret(state, scene, played.id, secret)
    state = _mark_rolls(state, [challenge], secret)
    state = state.seated(challenge=replace(challenge, secret=secret), keeps_secrets=secret)
    return _named(state, secret)


def set_scene_secret(state: State, scene: Scene, secret: bool) -> State:
    """Switch secrecy for a whole scene. A step that is secret by itself stays so."""
    edited = replace(scene, secret=secret)
    changing = [
        step.challenge
        for step in scene.steps
        if scenes.as_played(scene, step) != scenes.as_played(edited, step)
    ]
    return _named(edit(_mark_rolls(state, changing, secret), scene, edited), secret)
