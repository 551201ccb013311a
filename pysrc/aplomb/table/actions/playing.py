"""Playing a scene. The table follows the step itself, whatever happens to those around it."""

from dataclasses import replace
from typing import NamedTuple

from aplomb.model import Bookmark, Scene, Step
from aplomb.model.scenes import step_source
from aplomb.store import scenes
from aplomb.table import sheets
from aplomb.table.actions.challenge import ask_afresh, leave_scene, take_on
from aplomb.table.state import State


class Position(NamedTuple):
    """Where a phone is in a scene."""

    place: int  # the index of the step in play; or if there is none, of the step to play next
    in_play: bool


def begin(state: State, step: Step, source: str) -> State:
    """Put a step on the table. `source` tells it from every other, so that it starts only once."""
    state = take_on(state, step.challenge).seated(played=step)
    if step.fuse:
        from aplomb.table.actions import countdowns  # not needed at start-up

        return countdowns.start_once(state, step.challenge.label, step.fuse, source)
    if step.fight:
        from aplomb.table.actions import fighting  # not needed at start-up

        return fighting.stage(state, step.foes, source).seated(fighting=True)
    return state


def position(state: State, scene: Scene) -> Position:
    bookmark, ids = state.shelf.get(Bookmark, scene.id), [step.id for step in scene.steps]
    if bookmark is None:
        return Position(0, False)
    if bookmark.step in ids:
        return Position(ids.index(bookmark.step), True)
    # The step in play was deleted, so whatever stands in its place is next. In a scene that was
    # finished, any step that has been added is.
    first = sum(step_id in bookmark.passed for step_id in ids) if bookmark.step else 0
    unplayed = (place for place in range(first, len(ids)) if ids[place] not in bookmark.passed)
    return Position(next(unplayed, len(ids)), False)


def is_finished(state: State, scene: Scene) -> bool:
    bookmark = state.shelf.get(Bookmark, scene.id)
    return bool(bookmark and not bookmark.step) and position(state, scene).place == len(scene.steps)


def waiting_scene(state: State) -> Scene | None:
    """Give the scene that was last left part way through, unless one is in play."""
    bookmarks = [] if state.seat.scene else state.shelf.all(Bookmark)
    latest = max((each for each in bookmarks if each.step), key=lambda b: b.changed, default=None)
    scene = state.shelf.get(Scene, latest.id) if latest else None
    return scene if scene and scene.steps else None


def _play(state: State, scene: Scene, place: int) -> State:
    step = scenes.as_played(scene, scene.steps[place])
    if state.seat.played != step or state.seat.scene not in ("", scene.id):
        state = ask_afresh(state).seated(task="")
    return begin(state, step, step_source(scene, step)).seated(scene=scene.id)


def move_bookmark(state: State, scene: Scene, place: int) -> State:
    passed = tuple(step.id for step in scene.steps[:place])
    step_id = scene.steps[place].id if place < len(scene.steps) else 0
    return state.saving(Bookmark(scene.id, step_id, passed, state.world.now))


def go_to_step(state: State, scene_id: str, place: int) -> State:
    """Play the step at this place. One past the last ends the scene."""
    scene = state.shelf.need(Scene, scene_id)
    ends = place >= len(scene.steps)
    if not ends and is_finished(state, scene) and place == 0:
        from aplomb.table.actions import countdowns, tasks  # not needed at start-up

        state = tasks.forget_scene(countdowns.forget_scene(state, scene), scene)
    if position(state, scene) != (place, True) or not state.seat.scene:
        state = move_bookmark(state, scene, place)
    if ends:
        return leave_scene(state).at_table().undoable("ending", f"ending {scene.title}")
    return _play(state, scene, place).undoable("step", f"going to step {place + 1}")


def resume(state: State, scene_id: str) -> State:
    """Go on from where this phone was. A scene that was finished starts again."""
    scene = state.shelf.need(Scene, scene_id)
    if not scene.steps:
        return state
    place = 0 if is_finished(state, scene) else position(state, scene).place
    return go_to_step(state, scene_id, min(place, len(scene.steps) - 1))


def follow_bookmark(state: State) -> State:
    """Keep the table on the scene's step, after any edit or any move in another tab."""
    scene, seat = state.shelf.get(Scene, state.seat.scene), state.seat
    if scene is None:
        return state
    if scene.secret and seat.challenge.aimed and not seat.challenge.secret:
        state = state.seated(challenge=replace(seat.challenge, secret=True), keeps_secrets=True)
    bookmark = state.shelf.get(Bookmark, scene.id)
    if bookmark and not bookmark.step:
        return state.seated(scene="")
    place, in_play = position(state, scene)
    is_being_edited = any(opened.sheet is sheets.STEP for opened in state.sheets)
    if not in_play or seat.aside or is_being_edited:
        return state
    earlier = [step.id for step in scene.steps[:place]]
    if bookmark and any(step.id in bookmark.passed for step in scene.steps[place:]):
        # A step that has been moved to after this one is to be played again.
        passed = tuple(step_id for step_id in bookmark.passed if step_id in earlier)
        state = state.saving(replace(bookmark, passed=passed))
    step, was = scenes.as_played(scene, scene.steps[place]), seat.played
    if was is None or was == step:
        return state.seated(played=step)
    if replace(was, challenge=replace(was.challenge, secret=step.challenge.secret)) == step:
        secret = step.challenge.secret  # only that has changed, so the card still stands
        challenge = replace(state.seat.challenge, secret=secret)
        return state.seated(played=step, challenge=challenge, keeps_secrets=secret)
    return replace(_play(state, scene, place), view=state.view, sheets=state.sheets)
