"""What of the table goes into a link: never a secret target, and settings only from the GM."""

import zlib
from dataclasses import replace

from aplomb.games.catalogue import GAMES, kind_of
from aplomb.games.mechanics import ExceptionalOutcomes, FailingForward
from aplomb.model import Challenge, Scene, Settings, Step
from aplomb.sharing.links import Link


def veiled(challenge: Challenge) -> Challenge:
    """Still the same sort of step. The stat that an assistant helps is no secret."""
    aim = kind_of(challenge).aim
    if not challenge.secret:
        return challenge
    if aim in ("stat", "none"):
        return replace(challenge, secret=False)
    return challenge.aimed_at(None)


def for_table(steps: tuple[Step, ...], settings: Settings) -> Link:
    """With each setting that matters to one of the steps."""
    sent = tuple(replace(step, challenge=veiled(step.challenge), foes=()) for step in steps)
    games = {GAMES[step.challenge.game] for step in sent}
    forward = any(game.mechanic(FailingForward) for game in games)
    opposed = any(kind_of(step.challenge).lasts == "contest" for step in sent)
    exceptional = any(game.mechanic(ExceptionalOutcomes) for game in games)
    return Link(
        sent,
        settings.fail_forward if forward else None,
        exceptional=settings.exceptional
        if exceptional and (opposed or not settings.exceptional)
        else None,
    )


def mark_of(scene: Scene) -> str:
    """What a scene is known by on every phone that it reaches."""
    return scene.source or f"{zlib.crc32(scene.id.encode()):08x}"


def revision(scene: Scene) -> int:
    edits = [scene.changed, *(stamp.at for stamp in scene.stamps)]
    return scene.revision if scene.source else max(edits)


def played(scene: Scene, step: Step) -> Step:
    """A step as it comes to the table."""
    hidden = scene.secret and step.challenge.aimed
    return replace(step, challenge=replace(step.challenge, secret=True)) if hidden else step


def for_scene(scene: Scene, settings: Settings) -> Link:
    link = for_table(tuple(played(scene, step) for step in scene.steps), settings)
    return link._replace(scene=scene.name, mark=mark_of(scene), revision=revision(scene))
