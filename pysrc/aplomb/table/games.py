"""The games on offer, and what makes a challenge valid in one of them."""

from aplomb.rules import AplombError, limits
from aplomb.rules.odds import Handful
from aplomb.table.game import Game
from aplomb.table.model import LABEL, Attempt, Challenge
from aplomb.table.olde import Olde
from aplomb.table.woin import Woin
from aplomb.table.words import number, quoted, signed

GAMES: dict[str, Game] = {game.key: game for game in (Olde(), Woin())}


def game_named(key: str) -> Game:
    if key not in GAMES:
        raise AplombError(f"There is no game {quoted(key)}. The games are {' and '.join(GAMES)}.")
    return GAMES[key]


def check_challenge(challenge: Challenge, *, rolled: bool = False) -> Challenge:
    """A defence gains its target, and a rival's total can be corrected, only once `rolled`."""
    game, target = game_named(challenge.game), challenge.target
    kind = game.kinds.get(challenge.kind)
    if kind is None:
        kinds = ", ".join(game.kinds)
        raise AplombError(f"{game.name} has no kind {quoted(challenge.kind)}. It has {kinds}.")
    LABEL.check(challenge.label)
    if target is not None:
        (limits.STAT if challenge.kind == "assist" else limits.TARGET).check(target)
        if not rolled and challenge.kind == "defend":
            raise AplombError("A defender rolls first, so there is no target.")
    if challenge.rival is not None:
        if not kind.has_rival or (target is not None and not rolled):
            raise AplombError("The other side’s dice cannot be rolled in this challenge.")
        limits.ADJUSTMENT.check(challenge.rival_adjustment)
        game.size_limit.check(challenge.rival)
        game.handful(rival_attempt(challenge))
    elif challenge.rival_adjustment:
        raise AplombError("The other side has an adjustment but no dice.")
    return challenge


def rival_attempt(challenge: Challenge) -> Attempt:
    plain = Challenge(challenge.game)
    return Attempt(plain, challenge.rival, adjustment=challenge.rival_adjustment)


def dice_notation(dice: Handful) -> str:
    groups = [f"{dice.plain}d{dice.sides}"] if dice.plain or not dice.exploding else []
    groups += [f"{dice.exploding}d{dice.sides}!"] if dice.exploding else []
    return "+".join(groups)


def notation(attempt: Attempt) -> str:
    """The dice and points of an attempt, such as "2d8!+1" or "4d6+1d6!"."""
    game = GAMES[attempt.challenge.game]
    points = game.points(attempt)
    return dice_notation(game.handful(attempt)) + (signed(points) if points else "")


def describe_target(challenge: Challenge) -> str:
    """Such as "Hard, CR 12" or "Defense 14"."""
    game, target = GAMES[challenge.game], challenge.target
    if target is None:
        if challenge.rival is not None:
            return f"Against {notation(rival_attempt(challenge))}"
        return "Rolls first" if challenge.kind in ("opposed", "defend") else "No target"
    text = f"{game.kinds[challenge.kind].target} {number(target)}"
    names = {rung.target: rung.name for rung in game.ladder} if challenge.kind == "check" else {}
    return f"{names[target]}, {text.replace('Target', 'target')}" if target in names else text


def describe(challenge: Challenge) -> str:
    """The line that travels with a link, such as "Lift the gate: Hard, CR 12"."""
    text = describe_target(challenge)
    if challenge.kind != "check":
        text = f"{GAMES[challenge.game].kinds[challenge.kind].name} · {text}"
    return f"{challenge.label}: {text}" if challenge.label else text
