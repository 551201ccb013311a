"""The sheet that sends what is on the table to other phones, and can keep its target secret."""

from aplomb.app import State, do, do_with
from aplomb.features.countdowns.views import countdown_as_step
from aplomb.features.links.sheets import SHARE_SHEET
from aplomb.features.party.called_totals import ask_for_totals
from aplomb.features.rolling.state import card_is_current
from aplomb.features.rolling.targets import table_label_field
from aplomb.features.scenes.editing import set_step_secret
from aplomb.features.scenes.scene_sheets import scene_secrecy_switch
from aplomb.features.secrets.following import set_table_secret
from aplomb.features.secrets.marking import make_secrecy_undoable, mark_rolls_secret
from aplomb.games.secrets import can_be_secret
from aplomb.model import CountdownStep, FightStep, Scene, Step, step_source
from aplomb.model.countdown import Countdown
from aplomb.sharing import outgoing
from aplomb.ui import Child, SheetContent, button, draws, toggle
from aplomb.ui.sending import link_sender


def set_secret(state: State, secret: bool) -> State:
    """Switch secrecy for the challenge on the table, and for its step if it is one of a scene's."""
    challenge, played_step = state.table.challenge, state.table.step
    scene = state.records.get(Scene, state.table.scene)
    if scene and played_step and state.table.is_on_step:
        state = set_step_secret(state, scene, played_step.id, secret)
    state = mark_rolls_secret(state, [challenge], secret)
    if not secret and card_is_current(state):
        state = state.with_notice(
            "The rolls against this target now show it. To hide it, undo this and pick the next "
            "difficulty first."
        )
    return make_secrecy_undoable(set_table_secret(state, secret), secret)


def _step_to_share(state: State) -> Step:
    """Give what is on the table, as a step. A countdown has only the dice that it has left."""
    step, played_step = state.step, state.table.step
    if not (isinstance(step, CountdownStep) and played_step):
        return step
    countdowns = state.records.all(Countdown)
    if scene := state.records.get(Scene, state.table.scene):
        for countdown in countdowns:
            if countdown.source == step_source(scene, played_step):
                return countdown_as_step(state, countdown)
    for countdown in countdowns:
        if countdown.name == step.challenge.label:
            return countdown_as_step(state, countdown)
    return step


def _secrecy_controls(state: State) -> Child:
    """Draw the switch that keeps the target secret, if the challenge has a target that can be."""
    challenge = state.table.challenge
    if not (challenge.has_target and can_be_secret(challenge)):
        return None
    scene = state.records.get(Scene, state.table.scene)
    if scene and scene.secret:
        switch = scene_secrecy_switch(scene)
    else:
        detail = "Players get a total, and you grade it."
        switch = toggle("Keep the target secret", detail, challenge.secret, do_with(set_secret))
    grade = button("", do(ask_for_totals, True), "Grade their totals")
    return [switch, grade if challenge.secret else None]


@draws(SHARE_SHEET)
def _share_sheet(state: State) -> SheetContent:
    step = _step_to_share(state)
    link = outgoing.for_step(step, state.settings)
    if isinstance(step, CountdownStep | FightStep):
        title = "Share the countdown" if isinstance(step, CountdownStep) else "Share the fight"
        return SheetContent(title, link_sender(state, link))
    return SheetContent(
        "Share the challenge",
        link_sender(state, link),
        _secrecy_controls(state),
        table_label_field(state),
    )
