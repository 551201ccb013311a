"""The end of an evening's play: a character point (CP) for each hero, and how it went for them."""

from collections.abc import Iterable

from aplomb.app import State
from aplomb.features.rolling.cards import claim_points
from aplomb.games import cards
from aplomb.games.cards import Card
from aplomb.model import Character, Claim, LedgerLine, LoggedRoll, ledger, new_id, time_of_id
from aplomb.store import log


def _award_id(day: int) -> str:
    """Give the id of the ledger line for one evening's CP. `day` is the time of the day's start.

    It is the same on every phone, so that a GM and a player who both give the CP give it once.
    """
    return new_id(day, ledger.AWARD)


def has_award(character: Character, day: int) -> bool:
    """Say whether a hero has been given the CP for this evening."""
    line = ledger.find_line(character, _award_id(day))
    return bool(line and line.counted_points)


def set_award(state: State, day: int, awarded: bool) -> State:
    """Give each hero the CP for one evening, or take it back."""
    line = LedgerLine(_award_id(day), by_hand=True, points=1)
    for hero in state.heroes_recorded_here:
        if has_award(hero, day) != awarded:
            hero = ledger.overwrite_line(hero, line, state.environment.now, given=awarded)
            state = state.with_record(hero)
    return state.undoable("CP", f"{'giving' if awarded else 'taking back'} the evening’s CP")


def points_earned(character: Character, day: int, rolls: Iterable[LoggedRoll]) -> int:
    """Add up the CP that a hero gained on one day. Changes in the editor belong to no day."""
    roll_ids = {roll.id for roll in rolls}
    next_day = log.day_start(day, 1)
    left_out = ledger.left_out_ids(each for each in character.ledger if each.points_set is not None)
    return sum(
        line.counted_points
        for line in character.ledger
        if line.id in roll_ids or day <= time_of_id(line.id) < next_day
        if line.id not in left_out
    )


def cards_worst_first(character: Character, rolls: Iterable[LoggedRoll]) -> list[Card]:
    """List a character's cards that have an outcome, by outcome and then by margin."""
    own_cards = [cards.read(roll) for roll in rolls if roll.character == character.id]
    graded = [card for card in own_cards if card.verdict]
    return sorted(graded, key=lambda card: (card.tier or 0, card.total - (card.target or 0)))


def unclaimed_rolls(
    rolls: Iterable[LoggedRoll], heroes: list[Character]
) -> list[tuple[Character, LoggedRoll, Claim]]:
    """List each hero's rolls whose CP they have not claimed, oldest first."""
    return [
        (hero, roll, claim)
        for roll in sorted(rolls, key=lambda each: each.id)
        for claim in roll.claims
        for hero in heroes
        if hero.id == claim.hero and not claim.is_made and cards.read(roll).points_offered
    ]


def claim_all(state: State, day: int) -> State:
    """Claim every hero's unclaimed CP from one day."""
    for _, roll, claim in unclaimed_rolls(log.newest_first(state.records, "", day), state.heroes):
        state = claim_points(state, roll.id, True, claim.by_defender)
    return state.undoable("claims", "claiming the evening’s CP")
