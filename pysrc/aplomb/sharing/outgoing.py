"""Choosing what goes into a link for players: no secrets, and only settings chosen here."""

from aplomb.games.catalogue import GAMES, kind_of
from aplomb.games.mechanics import ExceptionalOutcomes, FailingForward
from aplomb.games.secrets import public_step, public_steps
from aplomb.model import Scene, Settings, Step
from aplomb.model.immutable import replace
from aplomb.sharing.links import LinkSettings, SceneLink, StepLink


def _relevant_settings(steps: tuple[Step, ...], settings: Settings) -> dict[str, bool]:
    """Give the table settings that bear on any of these steps, by their names in `Settings`."""
    games = {GAMES[step.challenge.game] for step in steps}
    relevant = {}
    if any(game.mechanic(FailingForward) for game in games):
        relevant["fail_forward"] = settings.fail_forward
    has_opposed = any(kind_of(step.challenge).series == "contest" for step in steps)
    has_exceptional = any(game.mechanic(ExceptionalOutcomes) for game in games)
    if has_exceptional and (has_opposed or not settings.exceptional):
        relevant["exceptional"] = settings.exceptional
    return relevant


def settings_to_send(steps: tuple[Step, ...], settings: Settings) -> LinkSettings:
    """Give the settings that bear on these steps. A player sends only those that they chose."""
    relevant = _relevant_settings(steps, settings)
    wanted = relevant if settings.is_gm else settings.set_here
    return LinkSettings(**{name: on for name, on in relevant.items() if name in wanted})


def for_step(step: Step, settings: Settings) -> StepLink:
    """Make the link that shares one step, without its secrets."""
    return StepLink(public_step(step), settings_to_send((step,), settings))


def for_scene(scene: Scene, settings: Settings) -> SceneLink:
    """Make the link that shares a scene, without its secrets."""
    highest_id = max((step.id for step in scene.steps), default=0)
    return SceneLink(
        name=scene.name,
        steps=public_steps(scene),
        settings=settings_to_send(scene.steps, settings),
        sid=scene.sid,
        edits=tuple(replace(edit, own=False) for edit in scene.edits),
        issued=scene.issued if scene.issued > highest_id else 0,
    )
