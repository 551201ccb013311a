"""A made-up party and its foes, which let a newcomer try a fight at once."""

from aplomb.app import State, delete_records, do
from aplomb.features.creatures import foes
from aplomb.model import Character, Creature, as_creature, assign_roll_ids, new_id, time_of_id
from aplomb.model.immutable import replace
from aplomb.store import encoding
from aplomb.store.creatures import list_creatures
from aplomb.ui import Element, button

# The id of a sample has this after its time, and before the tab's token.
_MARK = "sample"
# The stored fields that change in play, with no visit to the editor.
_CHANGED_BY_PLAY = ("out", "last_stat", "modifier")


def _is_sample(record_id: str) -> bool:
    return f"-{_MARK}-" in record_id


def _was_edited(character: Character) -> bool:
    """Say whether a sample has become the player's own, by an edit and not only by play."""
    return any(not stamp.part.endswith(_CHANGED_BY_PLAY) for stamp in character.stamps)


def _samples_here(state: State) -> list[Character]:
    prefix = encoding.key_prefix(Creature)
    ids = (key.removeprefix(prefix) for key in state.records.keys(prefix) if _is_sample(key))
    creatures = filter(None, (state.records.get(Creature, each) for each in ids))
    heroes = (each for each in state.heroes if _is_sample(each.id))
    return [*heroes, *(each for each in creatures if each.game == state.game.key)]


def _sample_id(state: State, kind: type[Character]) -> str:
    return new_id(time_of_id(state.new_id(kind)), f"{_MARK}-{state.environment.token}")


def add_samples(state: State) -> State:
    """Add the game's sample foes, and its sample heroes if it has none, and show the fight."""
    hero_ids = [hero.id for hero in state.heroes]
    has_heroes = bool(hero_ids)
    for sample, how_many in state.game.combat.fighters.samples():
        sample = assign_roll_ids(sample, 1)
        if sample.foe:
            creature = as_creature(replace(sample, id=_sample_id(state, Creature)))
            state = foes.add_fighters(state.with_record(creature), creature, how_many)
        elif not has_heroes:
            foes.check_room_in_fight(state, 1)
            hero_ids.append(_sample_id(state, Character))
            state = state.with_record(replace(sample, id=hero_ids[-1]))
    state = state.with_table(
        character=state.roller_id or hero_ids[0], fighting=True
    ).back_at_table()
    return state.undoable("samples", "adding the samples")


def remove_samples(state: State) -> State:
    """Delete the game's samples and their fighters, apart from any that have been put to use."""
    samples = _samples_here(state)
    unwanted = [
        each for each in samples if not (_was_edited(each) or foes.scenes_that_use(state, each))
    ]
    ids = {each.id for each in unwanted}
    fighters = [each for each in state.characters if each.creature in ids]
    state = delete_records(state, [*map(encoding.key_of, unwanted + fighters)], "the samples")
    if kept := ", ".join(each.title for each in samples if each not in unwanted):
        return state.with_notice(
            f"Deleted: the samples, but not those that you edited or put in a scene: {kept}."
        )
    return state


def samples_button(state: State) -> Element | None:
    """Draw the button that removes the samples, or that adds them if there is nobody to fight."""
    if not state.game.has_fights:
        return None
    # A lone sample hero has come by a link, and is this player's character.
    if sum(not _was_edited(each) for each in _samples_here(state)) > 1:
        return button("", do(remove_samples), "Remove the samples")
    if state.records.keys("creature:") and list_creatures(state.records, state.game.key):
        return None
    return button("", do(add_samples), "Try sample foes" if state.heroes else "Try a sample party")
