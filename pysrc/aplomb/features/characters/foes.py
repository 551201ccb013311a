import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, product
from string import ascii_uppercase

from aplomb.app.editing import edit_record
from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.model.characters import Character, assign_roll_ids
from aplomb.model.fight import FIGHTERS

_LETTERED = re.compile(r"(.+) [A-Z]{1,2}")


def check_room_in_fight(state: State, more: int) -> None:
    FIGHTERS.check(sum(not each.out_of_fight for each in state.characters) + more)


def shared_name(character: Character) -> str | None:
    """The name that they share with their like: "Goblin" for "Goblin B"."""
    found = _LETTERED.fullmatch(character.name)
    return found[1] if found else None


def _free_names(name: str, taken: Sequence[Character]) -> Iterator[str]:
    used = {character.name for character in taken}
    for length in count(1):
        for letters in product(ascii_uppercase, repeat=length):
            if (lettered := f"{name[:117]} {''.join(letters)}") not in used:
                yield lettered


def add_copies(state: State, character: Character, many: int) -> State:
    """New fighters like this one. Several, or one whose name is taken, get a letter each."""
    if not character.out_of_fight:
        check_room_in_fight(state, many)
    known = [each for each in state.records.all(Character) if each.game == character.game]
    names = _free_names(shared_name(character) or character.title, known)
    alone = many == 1 and all(
        character.name not in (each.name, shared_name(each)) for each in known
    )
    for _ in range(many):
        name = character.name if alone else next(names)
        fresh = replace(character, id=state.new_id(Character), name=name)
        state = state.with_record(assign_roll_ids(replace(fresh, ledger=(), stamps=()), 1))
    return state.undoable("adding", f"adding {character.title}")


def make_several(state: State, record_id: str, many: int) -> State:
    """Make it this many in all, or with a fighter who has a letter already, this many more."""
    character = state.need(Character, record_id)
    if not shared_name(character):
        name, many = (
            next(_free_names(character.name or "Foe", state.records.all(Character))),
            many - 1,
        )
        state = edit_record(state, character, replace(character, name=name))
    before = {each.id for each in state.records.all(Character)}
    state = add_copies(state, state.need(Character, record_id), many)
    names = [each.title for each in state.records.all(Character) if each.id not in before]
    state = go_back(replace(state, unsaved=None)).with_notice(f"Added {', '.join(names)}.")
    return state.undoable("adding", f"adding {', '.join(names)}")


def add_printed_attack(state: State, character: Character, text: str) -> State:
    named = state.game.combat.read_attack(text)
    return edit_record(state, character, replace(character, rolls=(*character.rolls, named)))
