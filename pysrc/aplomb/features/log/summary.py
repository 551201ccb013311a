"""Counting how often each outcome came up, beside how often the odds expected it."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.model import Attempt, LoggedRoll, Roll
from aplomb.model.immutable import replace


class OutcomeCount(NamedTuple):
    """How often one outcome came up, and how often the odds expected it."""

    game: str
    outcome: str
    tier: int  # how good the outcome is; higher is better
    seen: int
    expected: float


def count_outcomes(rolls: Iterable[LoggedRoll]) -> list[OutcomeCount]:
    """Count each game's outcomes, best first, over the rolls whose dice and target are known."""
    seen: Counter[tuple[str, str, int]] = Counter()
    attempts: Counter[Attempt] = Counter()
    for roll in rolls:
        card = cards.read(roll)
        if isinstance(roll, Roll) and card.verdict and GAMES[card.game].has_odds(roll.attempt):
            seen[card.game, card.verdict.name, card.verdict.tier] += 1
            # Attempts that differ only in their labels have their odds worked out once.
            unlabelled = replace(roll.attempt.challenge, label="")
            attempts[replace(roll.attempt, challenge=unlabelled)] += 1

    expected: dict[tuple[str, str, int], float] = {}
    for attempt, count in attempts.items():
        game = GAMES[attempt.challenge.game]
        for outcome, chance in game.odds(attempt).items():
            key = game.key, outcome, game.tier(attempt.challenge, outcome)
            expected[key] = expected.get(key, 0) + float(chance) * count
    counts = [OutcomeCount(*key, seen[key], amount) for key, amount in expected.items()]
    return sorted(counts, key=lambda each: (each.game, -each.tier, each.outcome))
