"""Sheets that send things to other phones."""

from dataclasses import replace

from aplomb.app.state import State
from aplomb.app.taps import do, do_with
from aplomb.features.check.challenge import edit_challenge
from aplomb.features.check.secrets import mark_rolls_secret, name_secrecy_change
from aplomb.features.check.state import with_secrecy
from aplomb.features.check.target_sheets import label_field
from aplomb.features.countdowns.views import countdown_as_step
from aplomb.features.links.sheets import SHARE_SHEET
from aplomb.features.party.called_totals import ask_totals
from aplomb.features.scenes.editing import set_step_secret
from aplomb.features.scenes.scene_sheets import scene_secrecy_switch
from aplomb.games.catalogue import kind_of
from aplomb.model.countdown import Countdown
from aplomb.model.scenes import CountdownStep, FightStep, Scene, Step, step_source
from aplomb.sharing import outgoing
from aplomb.ui.sending import link_sender, settings_switch
from aplomb.ui.sheets import SheetContent, draws
from aplomb.ui.widgets import button, toggle


def set_secret(state: State, secret: bool) -> State:
    """Switch secrecy for the challenge on the table, and for its step if it is one of a scene's."""
    challenge, played = state.table.challenge, state.table.step
    scene = state.records.get(Scene, state.table.scene)
    if scene and played and state.is_on_step:
        state = set_step_secret(state, scene, played.id, secret)
    state = mark_rolls_secret(state, [challenge], secret)
    state = with_secrecy(
        state.with_table(challenge=replace(challenge, secret=secret)), keeps_secrets=secret
    )
    return name_secrecy_change(state, secret)


def _step_on_table(state: State) -> Step:
    """Give what is on the table. A countdown has only the dice that it has left."""
    step, played = state.step, state.table.step
    if not (isinstance(step, CountdownStep) and played):
        return step
    scene = state.records.get(Scene, state.table.scene)
    running = state.records.all(Countdown)
    matching = [each for each in running if scene and each.source == step_source(scene, played)]
    matching += [each for each in running if each.name == step.challenge.label]
    return countdown_as_step(state, matching[0]) if matching else step


@draws(SHARE_SHEET)
def _share(state: State) -> SheetContent:
    step, scene = _step_on_table(state), state.records.get(Scene, state.table.scene)
    link, challenge = outgoing.for_step(step, state.settings), state.table.challenge
    if isinstance(step, CountdownStep | FightStep):
        title = "Share the countdown" if isinstance(step, CountdownStep) else "Share the fight"
        return SheetContent(title, [link_sender(state, link), settings_switch(state, link)])
    why = "Players get a total, and you grade it."
    hides = challenge.has_target and kind_of(challenge).target_type != "stat"
    secret = toggle("Keep the target secret", why, challenge.secret, do_with(set_secret))
    grade = button("", do(ask_totals, True), "Grade their totals")
    return SheetContent(
        "Share the challenge",
        [
            link_sender(state, link),
            (scene_secrecy_switch(scene) if scene and scene.secret else secret) if hides else None,
            grade if hides and challenge.secret else None,
            label_field(challenge, do_with(edit_challenge)),
            settings_switch(state, link),
        ],
    )
