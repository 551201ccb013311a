"""Taking in a character who has arrived by a link or by QR codes."""

from aplomb.app import State
from aplomb.features.backup.actions import answered_merge, apply_merge, make_offer, need_offer
from aplomb.features.backup.state import with_offer
from aplomb.features.characters.actions import play_as
from aplomb.features.creatures.foes import check_room_for
from aplomb.features.creatures.sheets import HOW_MANY_SHEET, THE_FIGHT
from aplomb.features.roles.choosing import set_who_rolls
from aplomb.model import (
    Character,
    Creature,
    LedgerLine,
    as_creature,
    new_id,
)
from aplomb.model.immutable import replace
from aplomb.store.totals import totals_of


def arriving_character(state: State) -> Character:
    """Give the character who has come in a link and waits to be accepted."""
    (character,) = need_offer(state).arrival.records
    assert isinstance(character, Character)
    return character


def _start_using(state: State, character_id: str) -> State:
    """Make a player's new hero the one who rolls. For a creature, ask how many join the fight."""
    if state.records.get(Creature, character_id):
        return state.back_at_table().with_sheet(HOW_MANY_SHEET, THE_FIGHT, character_id)
    if state.is_gm:
        return state.back_at_table()
    return play_as(state, character_id)


def accept_character(state: State) -> State:
    """Add or update the character who is waiting."""
    offer = need_offer(state)
    merge = answered_merge(state)
    character_id = merge.incoming[0].id
    merged = apply_merge(state, merge)
    if len(merged.records.fighters()) > len(state.records.fighters()):
        check_room_for(state, merged.need(Character, character_id))
    state = _start_using(merged, character_id)
    title = state.need(Character, character_id).title
    if offer.preview.adds:
        state = state.with_notice(f"{title} is on this phone now.")
        return state.undoable("adding", f"adding {title}", local=True)
    state = state.with_notice(f"{title} is up to date.")
    return state.undoable("update", f"updating {title}", local=True)


def accept_as_copy(state: State) -> State:
    """Add the waiting character as someone else, who is never merged with the one that was sent."""
    original = arriving_character(state)
    # The copy's ledger must not name the original's rolls, or it would follow fixes to them.
    figures = LedgerLine(
        new_id(state.environment.now, state.environment.token),
        is_answer=True,
        inflicted=tuple(original.persistent_conditions().elements()),
    )
    for total in totals_of(original):
        figures = total.with_figure(figures, total.value(original))
    copy = replace(
        original, id=state.new_id(Character), ledger=(figures,) if original.ledger else ()
    )
    if isinstance(original, Creature):
        copy = as_creature(copy)
    check_room_for(state, copy)
    state = _start_using(with_offer(state.with_record(copy), None), copy.id)
    state = state.with_notice(f"{copy.title} is on this phone now.")
    return state.undoable("adding", f"adding {copy.title}", local=True)


def choose_who_rolls(state: State, way: str) -> State:
    """Say who rolls for the hero who is waiting, which decides whose figures stand."""
    offer, arriving = need_offer(state), arriving_character(state)
    state = set_who_rolls(state, state.records.get(Character, arriving.id) or arriving, way)
    return make_offer(state, offer.arrival, offer.link, offer.address)
