"""Making, choosing and deleting characters."""

from dataclasses import replace

from aplomb.games.catalogue import GAMES
from aplomb.model import Challenge, Character, NamedRoll, Stat
from aplomb.store import records
from aplomb.table import log, sheets
from aplomb.table.actions.challenge import facing
from aplomb.table.actions.editing import deleting, edit, swapped, undoably
from aplomb.table.actions.screen import back
from aplomb.table.state import State


def play_as(state: State, id: str) -> State:
    if id:
        game = state.shelf.need(Character, id).game
        if game != state.game.key:
            state = facing(state, Challenge(game))
    setup = replace(state.seat.setup, luck=0)
    return replace(state.seated(character=id, setup=setup), sheets=()).choosing(odds_pick=None)


def _added(state: State, character: Character) -> State:
    world = state.world
    character = replace(character, id=log.new_id(world.now, world.token), changed=world.now)
    return play_as(state.saving(character), character.id)


def new_character(state: State) -> State:
    stats = tuple(Stat(name, value) for name, value in state.game.stats.items())
    state = _added(state, Character("", state.game.key, "", stats))
    return state.opening(sheets.CHARACTER, state.seat.character)


def adopt(state: State, character: Character) -> State:
    """A character from a link is always a new one, so it never overwrites."""
    return _added(state, character).telling(f"{character.title} is on this phone now.")


def delete_character(state: State, who: Character) -> State:
    return deleting(back(state), [records.key_of(who)], f"{who.title} is deleted.")


def set_stat(state: State, who: Character, stat: Stat) -> State:
    stats = tuple(stat if each.name == stat.name else each for each in who.stats)
    return edit(state, who, replace(who, stats=stats))


def new_named_roll(state: State, who: Character) -> State:
    blank = NamedRoll("", next(iter(GAMES[who.game].stats)))
    state = edit(state, who, replace(who, rolls=(*who.rolls, blank)))
    return state.opening(sheets.NAMED_ROLL, who.id, len(who.rolls))


def set_named_roll(state: State, who: Character, index: int, named: NamedRoll) -> State:
    return edit(state, who, replace(who, rolls=swapped(who.rolls, index, named)))


def delete_named_roll(state: State, who: Character, index: int) -> State:
    told = f"{who.rolls[index].name or 'The roll'} is deleted."
    return undoably(back(state), who, replace(who, rolls=swapped(who.rolls, index)), told)


def take_part(state: State, id: str, wanted: bool) -> State:
    others = tuple(each for each in state.choices.left_out if each != id)
    return state.choosing(left_out=others if wanted else (*others, id))
