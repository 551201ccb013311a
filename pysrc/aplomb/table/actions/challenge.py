"""Setting the challenge: by hand, from a link, or from a scene."""

from dataclasses import replace

from aplomb.games.catalogue import kind_of
from aplomb.model import Aside, Challenge, Scene, Setup
from aplomb.sharing.links import Link
from aplomb.table import sheets
from aplomb.table.actions.editing import edit
from aplomb.table.state import State


def facing(state: State, challenge: Challenge) -> State:
    if challenge == state.seat.challenge:
        return state
    return finish_help(state).seated(challenge=challenge, tried=False)


def take_on(state: State, challenge: Challenge) -> State:
    return facing(state, challenge).seated(fighting=False).at_table()


def set_game(state: State, key: str) -> State:
    same = key == state.game.key
    state = state if same else facing(state, Challenge(key))
    return replace(state.seated(fighting=state.seat.fighting and state.game.fights), sheets=())


def set_kind(state: State, kind: str) -> State:
    state = finish_help(state)
    challenge = state.seat.challenge
    if state.seat.tried and kind != challenge.kind:
        challenge = replace(challenge, label="")
    return take_on(state, challenge.of_kind(kind))


def edit_challenge(state: State, challenge: Challenge) -> State:
    return state.seated(challenge=challenge, tried=False)


def aim(state: State, target: int | None) -> State:
    challenge = state.seat.challenge
    if challenge.aimed_at(target) == challenge:
        return state
    # Once a check has been rolled, a new difficulty is a new check, and the label is stale.
    if state.seat.tried and kind_of(challenge).aim == "ladder":
        challenge = replace(challenge, label="")
    return edit_challenge(state, challenge.aimed_at(target))


def set_target(state: State, target: int | None) -> State:
    return aim(state, target).at_table()


def set_check(state: State, target: int) -> State:
    return set_target(set_kind(state, state.game.kinds[0].key), target)


def start_help(state: State, kind: str) -> State:
    seat = state.seat
    if seat.aside:
        return state.at_table()
    state = state.telling("Pick the stat being helped, then roll for each assistant.")
    aside = Aside(seat.challenge, state.setup, seat.character, seat.modifier)
    return (
        state.setting_up(Setup(), state.roller)
        .at_table()
        .seated(
            aside=aside,
            challenge=Challenge(state.game.key, kind, label=seat.challenge.label),
            tried=False,
            character="",
            modifier=0,
        )
    )


def finish_help(state: State) -> State:
    aside = state.seat.aside
    if aside is None:
        return state
    state = state.seated(aside=None, challenge=aside.challenge, tried=False)
    state = state.seated(character=aside.character, modifier=aside.modifier)
    return state.setting_up(aside.setup, state.roller)


def go_to_step(state: State, scene_id: str, step: int) -> State:
    steps = state.shelf.need(Scene, scene_id).challenges
    if step >= len(steps):
        return leave_scene(state)
    return take_on(state, steps[step]).seated(scene=scene_id, step=step, tried=False)


def leave_scene(state: State) -> State:
    return state.seated(scene="", step=0)


def open_link(state: State, link: Link) -> State:
    if link.character is not None:
        from aplomb.sharing.packed import unpack  # not needed at start-up

        unpack(link.character)
        return state.at_table().opening(sheets.ARRIVAL, link.character)
    settings = state.settings
    if link.fail_forward not in (None, settings.fail_forward):
        state = edit(state, settings, replace(settings, fail_forward=bool(link.fail_forward)))
    if link.scene is None:
        return take_on(state, link.challenges[0])
    for scene in state.shelf.all(Scene):
        if (scene.name, scene.challenges) == (link.scene, link.challenges):
            return go_to_step(state, scene.id, 0)
    scene = Scene(state.new_id(Scene), link.scene, link.challenges)
    return go_to_step(state.saving(scene), scene.id, 0)
