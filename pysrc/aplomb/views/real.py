"""The sheet for real dice: their total, or each face in turn."""

from aplomb.table import real as real_dice
from aplomb.table.actions import do
from aplomb.table.actions.entering import (
    enter_face,
    enter_sixes,
    enter_total,
    planned,
    set_entry,
    take_back_face,
)
from aplomb.table.attempts import picks
from aplomb.table.games import dice_notation
from aplomb.table.model import Attempt
from aplomb.table.state import Arg, State
from aplomb.table.words import plural, signed, signed_dice
from aplomb.views.challenge import GRID
from aplomb.views.tree import Child, h
from aplomb.views.widgets import Panel, button, hint, number_form, number_grid, options, row


def _which(state: State) -> Child:
    names: dict[Arg, str] = {pick.ref: pick.name or str(pick.size) for pick in picks(state)}
    chosen = state.entry.pick
    if chosen is not None:
        names.setdefault(chosen, str(chosen))
    if not state.entry.by_faces:
        names = {None: "Any", **names}
    title = "Roll" if state.character else state.game.size_name
    return h("div.strip", h("b", title), options(title, names, chosen, set_entry, "pick"))


def _what_to_throw(state: State, attempt: Attempt) -> str:
    game = state.game
    if attempt.size is not None:
        dice = game.handful(attempt)
        return f"Throw {dice_notation(dice)}. {real_dice.advice(dice.sides)}"
    if not game.adjusts_dice:
        return "Tap the total. Pick a stat to see which dice to throw."
    extras = [signed_dice(attempt.added)] if attempt.added else []
    extras += [plural(attempt.luck, "LUC die", "LUC dice")] if attempt.luck else []
    return f"Throw with {' and '.join(extras)}, then tap the total." if extras else "Tap the total."


def _total(state: State, attempt: Attempt) -> Child:
    points, included = state.game.points(attempt), None
    if points:
        names: dict[Arg, str] = {
            False: f"Dice only: add {signed(points)}",
            True: f"{signed(points)} is already in",
        }
        included = options("Adjustment", names, state.entry.included, set_entry, "included")
    return [
        included,
        hint(_what_to_throw(state, attempt)),
        number_grid(GRID, lambda total: do(enter_total, total)),
        number_form("Another total", "Grade", enter_total),
    ]


def _faces(state: State, attempt: Attempt) -> Child:
    if attempt.size is None:
        return [
            hint(f"First pick the {state.game.size_name.lower()}."),
            number_form("Another number", "Pick", set_entry, "pick"),
        ]
    faces = state.entry.faces
    wanted = real_dice.replay(attempt, faces)
    if not isinstance(wanted, real_dice.Wanted):
        return hint("There are no dice to throw.")
    order = "Tap each face. When a die explodes, its next throw comes first."
    return [
        hint(_what_to_throw(state, attempt)),
        hint(order + " LUC dice come last." * bool(attempt.luck)),
        number_grid(range(1, wanted.sides + 1), lambda face: do(enter_face, face)),
        row(
            h("p", f"So far: {', '.join(map(str, faces)) or 'nothing'}", aria_live="polite"),
            button("narrow", do(take_back_face) if faces else None, "Take back"),
        ),
    ]


def real(state: State) -> Panel:
    entry = state.entry
    if entry.total is not None:
        answers = row(
            button("", do(enter_sixes, False), "No"), button("", do(enter_sixes, True), "Yes")
        )
        question = h("p", "Did three or more dice show a 6? Explosions do not count.")
        return Panel(f"Total {entry.total}", [question, answers])
    ways: dict[Arg, str] = {False: "The total", True: "Each face"}
    body = (_faces if entry.by_faces else _total)(state, planned(state)[1])
    way = options("Enter", ways, entry.by_faces, set_entry, "by_faces")
    return Panel("Real dice", [way, _which(state), body])
