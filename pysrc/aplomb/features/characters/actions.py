"""Choosing, making and deleting characters, and changing their named rolls and points."""

from aplomb.app import Sheet, State, delete_records, edit_record, go_back, replace_item
from aplomb.features.characters.sheets import CHARACTER_SHEET, WEAPON_SHEET
from aplomb.features.rolling.challenge import set_challenge
from aplomb.features.rolling.setup import ensure_character_saved
from aplomb.features.rolling.state import ChosenRoll
from aplomb.games.game import Game
from aplomb.model import (
    POINTS,
    Challenge,
    Character,
    DamageFormula,
    LedgerLine,
    NamedRoll,
    Stat,
    ledger,
    new_id,
    number,
)
from aplomb.model.immutable import replace
from aplomb.store import encoding


def play_as(state: State, character_id: str) -> State:
    """Choose who the next rolls are for, and switch to their game. An empty id means nobody."""
    if character_id:
        game_key = state.records.need(Character, character_id).game
        if game_key != state.game.key:
            state = set_challenge(state, Challenge(game_key))
    state = state.with_table(character=character_id).with_selection(ChosenRoll())
    return replace(state, sheets=())


def blank_character(state: State, game: Game) -> Character:
    """Make a nameless character with the game's starting stats, without saving them."""
    stats = tuple(Stat(name, value) for name, value in game.stats.items())
    return Character(state.new_id(Character), game.key, "", stats)


def new_character(state: State) -> State:
    """Open the editor on a blank character, whom the first edit will save."""
    blank = blank_character(state, state.game)
    return replace(state, unsaved=blank, sheets=()).with_sheet(CHARACTER_SHEET, blank.id)


def _is_saved(state: State, character: Character) -> bool:
    return state.records.get(type(character), character.id) is not None


def finish_editing(state: State, character_id: str) -> State:
    """Close the editor. A new character is kept even if nothing about them was changed."""
    if not _is_saved(state, state.need(Character, character_id)):
        state, _ = ensure_character_saved(state, character_id)
    return go_back(state)


def ask_to_delete(state: State, character: Character, question: Sheet[[str]]) -> State:
    """Ask before deleting a character. One who was never saved is simply dropped."""
    if _is_saved(state, character):
        return state.with_sheet(question, character.id)
    return replace(go_back(state), unsaved=None)


def delete_character(state: State, character: Character) -> State:
    """Delete a character, and close every sheet that is about them."""
    sheets = tuple(opened for opened in state.sheets if character.id not in opened.args)
    state = replace(state, sheets=sheets, unsaved=None)
    return delete_records(state, encoding.keys_in_every_format(character), character.title)


def set_named_roll(state: State, character: Character, index: int, named: NamedRoll) -> State:
    """Replace the named roll at `index`. An index past the last adds one."""
    rolls = replace_item(character.rolls, index, named)
    return edit_record(state, character, replace(character, rolls=rolls))


def make_weapon(state: State, character: Character, index: int, named: NamedRoll) -> State:
    """Turn a named roll into a weapon, and swap its sheet for the weapon's."""
    stat = named.stat or character.stats[0].name
    weapon = replace(named, stat=stat, damage=DamageFormula(), defends=False)
    state = set_named_roll(go_back(state), character, index, weapon)
    return state.with_sheet(WEAPON_SHEET, character.id, min(index, len(character.rolls)))


def delete_named_roll(state: State, character: Character, index: int) -> State:
    """Close a named roll's sheet, and delete the roll if it was ever saved."""
    state = go_back(state)
    if index >= len(character.rolls):
        return state
    name = character.rolls[index].title
    edited = replace(character, rolls=replace_item(character.rolls, index))
    state = edit_record(state, character, edited).with_notice(f"Deleted: {name}.")
    return state.undoable("delete", f"deleting {name}")


def set_points(state: State, character: Character, points: int) -> State:
    """Set a character's points (CP) to a figure."""
    if POINTS.check(points) == character.points:
        return state
    state, saved = ensure_character_saved(state, character.id)
    line_id = new_id(ledger.next_time(saved, state.environment.now), state.environment.token)
    saved = ledger.merge_lines(saved, [LedgerLine(line_id, points_set=points)])
    return state.with_record(saved).undoable("CP", f"changing {character.title}’s CP")


def add_points(
    state: State, character: Character, points: int, *, is_earned: bool = False
) -> State:
    """Add to a character's points (CP) by hand. A negative number takes some away.

    Points that are earned count among tonight's. Others only put the total right.
    """
    state, saved = ensure_character_saved(state, character.id)
    POINTS.check(saved.points + points)
    line_id = new_id(ledger.next_time(saved, state.environment.now), state.environment.token)
    if not is_earned:
        line_id = ledger.EDITED_POINTS + line_id
    line = LedgerLine(line_id, by_hand=True, points=points)
    saved = ledger.overwrite_line(saved, line, state.environment.now, given=True)
    return state.with_record(saved).undoable("CP", f"changing {character.title}’s CP")


def take_point(state: State, hero_id: str) -> State:
    """Add a CP that the GM has called out."""
    hero = state.records.need(Character, hero_id)
    state = add_points(state.back_at_table(), hero, 1, is_earned=True)
    hero = state.records.need(Character, hero_id)
    return state.with_notice(f"{hero.title} has {number(hero.points)} CP.")
