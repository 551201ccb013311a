"""The games on offer, and what makes a challenge valid in one of them, and how it reads."""

from aplomb.games.game import Game
from aplomb.games.kind import Kind
from aplomb.games.mechanics import Countdowns
from aplomb.games.olde import Olde
from aplomb.games.woin import Woin
from aplomb.model import Attempt, Challenge, Fuse, Step
from aplomb.model.fields import LABEL
from aplomb.model.rolls import NEEDS
from aplomb.model.words import number, plural, quoted, signed
from aplomb.rules import AplombError, limits
from aplomb.rules.odds import Handful

GAMES: dict[str, Game] = {game.key: game for game in (Olde(), Woin())}


def game_named(key: str) -> Game:
    if key not in GAMES:
        raise AplombError(f"There is no game {quoted(key)}. The games are {' and '.join(GAMES)}.")
    return GAMES[key]


def kind_of(challenge: Challenge) -> Kind:
    return game_named(challenge.game).kind(challenge.kind)


def check_challenge(challenge: Challenge, *, rolled: bool = False) -> Challenge:
    """A defence gains its target, and a rival's total can be corrected, only once `rolled`."""
    game, kind, target = game_named(challenge.game), kind_of(challenge), challenge.target
    LABEL.check(challenge.label)
    if NEEDS.check(challenge.needs) and not kind.lasts:
        raise AplombError(f"{kind.name} is settled by one roll, so it cannot need several.")
    if target is not None:
        kind.target_limit.check(target)
        if not rolled and kind.aim == "none":
            raise AplombError("A defender rolls first, so there is no target.")
    if challenge.rival is not None:
        if not kind.has_rival or (target is not None and not rolled):
            raise AplombError("The other side’s dice cannot be rolled in this challenge.")
        limits.ADJUSTMENT.check(challenge.rival_adjustment)
        game.sizes.limit.check(challenge.rival)
        game.handful(Attempt(challenge).theirs)
    elif challenge.rival_adjustment:
        raise AplombError("The other side has an adjustment but no dice.")
    return challenge


def check_fuse(fuse: Fuse) -> None:
    speeds = [
        name for game in GAMES.values() if (m := game.mechanic(Countdowns)) for name in m.speeds
    ]
    if fuse.speed not in speeds:
        raise AplombError(f"There is no speed {quoted(fuse.speed)}. There are {', '.join(speeds)}.")


def check_step(step: Step) -> Step:
    game = game_named(check_challenge(step.challenge).game)
    if (step.fuse and not game.mechanic(Countdowns)) or (step.fight and not game.fights):
        raise AplombError(f"{game.name} has no {'countdowns' if step.fuse else 'fights'}.")
    if step.fuse:
        check_fuse(step.fuse)
    return step


def dice_notation(dice: Handful) -> str:
    groups = [f"{dice.plain}d{dice.sides}"] if dice.plain or not dice.exploding else []
    groups += [f"{dice.exploding}d{dice.sides}!"] if dice.exploding else []
    return "+".join(groups)


def notation(attempt: Attempt) -> str:
    """The dice and points of an attempt, such as "2d8!+1" or "4d6+1d6!"."""
    game = GAMES[attempt.challenge.game]
    points = game.total(attempt)
    return dice_notation(game.handful(attempt)) + (signed(points) if points else "")


def describe_target(challenge: Challenge) -> str:
    """Such as "Hard, CR 12" or "Defense 14"."""
    kind, target = kind_of(challenge), challenge.target
    if target is None:
        if challenge.rival is not None:
            return f"Against {notation(Attempt(challenge).theirs)}"
        if challenge.secret:
            return "Secret target"
        return "Rolls first" if kind.answered_by or kind.unaimed else "No target"
    text = f"{kind.target_name} {number(target)}"
    ladder = GAMES[challenge.game].ladder if kind.aim == "ladder" else ()
    names = {rung.target: rung.name for rung in ladder}
    return f"{names[target]}, {text.replace('Target', 'target')}" if target in names else text


def describe_needs(challenge: Challenge) -> str:
    if not challenge.needs:
        return ""
    contest = kind_of(challenge).lasts == "contest"
    return (
        f"first to {challenge.needs}"
        if contest
        else plural(challenge.needs, "success", "successes")
    )


def describe_step(step: Step, *, labelled: bool = True) -> str:
    """The line that travels with a link, such as "Lift the gate: Hard, CR 12"."""
    challenge, kind = step.challenge, kind_of(step.challenge)
    sort = f"Everyone rolls {step.party}" if step.party else kind.name * (kind.aim != "ladder")
    text = " · ".join(filter(None, (sort, describe_target(challenge), describe_needs(challenge))))
    if step.fuse:
        text = f"Countdown · {step.fuse.dice}d6, {step.fuse.speed}"
    elif step.fight:
        text = "A fight" + f" · {plural(len(step.foes), 'foe')}" * bool(step.foes)
    return f"{challenge.label}: {text}" if challenge.label and labelled else text


def describe(challenge: Challenge) -> str:
    return describe_step(Step(challenge))
