"""A character's numbers as one list, for typing them or picking them one after another."""

from dataclasses import replace
from typing import NamedTuple

from aplomb.app.editing import edit_record, replace_item
from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.features.characters.sheets import NUMBERS_SHEET
from aplomb.games.catalogue import GAMES
from aplomb.games.combat import FighterNumber, defence_value
from aplomb.model.characters import Character
from aplomb.model.words import signed


class NumberSlot(NamedTuple):
    """`field` is the character's, and `index` a place in it. A `minor` one is not asked for."""

    number: FighterNumber
    value: int
    field: str
    place: int = 0
    minor: bool = False


def number_slots(character: Character) -> list[NumberSlot]:
    game = GAMES[character.game]
    short = game.combat.foe_stats if game.has_fights else game.stats
    stats = [
        NumberSlot(
            FighterNumber(
                stat.title, f"modifier {signed(stat.modifier)}" * bool(stat.modifier), usual
            ),
            stat.value,
            "stats",
            index,
            stat.name not in short if character.foe else not game.stats[stat.name],
        )
        for index, stat in enumerate(character.stats)
        for usual in [range(game.stat_limit.low, game.stat_limit.high + 1)[:24]]
    ]
    if not game.has_fights:
        return stats
    combat = game.combat
    defences = [
        NumberSlot(number, defence_value(character, index), "defences", index)
        for index, number in enumerate(combat.defences)
    ]
    minor = not (character.foe and combat.initiative.usual)
    initiative = NumberSlot(combat.initiative, character.initiative, "initiative", minor=minor)
    return [*stats, *defences, NumberSlot(combat.armour, character.armour, "armour"), initiative]


def slots_to_ask(character: Character) -> list[NumberSlot]:
    return [slot for slot in number_slots(character) if not slot.minor]


def set_number(state: State, character: Character, slot: NumberSlot, value: int) -> State:
    if slot.field == "stats":
        stat = replace(character.stats[slot.place], value=value, printed_dice=None)
        return edit_record(
            state,
            character,
            replace(character, stats=replace_item(character.stats, slot.place, stat)),
        )
    if slot.field == "defences":
        held = tuple(
            defence_value(character, n) for n in range(len(GAMES[character.game].combat.defences))
        )
        return edit_record(
            state, character, replace(character, defences=replace_item(held, slot.place, value))
        )
    if slot.field == "armour":
        return edit_record(state, character, replace(character, armour=value))
    return edit_record(state, character, replace(character, initiative=value))


def pick_number(state: State, record_id: str, step: int, value: int) -> State:
    character = state.need(Character, record_id)
    wanted = slots_to_ask(character)
    state = go_back(set_number(state, character, wanted[step], value))
    return state.with_sheet(NUMBERS_SHEET, record_id, step + 1) if wanted[step + 1 :] else state
