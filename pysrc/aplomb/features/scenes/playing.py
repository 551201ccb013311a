"""Playing a scene, one step after another.

A bookmark holds the id of the step in play, and not its index, so the place is kept when other
steps are added, moved or deleted.
"""

from typing import NamedTuple

from aplomb.app import State, do
from aplomb.features.countdowns import actions as countdowns_actions
from aplomb.features.fight import actions as fight_actions
from aplomb.features.rolling.challenge import mark_card_earlier, show_challenge
from aplomb.features.tasks import actions as tasks_actions
from aplomb.games.secrets import step_as_played
from aplomb.model import (
    Bookmark,
    CountdownStep,
    FightStep,
    PartyCheck,
    PartyStep,
    Scene,
    Step,
    challenge_of,
    short_id,
    step_source,
)
from aplomb.model.immutable import replace
from aplomb.ui import Element, button, h


class ScenePosition(NamedTuple):
    """Where a phone is in a scene."""

    step_index: int  # the index of the step in play; or if there is none, of the step to play next
    in_play: bool  # false if the scene has not started or is finished, or if its step was deleted


def scene_position(state: State, scene: Scene) -> ScenePosition:
    bookmark = state.records.get(Bookmark, scene.id)
    if bookmark is None:
        return ScenePosition(0, in_play=False)
    step_ids = [step.id for step in scene.steps]
    if bookmark.step in step_ids:
        return ScenePosition(step_ids.index(bookmark.step), in_play=True)
    # If the bookmarked step was deleted, whatever stands in its place is next. If the scene was
    # finished, any step that has been added since is, wherever it stands.
    place = sum(step_id in bookmark.passed for step_id in step_ids) if bookmark.step else 0
    while place < len(step_ids) and step_ids[place] in bookmark.passed:
        place += 1
    return ScenePosition(place, in_play=False)


def is_finished(state: State, scene: Scene) -> bool:
    """Say whether a scene was played to its end, and has had no step added since."""
    bookmark = state.records.get(Bookmark, scene.id)
    if bookmark is None or bookmark.step:
        return False
    return scene_position(state, scene).step_index == len(scene.steps)


def scene_to_resume(state: State) -> Scene | None:
    """Give the scene that was last left part way through, unless one is in play."""
    if state.table.scene:
        return None
    unfinished = [bookmark for bookmark in state.records.all(Bookmark) if bookmark.step]
    if not unfinished:
        return None
    latest = max(unfinished, key=lambda bookmark: bookmark.changed)
    scene = state.records.get(Scene, latest.id)
    return scene if scene and scene.steps else None


def begin_step(state: State, step: Step, source: str) -> State:
    """Put a step from a link or a scene on the table, and start its countdown or its fight.

    `source` tells the step from every other, so that those are started only once.
    """
    challenge, for_party = challenge_of(step), isinstance(step, PartyStep)
    if source.startswith("step-") and (challenge.needs or challenge.secret):
        challenge = replace(challenge, id=short_id(source))  # the same on every phone that has it
    if challenge.needs:
        state = tasks_actions.begin_task(state, challenge, source, for_party=for_party)
    else:
        state = show_challenge(state, challenge, PartyCheck() if for_party else None)
    state = state.with_table(step=step, is_on_step=True)
    if isinstance(step, CountdownStep):
        name = step.challenge.label
        return countdowns_actions.start_countdown_once(state, name, step.spec, source)
    if isinstance(step, FightStep):
        state = fight_actions.start_prepared_fight(state, step.foes, source)
        return state.with_table(fighting=True)
    return state


def play_step(state: State, scene: Scene, index: int) -> State:
    """Put a scene's step on the table, without moving the bookmark."""
    step = step_as_played(scene, scene.steps[index])
    if state.table.step != step or state.table.scene not in ("", scene.id):
        state = mark_card_earlier(state)  # the card belongs to some other step
    return begin_step(state, step, step_source(scene, step)).with_table(scene=scene.id)


def move_bookmark(state: State, scene: Scene, index: int) -> State:
    """Bookmark the step at `index`. An index past the last marks the scene as finished."""
    passed = tuple(step.id for step in scene.steps[:index])
    step_id = scene.steps[index].id if index < len(scene.steps) else 0
    old = state.records.get(Bookmark, scene.id) or Bookmark(scene.id)
    played = tuple(step.id for step in scene.steps if step.id in {*old.reached, step_id})
    return state.with_record(Bookmark(scene.id, step_id, passed, state.environment.now, played))


def mention_missing_foes(state: State, scene: Scene) -> State:
    """Tell the GM which of a scene's fights have no foes, as after a link for the players."""
    numbers = [
        str(number)
        for number, step in enumerate(scene.steps, 1)
        if isinstance(step, FightStep) and not step.foes
    ]
    if not (numbers and state.is_gm):
        return state
    steps = f"Step {numbers[0]} has" if len(numbers) == 1 else f"Steps {', '.join(numbers)} have"
    text = f"{steps} no foes here. If they are on another device, tap Send to my other phone there."
    has_said_so = (
        state.notice and state.notice is not state.old_notice and text in state.notice.text
    )
    return state if has_said_so else state.adding_notice(text)


def _turn_from_the_fight(state: State) -> State:
    """Before a step that heroes roll for, stop rolling as a foe, and mention a fight under way."""
    if state.is_running_a_fight:
        state = state.with_notice("The fight has not been ended, so its conditions still apply.")
    if state.character and state.character.foe:
        state = state.with_table(character="")
    return state


def go_to_step(state: State, scene_id: str, index: int) -> State:
    """Bookmark and play the step at `index`. An index past the last ends the scene."""
    scene = state.records.need(Scene, scene_id)
    ends_scene = index >= len(scene.steps)
    if not ends_scene and is_finished(state, scene):  # it is being played afresh
        sources = {step_source(scene, step) for step in scene.steps}
        state = countdowns_actions.forget_countdowns(state, sources)
        state = fight_actions.forget_fights(state, sources)
        state = tasks_actions.forget_tasks(state, sources).with_table(step=None)
    if scene_position(state, scene) != ScenePosition(index, in_play=True) or not state.table.scene:
        state = move_bookmark(state, scene, index)
    if ends_scene:
        state = leave_scene(state).back_at_table()
        if state.is_running_a_fight:
            state = state.with_notice("The scene is over. The fight goes on until you end it.")
        return state.undoable("ending", f"ending {scene.title}")
    step = scene.steps[index]
    if not isinstance(step, FightStep | CountdownStep):
        state = _turn_from_the_fight(state)
    elif isinstance(step, FightStep) and not (step.foes or state.is_running_a_fight):
        state = mention_missing_foes(state, scene)
    return play_step(state, scene, index).undoable("step", f"going to step {index + 1}")


def resume_scene(state: State, scene_id: str) -> State:
    """Go on from where this phone was. A scene that was finished starts again."""
    scene = state.records.need(Scene, scene_id)
    if not scene.steps:
        return state
    index = 0 if is_finished(state, scene) else scene_position(state, scene).step_index
    return go_to_step(state, scene_id, min(index, len(scene.steps) - 1))


def leave_scene(state: State) -> State:
    """Stop playing the scene. Its bookmark stays, so that it can be resumed."""
    return replace(state.with_table(scene=""), sheets=())


def scene_button(state: State) -> Element | None:
    """Draw the button that goes on to the next step, if a scene is being played."""
    scene = state.records.get(Scene, state.table.scene)
    if scene is None or state.table.helping:
        return None
    index, is_on_step = scene_position(state, scene)
    # If the step in play has been deleted, `index` is already that of the next one.
    next_index = index + 1 if is_on_step else index
    count = len(scene.steps)
    # A fight has a Next and an End of its own.
    go_on, end = ("Next step", "End scene") if state.table.fighting else ("Next", "End")
    return button(
        "chip",
        do(go_to_step, scene.id, next_index),
        h("small", f"{index + 1} of {count}" if is_on_step else "Deleted"),
        " ",
        h("b", go_on if next_index < count else end),
    )
