"""A character's stats, defences and other numbers as one list, to edit them all alike."""

from operator import attrgetter
from typing import Any, NamedTuple

from aplomb.app import State, edit_record, go_back, replace_item
from aplomb.features.characters.sheets import NUMBERS_SHEET
from aplomb.games.catalogue import GAMES
from aplomb.games.combat import FighterNumber, defence_value
from aplomb.model import Character, signed
from aplomb.model.immutable import replace

_MOST_IN_GRID = 24


class NumberSlot(NamedTuple):
    """One of a character's numbers, and where in the character it is kept."""

    number: FighterNumber  # what it is called, and its usual values
    value: int
    field: str  # the name of the field of `Character`
    place: int = 0  # its index, if that field holds several numbers
    optional: bool = False  # whether the grid skips it


def number_slots(character: Character) -> list[NumberSlot]:
    game = GAMES[character.game]
    needed_by_foes = game.combat.fighters.foe_stats if game.has_fights else game.stats
    usual = range(game.stat_limit.low, game.stat_limit.high + 1)[:_MOST_IN_GRID]
    slots = []
    for index, stat in enumerate(character.stats):
        detail = f"modifier {signed(stat.modifier)}" if stat.modifier else ""
        number = FighterNumber(stat.title, detail, usual)
        # A hero can do without a stat that the game starts at 0.
        optional = stat.name not in needed_by_foes if character.foe else game.stats[stat.name] == 0
        slots.append(NumberSlot(number, stat.value, "stats", place=index, optional=optional))
    if not game.has_fights:
        return slots
    combat = game.combat
    for index, number in enumerate(combat.fighters.defences):
        slots.append(NumberSlot(number, defence_value(character, index), "defences", place=index))
    for field, number, is_needed in combat.fighters.other_numbers(character):
        value = attrgetter(field)(character) or number.default
        slots.append(NumberSlot(number, value, field, optional=not is_needed))
    return slots


def slots_to_ask(character: Character) -> list[NumberSlot]:
    """List the numbers that the grid asks for, one after another."""
    return [slot for slot in number_slots(character) if not slot.optional]


def set_number(state: State, character: Character, slot: NumberSlot, value: int) -> State:
    if slot.field == "stats":
        # Dice that a stat block printed would otherwise override the new value.
        stat = replace(character.stats[slot.place], value=value, printed_dice=None)
        edited = replace(character, stats=replace_item(character.stats, slot.place, stat))
    elif slot.field == "defences":
        # A character may have fewer defences saved than their game has.
        count = len(GAMES[character.game].combat.fighters.defences)
        defences = tuple(defence_value(character, index) for index in range(count))
        edited = replace(character, defences=replace_item(defences, slot.place, value))
    elif slot.field == "resistance.natural_soak":
        edited = character.with_resistance(natural_soak=value)
    else:
        # A number that is put back to its default goes on following the others.
        change: dict[str, Any] = {slot.field: 0 if value == slot.number.default else value}
        edited = replace(character, **change)
    return edit_record(state, character, edited)


def pick_number(state: State, character_id: str, index: int, value: int) -> State:
    """Save the number that the grid asked for, and ask for the next if there is one."""
    character = state.need(Character, character_id)
    slots = slots_to_ask(character)
    state = go_back(set_number(state, character, slots[index], value))
    if index + 1 < len(slots):
        return state.with_sheet(NUMBERS_SHEET, character_id, index + 1)
    return state
