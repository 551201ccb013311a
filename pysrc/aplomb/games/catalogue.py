"""The games on offer, and what makes a challenge valid in one of them, and how it reads."""

from aplomb.games.game import Game
from aplomb.games.kind import Kind
from aplomb.games.olde import Olde
from aplomb.games.woin import Woin
from aplomb.model import Attempt, Challenge
from aplomb.model.fields import LABEL
from aplomb.model.words import number, quoted, signed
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
        return "Rolls first" if kind.answered_by or kind.unaimed else "No target"
    text = f"{kind.target_name} {number(target)}"
    ladder = GAMES[challenge.game].ladder if kind.aim == "ladder" else ()
    names = {rung.target: rung.name for rung in ladder}
    return f"{names[target]}, {text.replace('Target', 'target')}" if target in names else text


def describe(challenge: Challenge) -> str:
    """The line that travels with a link, such as "Lift the gate: Hard, CR 12"."""
    kind, text = kind_of(challenge), describe_target(challenge)
    if kind.aim != "ladder":
        text = f"{kind.name} · {text}"
    return f"{challenge.label}: {text}" if challenge.label else text
