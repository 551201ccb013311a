"""Sheets that set the game and the challenge."""

from collections.abc import Callable
from dataclasses import replace

from aplomb.app.navigation import close_sheets
from aplomb.app.state import State
from aplomb.app.taps import Tap, do, do_with
from aplomb.features.check.challenge import change_target, edit_challenge, set_target
from aplomb.features.check.sheets import RIVAL_SHEET, TARGET_SHEET
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.model.attempts import Challenge
from aplomb.ui.fields import number_form, stepper, text_field
from aplomb.ui.sheets import SheetContent, draws
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button, chip, hint, number_grid

NUMBER_GRID = range(1, 41)


def label_field(challenge: Challenge, change: Callable[[Challenge], Tap]) -> Element:
    return text_field(
        "Label",
        challenge.label,
        "Lift the gate",
        lambda text: change(replace(challenge, label=text)),
    )


def target_chooser(
    current: Challenge,
    choose: Callable[[int | None], Tap],
    typing: Callable[[int], Tap] | None = None,
) -> Child:
    """The whole ladder, every number up to 40, and a field for the rest, which feeds `typing`."""
    ladder = []
    if kind_of(current).target_type == "ladder":
        ladder = [
            chip(name, str(value), choose(value), value == current.target)
            for name, value in GAMES[current.game].ladder
        ]
        ladder.append(chip("No target", "?", choose(None), current.target is None))
    return [
        h("div.ladder", ladder) if ladder else None,
        number_grid(NUMBER_GRID, choose, current.target),
        number_form("Another number", "Set", choose, typing),
    ]


@draws(TARGET_SHEET)
def _target(state: State) -> SheetContent:
    current = state.table.challenge
    kind = kind_of(current)
    title = "Difficulty" if kind.target_type == "ladder" else kind.target_name
    return SheetContent(title, target_chooser(current, do_with(set_target), do_with(change_target)))


@draws(RIVAL_SHEET)
def _rival(state: State) -> SheetContent:
    current, game = state.table.challenge, state.game

    def set_size(size: int) -> Tap:
        return do(edit_challenge, replace(current, target=None, rival=size))

    more = None
    if current.rival is not None:
        more = [
            stepper(
                "Their adjustment",
                game.adjustments.many,
                current.rival_adjustment,
                lambda value: do(edit_challenge, replace(current, rival_adjustment=value)),
            ),
            button("primary", do(close_sheets), "Done"),
        ]
    smallest = game.sizes.usual[0]
    return SheetContent(
        f"Their {game.sizes.title.lower()}",
        [
            hint("The other side’s dice are thrown here, just before yours."),
            number_grid(game.sizes.from_size(smallest, 16), set_size, current.rival),
            number_form("Another number", "Set", set_size, set_size),
            more,
        ],
    )
