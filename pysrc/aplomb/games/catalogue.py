"""The games on offer, and what makes a challenge valid in one of them, and how it reads."""

from aplomb.games.game import Game
from aplomb.games.kind import AttemptKind
from aplomb.games.mechanics import Countdowns
from aplomb.games.olde import Olde
from aplomb.games.woin import Woin
from aplomb.model.attempts import NEEDS, Attempt, Challenge
from aplomb.model.fields import LABEL
from aplomb.model.scenes import CheckStep, CountdownSpec, CountdownStep, FightStep, PartyStep, Step
from aplomb.model.words import number, plural, quoted, signed
from aplomb.rules import AplombError, limits
from aplomb.rules.odds import DiceSet

GAMES: dict[str, Game] = {game.key: game for game in (Olde(), Woin())}


def game_named(key: str) -> Game:
    if key not in GAMES:
        raise AplombError(f"There is no game {quoted(key)}. The games are {' and '.join(GAMES)}.")
    return GAMES[key]


def kind_of(challenge: Challenge) -> AttemptKind:
    return game_named(challenge.game).kind(challenge.kind)


def check_challenge(challenge: Challenge, *, rolled: bool = False) -> Challenge:
    """A defence gains its target, and a rival's total can be corrected, only once `rolled`."""
    game, kind, target = game_named(challenge.game), kind_of(challenge), challenge.target
    LABEL.check(challenge.label)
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
        game.dice_set(Attempt(challenge).rival_attempt)
    elif challenge.rival_adjustment:
        raise AplombError("The other side has an adjustment but no dice.")
    return challenge


def check_countdown_spec(spec: CountdownSpec) -> None:
    speeds = [
        name for game in GAMES.values() if (m := game.mechanic(Countdowns)) for name in m.speeds
    ]
    if spec.speed not in speeds:
        raise AplombError(f"There is no speed {quoted(spec.speed)}. There are {', '.join(speeds)}.")


def check_step(step: Step) -> Step:
    """Refuse a step that its game cannot play."""
    game = game_named(check_challenge(step.challenge).game)
    if isinstance(step, FightStep) and not game.has_fights:
        raise AplombError(f"{game.name} has no fights.")
    if isinstance(step, CountdownStep):
        if not game.mechanic(Countdowns):
            raise AplombError(f"{game.name} has no countdowns.")
        check_countdown_spec(step.spec)
    return step


def dice_notation(dice: DiceSet) -> str:
    groups = [f"{dice.plain}d{dice.sides}"] if dice.plain or not dice.exploding else []
    groups += [f"{dice.exploding}d{dice.sides}!"] if dice.exploding else []
    return "+".join(groups)


def notation(attempt: Attempt) -> str:
    """The dice and points of an attempt, such as "2d8!+1" or "4d6+1d6!"."""
    game = GAMES[attempt.challenge.game]
    points = game.total(attempt)
    return dice_notation(game.dice_set(attempt)) + (signed(points) if points else "")


def describe_target(challenge: Challenge) -> str:
    """Such as "Hard, CR 12" or "Defense 14"."""
    kind, target = kind_of(challenge), challenge.target
    if target is None:
        if challenge.rival is not None:
            return f"Against {notation(Attempt(challenge).rival_attempt)}"
        if challenge.secret:
            return "Secret target"
        return "Rolls first" if kind.answered_by or kind.kind_without_target else "No target"
    text = f"{kind.target_name} {number(target)}"
    ladder = GAMES[challenge.game].ladder if kind.target_type == "ladder" else ()
    names = {rung.target: rung.name for rung in ladder}
    return f"{names[target]}, {text.replace('Target', 'target')}" if target in names else text


def describe_needs(challenge: Challenge) -> str:
    if not challenge.needs:
        return ""
    contest = kind_of(challenge).series == "contest"
    return (
        f"first to {challenge.needs}"
        if contest
        else plural(challenge.needs, "success", "successes")
    )


def _describe_without_label(step: Step) -> str:
    challenge, kind = step.challenge, kind_of(step.challenge)
    parts = [describe_target(challenge), describe_needs(challenge)]
    match step:
        case CountdownStep():
            parts = ["Countdown", f"{step.spec.dice}d6, {step.spec.speed}"]
        case FightStep():
            parts = ["A fight", plural(len(step.foes), "foe") if step.foes else ""]
        case PartyStep():
            parts.insert(0, f"Everyone rolls {step.party}")
        case CheckStep() if kind.target_type != "ladder":
            parts.insert(0, kind.name)
    return " · ".join(filter(None, parts))


def describe_step(step: Step, *, labelled: bool = True) -> str:
    """Give the line that travels with a link, such as "Lift the gate: Hard, CR 12"."""
    text, label = _describe_without_label(step), step.challenge.label
    return f"{label}: {text}" if label and labelled else text


def describe(challenge: Challenge) -> str:
    return describe_step(CheckStep(challenge))
