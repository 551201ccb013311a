"""Playing a scene. The table follows the step itself, whatever happens to those around it."""

from dataclasses import replace

from aplomb.model import Bookmark, Scene, Step
from aplomb.model.seat import Stowed
from aplomb.sharing import outgoing
from aplomb.table.actions.challenge import facing, leave_scene, take_on
from aplomb.table.state import State

_BOOKMARKS = 12


def begin(state: State, step: Step, name: str) -> State:
    """Put a step on the table. `name` tells it from every other, so that it starts only once."""
    state = take_on(state, step.challenge).seated(played=step)
    if step.fuse:
        from aplomb.table.actions import countdowns  # not needed at start-up

        return countdowns.start(state, step.challenge.label, step.fuse, name)
    if step.fight:
        from aplomb.table.actions import fighting  # not needed at start-up

        return fighting.stage(state, step.foes, name).seated(fighting=True)
    return state


def bookmark(state: State, scene_id: str) -> Bookmark | None:
    return next((each for each in state.seat.bookmarks if each.scene == scene_id), None)


def _marking(state: State, scene: Scene, index: int) -> State:
    others = [each for each in state.seat.bookmarks if each.scene != scene.id]
    mark = Bookmark(scene.id, tuple(step.id for step in scene.steps[index:]))
    return state.seated(bookmarks=(*others, mark)[-_BOOKMARKS:])


def place(state: State, scene: Scene) -> tuple[int, bool]:
    """The index of the step last played, and True; or if it is gone, of the next, and False."""
    mark, ids = bookmark(state, scene.id), [step.id for step in scene.steps]
    for later, id in enumerate(mark.steps if mark else ids):
        if id in ids:
            return ids.index(id), not later
    return len(ids), False


def _name(scene: Scene, step: Step) -> str:
    return f"step-{outgoing.mark_of(scene)}-{step.id}"


def _tally(state: State, scene: Scene, step: Step) -> tuple[str, ...]:
    return next((each.rolls for each in state.seat.stowed if each.step == _name(scene, step)), ())


def _stowing(state: State, scene: Scene, step: Step) -> State:
    seat = state.seat
    if not (step.challenge.needs and seat.challenge.needs) or seat.tally == _tally(
        state, scene, step
    ):
        return state
    others = [each for each in seat.stowed if each.step != _name(scene, step)]
    return state.seated(stowed=(*others, Stowed(_name(scene, step), seat.tally))[-_BOOKMARKS:])


def go_to_step(state: State, scene_id: str, index: int) -> State:
    scene = state.shelf.need(Scene, scene_id)
    if index >= len(scene.steps):
        others = tuple(each for each in state.seat.bookmarks if each.scene != scene_id)
        return leave_scene(state).seated(bookmarks=others, stowed=()).at_table()
    step = outgoing.played(scene, scene.steps[index])
    resuming = place(state, scene) == (index, True) and state.seat.challenge == step.challenge
    state = begin(state, step, _name(scene, step)).seated(
        scene=scene_id, tally=_tally(state, scene, step)
    )
    return _marking(state if resuming else state.seated(tried=False), scene, index)


def resume(state: State, scene_id: str) -> State:
    scene = state.shelf.need(Scene, scene_id)
    return go_to_step(state, scene_id, min(place(state, scene)[0], len(scene.steps) - 1))


def followed(state: State) -> State:
    """After any change to the scene in play, in this tab or another."""
    scene, was = state.shelf.get(Scene, state.seat.scene), state.seat.played
    index, there = place(state, scene) if scene else (0, False)
    if scene and scene.secret and state.seat.challenge.aimed and not state.seat.challenge.secret:
        state = state.seated(challenge=replace(state.seat.challenge, secret=True))
    if not (scene and there) or state.seat.aside:
        return state
    step = outgoing.played(scene, scene.steps[index])
    if was and was.challenge != step.challenge:
        tally = state.seat.tally if step.challenge.needs else ()
        state = facing(state, step.challenge).seated(scene=scene.id, tally=tally)
    mark = bookmark(state, scene.id)
    if mark is None or mark.steps != tuple(each.id for each in scene.steps[index:]):
        state = _marking(state, scene, index)
    return _stowing(state if was == step else state.seated(played=step), scene, step)
