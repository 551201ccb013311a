"""Sheets for choosing characters, and for deleting them."""

from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.characters.actions import delete_character, new_character, play_as
from aplomb.features.characters.hooks import CharacterHooks
from aplomb.features.characters.mechanic_fields import mechanic_facts
from aplomb.features.characters.sheets import (
    CHARACTER_SHEET,
    CHARACTERS_SHEET,
    DELETE_CHARACTER_SHEET,
    PASTE_SHEET,
    SHARE_CHARACTER_SHEET,
)
from aplomb.games.catalogue import GAMES
from aplomb.model.characters import Character
from aplomb.rules import AplombError, LimitError
from aplomb.sharing import codes
from aplomb.store import encoding
from aplomb.ui.sending import draw_sender
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tips import install_tip, unreadable_tip
from aplomb.ui.tree import Element, h
from aplomb.ui.widgets import button, hint, list_button, row


def describe_character(character: Character) -> str:
    game = GAMES[character.game]
    facts = ["a foe"] if character.foe else mechanic_facts(character)
    return " · ".join(filter(None, (game.short_name, *facts)))


def edit_button(character: Character) -> Element:
    return button(
        "narrow", opens(CHARACTER_SHEET, character.id), "Edit", aria_label=f"Edit {character.title}"
    )


@draws(CHARACTERS_SHEET)
def _characters(state: State) -> SheetContent:
    everyone, chosen = state.records.all(Character), state.character
    rows = [
        row(
            list_button(
                character.title,
                describe_character(character),
                do(play_as, character.id),
                character == chosen,
            ),
            edit_button(character),
        )
        for character in everyone
        if not character.foe or character == chosen
    ]
    why = hint("A character makes your usual rolls one tap.")
    return SheetContent(
        "Characters",
        [
            list_button("No character", "Tap a number to roll.", do(play_as, ""), not chosen),
            rows,
            h(
                "div.tiles",
                button("primary", do(new_character), "New character"),
                state.hooks_of(CharacterHooks).more_buttons(state),
                button("", opens(PASTE_SHEET, False), "Paste…"),
            ),
            unreadable_tip(state, state.records.keys(encoding.kind_prefix(Character))),
            install_tip(state) if everyone else why,
        ],
    )


@draws(DELETE_CHARACTER_SHEET)
def _delete(state: State, record_id: str) -> SheetContent:
    character = state.records.need(Character, record_id)
    return SheetContent(
        f"Delete {character.title}?",
        [
            h("p", f"{describe_character(character)}. Their rolls stay in the log."),
            row(
                button("", do(go_back), "Keep them"),
                button("danger", do(delete_character, character), "Delete the character"),
            ),
        ],
    )


@draws(SHARE_CHARACTER_SHEET)
def _share_character(state: State, record_id: str) -> SheetContent:
    character, base = state.need(Character, record_id), state.device.address
    try:
        address = codes.character_link(character, base)
    except LimitError:
        raise AplombError(
            f"{character.title}’s history is too long for a link. Move them with a backup."
        ) from None
    line = f"{character.title}, a character for Aplomb"
    why = "The other phone asks first, and this one keeps them too. It is one character on both."
    return SheetContent(
        "Move a character",
        [draw_sender(state, line, address, codes.for_character(character, base)), hint(why)],
    )
