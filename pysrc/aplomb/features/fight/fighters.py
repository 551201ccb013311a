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
    """Open the editor on a new hero or foe, who joins the fight when they are first edited."""
    check_room_in_fight(state, 1)
    blank = blank_character(state, state.game)
    if foe:
        blank = state.game.combat.new_foe(blank)
    return replace(state, unsaved=blank).with_sheet(CHARACTER_SHEET, blank.id)


def new_scene_foe(state: State, game_key: str) -> State:
    """Open the editor on a new foe for a scene, who is not in any fight yet."""
    game = GAMES[game_key]
    blank = replace(game.combat.new_foe(blank_character(state, game)), out_of_fight=True)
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


def foes_out_of_fight(state: State) -> list[Character]:
    return [each for each in state.characters if each.foe and each.out_of_fight]


def delete_foes(state: State) -> State:
    """Delete every foe who is out of the fight."""
    keys = [encoding.key_of(foe) for foe in foes_out_of_fight(state)]
    return delete_records(go_back(state), keys, plural(len(keys), "foe"))
