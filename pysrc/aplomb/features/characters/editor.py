"""The sheet for editing a character, and the grid that asks for their numbers in turn."""

from typing import Any

from aplomb.app import State, Tap, do, do_with, edit_record
from aplomb.app.drafts import drafts_in_open_sheet
from aplomb.features.characters.actions import ask_to_delete, finish_editing
from aplomb.features.characters.making import making_button
from aplomb.features.characters.mechanic_fields import (
    mechanic_fields,
    pool_limit_field,
    resistance_lines,
)
from aplomb.features.characters.numbers import (
    NumberSlot,
    number_slots,
    pick_number,
    set_number,
    slots_to_ask,
)
from aplomb.features.characters.places import CLOSING_BUTTONS, EDITOR_FIELDS
from aplomb.features.characters.roll_editor import describe_damage
from aplomb.features.characters.sheets import (
    CHARACTER_SHEET,
    DELETE_CHARACTER_SHEET,
    NAMED_ROLL_SHEET,
    NUMBERS_SHEET,
    SHARE_CHARACTER_SHEET,
    SKILL_LIST_SHEET,
    WEAPON_LIST_SHEET,
    WEAPON_SHEET,
)
from aplomb.games.catalogue import GAMES
from aplomb.games.combat import StatBlocks
from aplomb.games.game import Game
from aplomb.games.mechanics import Pools
from aplomb.model import NOTES, Character, Creature
from aplomb.model.immutable import replace
from aplomb.rules import AplombError
from aplomb.ui import (
    Child,
    Element,
    SheetContent,
    button,
    draws,
    h,
    hint,
    line_form,
    list_button,
    number_form,
    number_grid,
    opens,
    stepper,
    text_area,
    text_field,
    toggle,
    user_text,
)

_ATTACK_FIELD = "An attack, as printed"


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


def _typed_attack_preview(state: State, game: Game, blocks: StatBlocks) -> Child:
    """Show how the attack that is being typed is understood, or why it is not yet."""
    draft = drafts_in_open_sheet(state).get(_ATTACK_FIELD)
    if not draft or not draft.text.strip() or draft.error:
        return None
    try:
        weapon = blocks.read_attack(draft.text)
    except AplombError as error:
        return hint(str(error))
    details = f" {weapon.printed_dice}d6 to hit · {describe_damage(game, weapon)}"
    return h("p.understood", "Read as ", h("b", user_text(weapon.title)), details)


def _add_printed_attack(state: State, character: Character, blocks: StatBlocks, text: str) -> State:
    """Give a character a weapon, from an attack that is written as in a stat block."""
    rolls = (*character.rolls, blocks.read_attack(text))
    return edit_record(state, character, replace(character, rolls=rolls))


def _weapons_section(state: State, character: Character) -> Child:
    """List the weapons. In a game with stat blocks, a foe's next one is typed as it is printed."""
    game = GAMES[character.game]
    add: Child
    if character.foe and (blocks := game.combat.stat_blocks):
        submit = do_with(_add_printed_attack, character, blocks)
        form = line_form(_ATTACK_FIELD, blocks.attack_example, "Add", submit)
        add = [form, h("div", _typed_attack_preview(state, game, blocks), aria_live="polite")]
    elif game.skill_list().weapons:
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


def _resistance_fields(character: Character) -> Child:
    """Draw the VULN and IMMUNE lines and the notes, with what the app makes of them."""
    game = GAMES[character.game]
    if not (game.has_fights and game.combat.fighters.explain_resistances(character)):
        return None

    def change(**fields: Any) -> Tap:
        return do(edit_record, character, character.with_resistance(**fields))

    return [
        text_field(
            "Types that SOAK stops",
            character.resistance.soak_types,
            "all, unless you name some",
            lambda text: change(soak_types=text),
        ),
        text_field("VULN", character.resistance.vuln, "1d6 fire", lambda text: change(vuln=text)),
        text_field(
            "IMMUNE", character.resistance.immune, "poison, sick", lambda text: change(immune=text)
        ),
        toggle(
            "Immune to mental attacks",
            "As a mechanoid is, or a creature that is not sentient.",
            character.resistance.mindless,
            lambda on: change(mindless=on),
        ),
        text_field(
            "For the GM to judge",
            character.resistance.notes,
            "incorporeal",
            lambda text: change(notes=text),
        ),
        h("div", resistance_lines(character), aria_live="polite"),
    ]


def _note_fields(character: Character) -> Child:
    """Draw the field for notes, and the one for a pasted block's text if there is any."""

    def change(**fields: Any) -> Tap:
        return do(edit_record, character, replace(character, **fields))

    example = f"Up to {NOTES.most:,} characters"
    fields = [text_area("Notes", character.own_notes, example, lambda text: change(own_notes=text))]
    if character.prose or any(stamp.part == "prose" for stamp in character.stamps):
        fields.append(
            text_area("Pasted text", character.prose, example, lambda text: change(prose=text))
        )
    return fields


def _who_is_edited(state: State, character: Character) -> Child:
    """Say whether an edit is for one fighter or for all of a creature, and offer the other."""
    if isinstance(character, Creature):
        count = sum(each.creature == character.id for each in state.characters)
        return hint(f"Changes here reach the {count} in the fight too.") if count else None
    if creature := state.records.get(Creature, character.creature):
        return [
            hint(f"Changes here are for {character.title} alone, until the fight ends."),
            button("", opens(CHARACTER_SHEET, creature.id), f"Edit every {creature.title}"),
        ]
    return None


def finishing_buttons(character: Character) -> Child:
    move = button("", opens(SHARE_CHARACTER_SHEET, character.id), "Move to a phone")
    done = button("primary", do(finish_editing, character.id), "Done")
    return [None if character.creature else move, done]


def _closing_buttons(state: State, character: Character) -> Element:
    delete = button("danger", do(ask_to_delete, character, DELETE_CHARACTER_SHEET), "Delete")
    buttons = CLOSING_BUTTONS.first(state, character) or [delete, finishing_buttons(character)]
    return h("div.row.built", buttons)


@draws(CHARACTER_SHEET)
def _character_sheet(state: State, character_id: str) -> SheetContent:
    """Draw the editor. A foe's starts with what a fight needs, and leaves the rest until after."""
    character = state.need(Character, character_id)

    def rename(name: str) -> Tap:
        return do(edit_record, character, replace(character, name=name))

    def set_foe(foe: bool) -> Tap:
        return do(edit_record, character, replace(character, foe=foe))

    body: list[Child] = [
        making_button(state, character),
        _who_is_edited(state, character),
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
        body.append(_weapons_section(state, character))
    if character.foe:
        body += [h("h3", "The rest, if you need it"), optional_numbers]
    body.append(_resistance_fields(character))
    if not isinstance(character, Creature):
        counts_health = state.settings.counts_health and character.max_health > 0
        body.append(EDITOR_FIELDS.ask(state, character))
        body.append(
            mechanic_fields(
                character,
                counts_health=counts_health,
                is_kept_here=not state.is_kept_elsewhere(character.id),
            )
        )
    elif GAMES[character.game].mechanic(Pools):
        body.append(pool_limit_field(character))
    if character.foe:
        body.append(_skills_section(character))
    body.append(_note_fields(character))
    if not (character.creature or isinstance(character, Creature)):
        detail = "Foes earn no CP, and stay out of party rolls."
        body.append(toggle("A foe", detail, character.foe, set_foe))
    body.append(_closing_buttons(state, character))
    if isinstance(character, Creature):
        return SheetContent("Creature", body)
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
    return SheetContent(
        slot.number.title,
        hint(caption),
        number_grid(slot.number.usual, choose, slot.value),
        number_form("Another number", "Set", choose),
    )
