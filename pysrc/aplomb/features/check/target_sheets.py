"""The sheets that set the challenge's target, and the fields that other sheets share with them."""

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

# The numbers that can be picked with one tap, as a target or as the total of real dice.
NUMBER_GRID = range(1, 41)


def label_field(challenge: Challenge, change: Callable[[Challenge], Tap]) -> Element:
    """Draw the field that names a challenge."""

    def change_label(label: str) -> Tap:
        return change(replace(challenge, label=label))

    return text_field("Label", challenge.label, "Lift the gate", change_label)


def target_chooser(
    current: Challenge,
    choose: Callable[[int | None], Tap],
    typing: Callable[[int], Tap] | None = None,
) -> Child:
    """Draw every way to pick a target: the named difficulties, a grid of numbers, and a field.

    With `typing`, a number in the field takes effect through it before it is submitted.
    """
    ladder = None
    if kind_of(current).target_type == "ladder":
        chips = [
            chip(name, str(value), choose(value), value == current.target)
            for name, value in GAMES[current.game].ladder
        ]
        no_target = chip("No target", "?", choose(None), current.target is None)
        ladder = h("div.ladder", chips, no_target)
    return [
        ladder,
        number_grid(NUMBER_GRID, choose, current.target),
        number_form("Another number", "Set", choose, typing),
    ]


@draws(TARGET_SHEET)
def _draw_target_sheet(state: State) -> SheetContent:
    challenge = state.table.challenge
    kind = kind_of(challenge)
    title = "Difficulty" if kind.target_type == "ladder" else kind.target_name
    chooser = target_chooser(challenge, do_with(set_target), do_with(change_target))
    return SheetContent(title, chooser)


@draws(RIVAL_SHEET)
def _draw_rival_sheet(state: State) -> SheetContent:
    """Ask for the other side's stat or pool, so that their dice can be thrown on this phone."""
    challenge = state.table.challenge
    game = state.game

    def set_size(size: int) -> Tap:
        return do(edit_challenge, replace(challenge, target=None, rival=size))

    def set_adjustment(adjustment: int) -> Tap:
        return do(edit_challenge, replace(challenge, rival_adjustment=adjustment))

    body = [
        hint("The other side’s dice are thrown here, just before yours."),
        number_grid(game.sizes.from_size(game.sizes.usual[0], 16), set_size, challenge.rival),
        number_form("Another number", "Set", submit=set_size, change=set_size),
    ]
    if challenge.rival is not None:
        unit = game.adjustments.many
        body.append(stepper("Their adjustment", unit, challenge.rival_adjustment, set_adjustment))
        body.append(button("primary", do(close_sheets), "Done"))
    return SheetContent(f"Their {game.sizes.title.lower()}", body)
