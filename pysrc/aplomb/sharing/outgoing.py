"""What goes into a link: never a secret target, and only the settings that were chosen here."""

from dataclasses import replace

from aplomb.games.catalogue import GAMES, kind_of
from aplomb.games.mechanics import ExceptionalOutcomes, FailingForward
from aplomb.model import Scene, Settings, Step
from aplomb.sharing.links import Link
from aplomb.store import scenes


def settings_that_matter(steps: tuple[Step, ...], settings: Settings) -> dict[str, bool]:
    """Give the table settings that bear on any of these steps."""
    games = {GAMES[step.challenge.game] for step in steps}
    found = {}
    if any(game.mechanic(FailingForward) for game in games):
        found["fail_forward"] = settings.fail_forward
    opposed = any(kind_of(step.challenge).lasts == "contest" for step in steps)
    has_exceptional = any(game.mechanic(ExceptionalOutcomes) for game in games)
    if has_exceptional and (opposed or not settings.exceptional):
        found["exceptional"] = settings.exceptional
    return found


def for_table(steps: tuple[Step, ...], settings: Settings) -> Link:
    mattering = settings_that_matter(steps, settings)
    sent = {name: on for name, on in mattering.items() if name in settings.set_here}
    return Link(
        tuple(scenes.public_step(step) for step in steps),
        fail_forward=sent.get("fail_forward"),
        exceptional=sent.get("exceptional"),
    )


def for_scene(scene: Scene, settings: Settings) -> Link:
    highest_id = max((step.id for step in scene.steps), default=0)
    return for_table(scenes.public_steps(scene), settings)._replace(
        scene=scene.name,
        sid=scene.sid,
        edits=tuple(replace(edit, own=False) for edit in scene.edits),
        issued=scene.issued if scene.issued > highest_id else 0,
    )
