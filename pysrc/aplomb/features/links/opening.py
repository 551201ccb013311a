"""Opening a link: putting its challenge on the table, or passing on its character or scene."""

import zlib
from dataclasses import replace

from aplomb.app import State
from aplomb.features.countdowns import actions as countdowns_actions
from aplomb.features.links import receiving
from aplomb.features.links.link_settings import add_to_notice, apply_link_settings
from aplomb.features.rolling.challenge import is_passed_total, mark_card_earlier, take_passed_total
from aplomb.features.rolling.state import with_secrecy
from aplomb.features.scenes import playing as scenes_playing
from aplomb.features.secrets.following import is_our_secret_challenge
from aplomb.games.secrets import public_challenge
from aplomb.model import CountdownStep, FightStep, Scene, Step
from aplomb.sharing.links import Link, StepLink


def _reopen_own_link(state: State, link: StepLink) -> State:
    """Open a link to what is on the table already, as a new tab does. Any scene carries on."""
    state = state.with_table(fighting=isinstance(link.step, FightStep))
    state = apply_link_settings(state, link.settings)
    return mark_card_earlier(state) if is_passed_total(link.step) else state


def _open_step(state: State, before: State, step: Step) -> State:
    """Put a link's step on the table. `before` is the state before the link's settings applied."""
    if is_our_secret_challenge(state, step):
        return with_secrecy(state.with_table(fighting=False), keeps_secrets=True).back_at_table()
    # A GM who opens the players' link to an earlier secret challenge gets its target back.
    for secret in state.table.secrecy.secrets:
        if public_challenge(secret) == step.challenge:
            step = replace(step, challenge=secret)
    # The same link always gives the same source, so that opening it again starts nothing twice.
    source = f"link-{zlib.crc32(repr(step).encode()):08x}"
    if isinstance(step, CountdownStep) and step.challenge.game == state.game.key:
        # A countdown runs beside whatever else is going on.
        state = countdowns_actions.receive_countdown(state, step.challenge.label, step.spec, source)
        return state.back_at_table()
    if is_passed_total(step) and state.table.task:
        # The other side's total may be for the next round of the contest that is under way.
        with_total = take_passed_total(state, step.challenge)
        if with_total.table.task:
            return with_total
    scene = state.records.get(Scene, state.table.scene)
    state = mark_card_earlier(scenes_playing.leave_scene(state))
    state = scenes_playing.begin_step(state, step, source)
    if scene:
        return add_to_notice(state, before, f"{scene.title} waits. Tap the challenge to resume it.")
    return state


def open_link(state: State, link: Link, is_own: bool = False) -> State:
    """Open a link of any kind. `is_own` says that it names what is on the table already."""
    if not isinstance(link, StepLink):
        return receiving.open_records(state, link)
    if is_own:
        return _reopen_own_link(state, link)
    with_settings = apply_link_settings(state, link.settings)
    opened = _open_step(with_settings, state, link.step)
    if with_settings.undo_label:
        return replace(opened, undo_label=with_settings.undo_label)
    return opened.undoable("link", "opening the link", local=True)
