"""The fields that name a challenge and choose its target, which several sheets share."""

from collections.abc import Callable

from aplomb.app import State, Tap, do_with
from aplomb.features.rolling.challenge import edit_challenge
from aplomb.games.catalogue import GAMES, kind_of
from aplomb.model import Challenge
from aplomb.model.immutable import replace
from aplomb.ui import Child, Element, chip, h, number_form, number_grid, text_field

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


def table_label_field(state: State) -> Element | None:
    """Draw the field that names the challenge on the table. A task is named in its own sheet."""
    challenge = state.table.challenge
    return None if challenge.needs else label_field(challenge, do_with(edit_challenge))
