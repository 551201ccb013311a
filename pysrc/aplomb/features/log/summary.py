from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.model.attempts import Attempt
from aplomb.model.rolls import LoggedRoll, Roll


class OutcomeCount(NamedTuple):
    """How often one outcome came up, and how often the odds expected it."""

    game: str
    outcome: str
    tier: int
    seen: int
    expected: float


def count_outcomes(rolls: Iterable[LoggedRoll]) -> list[OutcomeCount]:
    """Best outcome first, over the rolls whose dice and target are known."""
    seen: Counter[tuple[str, str, int]] = Counter()
    attempts: Counter[Attempt] = Counter()
    for roll in rolls:
        card = cards.read(roll)
        if isinstance(roll, Roll) and card.verdict and GAMES[card.game].has_odds(roll.attempt):
            seen[card.game, card.verdict.name, card.verdict.tier] += 1
            attempts[
                replace(roll.attempt, challenge=replace(roll.attempt.challenge, label=""))
            ] += 1
    expected: dict[tuple[str, str, int], float] = {}
    for attempt, count in attempts.items():
        game = attempt.challenge.game
        for name, share in GAMES[game].odds(attempt).items():
            row = game, name, GAMES[game].tier(attempt.challenge, name)
            expected[row] = expected.get(row, 0) + float(share) * count
    tallies = [OutcomeCount(*row, seen[row], amount) for row, amount in expected.items()]
    return sorted(tallies, key=lambda each: (each.game, -each.tier))
