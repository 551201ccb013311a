"""Opening a link: putting its challenge on the table, or passing on its character or scene."""

from aplomb.app import State
from aplomb.features.countdowns import actions as countdowns_actions
from aplomb.features.links import receiving
from aplomb.features.links.link_settings import apply_link_settings
from aplomb.features.links.sheets import WHICH_CONTEST_SHEET
from aplomb.features.rolling.challenge import is_passed_total, mark_card_earlier
from aplomb.features.rolling.state import with_secrecy
from aplomb.features.scenes import playing as scenes_playing
from aplomb.features.secrets.following import saved_secret
from aplomb.features.tasks import actions as tasks_actions
from aplomb.games.catalogue import is_contest
from aplomb.model import CountdownStep, FightStep, Scene, Step, short_id
from aplomb.model.immutable import replace
from aplomb.sharing.links import Link, StepLink


def _reopen_own_link(state: State, link: StepLink) -> State:
    """Open a link to what is on the table already, as a new tab does. Any scene carries on."""
    state = state.with_table(fighting=isinstance(link.step, FightStep))
    state = apply_link_settings(state, link.settings)
    return mark_card_earlier(state) if is_passed_total(link.step) else state


def begin_link_step(state: State, step: Step) -> State:
    """Put a link's step on the table, in place of what is there."""
    # The same link always gives the same source, so that opening it again starts nothing twice.
    source = f"link-{short_id(repr(step))}"
    if isinstance(step, CountdownStep) and step.challenge.id:
        source += f".{step.challenge.id}"  # see `Countdown.shared_id`
    if isinstance(step, CountdownStep) and step.challenge.game == state.game.key:
        # A countdown runs beside whatever else is going on.
        state = countdowns_actions.receive_countdown(state, step, source)
        return state.back_at_table()
    scene = state.records.get(Scene, state.table.scene)
    state = mark_card_earlier(scenes_playing.leave_scene(state))
    state = scenes_playing.begin_step(state, step, source)
    if scene:
        return state.adding_notice(f"{scene.title} waits. Tap the challenge to resume it.")
    return state


def _open_step(state: State, step: Step) -> State:
    """Open a link's step. Only its id can show that it is a secret or a contest of this phone's."""
    challenge = step.challenge
    if secret := saved_secret(state, challenge):
        if secret == state.table.challenge:
            return with_secrecy(
                state.with_table(fighting=False), keeps_secrets=True
            ).back_at_table()
        step = replace(step, challenge=replace(secret, called_roll=challenge.called_roll))
    elif is_passed_total(step) and is_contest(challenge) and state.records.keys("task:"):
        if contest := tasks_actions.task_with_id(state, challenge.id):
            return tasks_actions.take_total(state, contest, challenge)
        ours = state.table.challenge
        if ours.needs and is_contest(ours) and ours.game == challenge.game:
            return state.back_at_table().with_sheet(WHICH_CONTEST_SHEET, step)
    return begin_link_step(state, step)


def open_link(state: State, link: Link, is_own: bool = False) -> State:
    """Open a link of any kind. `is_own` says that it names what is on the table already."""
    if not isinstance(link, StepLink):
        return receiving.open_records(state, link)
    challenge = link.step.challenge
    if is_own and (challenge.id or not challenge.secret):  # secrets with no id all look alike
        return _reopen_own_link(state, link)
    with_settings = apply_link_settings(state, link.settings)
    opened = _open_step(with_settings, link.step)
    if with_settings.undo_label:
        return replace(opened, undo_label=with_settings.undo_label)
    return opened.undoable("link", "opening the link", local=True)
