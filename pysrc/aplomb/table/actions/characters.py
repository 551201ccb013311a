"""Making, choosing and deleting characters, and changing their CP and LUC by hand."""

from dataclasses import replace

from aplomb.games.game import Game
from aplomb.model import Challenge, Character, Damage, Line, NamedRoll, Stat, ledger
from aplomb.model.characters import POINTS
from aplomb.model.fields import new_id
from aplomb.store import records
from aplomb.table import sheets
from aplomb.table.actions.challenge import facing
from aplomb.table.actions.editing import deleting, edit, swapped
from aplomb.table.actions.screen import back
from aplomb.table.state import State


def play_as(state: State, id: str) -> State:
    if id:
        game = state.shelf.need(Character, id).game
        if game != state.game.key:
            state = facing(state, Challenge(game))
    return replace(state.seated(character=id), sheets=()).choosing(odds_pick=None)


def blank_character(state: State, game: Game) -> Character:
    stats = tuple(Stat(name, value) for name, value in game.stats.items())
    return Character(state.new_id(Character), game.key, "", stats)


def new_character(state: State) -> State:
    blank = blank_character(state, state.game)
    return replace(state, blank=blank, sheets=()).opening(sheets.CHARACTER, blank.id)


def ask_to_delete(state: State, who: Character) -> State:
    if state.shelf.get(Character, who.id):
        return state.opening(sheets.DELETE_CHARACTER, who.id)
    return replace(back(state), blank=None)


def delete_character(state: State, who: Character) -> State:
    state = replace(back(back(state)), blank=None)
    return deleting(state, records.keys_in_every_format(who), who.title)


def set_stat(state: State, who: Character, stat: Stat) -> State:
    stats = tuple(stat if each.name == stat.name else each for each in who.stats)
    return edit(state, who, replace(who, stats=stats))


def set_named_roll(state: State, who: Character, index: int, named: NamedRoll) -> State:
    """An index past the last adds a roll."""
    return edit(state, who, replace(who, rolls=swapped(who.rolls, index, named)))


def arm(state: State, who: Character, index: int, named: NamedRoll) -> State:
    weapon = replace(named, stat=named.stat or who.stats[0].name, damage=Damage(), defends=False)
    state = set_named_roll(back(state), who, index, weapon)
    return state.opening(sheets.WEAPON, who.id, min(index, len(who.rolls)))


def delete_named_roll(state: State, who: Character, index: int) -> State:
    if index >= len(who.rolls):
        return back(state)
    name, without = who.rolls[index].title, replace(who, rolls=swapped(who.rolls, index))
    state = edit(back(state), who, without).telling(f"Deleted: {name}.")
    return state.undoable("delete", f"deleting {name}")


def _saved(state: State, id: str) -> tuple[State, Character]:
    """Give a character as they are saved now, saving them first if they are new."""
    who = state.need(Character, id)
    return edit(state, who, who), who


def set_points(state: State, who: Character, points: int) -> State:
    change = POINTS.check(points) - who.points
    if not change:
        return state
    state, saved = _saved(state, who.id)
    corrected = ledger.correct_points(saved, saved.points + change, state.world.now)
    return state.saving(corrected).undoable("CP", f"changing {who.title}’s CP")


def spend_luck(state: State, id: str, dice: int) -> State:
    """Fewer than none gives dice back."""
    state, who = _saved(state, id)
    line = Line(new_id(ledger.next_moment(who, state.world.now), state.world.token), luck=dice)
    return state.saving(ledger.merge_lines(who, [line])).undoable(
        "LUC", f"changing {who.title}’s LUC"
    )


def refill_luck(state: State, id: str) -> State:
    who = state.need(Character, id)
    state = edit(state, who, replace(who, refilled=ledger.next_moment(who, state.world.now)))
    return state.telling(f"{who.title}’s LUC is full.").undoable(
        "refill", f"refilling {who.title}’s LUC"
    )
