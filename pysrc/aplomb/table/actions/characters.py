"""Making, choosing and editing characters. An edit starts from what is saved, not what is shown."""

from dataclasses import replace
from typing import Any

from aplomb.rules import AplombError
from aplomb.table import log, records
from aplomb.table.actions import action
from aplomb.table.actions.challenge import facing
from aplomb.table.actions.screen import back, deleting, open_sheet, undoable
from aplomb.table.games import GAMES
from aplomb.table.model import Challenge, Character, Damage, NamedRoll, Stat
from aplomb.table.state import State, World


def name_of(character: Character) -> str:
    return character.name or "Unnamed"


@action
def play_as(state: State, id: str) -> State:
    if id:
        game = state.shelf.need(Character, id).game
        if game != state.game.key:
            state = facing(state, Challenge(game))
    setup = replace(state.seat.setup, luck=0)
    return replace(state.seated(character=id, setup=setup), sheets=()).choosing(odds_pick=None)


def _added(state: State, world: World, character: Character) -> State:
    character = replace(character, id=log.new_id(world.now, world.token), changed=world.now)
    return play_as(state.saving(character), character.id)


@action
def new_character(state: State, world: World) -> State:
    stats = tuple(Stat(name, value) for name, value in state.game.stats.items())
    state = _added(state, world, Character("", state.game.key, "", stats))
    return open_sheet(state, "character", state.seat.character)


@action
def adopt(state: State, world: World, packed: str) -> State:
    """A character from a link is always a new one, so it never overwrites."""
    from aplomb.table.packed import unpack  # not needed at start-up

    character = unpack(packed)
    return _added(state, world, character).telling(f"{name_of(character)} is on this phone now.")


@action
def delete_character(state: State, id: str) -> State:
    character = state.shelf.need(Character, id)
    return deleting(back(state), [records.key_of(character)], f"{name_of(character)} is deleted.")


@action
def edit_character(state: State, world: World, id: str, field: str, value: Any) -> State:
    character = replace(state.shelf.need(Character, id), **{field: value})
    return state.saving(replace(character, name=character.name.strip(), changed=world.now))


@action
def edit_stat(state: State, world: World, id: str, name: str, field: str, value: Any) -> State:
    stats = tuple(
        replace(stat, **{field: value}) if stat.name == name else stat
        for stat in state.shelf.need(Character, id).stats
    )
    return edit_character(state, world, id, "stats", stats)


@action
def new_named_roll(state: State, world: World, id: str) -> State:
    character = state.shelf.need(Character, id)
    rolls = (*character.rolls, NamedRoll("", next(iter(GAMES[character.game].stats))))
    state = edit_character(state, world, id, "rolls", rolls)
    return open_sheet(state, "named-roll", id, len(rolls) - 1)


def named_roll(character: Character, index: int) -> NamedRoll:
    if index >= len(character.rolls):
        raise AplombError("That roll is no longer one of this character’s.")
    return character.rolls[index]


@action
def edit_named_roll(
    state: State, world: World, id: str, index: int, field: str, value: Any
) -> State:
    character = state.shelf.need(Character, id)
    edited = replace(named_roll(character, index), **{field: value})
    rolls = list(character.rolls)
    rolls[index] = replace(edited, name=edited.name.strip())
    return edit_character(state, world, id, "rolls", tuple(rolls))


@action
def carry_damage(state: State, world: World, id: str, index: int, wanted: bool) -> State:
    return edit_named_roll(state, world, id, index, "damage", Damage() if wanted else None)


@action
def edit_damage(state: State, world: World, id: str, index: int, field: str, value: int) -> State:
    damage = named_roll(state.shelf.need(Character, id), index).damage or Damage()
    return edit_named_roll(state, world, id, index, "damage", replace(damage, **{field: value}))


@action
def delete_named_roll(state: State, world: World, id: str, index: int) -> State:
    character = state.shelf.need(Character, id)
    name = named_roll(character, index).name or "The roll"
    rolls = character.rolls[:index] + character.rolls[index + 1 :]
    after = edit_character(back(state), world, id, "rolls", rolls)
    return undoable(state, after, records.key_of(character), f"{name} is deleted.")


@action
def take_part(state: State, id: str, wanted: bool) -> State:
    others = tuple(each for each in state.choices.left_out if each != id)
    return state.choosing(left_out=others if wanted else (*others, id))
