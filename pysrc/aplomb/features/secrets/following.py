"""Keeping a secret challenge's id, its switch and its target in step, across tabs and links."""

from aplomb.app import State
from aplomb.features.rolling.state import with_secrecy
from aplomb.model import Challenge, Scene, TableState, challenge_of, short_id, step_source
from aplomb.model import task as task_model
from aplomb.model.immutable import replace
from aplomb.store import stamps


def set_table_secret(state: State, secret: bool) -> State:
    """Switch secrecy for the challenge on the table, and for targets that are picked after it."""
    challenge = replace(state.table.challenge, secret=secret)
    if task := state.table.task and state.records.get(task_model.Task, state.table.task):
        edited = replace(task, challenge=replace(task.challenge, secret=secret))
        state = state.with_record(stamps.edit(task, task, edited, state.environment.now))
    elif not secret:
        challenge = replace(challenge, id="")
    return with_secrecy(state.with_table(challenge=challenge), keeps_secrets=secret)


def follow_secrecy(state: State, before: State) -> State:
    """Give a new secret its id, and follow another tab that has switched this very challenge."""
    ours = state.table.challenge
    latest = state.records.single(TableState).challenge  # as any tab last saved it
    is_switched = latest == replace(ours, secret=not ours.secret, id=latest.id)
    if is_switched and ours == before.table.challenge:
        return with_secrecy(state.with_table(challenge=latest), keeps_secrets=latest.secret)
    if ours.secret and ours.has_target and not ours.id:
        return state.with_table(challenge=replace(ours, id=state.environment.token))
    return state


def saved_secret(state: State, linked: Challenge) -> Challenge | None:
    """Give this phone's challenge, with its target, if a link is the players' version of it."""
    if not (linked.id and linked.secret) or linked.has_target:
        return None
    for ours in (state.table.challenge, *reversed(state.table.secrecy.secrets)):
        if ours.id == linked.id and ours.has_target:
            return ours
    for scene in state.records.all(Scene):
        for step in scene.steps:
            if short_id(step_source(scene, step)) == linked.id and step.challenge.has_target:
                return replace(challenge_of(step), id=linked.id, secret=True)
    return None
