"""The end of the evening: a CP for each hero, and how it went for them."""

from collections.abc import Iterable

from aplomb.games import cards
from aplomb.games.cards import Card
from aplomb.model import Character, Line, Logged, ledger
from aplomb.model.fields import moment_of, new_id
from aplomb.table import log
from aplomb.table.state import State


def _award(day: int) -> str:
    """The same on every phone, so that a GM and a player who both give it give it once."""
    return new_id(day, "evening")


def awarded(who: Character, day: int) -> bool:
    line = ledger.find_line(who, _award(day))
    return bool(line and line.points)


def award(state: State, day: int, wanted: bool) -> State:
    """Give each hero the CP for one evening, or take it back."""
    line = Line(_award(day), points=1 if wanted else 0)
    for who in state.heroes:
        if awarded(who, day) != wanted:
            state = state.saving(ledger.overwrite_line(who, line, state.world.now))
    return state.undoable("CP", f"{'giving' if wanted else 'taking back'} the evening’s CP")


def earned(who: Character, day: int, rolls: Iterable[Logged]) -> int:
    """Add up what a hero gained on one day. Changes by hand belong to no day."""
    ids, end = {roll.id for roll in rolls}, log.day_start(day, 1)
    lines = (line for line in who.ledger if line.id in ids or day <= moment_of(line.id) < end)
    return sum(line.counted_points for line in lines)


def ranked(who: Character, rolls: Iterable[Logged]) -> list[Card]:
    """Their rolls that have an outcome, worst first."""
    read = [cards.read(roll) for roll in rolls if roll.character == who.id]
    judged = [card for card in read if card.verdict]
    return sorted(judged, key=lambda card: (card.tier or 0, card.total - (card.target or 0)))
