"""Making, choosing and deleting characters, and changing their CP and LUC by hand."""

from dataclasses import replace

from aplomb.app.editing import delete_records, edit_record, replace_item
from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.features.characters.sheets import CHARACTER_SHEET, DELETE_CHARACTER_SHEET, WEAPON_SHEET
from aplomb.features.check.challenge import set_challenge
from aplomb.features.check.setup import saved_character
from aplomb.features.check.state import ChosenRoll
from aplomb.games.game import Game
from aplomb.model import ledger
from aplomb.model.attempts import Challenge, DamageFormula
from aplomb.model.characters import POINTS, Character, NamedRoll, Stat
from aplomb.store import encoding


def play_as(state: State, record_id: str) -> State:
    if record_id:
        game = state.records.need(Character, record_id).game
        if game != state.game.key:
            state = set_challenge(state, Challenge(game))
    return replace(state.with_table(character=record_id), sheets=()).with_selection(ChosenRoll())


def blank_character(state: State, game: Game) -> Character:
    stats = tuple(Stat(name, value) for name, value in game.stats.items())
    return Character(state.new_id(Character), game.key, "", stats)


def new_character(state: State) -> State:
    blank = blank_character(state, state.game)
    return replace(state, unsaved=blank, sheets=()).with_sheet(CHARACTER_SHEET, blank.id)


def ask_to_delete(state: State, character: Character) -> State:
    if state.records.get(Character, character.id):
        return state.with_sheet(DELETE_CHARACTER_SHEET, character.id)
    return replace(go_back(state), unsaved=None)


def delete_character(state: State, character: Character) -> State:
    state = replace(go_back(go_back(state)), unsaved=None)
    return delete_records(state, encoding.keys_in_every_format(character), character.title)


def set_named_roll(state: State, character: Character, index: int, named: NamedRoll) -> State:
    """An index past the last adds a roll."""
    return edit_record(
        state, character, replace(character, rolls=replace_item(character.rolls, index, named))
    )


def make_weapon(state: State, character: Character, index: int, named: NamedRoll) -> State:
    weapon = replace(
        named, stat=named.stat or character.stats[0].name, damage=DamageFormula(), defends=False
    )
    state = set_named_roll(go_back(state), character, index, weapon)
    return state.with_sheet(WEAPON_SHEET, character.id, min(index, len(character.rolls)))


def delete_named_roll(state: State, character: Character, index: int) -> State:
    if index >= len(character.rolls):
        return go_back(state)
    name, without = (
        character.rolls[index].title,
        replace(character, rolls=replace_item(character.rolls, index)),
    )
    state = edit_record(go_back(state), character, without).with_notice(f"Deleted: {name}.")
    return state.undoable("delete", f"deleting {name}")


def set_points(state: State, character: Character, points: int) -> State:
    change = POINTS.check(points) - character.points
    if not change:
        return state
    state, saved = saved_character(state, character.id)
    corrected = ledger.correct_points(saved, saved.points + change, state.environment.now)
    return state.with_record(corrected).undoable("CP", f"changing {character.title}’s CP")
