"""Making creatures, and adding so many of one to the fight or to a scene's step."""

from itertools import islice
from typing import NamedTuple

from aplomb.app import State, add_fight_event, edit_record, replace_item
from aplomb.features.characters.sheets import CHARACTER_SHEET
from aplomb.features.creatures.sheets import CREATURES_SHEET, HOW_MANY_SHEET, THE_FIGHT, Destination
from aplomb.features.rolling.challenge import set_challenge
from aplomb.features.rolling.setup import ensure_character_saved
from aplomb.games.catalogue import GAMES
from aplomb.games.game import Game
from aplomb.model import Challenge, Character, Creature, FightStep, Scene, Stat, as_creature
from aplomb.model.fight import FIGHTERS, Fight, Joined
from aplomb.model.immutable import replace
from aplomb.rules import AplombError
from aplomb.store import creatures


class NewFoe(NamedTuple):
    """The creature that is being made, and where one of it goes when the editor is done."""

    creature_id: str = ""
    destination: Destination = THE_FIGHT


def check_room_in_fight(state: State, joining: int) -> None:
    """Refuse the action if this many more fighters would be too many for a fight."""
    FIGHTERS.check(len(state.fighters) + joining)


def check_room_for(state: State, character: Character) -> None:
    """Refuse a character who is about to arrive, if they would join a fight that is full."""
    if not (isinstance(character, Creature) or character.out_of_fight):
        fighters = [each for each in state.records.fighters() if each.game == character.game]
        FIGHTERS.check(len(fighters) + 1)


def fight_step(state: State, destination: Destination) -> tuple[Scene, FightStep]:
    """Give the scene and the step that foes are being added to, or refuse if the step is gone."""
    scene = state.records.need(Scene, destination.scene)
    steps = scene.steps[destination.step_index :]
    if not (steps and isinstance(steps[0], FightStep)):
        raise AplombError("That step is no longer a fight.")
    return scene, steps[0]


def game_of(state: State, destination: Destination) -> Game:
    if not destination.scene:
        return state.game
    _, step = fight_step(state, destination)
    return GAMES[step.challenge.game]


def new_creature(state: State, destination: Destination) -> State:
    """Open the editor on a blank creature, which its first edit will save."""
    game = game_of(state, destination)
    stats = tuple(Stat(name, value) for name, value in game.stats.items())
    blank = as_creature(
        game.combat.fighters.new_foe(Character(state.new_id(Creature), game.key, "", stats))
    )
    state = replace(state, unsaved=blank).with_selection(NewFoe(blank.id, destination))
    return state.with_sheet(CHARACTER_SHEET, blank.id)


def letters_used(state: State, creature: Creature) -> set[str]:
    fight = state.records.single(Fight, f"{creature.game}-")
    return creatures.letters_used(state.records, fight, creature.id)


def add_fighters(state: State, creature: Creature, how_many: int) -> State:
    """Bring this many of a creature into the fight. The only one of its sort gets no letter."""
    if creature.game != state.game.key:
        state = set_challenge(state, Challenge(creature.game))
    check_room_in_fight(state, how_many)
    used = letters_used(state, creature)
    namesakes = [
        each for each in state.characters if each.name == f"{creature.name} {each.letter}".strip()
    ]
    used |= {each.letter for each in namesakes}
    letters = [""]
    if used or how_many > 1:
        letters = list(islice(creatures.unused_letters(used), how_many))
    for letter in letters:
        state = state.with_record(creatures.make_fighter(creature, state.new_id(Character), letter))
    return add_fight_event(state, Joined(0, creature.id, tuple(letters)))


def set_count_in_step(
    state: State, destination: Destination, creature_id: str, count: int
) -> State:
    """Set how many of a creature a scene's step brings into its fight."""
    scene, step = fight_step(state, destination)
    others = [each for each in step.foes if each != creature_id]
    place = step.foes.index(creature_id) if creature_id in step.foes else len(others)
    foes = (*others[:place], *[creature_id] * count, *others[place:])
    steps = replace_item(scene.steps, destination.step_index, replace(step, foes=foes))
    return edit_record(state, scene, replace(scene, steps=steps))


def add_foes(state: State, destination: Destination, creature: Creature, how_many: int) -> State:
    """Add this many more of a creature, to the fight or to a scene's step."""
    if not destination.scene:
        return add_fighters(state, creature, how_many).with_table(fighting=True)
    _, step = fight_step(state, destination)
    if step.challenge.game != creature.game:
        game = GAMES[creature.game].name
        raise AplombError(f"{creature.title} is from {game}, and this step is in another game.")
    count = step.foes.count(creature.id) + how_many
    return set_count_in_step(state, destination, creature.id, count)


def describe_count(creature: Character, how_many: int) -> str:
    return creature.title if how_many == 1 else f"{how_many} × {creature.title}"


def choose_how_many(state: State, destination: Destination, creature_id: str, count: int) -> State:
    """Add a number of a creature to the fight, or set its number in a step, and stop choosing."""
    state, creature = ensure_character_saved(state, creature_id)
    assert isinstance(creature, Creature)
    choosing = (CHARACTER_SHEET, CREATURES_SHEET, HOW_MANY_SHEET)
    sheets = tuple(opened for opened in state.sheets if opened.sheet not in choosing)
    state = replace(state, sheets=sheets, unsaved=None).with_selection(NewFoe())
    if destination.scene:
        return set_count_in_step(state, destination, creature_id, count)
    added = describe_count(creature, count)
    state = replace(add_foes(state, destination, creature, count), view="roll")
    return state.with_notice(f"Added {added}.").undoable("adding", f"adding {added}")


def scenes_that_use(state: State, creature: Character) -> list[Scene]:
    return [
        scene
        for scene in state.records.all(Scene)
        if any(isinstance(step, FightStep) and creature.id in step.foes for step in scene.steps)
    ]


def remove_from_scenes(state: State, creature: Character) -> State:
    """Take a creature out of every fight that has been prepared."""
    for scene in scenes_that_use(state, creature):
        for index, step in enumerate(scene.steps):
            if isinstance(step, FightStep):
                state = set_count_in_step(state, Destination(scene.id, index), creature.id, 0)
    return state


def place_new_foe(state: State, before: State) -> State:
    """Put a new creature where it was made for, however its editor is left.

    A step gets it as soon as it is saved. The fight waits for its numbers, until the editor closes.
    """
    creature_id, destination = state.selection(NewFoe)
    creature = state.records.get(Creature, creature_id)
    if creature is None:
        return state
    if destination.scene and not before.records.get(Creature, creature_id):
        return replace(add_foes(state, destination, creature, 1), undo_label=state.undo_label)
    if any(creature_id in opened.args for opened in state.sheets):
        return state
    if destination.scene:
        return state.with_selection(NewFoe())
    return choose_how_many(state, destination, creature_id, 1)
