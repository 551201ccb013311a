"""What the editor does differently for a creature: finishing a new one, and deleting one."""

from aplomb.app import State, do, go_back
from aplomb.features.characters.actions import ask_to_delete, delete_character
from aplomb.features.characters.editor import finishing_buttons
from aplomb.features.creatures.foes import (
    NewFoe,
    choose_how_many,
    remove_from_scenes,
    scenes_that_use,
)
from aplomb.features.creatures.sheets import DELETE_CREATURE_SHEET, HOW_MANY_SHEET
from aplomb.model import Character, Creature, quoted
from aplomb.ui import Child, SheetContent, button, draws, h, opens, row


def closing_buttons(state: State, creature: Creature) -> Child:
    """Draw the foot of a creature's editor. One of a new creature goes where it was made for."""
    delete = button("danger", do(ask_to_delete, creature, DELETE_CREATURE_SHEET), "Delete")
    creature_id, destination = state.selection(NewFoe)
    if creature_id != creature.id:
        return [delete, finishing_buttons(creature)]
    return [
        delete,
        button("", opens(HOW_MANY_SHEET, destination, creature_id), "Add several"),
        button("primary", do(choose_how_many, destination, creature_id, 1), "Done"),
    ]


def _delete_creature(state: State, creature: Character) -> State:
    return delete_character(remove_from_scenes(state, creature), creature)


@draws(DELETE_CREATURE_SHEET)
def _delete_creature_sheet(state: State, creature_id: str) -> SheetContent:
    creature = state.need(Character, creature_id)
    sentences = []
    if scenes := scenes_that_use(state, creature):
        names = ", ".join(quoted(scene.title) for scene in scenes)
        sentences.append(
            f"It is in a fight that you have prepared in {names}, and is taken out of it."
        )
    if any(each.creature == creature.id for each in state.records.all(Character)):
        sentences.append("Those in the fight now stay until it ends.")
    answers = row(
        button("", do(go_back), "Keep it"),
        button("danger", do(_delete_creature, creature), "Delete the creature"),
    )
    explanation = h("p", " ".join(sentences) or "No scene uses it.")
    return SheetContent(f"Delete {creature.title}?", explanation, answers)
