"""Opening a link."""

import zlib
from dataclasses import replace

from aplomb.app.state import State
from aplomb.features.check.challenge import is_passed_total, mark_card_earlier, take_passed_total
from aplomb.features.check.state import with_secrecy
from aplomb.features.countdowns import actions as countdowns_actions
from aplomb.features.links import receiving
from aplomb.features.links.link_settings import add_to_notice, apply_link_settings
from aplomb.features.scenes import playing as scenes_playing
from aplomb.model.scenes import CountdownStep, FightStep, Scene, Step
from aplomb.sharing.links import Link, StepLink
from aplomb.store import scenes


def reopen_own_link(state: State, link: StepLink) -> State:
    """Open the address of the table as it stands, in a new tab. That does not leave a scene."""
    state = state.with_table(fighting=isinstance(link.step, FightStep))
    state = apply_link_settings(state, link.settings)
    return mark_card_earlier(state) if is_passed_total(link.step) else state


def _hides_our_target(state: State, step: Step) -> bool:
    """Say whether a link is the players' version of the secret challenge on this table."""
    ours = state.table.challenge
    if ours.secret and step.challenge == replace(ours, secret=False):  # from before the switch
        return ours.has_target and bool(ours.label)
    public = replace(scenes.without_secret(ours), label=step.challenge.label)
    same_label = step.challenge.label in (ours.label, "")
    return (
        ours.has_target
        and step.challenge.secret
        and same_label
        and step.challenge
        in (
            public,
            replace(public.with_target(None), secret=True),
        )
    )


def _open_step(state: State, before: State, step: Step) -> State:
    if _hides_our_target(state, step):
        secret = replace(state.table.challenge, secret=True)
        return with_secrecy(
            state.with_table(challenge=secret, fighting=False), keeps_secrets=True
        ).back_at_table()
    for secret in state.table.secrecy.secrets:
        if scenes.without_secret(secret) == step.challenge:
            step = replace(step, challenge=secret)
    source = f"link-{zlib.crc32(repr(step).encode()):08x}"
    if isinstance(step, CountdownStep) and step.challenge.game == state.game.key:
        # A countdown runs beside whatever else is going on.
        return countdowns_actions.receive_countdown(
            state, step.challenge.label, step.spec, source
        ).back_at_table()
    if is_passed_total(step) and state.table.task:
        passed = take_passed_total(state, step.challenge)
        if passed.table.task:
            return passed
    scene = state.records.get(Scene, state.table.scene)
    state = scenes_playing.begin_step(
        mark_card_earlier(scenes_playing.leave_scene(state)), step, source
    )
    if scene:
        return add_to_notice(state, before, f"{scene.title} waits. Tap the challenge to resume it.")
    return state


def open_link(state: State, link: Link) -> State:
    if not isinstance(link, StepLink):
        return receiving.open_records(state, link)
    with_its_settings = apply_link_settings(state, link.settings)
    opened = _open_step(with_its_settings, state, link.step)
    if with_its_settings.undo_label:
        return replace(opened, undo_label=with_its_settings.undo_label)
    return opened.undoable("link", "opening the link", local=True)
