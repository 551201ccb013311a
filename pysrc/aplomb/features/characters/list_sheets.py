"""Sheets for choosing a character, for deleting one, and for moving one to another phone."""

from aplomb.app import State, do, go_back
from aplomb.features.characters.actions import delete_character, new_character, play_as
from aplomb.features.characters.places import LIST_BUTTONS
from aplomb.features.characters.sheets import (
    CHARACTER_SHEET,
    CHARACTERS_SHEET,
    DELETE_CHARACTER_SHEET,
    SHARE_CHARACTER_SHEET,
)
from aplomb.features.characters.standing import points_and_luck
from aplomb.games.catalogue import GAMES
from aplomb.model import Character
from aplomb.rules import LimitError
from aplomb.sharing import codes
from aplomb.store import encoding, players
from aplomb.ui import Element, SheetContent, button, draws, h, hint, list_button, opens, row
from aplomb.ui.sending import draw_sender, notes_to_send
from aplomb.ui.tips import install_tip, unreadable_tip


def describe_character(character: Character) -> str:
    """Give the line that goes beneath a character's name, which starts with their game."""
    facts = ["a foe"] if character.foe else points_and_luck(character)
    return " · ".join([GAMES[character.game].short_name, *facts])


def edit_button(character: Character) -> Element:
    edit = opens(CHARACTER_SHEET, character.id)
    return button("narrow", edit, "Edit", aria_label=f"Edit {character.title}")


def _describe_as_known_here(state: State, character: Character) -> str:
    if state.is_kept_elsewhere(character.id):
        return f"{GAMES[character.game].short_name} · on their own phone"
    return describe_character(character)


def _character_row(state: State, character: Character, *, is_chosen: bool) -> Element:
    detail = _describe_as_known_here(state, character)
    choose = list_button(character.title, detail, do(play_as, character.id), current=is_chosen)
    return row(choose, edit_button(character))


@draws(CHARACTERS_SHEET)
def _characters_sheet(state: State) -> SheetContent:
    """List the heroes of every game. A foe is listed only while the rolls are for them."""
    everyone = state.records.all(Character)
    chosen = state.character
    rows = [
        _character_row(state, character, is_chosen=character == chosen)
        for character in everyone
        if not character.foe or character == chosen
    ]
    buttons = h(
        "div.tiles",
        button("primary", do(new_character), "New character"),
        LIST_BUTTONS.ask(state),
    )
    return SheetContent(
        "Characters",
        list_button("No character", "Tap a number to roll.", do(play_as, ""), current=not chosen),
        rows,
        buttons,
        unreadable_tip(state, state.records.keys(encoding.kind_prefix(Character))),
        install_tip(state) if everyone else hint("A character makes your usual rolls one tap."),
    )


@draws(DELETE_CHARACTER_SHEET)
def _delete_character_sheet(state: State, character_id: str) -> SheetContent:
    character = state.need(Character, character_id)
    noun = "foe" if character.foe else "character"
    explanation = h(
        "p", f"{_describe_as_known_here(state, character)}. Their rolls stay in the log."
    )
    answers = row(
        button("", do(go_back), "Keep them"),
        button("danger", do(delete_character, character), f"Delete the {noun}"),
    )
    return SheetContent(f"Delete {character.title}?", explanation, answers)


@draws(SHARE_CHARACTER_SHEET)
def _share_character_sheet(state: State, character_id: str) -> SheetContent:
    character = players.as_sent(state.records, state.need(Character, character_id))
    (character,), switch = notes_to_send(state, [character])
    app_address = state.device.address
    try:
        link = codes.write_character_link(character, app_address)
    except LimitError:
        long = "history and notes are" if character.prose or character.own_notes else "history is"
        problem = f"{character.title}’s {long} too long for a link. Move them with a backup."
        return SheetContent("Not possible", h("p", problem, role="alert"), switch)
    caption = f"{character.title}, a {character.KIND} for Aplomb"
    sender = draw_sender(state, caption, link, codes.for_character(character, app_address))
    note = (
        "The other phone asks first, and this one keeps them too. "
        f"It is one {character.KIND} on both."
    )
    return SheetContent(f"Move a {character.KIND}", sender, switch, hint(note))
