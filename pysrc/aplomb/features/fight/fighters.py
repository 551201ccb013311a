"""Bringing fighters in, and taking them out."""

from dataclasses import replace

from aplomb.app.editing import delete_records, edit_record
from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.features.characters.actions import blank_character
from aplomb.features.characters.foes import check_room_in_fight
from aplomb.features.characters.sheets import CHARACTER_SHEET
from aplomb.games.catalogue import GAMES
from aplomb.model.characters import Character
from aplomb.model.words import plural
from aplomb.store import encoding


def new_fighter(state: State, foe: bool) -> State:
    check_room_in_fight(state, 1)
    blank = blank_character(state, state.game)
    blank = state.game.combat.new_foe(blank) if foe else blank
    return replace(state, unsaved=blank).with_sheet(CHARACTER_SHEET, blank.id)


def new_foe_for(state: State, key: str) -> State:
    """For a scene, so not yet in any fight."""
    game = GAMES[key]
    blank = replace(game.combat.new_foe(blank_character(state, game)), out_of_fight=True)
    return replace(state, unsaved=blank).with_sheet(CHARACTER_SHEET, blank.id)


def set_in_fight(state: State, character: Character, wanted: bool) -> State:
    if wanted:
        check_room_in_fight(state, 1)
    return edit_record(state, character, replace(character, out_of_fight=not wanted))


def take_out(state: State, record_id: str) -> State:
    character = state.records.need(Character, record_id)
    state = edit_record(state, character, replace(character, out_of_fight=True)).with_notice(
        f"{character.title} is out of the fight."
    )
    return state.undoable("take out", f"taking out {character.title}")


def delete_foes(state: State) -> State:
    keys = [
        encoding.key_of(character)
        for character in state.characters
        if character.foe and character.out_of_fight
    ]
    return delete_records(go_back(state), keys, plural(len(keys), "foe"))
