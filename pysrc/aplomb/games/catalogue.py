"""The list of games, and the functions that validate and describe a challenge in any of them."""

import re

from aplomb.games import calls
from aplomb.games.game import Game
from aplomb.games.kind import AttemptKind
from aplomb.games.mechanics import Countdowns
from aplomb.games.olde import Olde
from aplomb.games.woin import Woin
from aplomb.model import (
    LABEL,
    NEEDS,
    Attempt,
    Challenge,
    CheckStep,
    CountdownSpec,
    CountdownStep,
    FightStep,
    PartyStep,
    Step,
    number,
    plural,
    quoted,
    signed,
)
from aplomb.model.immutable import replace
from aplomb.rules import AplombError, limits
from aplomb.rules.odds import DiceSet

GAMES: dict[str, Game] = {game.key: game for game in (Olde(), Woin())}


def game_named(key: str) -> Game:
    """Give the game with this key, or refuse with the reason."""
    if key not in GAMES:
        raise AplombError(f"There is no game {quoted(key)}. The games are {' and '.join(GAMES)}.")
    return GAMES[key]


def kind_of(challenge: Challenge) -> AttemptKind:
    return game_named(challenge.game).kind(challenge.kind)


def check_challenge(challenge: Challenge, *, rolled: bool = False) -> Challenge:
    """Give a challenge back if its game can play it, and otherwise refuse with the reason.

    `rolled` says that it belongs to a roll in the log. Only then may it have a target although its
    kind rolls first, or a target that overrules its rival's dice.
    """
    game = game_named(challenge.game)
    kind = kind_of(challenge)
    target = challenge.target
    LABEL.check(challenge.label)
    for each in (challenge.id, challenge.total_id):
        if not re.fullmatch(r"[a-z0-9]{0,20}", each):
            raise AplombError(f"A challenge’s id cannot be {quoted(each)}.")
    if NEEDS.check(challenge.needs) and not kind.series:
        raise AplombError(f"{kind.name} is settled by one roll, so it cannot need several.")
    if target is not None:
        kind.target_limit.check(target)
        if not rolled and kind.target_type == "none":
            raise AplombError("A defender rolls first, so there is no target.")
    if challenge.rival is not None:
        if not kind.has_rival or (target is not None and not rolled):
            raise AplombError("The other side’s dice cannot be rolled in this challenge.")
        limits.ADJUSTMENT.check(challenge.rival_adjustment)
        game.sizes.limit.check(challenge.rival)
        game.dice_set(Attempt(challenge).rival_attempt)  # this refuses a pool that is too large
    elif challenge.rival_adjustment:
        raise AplombError("The other side has an adjustment but no dice.")
    return challenge


def check_countdown_spec(spec: CountdownSpec) -> None:
    """Refuse a countdown whose speed no game knows."""
    speeds: list[str] = []
    for game in GAMES.values():
        if countdowns := game.mechanic(Countdowns):
            speeds += countdowns.speeds
    if spec.speed not in speeds:
        raise AplombError(f"There is no speed {quoted(spec.speed)}. There are {', '.join(speeds)}.")


def check_step(step: Step) -> Step:
    """Give a step back if its game can play it, and otherwise refuse with the reason."""
    game = game_named(check_challenge(step.challenge).game)
    if isinstance(step, FightStep) and not game.has_fights:
        raise AplombError(f"{game.name} has no fights.")
    if isinstance(step, CountdownStep):
        if not game.mechanic(Countdowns):
            raise AplombError(f"{game.name} has no countdowns.")
        check_countdown_spec(step.spec)
    return step


def dice_notation(dice: DiceSet) -> str:
    """Write a set of dice, such as "4d6+1d6!", where "!" marks those that explode."""
    groups = []
    if dice.plain or not dice.exploding:
        groups.append(f"{dice.plain}d{dice.sides}")
    if dice.exploding:
        groups.append(f"{dice.exploding}d{dice.sides}!")
    return "+".join(groups)


def notation(attempt: Attempt) -> str:
    """Write the dice and points of an attempt, such as "2d8!+1"."""
    game = GAMES[attempt.challenge.game]
    points = game.total(attempt)
    return dice_notation(game.dice_set(attempt)) + (signed(points) if points else "")


def describe_target(challenge: Challenge) -> str:
    """Say what a challenge is rolled against, such as "Hard, CR 12" or "Defense 14"."""
    kind = kind_of(challenge)
    if challenge.target is None:
        if challenge.rival is not None:
            return f"Against {notation(Attempt(challenge).rival_attempt)}"
        if challenge.secret:
            return "Secret target"
        return "Rolls first" if kind.answered_by or kind.kind_without_target else "No target"
    text = f"{kind.target_name} {number(challenge.target)}"
    if kind.target_type == "ladder":
        for rung in GAMES[challenge.game].ladder:
            if rung.target == challenge.target:
                return f"{rung.name}, {text.replace('Target', 'target')}"
    return text


def describe_call(challenge: Challenge) -> str:
    """Name the stat or skill that a challenge calls for, or give "" if it calls for none."""
    if not challenge.called_roll:
        return ""
    return calls.read_call(GAMES[challenge.game], challenge.called_roll).title


def describe_needs(challenge: Challenge) -> str:
    """Say what finishes a task or a contest, such as "3 successes". A single roll gives ""."""
    if not challenge.needs:
        return ""
    if kind_of(challenge).series == "contest":
        return f"first to {challenge.needs}"
    return plural(challenge.needs, "success", "successes")


def _describe_without_label(step: Step) -> str:
    challenge = step.challenge
    kind = kind_of(challenge)
    parts = [describe_call(challenge), describe_target(challenge), describe_needs(challenge)]
    match step:
        case CountdownStep():
            parts = ["Countdown", f"{step.spec.dice}d6, {step.spec.speed}"]
        case FightStep():
            parts = ["A fight", plural(len(step.foes), "foe") if step.foes else ""]
        case PartyStep():
            parts[0] = f"Everyone rolls {step.party}"
        case CheckStep() if kind.target_type != "ladder":
            parts.insert(0, kind.name)
    return " · ".join(filter(None, parts))


def describe_step(step: Step, *, labelled: bool = True) -> str:
    """Give the line that travels with a link, such as "Lift the gate: Hard, CR 12"."""
    text = _describe_without_label(step)
    label = step.challenge.label
    return f"{label}: {text}" if label and labelled else text


def describe(challenge: Challenge) -> str:
    """Describe a challenge for one roller in a line, such as "Lift the gate: Hard, CR 12"."""
    return describe_step(CheckStep(challenge))


def is_contest(challenge: Challenge) -> bool:
    """Say whether several rolls of this challenge's kind make a contest, and not a task."""
    return kind_of(challenge).series == "contest"


def challenge_for_task(challenge: Challenge) -> Challenge:
    """Give what a task keeps of a challenge. A contest keeps no total, and either side may lead."""
    if not is_contest(challenge):
        return challenge
    kind = kind_of(challenge).answered_by or challenge.kind
    return replace(challenge, kind=kind, target=None, total_id="")
