"""Sheets for choosing characters, and for deleting them."""

from aplomb.games.catalogue import GAMES
from aplomb.model import Character
from aplomb.store import records
from aplomb.table import sheets
from aplomb.table.actions import characters as act
from aplomb.table.actions.screen import back
from aplomb.table.state import State
from aplomb.table.taps import do
from aplomb.views.mechanics import views_of
from aplomb.views.menu import fault_hint, install_hint
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import El, h
from aplomb.views.widgets import button, hint, item, row


def outline(who: Character) -> str:
    game = GAMES[who.game]
    facts = ["a foe"] if who.foe else [view.outline(who) for view in views_of(game)]
    return " · ".join(filter(None, (game.short_name, *facts)))


def edit_button(who: Character) -> El:
    return button("narrow", sheet(sheets.CHARACTER, who.id), "Edit", aria_label=f"Edit {who.title}")


@draws(sheets.ROSTER)
def _roster(state: State) -> Panel:
    everyone, chosen = state.shelf.all(Character), state.character
    rows = [
        row(item(who.title, outline(who), do(act.play_as, who.id), who == chosen), edit_button(who))
        for who in everyone
        if not who.foe or who == chosen
    ]
    foes = any(who.foe and who.game == state.game.key for who in everyone)
    why = hint("A character makes your usual rolls one tap.")
    return Panel(
        "Characters",
        [
            item("No character", "Tap a number to roll.", do(act.play_as, ""), not chosen),
            rows,
            h(
                "div.tiles",
                button("primary", do(act.new_character), "New character"),
                button("", sheet(sheets.PARTY), "Party check") if state.heroes[1:] else None,
                button("", sheet(sheets.CAST), "Foes") if foes else None,
                button("", sheet(sheets.PASTE), "Paste…"),
            ),
            fault_hint(state, state.shelf.keys(records.family(Character))),
            install_hint(state) if everyone else why,
        ],
    )


@draws(sheets.DELETE_CHARACTER)
def _delete(state: State, id: str) -> Panel:
    who = state.shelf.need(Character, id)
    return Panel(
        f"Delete {who.title}?",
        [
            h("p", f"{outline(who)}. Their rolls stay in the log."),
            row(
                button("", do(back), "Keep them"),
                button("danger", do(act.delete_character, who), "Delete the character"),
            ),
        ],
    )
