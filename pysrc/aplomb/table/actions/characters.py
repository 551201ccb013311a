"""Making, choosing and deleting characters."""

from dataclasses import replace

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


def new_character(state: State) -> State:
    stats = tuple(Stat(name, value) for name, value in state.game.stats.items())
    blank = Character(log.new_id(state.world.now, state.world.token), state.game.key, "", stats)
    return replace(state, blank=blank, sheets=()).opening(sheets.CHARACTER, blank.id)


def adopt(state: State, character: Character) -> State:
    """A character from a link is always a new one, so it never overwrites."""
    _, now, token = state.world
    who = replace(character, id=log.new_id(now, token), changed=now)
    return play_as(state.saving(who), who.id).telling(f"{who.title} is on this phone now.")


def delete_character(state: State, who: Character) -> State:
    state = replace(back(state), blank=None)
    if not state.shelf.get(Character, who.id):
        return state
    return deleting(state, [records.key_of(who)], f"{who.title} is deleted.")


def set_stat(state: State, who: Character, stat: Stat) -> State:
    stats = tuple(stat if each.name == stat.name else each for each in who.stats)
    return edit(state, who, replace(who, stats=stats))


def set_named_roll(state: State, who: Character, index: int, named: NamedRoll) -> State:
    """An index past the last adds a roll."""
    return edit(state, who, replace(who, rolls=swapped(who.rolls, index, named)))


def delete_named_roll(state: State, who: Character, index: int) -> State:
    if index >= len(who.rolls):
        return back(state)
    told = f"{who.rolls[index].name or 'The roll'} is deleted."
    return undoably(back(state), who, replace(who, rolls=swapped(who.rolls, index)), told)


def take_part(state: State, id: str, wanted: bool) -> State:
    others = tuple(each for each in state.choices.left_out if each != id)
    return state.choosing(left_out=others if wanted else (*others, id))
