"""The sheet for editing a character, and the grid that asks for their numbers in turn."""

from dataclasses import replace

from aplomb.app.editing import edit_record
from aplomb.app.state import State
from aplomb.app.taps import Tap, do, do_with
from aplomb.features.characters.actions import ask_to_delete, finish_editing
from aplomb.features.characters.foes import add_printed_attack, make_several, name_without_letter
from aplomb.features.characters.mechanic_fields import mechanic_fields
from aplomb.features.characters.numbers import (
    NumberSlot,
    number_slots,
    pick_number,
    set_number,
    slots_to_ask,
)
from aplomb.features.characters.roll_editor import describe_damage
from aplomb.features.characters.sheets import (
    CHARACTER_SHEET,
    NAMED_ROLL_SHEET,
    NUMBERS_SHEET,
    SHARE_CHARACTER_SHEET,
    SKILL_LIST_SHEET,
    WEAPON_LIST_SHEET,
    WEAPON_SHEET,
)
from aplomb.games.catalogue import GAMES
from aplomb.model.characters import Character
from aplomb.rules import AplombError
from aplomb.ui.fields import line_form, number_form, stepper, text_field
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button, hint, list_button, number_grid, toggle


def _number_stepper(character: Character, slot: NumberSlot) -> Element:
    change = do_with(set_number, character, slot)
    return stepper(slot.number.title, slot.number.detail, slot.value, change)


def _roll_list(character: Character, *, weapons: bool) -> Element:
    """List a character's weapons, or else their other named rolls. A tap edits one."""
    game = GAMES[character.game]
    sheet = WEAPON_SHEET if weapons else NAMED_ROLL_SHEET
    items = []
    for index, named in enumerate(character.rolls):
        if named.is_weapon == weapons:
            detail = game.describe(character, named)
            if weapons:
                detail += f" · {describe_damage(game, named)}"
            items.append(list_button(named.title, detail, opens(sheet, character.id, index)))
    return h("div.tiles" if len(items) > 4 else "div.stack", items)


def _weapons_section(character: Character) -> Child:
    """List the weapons. In a game with stat blocks, a foe's next one is typed as it is printed."""
    example = GAMES[character.game].combat.attack_example
    if character.foe and example:
        submit = do_with(add_printed_attack, character)
        add = line_form("An attack, as printed", example, "Add", submit)
    elif GAMES[character.game].skill_list().weapons:
        add = button("", opens(WEAPON_LIST_SHEET, character.id), "Add weapons")
    else:
        add = button("", opens(WEAPON_SHEET, character.id, len(character.rolls)), "Add a weapon")
    return [h("h3", "Weapons"), _roll_list(character, weapons=True), add]


def _skills_section(character: Character) -> Child:
    if GAMES[character.game].skill_list().skills:
        add = button("", opens(SKILL_LIST_SHEET, character.id), "Add skills")
    else:
        add = button("", opens(NAMED_ROLL_SHEET, character.id, len(character.rolls)), "Add a skill")
    return [h("h3", "Skills"), add, _roll_list(character, weapons=False)]


def _copy_buttons(foe: Character) -> Element:
    """Draw the buttons that make several of a foe, or one more if there are several already."""
    if name_without_letter(foe):
        labels = {1: "One more"}
    else:
        labels = {2: "Two", 3: "Three", 4: "Four", 6: "Six"}
    buttons = [
        button("", do(make_several, foe.id, how_many), f"{label} of these")
        for how_many, label in labels.items()
    ]
    return h("div.tiles", buttons)


@draws(CHARACTER_SHEET)
def _character_sheet(state: State, character_id: str) -> SheetContent:
    """Draw the editor. A foe's starts with what a fight needs, and leaves the rest until after."""
    character = state.need(Character, character_id)

    def rename(name: str) -> Tap:
        return do(edit_record, character, replace(character, name=name))

    def set_foe(foe: bool) -> Tap:
        return do(edit_record, character, replace(character, foe=foe))

    body: list[Child] = [
        text_field("Name", character.name, "Orc" if character.foe else "Briven", rename),
        button("", opens(NUMBERS_SHEET, character_id, 0), "Pick the numbers from a grid"),
    ]
    optional_numbers = []
    for slot in number_slots(character):
        if character.foe and slot.optional:
            optional_numbers.append(_number_stepper(character, slot))
        else:
            body.append(_number_stepper(character, slot))
    if not character.foe:
        body.append(_skills_section(character))
    if GAMES[character.game].has_fights:
        body.append(_weapons_section(character))
    if character.foe:
        body += [_copy_buttons(character), h("h3", "The rest, if you need it"), optional_numbers]
    body += [
        mechanic_fields(character),
        _skills_section(character) if character.foe else None,
        toggle("A foe", "Foes earn no CP, and stay out of party rolls.", character.foe, set_foe),
        h(
            "div.row.built",
            button("danger", do(ask_to_delete, character), "Delete"),
            button("", opens(SHARE_CHARACTER_SHEET, character_id), "Move to a phone"),
            button("primary", do(finish_editing, character_id), "Done"),
        ),
    ]
    return SheetContent("Foe" if character.foe else "Character", body)


@draws(NUMBERS_SHEET)
def _numbers_sheet(state: State, character_id: str, index: int) -> SheetContent:
    """Ask for one of a character's numbers, with a grid of its usual values."""
    slots = slots_to_ask(state.need(Character, character_id))
    if index >= len(slots):
        raise AplombError("That number is no longer one of this character’s.")
    slot = slots[index]
    caption = f"{index + 1} of {len(slots)}"
    if slot.number.detail:
        caption += f" · {slot.number.detail}"
    choose = do_with(pick_number, character_id, index)
    body = [
        hint(caption),
        number_grid(slot.number.usual, choose, slot.value),
        number_form("Another number", "Set", choose),
    ]
    return SheetContent(slot.number.title, body)
