"""Sheets that set the game and the challenge."""

from aplomb.table.actions import Action, do
from aplomb.table.actions.challenge import (
    edit_challenge,
    set_game,
    set_kind,
    set_target,
    start_help,
)
from aplomb.table.actions.screen import close_sheets, set_setting
from aplomb.table.games import GAMES
from aplomb.table.model import Challenge
from aplomb.table.state import Arg, State
from aplomb.views.tree import Child, h
from aplomb.views.widgets import (
    Panel,
    button,
    chip,
    hint,
    item,
    number_form,
    number_grid,
    row,
    sheet,
    stepper,
    text_field,
    toggle,
)

GRID = range(1, 41)


def _table_settings(state: State) -> Child:
    game, settings = state.game, state.settings
    switches = []
    if game.fails_forward:
        detail = "A failure becomes a success with a major setback. Never on attacks."
        on = settings.fail_forward
        switches.append(toggle("Failing forward", detail, on, set_setting, "fail_forward"))
    if game.has_exceptional:
        detail = "In opposed attempts. Off, they only succeed or fail."
        on = settings.exceptional
        switches.append(toggle("Exceptional outcomes", detail, on, set_setting, "exceptional"))
    return switches


def game(state: State) -> Panel:
    games = [
        item(each.name, each.kinds["check"].hint, do(set_game, key), each is state.game)
        for key, each in GAMES.items()
    ]
    return Panel("Game", [games, h("h3", "Table settings"), _table_settings(state)])


def challenge(state: State) -> Panel:
    current = state.seat.challenge
    kinds = [
        item(kind.name, kind.hint, do(set_kind, key), key == current.kind)
        for key, kind in state.game.kinds.items()
    ]
    if "assist" in state.game.kinds:
        kinds.append(item("Get help", "Roll assistants here, then roll.", do(start_help)))
    return Panel(
        "Challenge",
        [
            h("div.tiles", kinds),
            text_field("Label", current.label, "Lift the gate", edit_challenge, "label"),
            _table_settings(state),
            row(button("", sheet("scenes"), "Scenes"), button("", sheet("paste"), "Open a link")),
        ],
    )


def target_chooser(current: Challenge, action: Action, *args: Arg) -> Child:
    """The whole ladder, every number up to 40, and a field for the rest."""
    ladder = []
    if current.kind == "check":
        ladder = [
            chip(name, str(value), do(action, *args, value), value == current.target)
            for name, value in GAMES[current.game].ladder
        ]
        ladder.append(chip("No target", "?", do(action, *args, None), current.target is None))
    return [
        h("div.ladder", ladder) if ladder else None,
        number_grid(GRID, lambda value: do(action, *args, value), current.target),
        number_form("Another number", "Set", action, *args),
    ]


def target(state: State) -> Panel:
    current = state.seat.challenge
    title = "Difficulty" if current.kind == "check" else state.game.kinds[current.kind].target
    return Panel(title, target_chooser(current, set_target))


def rival(state: State) -> Panel:
    current, rules = state.seat.challenge, state.game
    unit = "dice" if rules.adjusts_dice else "points"
    more = None
    if current.rival is not None:
        adjustment = current.rival_adjustment
        more = [
            stepper("Their adjustment", unit, adjustment, edit_challenge, "rival_adjustment"),
            button("primary", do(close_sheets), "Done"),
        ]
    return Panel(
        f"Their {rules.size_name.lower()}",
        [
            hint("The other side’s dice are thrown here, just before yours."),
            number_grid(
                range(rules.sizes[0], rules.sizes[0] + 16),
                lambda size: do(edit_challenge, "rival", size),
                current.rival,
            ),
            number_form("Another number", "Set", edit_challenge, "rival"),
            more,
        ],
    )
