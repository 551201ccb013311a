"""Adding several of one foe, as "Goblin A" and "Goblin B", and giving a foe a printed attack."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, product
from string import ascii_uppercase

from aplomb.app.editing import edit_record
from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.games.catalogue import GAMES
from aplomb.model.characters import Character, assign_roll_ids
from aplomb.model.fight import FIGHTERS

_LETTERED_NAME = re.compile(r"(.+) [A-Z]{1,2}")


def check_room_in_fight(state: State, joining: int) -> None:
    """Refuse the action if this many more fighters would be too many for a fight."""
    FIGHTERS.check(sum(not each.out_of_fight for each in state.characters) + joining)


def name_without_letter(character: Character) -> str | None:
    """Give "Goblin" for "Goblin B", or None if the name does not end in such a letter."""
    match = _LETTERED_NAME.fullmatch(character.name)
    return match[1] if match else None


def _free_names(name: str, existing: Sequence[Character]) -> Iterator[str]:
    """Yield the name with A, B, … Z, AA, AB, … after it, skipping those that are in use."""
    in_use = {character.name for character in existing}
    for length in count(1):
        for letters in product(ascii_uppercase, repeat=length):
            lettered = f"{name[:117]} {''.join(letters)}"  # cut so that the letters still fit
            if lettered not in in_use:
                yield lettered


def add_copies(state: State, character: Character, how_many: int) -> State:
    """Save new characters like this one. Several, or one whose name is taken, get a letter each."""
    if not character.out_of_fight:
        check_room_in_fight(state, how_many)
    existing = [each for each in state.records.all(Character) if each.game == character.game]
    is_taken = any(character.name in (each.name, name_without_letter(each)) for each in existing)
    lettered_names = _free_names(name_without_letter(character) or character.title, existing)
    for _ in range(how_many):
        name = next(lettered_names) if how_many > 1 or is_taken else character.name
        copy = replace(character, id=state.new_id(Character), name=name, ledger=(), stamps=())
        state = state.with_record(assign_roll_ids(copy, 1))
    return state.undoable("adding", f"adding {character.title}")


def make_several(state: State, foe_id: str, how_many: int) -> State:
    """Copy a foe until there are this many. If their name has a letter, add this many more."""
    foe = state.need(Character, foe_id)
    if not name_without_letter(foe):
        name = next(_free_names(foe.name or "Foe", state.records.all(Character)))
        state = edit_record(state, foe, replace(foe, name=name))
        how_many -= 1  # the original is the first of them
    old_ids = {each.id for each in state.records.all(Character)}
    state = add_copies(state, state.need(Character, foe_id), how_many)
    names = ", ".join(each.title for each in state.records.all(Character) if each.id not in old_ids)
    state = go_back(replace(state, unsaved=None)).with_notice(f"Added {names}.")
    return state.undoable("adding", f"adding {names}")


def add_printed_attack(state: State, character: Character, text: str) -> State:
    """Give a character a weapon, from an attack that is written as in a stat block."""
    weapon = GAMES[character.game].combat.read_attack(text)
    return edit_record(state, character, replace(character, rolls=(*character.rolls, weapon)))
