"""What a secret target hides: from a link, from a scene that is shared, and from a copied card."""

from aplomb.games.cards import Card
from aplomb.games.catalogue import describe_target, kind_of
from aplomb.model import Challenge, FightStep, Roll, Scene, Step, number
from aplomb.model.immutable import replace


def can_be_secret(challenge: Challenge) -> bool:
    """Say whether a challenge's target could be hidden. A player knows their own stat."""
    return kind_of(challenge).target_type != "stat"


def has_secret(card: Card) -> bool:
    """Say whether a card was graded against a secret target."""
    if not (isinstance(card.roll, Roll) and card.verdict):
        return False
    challenge = card.roll.attempt.challenge
    return challenge.secret and can_be_secret(challenge)


def public_card(card: Card) -> Card:
    """Give a card that is safe to share, with no secret target or anything that reveals it."""
    if not (isinstance(card.roll, Roll) and has_secret(card)):
        return card
    return Card(
        card.roll,
        game=card.game,
        kind=card.kind,
        ours=card.ours,
        headline=f"Total {number(card.total)}",
        target_text=describe_target(card.roll.attempt.challenge.with_target(None)),
        subject=card.subject,
        tags=card.tags,
    )


def public_challenge(challenge: Challenge) -> Challenge:
    """Give a challenge as the players may see it. The stat that an assistant helps is no secret."""
    if not challenge.secret:
        return challenge
    if kind_of(challenge).target_type in ("stat", "none"):
        return replace(challenge, secret=False)
    return challenge.with_target(None)


def step_as_played(scene: Scene, step: Step) -> Step:
    """Give a step as it comes to the table: in a secret scene, its target is secret.

    Its note stays in the scene, so nothing that is shared from the table can hold it.
    """
    step = replace(step, note="")
    if scene.secret and step.challenge.has_target and step.id not in scene.public_steps:
        return replace(step, challenge=replace(step.challenge, secret=True))
    return step


def public_step(step: Step) -> Step:
    """Give a step from the table as players get it: with no secret target, and no foes."""
    if isinstance(step, FightStep):
        return replace(step, foes=())
    return replace(step, challenge=public_challenge(step.challenge))


def public_steps(scene: Scene) -> tuple[Step, ...]:
    """Give the steps as players get them."""
    return tuple(public_step(step_as_played(scene, step)) for step in scene.steps)
