"""Setting the challenge: by hand, from a link, or from a scene."""

from dataclasses import replace
from typing import Any

from aplomb.table import cards, log
from aplomb.table.actions import action
from aplomb.table.actions.screen import open_sheet, set_setting
from aplomb.table.links import Link
from aplomb.table.model import Aside, Challenge, Roll, Scene, Setup
from aplomb.table.state import State, World


def changed(challenge: Challenge, field: str, value: Any) -> Challenge:
    """A challenge with one thing changed, less whatever that makes meaningless."""
    if field in ("game", "kind") and value != getattr(challenge, field):
        return replace(Challenge(challenge.game, label=challenge.label), **{field: value})
    if field == "target":
        return replace(challenge, target=value, rival=None, rival_adjustment=0)
    if field == "rival":
        return replace(challenge, target=None, rival=value)
    return replace(challenge, **{field: value.strip() if field == "label" else value})


def facing(state: State, challenge: Challenge) -> State:
    """One game's adjustments mean nothing in the other, so they do not carry over."""
    if challenge == state.seat.challenge:
        return state
    state = finish_help(state)
    setup = state.seat.setup if challenge.game == state.game.key else Setup()
    return state.seated(challenge=challenge, setup=setup, tried=False)


@action
def set_game(state: State, key: str) -> State:
    same = key == state.game.key
    return replace(state if same else facing(state, Challenge(key)), sheets=())


@action
def set_kind(state: State, kind: str) -> State:
    state = finish_help(state)
    challenge = state.seat.challenge
    if state.seat.tried and kind != challenge.kind:
        challenge = replace(challenge, label="")
    return facing(state, changed(challenge, "kind", kind)).at_table()


@action
def set_target(state: State, target: int | None) -> State:
    challenge = state.seat.challenge
    if target != challenge.target or challenge.rival is not None:
        # Once a check has been rolled, a new difficulty is a new check, and the label is stale.
        if state.seat.tried and challenge.kind == "check":
            challenge = replace(challenge, label="")
        state = state.seated(challenge=changed(challenge, "target", target), tried=False)
    return state.at_table()


@action
def edit_challenge(state: State, field: str, value: int | str) -> State:
    return state.seated(challenge=changed(state.seat.challenge, field, value), tried=False)


@action
def answer(state: State, roll_id: str) -> State:
    """Take the other side, on this phone, of a roll that went first."""
    return facing(state, cards.passed_on(state.shelf.need(Roll, roll_id))).at_table()


@action
def start_help(state: State) -> State:
    seat = state.seat
    if seat.aside:
        return state.at_table()
    state = state.telling("Pick the stat being helped, then roll for each assistant.")
    return state.at_table().seated(
        aside=Aside(seat.challenge, seat.setup, seat.character, seat.modifier),
        challenge=Challenge(state.game.key, "assist", label=seat.challenge.label),
        setup=Setup(),
        character="",
        modifier=0,
    )


@action
def finish_help(state: State) -> State:
    aside = state.seat.aside
    return state.seated(aside=None, **vars(aside)) if aside else state


@action
def go_to_step(state: State, scene_id: str, step: int) -> State:
    steps = state.shelf.need(Scene, scene_id).challenges
    if step >= len(steps):
        return leave_scene(state)
    return facing(state, steps[step]).seated(scene=scene_id, step=step).at_table()


@action
def leave_scene(state: State) -> State:
    return state.seated(scene="", step=0)


def open_link(state: State, world: World, link: Link) -> State:
    if link.character is not None:
        from aplomb.table.packed import unpack  # not needed at start-up

        unpack(link.character)
        return open_sheet(state.at_table(), "arrival", link.character)
    if link.fail_forward not in (None, state.settings.fail_forward):
        state = set_setting(state, world, "fail_forward", bool(link.fail_forward))
    if link.scene is None:
        return facing(state, link.challenges[0]).at_table()
    for scene in state.shelf.all(Scene):
        if (scene.name, scene.challenges) == (link.scene, link.challenges):
            return go_to_step(state, scene.id, 0)
    scene = Scene(log.new_id(world.now, world.token), link.scene, link.challenges, world.now)
    return go_to_step(state.saving(scene), scene.id, 0)


@action
def set_check(state: State, target: int) -> State:
    return set_target(set_kind(state, "check"), target)
