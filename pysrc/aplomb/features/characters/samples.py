"""A made-up party and its foes, which let a newcomer try a fight at once."""

from dataclasses import replace

from aplomb.app.editing import delete_records
from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.characters import foes
from aplomb.model.characters import Character, Creature, as_creature, assign_roll_ids
from aplomb.model.fields import new_id, time_of_id
from aplomb.store import encoding
from aplomb.ui.tree import Element
from aplomb.ui.widgets import button

# The id of a sample has this after its time, and before the tab's token.
_MARK = "sample"


def _is_sample(state: State, character: Character) -> bool:
    """Say whether a character is a sample. One who was renamed has become the player's own."""
    if f"-{_MARK}-" not in character.id:
        return False
    return character.name in {sample.name for sample, _ in state.game.combat.samples()}


def _sample_id(state: State, kind: type[Character]) -> str:
    return new_id(time_of_id(state.new_id(kind)), f"{_MARK}-{state.environment.token}")


def add_samples(state: State) -> State:
    """Add the game's sample heroes and foes, and show the fight with the first hero to act."""
    hero_ids = []
    for sample, how_many in state.game.combat.samples():
        sample = assign_roll_ids(sample, 1)
        if sample.foe:
            creature = as_creature(replace(sample, id=_sample_id(state, Creature)))
            state = foes.add_fighters(state.with_record(creature), creature, how_many)
        else:
            foes.check_room_in_fight(state, 1)
            hero_ids.append(_sample_id(state, Character))
            state = state.with_record(replace(sample, id=hero_ids[-1]))
    state = state.with_table(character=hero_ids[0], fighting=True).back_at_table()
    return state.undoable("samples", "adding the samples")


def remove_samples(state: State) -> State:
    """Delete the game's sample heroes, its sample creatures, and their fighters."""
    creatures = [each for each in state.records.all(Creature) if _is_sample(state, each)]
    creature_ids = {creature.id for creature in creatures}
    characters = [
        each
        for each in state.characters
        if _is_sample(state, each) or each.creature in creature_ids
    ]
    for creature in creatures:
        state = foes.remove_from_scenes(state, creature)
    keys = [encoding.key_of(each) for each in (*creatures, *characters)]
    return delete_records(state, keys, "the samples")


def samples_button(state: State) -> Element | None:
    """Draw the button that removes the samples, or that adds them if the game has nobody yet."""
    if not state.game.has_fights:
        return None
    if any(_is_sample(state, hero) for hero in state.heroes):
        return button("", do(remove_samples), "Remove the samples")
    if state.characters:
        return None
    return button("", do(add_samples), "Try a sample party")
