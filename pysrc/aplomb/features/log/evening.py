"""The end of an evening's play: a character point (CP) for each hero, and how it went for them."""

from collections.abc import Iterable

from aplomb.app.state import State
from aplomb.features.check.cards import claim_as_defender, claim_points
from aplomb.games import cards
from aplomb.games.cards import Card
from aplomb.model import ledger
from aplomb.model.characters import Character, LedgerLine
from aplomb.model.fields import new_id, time_of_id
from aplomb.model.rolls import LoggedRoll, Roll
from aplomb.store import log
from aplomb.store.repeated_claims import seems_claimed_elsewhere


def _award_id(day: int) -> str:
    """Give the id of the ledger line for one evening's CP. `day` is the time of the day's start.

    It is the same on every phone, so that a GM and a player who both give the CP give it once.
    """
    return new_id(day, "evening")


def has_award(character: Character, day: int) -> bool:
    """Say whether a hero has been given the CP for this evening."""
    line = ledger.find_line(character, _award_id(day))
    return bool(line and line.points)


def set_award(state: State, day: int, awarded: bool) -> State:
    """Give each hero the CP for one evening, or take it back."""
    line = LedgerLine(_award_id(day), points=1 if awarded else 0)
    for hero in state.heroes:
        if has_award(hero, day) != awarded:
            state = state.with_record(ledger.overwrite_line(hero, line, state.environment.now))
    return state.undoable("CP", f"{'giving' if awarded else 'taking back'} the evening’s CP")


def points_earned(character: Character, day: int, rolls: Iterable[LoggedRoll]) -> int:
    """Add up the CP that a hero gained on one day. Changes by hand belong to no day."""
    roll_ids = {roll.id for roll in rolls}
    next_day = log.day_start(day, 1)
    return sum(
        line.counted_points
        for line in character.ledger
        if line.id in roll_ids or day <= time_of_id(line.id) < next_day
    )


def cards_worst_first(character: Character, rolls: Iterable[LoggedRoll]) -> list[Card]:
    """List a character's cards that have an outcome, by outcome and then by margin."""
    own_cards = [cards.read(roll) for roll in rolls if roll.character == character.id]
    graded = [card for card in own_cards if card.verdict]
    return sorted(graded, key=lambda card: (card.tier or 0, card.total - (card.target or 0)))


def unclaimed_rolls(
    rolls: Iterable[LoggedRoll], heroes: list[Character]
) -> list[tuple[Character, Roll]]:
    """List each hero's rolls whose CP they have not claimed, oldest first."""
    found = []
    for roll in sorted(rolls, key=lambda each: each.id):
        if isinstance(roll, Roll) and cards.read(roll).points_offered:
            for hero in heroes:
                is_unclaimed = (hero.id == roll.claimant and not roll.claimed) or (
                    hero.id == roll.second_claimant and not roll.defender_claimed
                )
                if is_unclaimed:
                    found.append((hero, roll))
    return found


def claim_for(state: State, hero_id: str, roll_id: str) -> State:
    is_defender = hero_id == state.records.need(Roll, roll_id).second_claimant
    return (claim_as_defender if is_defender else claim_points)(state, roll_id, True)


def claim_all(state: State, day: int) -> State:
    """Claim every hero's unclaimed CP from one day, but for those claimed on another phone."""
    for hero, roll in unclaimed_rolls(log.newest_first(state.records, "", day), state.heroes):
        if not seems_claimed_elsewhere(state.records, hero, roll):
            state = claim_for(state, hero.id, roll.id)
    return state.undoable("claims", "claiming the evening’s CP")
