"""The end of the evening: a CP for each hero, and how it went for them."""

from collections.abc import Iterable

from aplomb.app.state import State
from aplomb.games import cards
from aplomb.games.cards import Card
from aplomb.model import ledger
from aplomb.model.characters import Character, LedgerLine
from aplomb.model.fields import new_id, time_of_id
from aplomb.model.rolls import LoggedRoll
from aplomb.store import log


def _award_id(day: int) -> str:
    """The same on every phone, so that a GM and a player who both give it give it once."""
    return new_id(day, "evening")


def has_award(character: Character, day: int) -> bool:
    line = ledger.find_line(character, _award_id(day))
    return bool(line and line.points)


def set_award(state: State, day: int, wanted: bool) -> State:
    """Give each hero the CP for one evening, or take it back."""
    line = LedgerLine(_award_id(day), points=1 if wanted else 0)
    for character in state.heroes:
        if has_award(character, day) != wanted:
            state = state.with_record(ledger.overwrite_line(character, line, state.environment.now))
    return state.undoable("CP", f"{'giving' if wanted else 'taking back'} the evening’s CP")


def points_earned(character: Character, day: int, rolls: Iterable[LoggedRoll]) -> int:
    """Add up what a hero gained on one day. Changes by hand belong to no day."""
    ids, end = {roll.id for roll in rolls}, log.day_start(day, 1)
    lines = (
        line for line in character.ledger if line.id in ids or day <= time_of_id(line.id) < end
    )
    return sum(line.counted_points for line in lines)


def cards_worst_first(character: Character, rolls: Iterable[LoggedRoll]) -> list[Card]:
    """Their rolls that have an outcome, worst first."""
    read = [cards.read(roll) for roll in rolls if roll.character == character.id]
    judged = [card for card in read if card.verdict]
    return sorted(judged, key=lambda card: (card.tier or 0, card.total - (card.target or 0)))
