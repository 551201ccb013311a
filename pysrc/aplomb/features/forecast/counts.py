"""The same fight with one foe more or one fewer, and the actions that make it so."""

from typing import NamedTuple

from aplomb.app import State, Tap, delete_records, do
from aplomb.features.creatures import foes
from aplomb.features.creatures.sheets import THE_FIGHT, Destination
from aplomb.features.fight.fighters import take_out
from aplomb.features.fight.state import current_fight
from aplomb.features.forecast.gaps import aims_of, numbers_lacked
from aplomb.features.forecast.progress import Matchup
from aplomb.features.forecast.sides import FoeGroup, Member, Sides
from aplomb.model import Character, Creature
from aplomb.model.fight import FIGHTERS
from aplomb.store import encoding


class Alternative(NamedTuple):
    """The fight with another number of one sort of foe."""

    matchup: Matchup
    choose: Tap


def _add_one(state: State, destination: Destination, creature_id: str) -> State:
    creature = state.records.need(Creature, creature_id)
    state = foes.add_foes(state, destination, creature, 1)
    return state.undoable("adding", f"adding {creature.title}")


def _remove_from_step(state: State, destination: Destination, creature_id: str) -> State:
    _, step = foes.fight_step(state, destination)
    count = step.foes.count(creature_id) - 1
    state = foes.set_count_in_step(state, destination, creature_id, count)
    return state.undoable("removing", f"removing {state.records.need(Creature, creature_id).title}")


def _remove_from_fight(state: State, foe_id: str) -> State:
    """Take a foe out of the fight. One who is just a copy of a creature, so far, is deleted."""
    foe, fight = state.records.need(Character, foe_id), current_fight(state)
    if not foe.creature or foe.ledger or foe.stamps or fight.turn or fight.attack_count:
        return take_out(state, foe_id)
    return delete_records(state, encoding.keys_in_every_format(foe), foe.title)


def _matchup_with(sides: Sides, group: FoeGroup, members: list[Member]) -> Matchup:
    by_group = (members if each is group else each.members for each in sides.groups)
    return Matchup.of(sides.heroes, [member for each in by_group for member in each])


def one_fewer(sides: Sides, group: FoeGroup, destination: Destination) -> Alternative | None:
    """Give the fight without the last of a group, unless that would leave no foe."""
    if len(sides.foes) == 1:
        return None
    *rest, last = group.members
    if destination == THE_FIGHT:
        remove = do(_remove_from_fight, last.character.id)
    else:
        remove = do(_remove_from_step, destination, last.character.id)
    return Alternative(_matchup_with(sides, group, rest), remove)


def one_more(sides: Sides, group: FoeGroup, destination: Destination) -> Alternative | None:
    """Give the fight with one more of a group, if there is room and their creature is complete."""
    newcomer = group.newcomer
    if not newcomer or len(sides.heroes) + len(sides.foes) >= FIGHTERS.high:
        return None
    if numbers_lacked(newcomer, aims_of(sides.heroes)):
        return None
    if any(numbers_lacked(hero, aims_of([newcomer])) for hero in sides.heroes):
        return None
    add = do(_add_one, destination, newcomer.character.id)
    return Alternative(_matchup_with(sides, group, [*group.members, newcomer]), add)
