"""The sheet that asks what to do with a character who has arrived."""

from aplomb.app import State, do, do_with, go_back, set_role
from aplomb.features.backup.actions import need_offer
from aplomb.features.backup.views import draw_preview, main_button
from aplomb.features.characters.list_sheets import describe_character
from aplomb.features.characters.mechanic_fields import resistance_lines
from aplomb.features.links.characters import (
    accept_as_copy,
    accept_character,
    arriving_character,
    choose_who_rolls,
)
from aplomb.features.links.sheets import (
    CHARACTER_ARRIVAL_SHEET,
)
from aplomb.features.roles.choosing import who_rolls_field
from aplomb.games.catalogue import GAMES
from aplomb.model import Character
from aplomb.ui import Child, SheetContent, button, draws, h, hint, row


def _who_rolls(state: State, character: Character) -> Child:
    """Draw the GM's choice of who rolls for a hero; or on a player's phone, the way to it."""
    if character.foe or state.is_gm:
        return who_rolls_field(state, character, do_with(choose_who_rolls))
    return button("quiet", do(set_role, True), "I am the GM, and this is a player’s hero")


def _ask_to_add(state: State, character: Character) -> SheetContent:
    """Ask whether to add a character who is not on this phone yet."""
    stats = ", ".join(f"{stat.name} {stat.value}" for stat in character.stats if stat.value)
    has_namesake = any(each.name == character.name for each in state.records.all(type(character)))
    return SheetContent(
        f"Add {character.title}?",
        h("p", describe_character(character)),
        h("p", stats),
        [
            h("p", GAMES[character.game].combat.fighters.describe(character)),
            resistance_lines(character),
        ]
        if character.foe
        else None,
        hint("You have a character of this name. Both will be kept.") if has_namesake else None,
        _who_rolls(state, character),
        row(
            button("", do(go_back), "No thanks"),
            button("primary", do(accept_character), "Add to this phone"),
        ),
        button("quiet", do(accept_as_copy), "Add as a different character"),
        hint("Choose that for a copy that is never merged with the one on the other phone."),
    )


@draws(CHARACTER_ARRIVAL_SHEET)
def _character_arrival_sheet(state: State) -> SheetContent:
    """Ask whether to add an arriving character, or to update the one who is already here."""
    character = arriving_character(state)
    preview = need_offer(state).preview
    if preview.adds:
        return _ask_to_add(state, character)
    known = state.records.get(type(character), character.id) or character
    has_news = preview.changes or preview.questions
    answers = h(
        "div.row.built",
        button("", do(go_back), "No thanks") if has_news else None,
        button("", do(accept_as_copy), "Add a separate copy"),
        # Done merges too: the times of change may still differ, and later merges need them.
        main_button(preview, "Update" if has_news else "Done", do(accept_character)),
    )
    own_figures = None
    if has_news and state.is_kept_elsewhere(known.id):
        own_figures = h("p", "Their own figures stand, and the count on this phone gives way.")
    no_news = None if has_news else h("p", "The link holds nothing new.")
    return SheetContent(
        f"{known.title} is already here",
        own_figures,
        no_news,
        draw_preview(preview),
        _who_rolls(state, known) if state.is_gm else None,
        answers,
    )
