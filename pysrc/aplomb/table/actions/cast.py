"""Bringing fighters in, and taking them out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, product
from string import ascii_uppercase

from aplomb.games.catalogue import GAMES
from aplomb.model import Character
from aplomb.model.characters import number_rolls
from aplomb.model.fight import FIGHTERS
from aplomb.model.words import plural
from aplomb.store import records
from aplomb.table import sheets
from aplomb.table.actions.characters import blank_character
from aplomb.table.actions.editing import deleting, edit
from aplomb.table.actions.screen import back
from aplomb.table.fight import cast, everyone
from aplomb.table.state import State

_LETTERED = re.compile(r"(.+) [A-Z]{1,2}")


def _room_for(state: State, more: int) -> None:
    FIGHTERS.check(len(cast(state)) + more)


def new_fighter(state: State, foe: bool) -> State:
    _room_for(state, 1)
    blank = blank_character(state, state.game)
    blank = state.game.combat.new_foe(blank) if foe else blank
    return replace(state, blank=blank).opening(sheets.CHARACTER, blank.id)


def new_foe_for(state: State, key: str) -> State:
    """For a scene, so not yet in any fight."""
    game = GAMES[key]
    blank = replace(game.combat.new_foe(blank_character(state, game)), out=True)
    return replace(state, blank=blank).opening(sheets.CHARACTER, blank.id)


def take_part(state: State, who: Character, wanted: bool) -> State:
    if wanted:
        _room_for(state, 1)
    return edit(state, who, replace(who, out=not wanted))


def take_out(state: State, id: str) -> State:
    who = state.shelf.need(Character, id)
    state = edit(state, who, replace(who, out=True)).telling(f"{who.title} is out of the fight.")
    return state.undoable("take out", f"taking out {who.title}")


def delete_foes(state: State) -> State:
    keys = [records.key_of(who) for who in everyone(state) if who.foe and who.out]
    return deleting(back(state), keys, plural(len(keys), "foe"))


def kin(who: Character) -> str | None:
    """The name that they share with their like: "Goblin" for "Goblin B"."""
    found = _LETTERED.fullmatch(who.name)
    return found[1] if found else None


def _free_names(name: str, taken: Sequence[Character]) -> Iterator[str]:
    used = {who.name for who in taken}
    for length in count(1):
        for letters in product(ascii_uppercase, repeat=length):
            if (lettered := f"{name[:117]} {''.join(letters)}") not in used:
                yield lettered


def bring_in(state: State, who: Character, many: int) -> State:
    """New fighters like this one. Several, or one whose name is taken, get a letter each."""
    if not who.out:
        _room_for(state, many)
    known = [each for each in state.shelf.all(Character) if each.game == who.game]
    names = _free_names(kin(who) or who.title, known)
    alone = many == 1 and all(who.name not in (each.name, kin(each)) for each in known)
    for _ in range(many):
        name = who.name if alone else next(names)
        fresh = replace(who, id=state.new_id(Character), name=name)
        state = state.saving(number_rolls(replace(fresh, ledger=(), stamps=()), 1))
    return state.undoable("adding", f"adding {who.title}")


def multiply(state: State, id: str, many: int) -> State:
    """Make it this many in all, or with a fighter who has a letter already, this many more."""
    who = state.need(Character, id)
    if not kin(who):
        name, many = next(_free_names(who.name or "Foe", state.shelf.all(Character))), many - 1
        state = edit(state, who, replace(who, name=name))
    before = {each.id for each in state.shelf.all(Character)}
    state = bring_in(state, state.need(Character, id), many)
    names = [each.title for each in state.shelf.all(Character) if each.id not in before]
    state = back(replace(state, blank=None)).telling(f"Added {', '.join(names)}.")
    return state.undoable("adding", f"adding {', '.join(names)}")


def add_printed(state: State, who: Character, text: str) -> State:
    named = state.game.combat.read_attack(text)
    return edit(state, who, replace(who, rolls=(*who.rolls, named)))
