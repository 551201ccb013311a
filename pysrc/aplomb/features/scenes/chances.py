"""The party's chance at each step of a scene, for a GM who is preparing it."""

from collections.abc import Sequence
from functools import lru_cache

from aplomb.app import State
from aplomb.features.party import results
from aplomb.features.rolling.planning import Plan
from aplomb.features.scenes.places import STEP_OUTLOOK
from aplomb.features.tasks.state import describe_outlook
from aplomb.games import calls
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.model import (
    Attempt,
    Challenge,
    Character,
    CheckStep,
    PartyStep,
    Scene,
    Settings,
    Step,
    challenge_of,
    percent,
)
from aplomb.model.immutable import replace
from aplomb.rules import AplombError
from aplomb.rules.tasks import Score
from aplomb.ui import Child, Element, h, hint, user_text


def _figure(name: str, value: str) -> Element:
    return h("p.step-chance", h("small", user_text(name)), " ", h("b", value))


def _describe_alone(attempt: Attempt) -> str:
    """Say how a task or a contest should go for one hero, or else give their chance at one roll."""
    game = GAMES[attempt.challenge.game]
    if outlook := describe_outlook(attempt, Score()):
        return outlook
    return percent(game.chance(attempt)) + (" a round" if attempt.challenge.needs else "")


def _party_figure(attempts: Sequence[Attempt]) -> Element:
    challenge = attempts[0].challenge
    if results.has_group_verdict(challenge):
        name = "The group succeeds"
    else:
        name = "Successes to expect" + (" each round" if challenge.needs else "")
    return _figure(name, results.describe_chance(attempts))


# The editor is drawn again at each keystroke, which changes one step at most.
@lru_cache(maxsize=64)
def _chances(
    challenge: Challenge, is_for_party: bool, party: tuple[Character, ...], settings: Settings
) -> Child:
    game, kind = GAMES[challenge.game], kind_of(challenge)
    if kind.is_for_fights or kind.target_type == "none":
        return None
    if not party:
        return hint(f"Add the party’s {game.short_name} heroes to see their chances.")
    if not (challenge.called_roll and challenge.has_target):
        return hint("Choose what to roll and a target, to see the chances.")
    call = calls.read_call(game, challenge.called_roll)
    choices = [results.choice_in_party(game, hero, party, call) for hero in party]
    if any(choice.attribute_choices for choice in choices):
        return hint("The chances depend on which stat goes with that skill.")
    try:
        attempts = [Plan(challenge, settings).attempt(choice) for choice in choices]
        if not all(map(game.has_odds, attempts)):
            return None
        if is_for_party:
            return _party_figure(attempts)
        pairs = zip(party, attempts, strict=True)
        return [_figure(hero.title, _describe_alone(attempt)) for hero, attempt in pairs]
    except AplombError as error:  # such as too many dice to work it out
        return hint(str(error))


def step_outlook(state: State, scene: Scene, step: Step) -> Element:
    """Draw how a step is likely to go, with no help, LUC, adjustment or condition."""
    body = STEP_OUTLOOK.first(state, scene, step)
    if body is None and isinstance(step, CheckStep | PartyStep):
        party = tuple(
            replace(hero, ledger=(), stamps=())  # which would make a slow key for the cache
            for hero in state.records.all(Character)
            if hero.game == step.challenge.game and not hero.foe
        )
        body = _chances(challenge_of(step), isinstance(step, PartyStep), party, state.settings)
    return h("div.step-outlook", body)
