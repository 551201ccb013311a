"""Playing a scene. The table follows the step itself, whatever happens to those around it."""

from dataclasses import replace
from typing import NamedTuple

from aplomb.app.state import State
from aplomb.features.check.challenge import mark_card_earlier, show_challenge
from aplomb.features.countdowns import actions as countdowns_actions
from aplomb.features.fight import actions as fight_actions
from aplomb.features.tasks import actions as tasks_actions
from aplomb.model.scenes import Bookmark, CountdownStep, FightStep, Scene, Step, step_source
from aplomb.store import scenes


def leave_scene(state: State) -> State:
    """Its bookmark stays, so that it can be resumed."""
    return replace(state.with_table(scene=""), sheets=())


class ScenePosition(NamedTuple):
    """Where a phone is in a scene."""

    place: int  # the index of the step in play; or if there is none, of the step to play next
    in_play: bool


def begin_step(state: State, step: Step, source: str) -> State:
    """Put a step on the table. `source` tells it from every other, so that it starts only once."""
    state = show_challenge(state, step.challenge).with_table(step=step)
    if isinstance(step, CountdownStep):
        return countdowns_actions.start_countdown_once(
            state, step.challenge.label, step.spec, source
        )
    if isinstance(step, FightStep):
        return fight_actions.start_prepared_fight(state, step.foes, source).with_table(
            fighting=True
        )
    return state


def scene_position(state: State, scene: Scene) -> ScenePosition:
    bookmark, ids = state.records.get(Bookmark, scene.id), [step.id for step in scene.steps]
    if bookmark is None:
        return ScenePosition(0, False)
    if bookmark.step in ids:
        return ScenePosition(ids.index(bookmark.step), True)
    # The step in play was deleted, so whatever stands in its place is next. In a scene that was
    # finished, any step that has been added is.
    first = sum(step_id in bookmark.passed for step_id in ids) if bookmark.step else 0
    unplayed = (place for place in range(first, len(ids)) if ids[place] not in bookmark.passed)
    return ScenePosition(next(unplayed, len(ids)), False)


def is_finished(state: State, scene: Scene) -> bool:
    bookmark = state.records.get(Bookmark, scene.id)
    return bool(bookmark and not bookmark.step) and scene_position(state, scene).place == len(
        scene.steps
    )


def waiting_scene(state: State) -> Scene | None:
    """Give the scene that was last left part way through, unless one is in play."""
    bookmarks = [] if state.table.scene else state.records.all(Bookmark)
    latest = max((each for each in bookmarks if each.step), key=lambda b: b.changed, default=None)
    scene = state.records.get(Scene, latest.id) if latest else None
    return scene if scene and scene.steps else None


def play_step(state: State, scene: Scene, place: int) -> State:
    step = scenes.step_as_played(scene, scene.steps[place])
    if state.table.step != step or state.table.scene not in ("", scene.id):
        state = mark_card_earlier(state).with_table(task="")
    return begin_step(state, step, step_source(scene, step)).with_table(scene=scene.id)


def move_bookmark(state: State, scene: Scene, place: int) -> State:
    passed = tuple(step.id for step in scene.steps[:place])
    step_id = scene.steps[place].id if place < len(scene.steps) else 0
    return state.with_record(Bookmark(scene.id, step_id, passed, state.environment.now))


def go_to_step(state: State, scene_id: str, place: int) -> State:
    """Play the step at this place. One past the last ends the scene."""
    scene = state.records.need(Scene, scene_id)
    ends = place >= len(scene.steps)
    if not ends and is_finished(state, scene) and place == 0:
        sources = {step_source(scene, step) for step in scene.steps}
        state = countdowns_actions.forget_countdowns(state, sources)
        state = tasks_actions.forget_tasks(state, sources).with_table(step=None)
    if scene_position(state, scene) != (place, True) or not state.table.scene:
        state = move_bookmark(state, scene, place)
    if ends:
        return leave_scene(state).back_at_table().undoable("ending", f"ending {scene.title}")
    return play_step(state, scene, place).undoable("step", f"going to step {place + 1}")


def resume_scene(state: State, scene_id: str) -> State:
    """Go on from where this phone was. A scene that was finished starts again."""
    scene = state.records.need(Scene, scene_id)
    if not scene.steps:
        return state
    place = 0 if is_finished(state, scene) else scene_position(state, scene).place
    return go_to_step(state, scene_id, min(place, len(scene.steps) - 1))
