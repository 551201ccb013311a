"""Sheets for choosing characters, deleting them, and rolling for several."""

from aplomb.games.catalogue import GAMES, describe
from aplomb.model import Character
from aplomb.model.words import signed
from aplomb.store import records
from aplomb.table import sheets
from aplomb.table.actions import characters as act
from aplomb.table.actions.rolling import group, heroes, roll_group
from aplomb.table.actions.screen import back
from aplomb.table.actions.setup import adjust_everyone
from aplomb.table.attempts import Planner
from aplomb.table.state import State
from aplomb.table.taps import asking, do
from aplomb.views.fields import stepper
from aplomb.views.mechanics import views_of
from aplomb.views.menu import fault_hint, install_hint
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import El, h
from aplomb.views.widgets import button, hint, item, own_words, row, toggle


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
                button("", sheet(sheets.GROUP), "Roll for several") if heroes(state)[1:] else None,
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


def _waiting(state: State, who: Character) -> str:
    """What has been set up for them, which a group roll uses."""
    setup = state.setup_of(who.id)
    attempt = Planner.of(state, setup).attempt(None)
    told = [f"{signed(attempt.added)}{state.game.measure.suffix}"] if attempt.added else []
    told += [f"{attempt.luck} LUC"] * bool(attempt.luck) + ["exploding"] * attempt.explode
    return f"with their {', '.join(told)}" if told else ""


@draws(sheets.GROUP)
def _group(state: State) -> Panel:
    game, taking_part = state.game, group(state)
    switches = [
        toggle(
            each.title, _waiting(state, each), each in taking_part, asking(act.take_part, each.id)
        )
        for each in heroes(state)
    ]
    calls = [{pick.call: pick.name for pick in game.picks(each)} for each in taking_part]
    shared = {
        call: f"{name} (named)" if call != name and name in game.stats else name
        for call, name in (calls[0].items() if calls else ())
        if all(call in each for each in calls)
    }
    buttons = [
        button("primary", do(roll_group, call), own_words(name)) for call, name in shared.items()
    ]
    everyone = state.setup_of("").adjustment
    return Panel(
        "Roll for several",
        [
            h("p", own_words(describe(state.seat.challenge))),
            switches,
            stepper("Everyone", game.measure.many, everyone, asking(adjust_everyone)),
            hint("Tap what they all roll." if shared else "Choose characters who share a roll."),
            h("div.tiles", buttons),
        ],
    )
