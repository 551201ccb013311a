"""A character's numbers as one list, for typing them or picking them one after another."""

from dataclasses import replace
from typing import NamedTuple

from aplomb.games.catalogue import GAMES
from aplomb.games.combat import Number, shield
from aplomb.model import Character
from aplomb.model.words import signed
from aplomb.table import sheets
from aplomb.table.actions.editing import edit, swapped
from aplomb.table.actions.screen import back
from aplomb.table.state import State


class Slot(NamedTuple):
    """`field` is the character's, and `index` a place in it. A `minor` one is not asked for."""

    number: Number
    value: int
    field: str
    place: int = 0
    minor: bool = False


def slots(who: Character) -> list[Slot]:
    game = GAMES[who.game]
    short = game.combat.foe_stats if game.fights else game.stats
    stats = [
        Slot(
            Number(stat.title, f"modifier {signed(stat.modifier)}" * bool(stat.modifier), usual),
            stat.value,
            "stats",
            index,
            stat.name not in short if who.foe else not game.stats[stat.name],
        )
        for index, stat in enumerate(who.stats)
        for usual in [range(game.stat_limit.low, game.stat_limit.low + 24)]
    ]
    if not game.fights:
        return stats
    combat = game.combat
    defences = [
        Slot(number, shield(who, index), "defences", index)
        for index, number in enumerate(combat.defences)
    ]
    minor = not (who.foe and combat.initiative.usual)
    initiative = Slot(combat.initiative, who.initiative, "initiative", minor=minor)
    return [*stats, *defences, Slot(combat.armour, who.armour, "armour"), initiative]


def asked(who: Character) -> list[Slot]:
    return [slot for slot in slots(who) if not slot.minor]


def set_number(state: State, who: Character, slot: Slot, value: int) -> State:
    if slot.field == "stats":
        stat = replace(who.stats[slot.place], value=value, printed=None)
        return edit(state, who, replace(who, stats=swapped(who.stats, slot.place, stat)))
    if slot.field == "defences":
        held = tuple(shield(who, n) for n in range(len(GAMES[who.game].combat.defences)))
        return edit(state, who, replace(who, defences=swapped(held, slot.place, value)))
    if slot.field == "armour":
        return edit(state, who, replace(who, armour=value))
    return edit(state, who, replace(who, initiative=value))


def pick_number(state: State, id: str, step: int, value: int) -> State:
    who = state.need(Character, id)
    wanted = asked(who)
    state = back(set_number(state, who, wanted[step], value))
    return state.opening(sheets.NUMBERS, id, step + 1) if wanted[step + 1 :] else state
