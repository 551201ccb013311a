"""Sheets for editing a character: their numbers, named rolls and weapons."""

from dataclasses import replace

from aplomb.app.editing import edit_record
from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.app.taps import do, do_with
from aplomb.features.characters.actions import ask_to_delete
from aplomb.features.characters.foes import add_printed_attack, make_several, shared_name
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
    WEAPON_SHEET,
)
from aplomb.games.catalogue import GAMES
from aplomb.model.characters import Character
from aplomb.rules import AplombError
from aplomb.ui.fields import line_form, number_form, stepper, text_field
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button, hint, list_button, number_grid, toggle


def _stepper(character: Character, slot: NumberSlot) -> Element:
    title, detail, _ = slot.number
    return stepper(title, detail, slot.value, do_with(set_number, character, slot))


def _rolls(character: Character, weapons: bool) -> Element:
    game = GAMES[character.game]
    items = [
        list_button(
            named.title,
            game.describe(character, named)
            + (f" · {describe_damage(game, named)}" if weapons else ""),
            opens(WEAPON_SHEET if weapons else NAMED_ROLL_SHEET, character.id, index),
        )
        for index, named in enumerate(character.rolls)
        if named.is_weapon == weapons
    ]
    return h("div.stack", items)


def _weapons(character: Character) -> Child:
    add = button("", opens(WEAPON_SHEET, character.id, len(character.rolls)), "Add a weapon")
    if character.foe and (printed := GAMES[character.game].combat.attack_example):
        add = line_form(
            "An attack, as printed", printed, "Add", do_with(add_printed_attack, character)
        )
    return [h("h3", "Weapons"), _rolls(character, weapons=True), add]


def _copies(character: Character) -> Element:
    names = (
        {1: "One more"} if shared_name(character) else {2: "Two", 3: "Three", 4: "Four", 6: "Six"}
    )
    buttons = [
        button("", do(make_several, character.id, many), f"{name} of these")
        for many, name in names.items()
    ]
    return h("div.tiles", buttons)


@draws(CHARACTER_SHEET)
def _character(state: State, record_id: str) -> SheetContent:
    character = state.need(Character, record_id)
    game, end = GAMES[character.game], len(character.rolls)
    rest = [
        mechanic_fields(character),
        h("h3", "Named rolls"),
        _rolls(character, weapons=False),
        button("", opens(NAMED_ROLL_SHEET, record_id, end), "Add a named roll"),
    ]
    slots = number_slots(character)
    first = [_stepper(character, slot) for slot in slots if not (character.foe and slot.minor)]
    later = [_stepper(character, slot) for slot in slots if character.foe and slot.minor]
    why, example = (
        "Foes earn no CP, and stay out of party rolls.",
        "Orc" if character.foe else "Briven",
    )
    return SheetContent(
        "Foe" if character.foe else "Character",
        [
            text_field(
                "Name",
                character.name,
                example,
                lambda name: do(edit_record, character, replace(character, name=name)),
            ),
            button("", opens(NUMBERS_SHEET, record_id, 0), "Pick the numbers from a grid"),
            first,
            _weapons(character) if game.has_fights else None,
            [_copies(character), h("h3", "The rest, if you need it"), later]
            if character.foe
            else None,
            rest,
            toggle(
                "A foe",
                why,
                character.foe,
                lambda on: do(edit_record, character, replace(character, foe=on)),
            ),
            h(
                "div.row.built",
                button("danger", do(ask_to_delete, character), "Delete"),
                button("", opens(SHARE_CHARACTER_SHEET, record_id), "Move to a phone"),
                button("primary", do(go_back), "Done"),
            ),
        ],
    )


@draws(NUMBERS_SHEET)
def _number_grid(state: State, record_id: str, step: int) -> SheetContent:
    wanted = slots_to_ask(state.need(Character, record_id))
    if step >= len(wanted):
        raise AplombError("That number is no longer one of this character’s.")
    (title, detail, usual), value, *_ = wanted[step]
    choice = do_with(pick_number, record_id, step)
    place = " · ".join(filter(None, (f"{step + 1} of {len(wanted)}", detail)))
    return SheetContent(
        title,
        [
            hint(place),
            number_grid(usual, choice, value),
            number_form("Another number", "Set", choice),
        ],
    )
