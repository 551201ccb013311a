"""What goes into a link: never a secret target, and only the settings that were chosen here."""

from dataclasses import replace

from aplomb.games.catalogue import GAMES, kind_of
from aplomb.games.mechanics import ExceptionalOutcomes, FailingForward
from aplomb.model.scenes import Scene, Step
from aplomb.model.settings import Settings
from aplomb.sharing.links import LinkSettings, SceneLink, StepLink
from aplomb.store import scenes


def settings_that_matter(steps: tuple[Step, ...], settings: Settings) -> dict[str, bool]:
    """Give the table settings that bear on any of these steps."""
    games = {GAMES[step.challenge.game] for step in steps}
    found = {}
    if any(game.mechanic(FailingForward) for game in games):
        found["fail_forward"] = settings.fail_forward
    opposed = any(kind_of(step.challenge).series == "contest" for step in steps)
    has_exceptional = any(game.mechanic(ExceptionalOutcomes) for game in games)
    if has_exceptional and (opposed or not settings.exceptional):
        found["exceptional"] = settings.exceptional
    return found


def _settings_to_send(steps: tuple[Step, ...], settings: Settings) -> LinkSettings:
    mattering = settings_that_matter(steps, settings)
    return LinkSettings(**{name: on for name, on in mattering.items() if name in settings.set_here})


def for_step(step: Step, settings: Settings) -> StepLink:
    return StepLink(scenes.public_step(step), _settings_to_send((step,), settings))


def for_scene(scene: Scene, settings: Settings) -> SceneLink:
    highest_id = max((step.id for step in scene.steps), default=0)
    return SceneLink(
        name=scene.name,
        steps=scenes.public_steps(scene),
        settings=_settings_to_send(scene.steps, settings),
        sid=scene.sid,
        edits=tuple(replace(edit, own=False) for edit in scene.edits),
        issued=scene.issued if scene.issued > highest_id else 0,
    )
