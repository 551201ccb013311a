"""Bringing fighters in, and taking them out."""

from aplomb.app import State, edit_record
from aplomb.features.characters.actions import blank_character
from aplomb.features.characters.sheets import CHARACTER_SHEET
from aplomb.features.creatures.foes import check_room_in_fight
from aplomb.model import Character
from aplomb.model.immutable import replace


def new_hero(state: State) -> State:
    """Open the editor on a new hero, who joins the fight when they are first edited."""
    check_room_in_fight(state, 1)
    blank = blank_character(state, state.game)
    return replace(state, unsaved=blank).with_sheet(CHARACTER_SHEET, blank.id)


def set_in_fight(state: State, character: Character, in_fight: bool) -> State:
    if in_fight:
        check_room_in_fight(state, 1)
    return edit_record(state, character, replace(character, out_of_fight=not in_fight))


def take_out(state: State, character_id: str) -> State:
    """Take a fighter out of the fight, and say so."""
    character = state.records.need(Character, character_id)
    state = edit_record(state, character, replace(character, out_of_fight=True))
    state = state.with_notice(f"{character.title} is out of the fight.")
    return state.undoable("take out", f"taking out {character.title}")
