"""Making a target secret, or public again, on the rolls that have been made against it."""

from collections.abc import Sequence
from itertools import islice

from aplomb.app import State
from aplomb.features.rolling.state import card_is_current, rolls_on_card
from aplomb.model import Challenge, Roll
from aplomb.model.immutable import replace
from aplomb.store import log, rolls

# How far back to look for rolls against a labelled challenge, which may span evenings.
_ROLLS_SEARCHED = 600


def _is_against(roll: Roll, challenge: Challenge) -> bool:
    """Say whether a roll may have been for this challenge. If both have ids, those settle it."""
    rolled = roll.attempt.challenge
    if rolled.id and challenge.id:
        return rolled.id == challenge.id
    return (
        replace(rolled, secret=challenge.secret, needs=challenge.needs, id=challenge.id)
        == challenge
    )


def mark_rolls_secret(state: State, challenges: Sequence[Challenge], secret: bool) -> State:
    """Hide or show the target on the rolls that have been made against these challenges."""
    records = state.records
    today = log.day_start(state.environment.now)
    on_card = []
    if card_is_current(state) and state.table.challenge in challenges:
        on_card = rolls_on_card(state)
    for roll in islice(log.newest_first(state.records), _ROLLS_SEARCHED):
        if not isinstance(roll, Roll) or roll.attempt.challenge.secret == secret:
            continue
        rolled = roll.attempt.challenge
        # An earlier day's roll with no label and no task may have the same target only by chance.
        can_match = roll.at >= today or rolled.label or rolled.id
        if roll in on_card or (can_match and any(_is_against(roll, each) for each in challenges)):
            attempt = replace(roll.attempt, challenge=replace(rolled, secret=secret))
            records = rolls.change(records, replace(roll, attempt=attempt), state.environment.now)
    return replace(state, records=records)


def make_secrecy_undoable(state: State, secret: bool) -> State:
    """Let Undo take back making a target secret, or making it public."""
    return state.undoable("secret", "keeping the secret" if secret else "giving up the secret")
