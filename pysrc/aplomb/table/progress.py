"""How far an extended task or a contest has got. It is read from its rolls, so it follows Fix."""

from aplomb.games import cards
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.model import Attempt, Roll
from aplomb.model.words import percent
from aplomb.rules import tasks
from aplomb.rules.tasks import Score
from aplomb.table.state import State


def is_contest(state: State) -> bool:
    return kind_of(state.seat.challenge).lasts == "contest"


def score(state: State) -> Score:
    rolls = (state.shelf.get(Roll, id) for id in state.seat.tally)
    read = [cards.read(roll) for roll in rolls if roll]
    # Failing forward has the tier of a tie, but it is a round lost.
    results = [card.verdict.tier or -(card.total != card.target) for card in read if card.verdict]
    return tasks.score(results, state.seat.challenge.needs, contest=is_contest(state))


def is_done(state: State) -> bool:
    ours, theirs, _ = score(state)
    return max(ours, theirs) >= state.seat.challenge.needs


def outlook(attempt: Attempt, now: Score) -> str:
    """The rolls to expect, or the chance to win, if every roll from here on were this one."""
    challenge, game = attempt.challenge, GAMES[attempt.challenge.game]
    if not (challenge.needs and game.has_odds(attempt)):
        return ""
    ours, theirs, _ = Score() if max(now.ours, now.theirs) >= challenge.needs else now
    if kind_of(challenge).lasts == "task":
        chance = game.chance(attempt)
        if not chance:
            return "out of reach"
        mean = (challenge.needs - ours) / chance
        return (
            f"about {float(mean):,.1f}{' more' * bool(ours)} rolls"
            if mean < 10**6
            else "millions of rolls"
        )
    if challenge.rival is None:
        return ""
    won, lost = game.round_odds(attempt)
    chance = tasks.contest_chance(won, lost, challenge.needs - ours, challenge.needs - theirs)
    return f"{percent(chance)} to win"
