"""Sheets that set the game and the challenge."""

from collections.abc import Callable
from dataclasses import replace

from aplomb.games.catalogue import GAMES, describe_needs, kind_of
from aplomb.model import Challenge
from aplomb.table import sheets
from aplomb.table.actions.challenge import aim, edit_challenge, set_game, set_kind, set_target
from aplomb.table.actions.playing import resume, waiting_scene
from aplomb.table.actions.screen import close_sheets
from aplomb.table.state import State
from aplomb.table.taps import Tap, asking, do
from aplomb.views.fields import number_form, stepper, text_field
from aplomb.views.mechanics import views_of
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import Child, El, h
from aplomb.views.widgets import button, chip, hint, item, number_grid, row

GRID = range(1, 41)


def _table_settings(state: State) -> Child:
    return [view.in_settings(state) for view in views_of(state.game)]


def label_field(challenge: Challenge, set: Callable[[Challenge], Tap]) -> El:
    return text_field(
        "Label", challenge.label, "Lift the gate", lambda text: set(replace(challenge, label=text))
    )


@draws(sheets.GAME)
def _game(state: State) -> Panel:
    games = [
        item(each.name, each.kinds[0].hint, do(set_game, key), each is state.game)
        for key, each in GAMES.items()
    ]
    return Panel("Game", [games, h("h3", "Table settings"), _table_settings(state)])


@draws(sheets.CHALLENGE)
def _challenge(state: State) -> Panel:
    current = state.seat.challenge
    kinds = [
        item(kind.name, kind.hint, do(set_kind, kind.key), kind is kind_of(current))
        for kind in state.game.offered()
        if not kind.fights or kind is kind_of(current)
    ]
    needs = describe_needs(current).capitalize() or "A long task, or a contest."
    several = [
        item("Party check", "Everyone rolls.", sheet(sheets.PARTY)),
        item("Several rolls", needs, sheet(sheets.TASK), bool(current.needs))
        if kind_of(current).lasts
        else None,
    ]
    waiting = waiting_scene(state)
    return Panel(
        "Challenge",
        [
            item(f"Resume {waiting.title}", "", do(resume, waiting.id)) if waiting else None,
            h("div.tiles", kinds, [view.in_kinds() for view in views_of(state.game)], several),
            label_field(current, asking(edit_challenge)),
            _table_settings(state),
            row(
                button("", sheet(sheets.SCENES), "Scenes"),
                button("", sheet(sheets.PASTE), "Open a link"),
            ),
        ],
    )


def target_chooser(
    current: Challenge,
    choose: Callable[[int | None], Tap],
    typing: Callable[[int], Tap] | None = None,
) -> Child:
    """The whole ladder, every number up to 40, and a field for the rest, which feeds `typing`."""
    ladder = []
    if kind_of(current).aim == "ladder":
        ladder = [
            chip(name, str(value), choose(value), value == current.target)
            for name, value in GAMES[current.game].ladder
        ]
        ladder.append(chip("No target", "?", choose(None), current.target is None))
    return [
        h("div.ladder", ladder) if ladder else None,
        number_grid(GRID, choose, current.target),
        number_form("Another number", "Set", choose, typing),
    ]


@draws(sheets.TARGET)
def _target(state: State) -> Panel:
    current = state.seat.challenge
    kind = kind_of(current)
    title = "Difficulty" if kind.aim == "ladder" else kind.target_name
    return Panel(title, target_chooser(current, asking(set_target), asking(aim)))


@draws(sheets.RIVAL)
def _rival(state: State) -> Panel:
    current, game = state.seat.challenge, state.game

    def set_size(size: int) -> Tap:
        return do(edit_challenge, replace(current, target=None, rival=size))

    more = None
    if current.rival is not None:
        more = [
            stepper(
                "Their adjustment",
                game.measure.many,
                current.rival_adjustment,
                lambda value: do(edit_challenge, replace(current, rival_adjustment=value)),
            ),
            button("primary", do(close_sheets), "Done"),
        ]
    smallest = game.sizes.usual[0]
    return Panel(
        f"Their {game.sizes.title.lower()}",
        [
            hint("The other side’s dice are thrown here, just before yours."),
            number_grid(range(smallest, smallest + 16), set_size, current.rival),
            number_form("Another number", "Set", set_size, set_size),
            more,
        ],
    )
