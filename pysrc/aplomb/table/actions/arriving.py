"""Opening a link."""

import zlib
from dataclasses import replace

from aplomb.games.catalogue import kind_of
from aplomb.model import Scene, Step
from aplomb.model.seat import TABLE_SETTINGS
from aplomb.sharing.links import Link
from aplomb.store import scenes
from aplomb.table.actions.challenge import ask_afresh, leave_scene, take_passed_total
from aplomb.table.actions.editing import edit, send_settings
from aplomb.table.actions.playing import begin
from aplomb.table.state import State


def and_telling(state: State, before: State, text: str) -> State:
    """Add to what has been said since `before`, since a link may have two things to say."""
    if state.notice and state.notice is not before.notice:
        return state.telling(f"{state.notice.text} {text}")
    return state.telling(text)


def with_settings(state: State, link: Link) -> State:
    settings = state.settings
    edited = replace(
        settings,
        fail_forward=settings.fail_forward if link.fail_forward is None else link.fail_forward,
        exceptional=settings.exceptional if link.exceptional is None else link.exceptional,
    )
    changed = [name for name in TABLE_SETTINGS if getattr(edited, name) != getattr(settings, name)]
    if not changed:
        return state
    told = " and ".join(
        f"{TABLE_SETTINGS[name]} {'on' if getattr(edited, name) else 'off'}" for name in changed
    )
    state = send_settings(edit(state, settings, edited), tuple(changed), False)
    return state.telling(f"This link turned {told}.").undoable(
        "link", f"turning {told}", local=True
    )


def is_passed_total(step: Step) -> bool:
    """Say whether a step's target is what the other side has rolled, and so good for one roll."""
    return kind_of(step.challenge).aim == "number" and step.challenge.target is not None


def reopen_own_link(state: State, link: Link) -> State:
    """Open, in a new tab, the address of the table as it stands: no reason to leave a scene."""
    step = link.steps[0]
    state = with_settings(state.seated(fighting=step.fight), link)
    return ask_afresh(state) if is_passed_total(step) else state


def _hides_our_target(state: State, step: Step) -> bool:
    """Say whether a link is the players' version of the secret challenge on this table."""
    ours = state.seat.challenge
    if ours.secret and step.challenge == replace(ours, secret=False):  # from before the switch
        return ours.aimed and bool(ours.label)
    public = replace(scenes.without_secret(ours), label=step.challenge.label)
    same_label = step.challenge.label in (ours.label, "")
    return (
        ours.aimed
        and step.challenge.secret
        and same_label
        and step.challenge
        in (
            public,
            replace(public.aimed_at(None), secret=True),
        )
    )


def _open_step(state: State, before: State, step: Step) -> State:
    if _hides_our_target(state, step):
        secret = replace(state.seat.challenge, secret=True)
        return state.seated(challenge=secret, keeps_secrets=True, fighting=False).at_table()
    for secret in state.seat.secrets:
        if scenes.without_secret(secret) == step.challenge:
            step = replace(step, challenge=secret)
    source = f"link-{zlib.crc32(repr(step).encode()):08x}"
    if step.fuse and step.challenge.game == state.game.key:  # it runs beside whatever is going on
        from aplomb.table.actions import countdowns  # not needed at start-up

        return countdowns.arrive(state, step.challenge.label, step.fuse, source).at_table()
    if is_passed_total(step) and state.seat.task:
        passed = take_passed_total(state, step.challenge)
        if passed.seat.task:
            return passed
    scene = state.shelf.get(Scene, state.seat.scene)
    state = begin(ask_afresh(leave_scene(state)), step, source)
    if scene:
        return and_telling(state, before, f"{scene.title} waits. Tap the challenge to resume it.")
    return state


def open_link(state: State, link: Link) -> State:
    if link.part or link.character is not None or link.scene is not None:
        from aplomb.table.actions import receiving  # not needed at start-up

        return receiving.open_records(state, link)
    with_its_settings = with_settings(state, link)
    opened = _open_step(with_its_settings, state, link.steps[0])
    if with_its_settings.label:
        return replace(opened, label=with_its_settings.label)
    return opened.undoable("link", "opening the link", local=True)
